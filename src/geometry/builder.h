/* Collects patches of triangles, each in its own coordinates, into one mesh. */
#pragma once

#include "geometry/mesh.h"

typedef struct MtMeshBuilder MtMeshBuilder;

MtMeshBuilder *mt_mesh_builder_new (void);
void mt_mesh_builder_free (MtMeshBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtMeshBuilder, mt_mesh_builder_free)

/* Makes room for that many more triangles. Fails past their limit, or for want of memory: a reader
 * that counts first can so refuse a file before it has built anything. */
gboolean mt_mesh_builder_reserve (MtMeshBuilder *builder, guint64 triangles, const char *path,
                                  GError **error);

/* Starts a run of faces; see MtMeshRun. @name may be NULL, and need not be UTF-8. */
void mt_mesh_builder_mark (MtMeshBuilder *builder, guint body, const char *name);

/* Adds a group within @parent, and returns its number; see MtMeshGroup. @name is as for a run. */
guint mt_mesh_builder_add_group (MtMeshBuilder *builder, guint parent, const char *name);

/* Puts the latest run into a group. FALSE if there is no such run or group. */
gboolean mt_mesh_builder_set_group (MtMeshBuilder *builder, guint group);

/* Starts a patch: its vertices count from 0 and are mapped by @transform. If that mirrors,
 * the faces are turned round so that they still point outward. */
void mt_mesh_builder_begin (MtMeshBuilder *builder, MtTransform transform, double crease);

guint32 mt_mesh_builder_add_vertex (MtMeshBuilder *builder, MtVec3 position);

/* The corners must name vertices that this patch already has. */
void mt_mesh_builder_add_face (MtMeshBuilder *builder, MtCorner a, MtCorner b, MtCorner c);

/* Adds @count - 2 faces. The polygon may be concave, whatever its file says. */
void mt_mesh_builder_add_polygon (MtMeshBuilder *builder, const MtCorner *corners, guint count);

/* The same with a place in the image for each corner, unless @spots is NULL. */
void mt_mesh_builder_add_mapped_polygon (MtMeshBuilder *builder, const MtCorner *corners,
                                         const MtUv *spots, guint count);

/* For the mapped faces to come. It may be NULL. */
void mt_mesh_builder_set_image (MtMeshBuilder *builder, const MtImage *image);

/* Declares that the latest face is part of a cylinder that ends in @circle. It is left out if the
 * patch's transform does not keep it round. */
void mt_mesh_builder_add_circle (MtMeshBuilder *builder, MtCircle circle);

/* Adds all of @mesh as a patch. */
void mt_mesh_builder_add_mesh (MtMeshBuilder *builder, const MtMesh *mesh, MtTransform transform);

/* Whether a limit has been passed, so that reading on is of no use. */
gboolean mt_mesh_builder_is_full (const MtMeshBuilder *builder);

/* Fails on no surface, too many triangles, or a coordinate that is not a number or is out of range.
 * The message names @path unless that is NULL. The builder can only be freed afterwards. */
MtMesh *mt_mesh_builder_finish (MtMeshBuilder *builder, const char *path, GError **error);
