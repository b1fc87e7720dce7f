/* Gives mesh shapes their triangles, reading each file once. */
#pragma once

#include "formats/part-file.h"
#include "model/scene.h"

typedef struct MtMeshFiles MtMeshFiles;

/* It borrows both, and either may be NULL. */
MtMeshFiles *mt_mesh_files_new (const MtProgress *progress, MtWarnings *warnings);
void mt_mesh_files_free (MtMeshFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtMeshFiles, mt_mesh_files_free)

/* For one that is kept from one reading to the next. FALSE if no file has changed. */
gboolean mt_mesh_files_forget_changed (MtMeshFiles *files);

/* The file at the shape's path and fineness, or NULL if it cannot be read. */
const MtPartFile *mt_mesh_files_read (MtMeshFiles *files, const MtShape *shape, GError **error);

/* What has become of each body in the shape's inventory, as MtBodyMatch. The shape must have one,
 * and its file must be readable. */
const GArray *mt_mesh_files_match (MtMeshFiles *files, const MtShape *shape);

/* Whether the file differs from that inventory. */
gboolean mt_mesh_files_has_changed (MtMeshFiles *files, const MtShape *shape);

/* Sets the shape's source; or its problem, and returns FALSE. With an inventory its body is
 * recognised, whatever that is called now, and the shape goes on naming it as the inventory does.
 */
gboolean mt_mesh_files_fill (MtMeshFiles *files, MtShape *shape);

/* After that, makes the shape name its body as the file does now. */
void mt_mesh_files_adopt (MtMeshFiles *files, MtShape *shape);

/* A reference to the image at @path. Either may be NULL. */
MtImage *mt_mesh_files_get_image (MtMeshFiles *files, const char *path);

/* Makes a new shape the polyhedron of those numbers or, with no @triangles, their hull. */
gboolean mt_mesh_files_fill_surface (MtMeshFiles *files, MtShape *shape, const char *points,
                                     const char *triangles, GError **error);

/* Fills it from a @file that has been read, by its body's name alone. */
gboolean mt_shape_fill (MtShape *shape, const MtPartFile *file);

/* The absolute paths of the scene's mesh files, each once. They are borrowed from the scene. */
GPtrArray *mt_scene_list_files (const MtScene *scene);

/* Has it use the copy of each mesh and texture that @copies has one for, by their paths. A
 * texture whose copy is NULL is left out. */
MtScene *mt_scene_point_at_copies (const MtScene *scene, GHashTable *copies, GError **error);

/* Refuses to write over a file that a part is made of. */
gboolean mt_scene_check_not_a_source (const MtScene *scene, const char *path, GError **error);
