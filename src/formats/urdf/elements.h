/* The pieces of the URDF reader. Errors name no file. */
#pragma once

#include "formats/urdf/urdf.h"
#include "formats/xml/reading.h"

/* The element's <origin>, if it has one. @reading may be NULL. */
gboolean mt_urdf_read_origin (MtXmlReading *reading, const xmlNode *element, MtPlacement *placement,
                              GError **error);

/* In the link's frame. @reading may be NULL. */
gboolean mt_urdf_read_inertial (MtXmlReading *reading, const xmlNode *element, MtMass *mass,
                                GError **error);

/* The greatest limit or speed that the model holds of the joint, in URDF's units. Files write
 * greater ones for "no limit". */
double mt_urdf_get_most (const MtJoint *joint);

/* One of a <limit>'s numbers, which may be infinite. */
gboolean mt_urdf_read_limit (const xmlNode *limit, const char *name, double *value, GError **error);

gboolean mt_urdf_read_link (MtXmlReading *reading, const xmlNode *element, GError **error);
gboolean mt_urdf_read_joint (MtXmlReading *reading, const xmlNode *element, GError **error);

/* These take a <joint> in turn, once all have been read and their names are known. */
gboolean mt_urdf_read_mimic (MtXmlReading *reading, const xmlNode *element, GError **error);
gboolean mt_urdf_finish_joint (MtXmlReading *reading, const xmlNode *element, GError **error);

/* Gazebo's sensors, and how ros2_control commands each joint. */
void mt_urdf_read_devices (const MtXmlReading *reading, xmlNode *root);

/* The allowed pairs and the poses of an SRDF beside the file, if there is one for the robot @name.
 */
void mt_urdf_read_srdf (const MtXmlReading *reading, const char *name);
