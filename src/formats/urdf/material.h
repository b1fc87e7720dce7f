/* A URDF's materials. As in urdfdom, a name stands for its first definition: at the top of the
 * file, or else in a visual. That outranks any colour that a later visual gives beside the name. */
#pragma once

#include "base/xml.h"
#include "model/shape.h"

/* The <material> that defines each name, by that name; at first only those that are in @root. It
 * borrows from the elements. */
GHashTable *mt_urdf_materials_new (const xmlNode *root);

/* Makes @material the definition of its name, if it says anything and there is none yet. */
void mt_urdf_materials_define (GHashTable *materials, const xmlNode *material);

/* Sets *@colour to what @material, which may be NULL, stands for; or else to none. */
gboolean mt_urdf_materials_get_colour (GHashTable *materials, const xmlNode *material,
                                       MtColour *colour, GError **error);

/* Whether the shape's mesh has colours that no material replaces, as in ROS. */
gboolean mt_urdf_has_own_colours (const MtShape *shape);
