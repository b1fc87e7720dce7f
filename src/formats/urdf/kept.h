/* The elements of a URDF that Mortise does not understand, and keeps as text. That may be NULL. */
#pragma once

#include "formats/xml/attributes.h"
#include "model/scene.h"

/* Whether they are still well-formed: an assembly may have been edited by hand. */
gboolean mt_urdf_is_well_formed (const char *foreign);

/* Copies them into @parent, if they are. */
void mt_urdf_add_kept (xmlNode *parent, const char *foreign);

/* The links and joints that the robot's <gazebo>, <transmission> and <ros2_control> name, but that
 * the scene lacks, as after a rename. */
GPtrArray *mt_urdf_list_stale_names (const MtScene *scene);
