/* A mesh that Draco has decoded. Draco has no interface for C; this file is both C and C++. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct MtDracoMesh MtDracoMesh;

/* NULL if @packed is no mesh; *@cause then holds Draco's words, for the caller to free. */
MtDracoMesh *mt_draco_mesh_decode (GBytes *packed, char **cause);
void mt_draco_mesh_free (MtDracoMesh *self);

guint mt_draco_mesh_count_vertices (const MtDracoMesh *self);
guint mt_draco_mesh_count_triangles (const MtDracoMesh *self);

/* Three for each triangle. */
void mt_draco_mesh_read_indices (const MtDracoMesh *self, guint32 *indices);

/* The components of the attribute that glTF knows by @id, or 0 if there is none. */
guint mt_draco_mesh_get_width (const MtDracoMesh *self, guint id);

/* That many for each vertex. Whole numbers that are @normalized become shares of their range. */
gboolean mt_draco_mesh_read (MtDracoMesh *self, guint id, gboolean normalized, float *values);

G_END_DECLS
