/* URDF, the robot format of ROS; docs/guide/importing.md says how it maps to an assembly.
 * Thread-safe. */
#pragma once

#include "formats/xml/reading.h"

/* Millimetres to its unit of length. */
#define MT_URDF_UNIT 1000.0

/* Reads the document, whose root is <robot>, and its meshes. A missing mesh marks its part. */
MtScene *mt_urdf_read (MtXmlReading reading, xmlDoc *document, GError **error);

/* Gives a shape, which has its scale, the mesh that the file @referrer names as ROS and Gazebo do.
 */
void mt_urdf_load_mesh (MtXmlReading *reading, const char *referrer, const char *reference,
                        MtShape *shape);

/* The same for its texture, unless its mesh has some of its own. */
void mt_urdf_load_texture (MtXmlReading *reading, const char *referrer, const char *reference,
                           MtShape *shape);
