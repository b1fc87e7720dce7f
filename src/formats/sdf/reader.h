/* Reads SDF, the format of Gazebo; docs/reference/sdf.md says how it maps to an assembly.
 * Thread-safe. */
#pragma once

#include "formats/xml/reading.h"

/* The document, whose root is <sdf>, is used up. */
MtScene *mt_sdf_read (MtXmlReading reading, xmlDoc *document, GError **error);
