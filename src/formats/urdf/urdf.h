/* URDF, the robot format of ROS; docs/guide/importing.md says how it maps to an assembly.
 * Thread-safe. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "base/xml.h"
#include "model/scene.h"

/* Millimetres to its unit of length. */
#define MT_URDF_UNIT 1000.0

/* Reads the document, whose root is <robot>, and its meshes. A missing mesh marks its part. */
MtScene *mt_urdf_read (const char *path, xmlDoc *document, const MtProgress *progress,
                       MtWarnings *warnings, GError **error);
