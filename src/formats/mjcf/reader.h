/* Reads MJCF, the format of MuJoCo; docs/reference/mjcf.md says how it maps to an assembly.
 * Thread-safe. */
#pragma once

#include "formats/xml/reading.h"

/* The document, whose root is <mujoco>, is used up. */
MtScene *mt_mjcf_read (MtXmlReading reading, xmlDoc *document, GError **error);
