/* MJCF's actuators, all as <general>. */
#pragma once

#include "base/xml.h"
#include "model/joint.h"

/* Whether it is a <general> or one of its short forms, such as <position>. */
gboolean mt_mjcf_is_actuator (const xmlNode *element);

/* Makes a <general> of a short form, which has what it inherits already. */
gboolean mt_mjcf_generalise (xmlNode *element, GError **error);

/* Sets the control, the gains, the gear and the effort of the joint that @general drives. @own is
 * that joint's <joint>. Either may be NULL. */
void mt_mjcf_read_drive (const xmlNode *general, const xmlNode *own, MtJoint *joint);
