/* A part file as it has been read, in one piece that names no other file: how meshes travel in a
 * lab. docs/reference/lab.md describes the format. Thread-safe. */
#pragma once

#include "formats/part-reading.h"

#define MT_PACKED_EXTENSION ".mtmesh"

/* The same mesh always gives the same bytes. Refuses one that is too large, by its @path. */
GBytes *mt_packed_mesh_write (const MtPartFile *file, const char *path, GError **error);

gboolean mt_packed_mesh_read (const char *path, GBytes *bytes, MtPartFile *file, GError **error);

/* Its size when it is unpacked; 0 if it cannot be. */
gsize mt_packed_mesh_measure (GBytes *bytes);
