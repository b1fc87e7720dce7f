/* Gives mesh shapes their triangles, reading each file once. */
#pragma once

#include "formats/part-file.h"
#include "model/scene.h"

typedef struct MtMeshFiles MtMeshFiles;

/* It borrows both, and either may be NULL. */
MtMeshFiles *mt_mesh_files_new (const MtProgress *progress, MtWarnings *warnings);
void mt_mesh_files_free (MtMeshFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtMeshFiles, mt_mesh_files_free)

/* Sets the shape's source by its path, fineness and body; or its problem, and returns FALSE. */
gboolean mt_mesh_files_fill (MtMeshFiles *files, MtShape *shape);

/* The same from a @file that has been read. */
gboolean mt_shape_fill (MtShape *shape, const MtPartFile *file);

/* The absolute paths of the scene's mesh files, each once. They are borrowed from the scene. */
GPtrArray *mt_scene_list_files (const MtScene *scene);

/* Refuses to write over a file that a part is made of. */
gboolean mt_scene_check_not_a_source (const MtScene *scene, const char *path, GError **error);
