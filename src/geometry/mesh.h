/* Immutable, reference-counted triangle meshes. Every function here is thread-safe. */
#pragma once

#include "geometry/circle.h"
#include "geometry/image.h"
#include "geometry/triangle.h"

/* sRGB, with straight alpha. */
typedef struct {
  guint8 red, green, blue, alpha;
} MtColour;

#define MT_COLOUR_DEFAULT ((MtColour){ 190, 194, 202, 255 })

/* For surfaces whose file says nothing of creases. */
#define MT_DEFAULT_CREASE (G_PI / 5)

typedef struct {
  guint32 vertex;
  MtColour colour;
  float normal[3]; /* Zero where the file gave none. */
} MtCorner;

typedef struct {
  MtCorner corners[3];
  float crease; /* Neighbours that meet at a smaller angle are shaded as one surface. */
} MtFace;

/* A place in an image, from 0 to 1: from the left, and from the top. Beyond that the image repeats.
 */
typedef struct {
  float u, v;
} MtUv;

/* How a face is textured. An image replaces the face's colour. */
typedef struct {
  MtUv corners[3];
  guint16 image;     /* From 1 among the mesh's, or 0 for none. */
  guint16 is_mapped; /* Whether the file gave those places, even with no image. */
} MtFaceMap;

/* A node of a file's product tree: an assembly, or one instance of a component. */
typedef struct {
  guint parent; /* Groups count from 1, each after its parent; 0 is the file itself. */
  char *name;   /* A GRefString, or NULL. */
} MtMeshGroup;

/* The faces from @first_face up to the next run, which their file holds as one piece. */
typedef struct {
  guint first_face;
  guint body; /* From 1, the body that the file declares them to be part of; 0 for a mere patch. */
  char *name; /* A GRefString, or NULL. */
  guint group;
} MtMeshRun;

/* An end of a face that its CAD file declares to be a cylinder. */
typedef struct {
  guint face; /* A triangle of the same body. */
  MtCircle circle;
} MtMeshCircle;

/* What is worked out from a mesh once, when it is first asked for. */
typedef enum {
  MT_MESH_SLOT_TOPOLOGY,
  MT_MESH_SLOT_HULL,
  MT_MESH_SLOT_SHADING,
  MT_MESH_SLOT_TREE,
  MT_MESH_SLOT_ENVELOPE,
  MT_MESH_SLOT_SHELLS,
  MT_MESH_SLOT_BODIES,
  MT_MESH_SLOT_BODY_COUNT,
  MT_MESH_SLOT_SIGNATURE,
  MT_MESH_SLOT_INVENTORY,
  MT_MESH_SLOT_VOLUME,
  MT_MESH_SLOT_MEMBER_VOLUMES,
  MT_MESH_SLOT_FEATURES,
  MT_MESH_SLOT_CIRCLES,
  MT_MESH_SLOT_INTERIOR,
  MT_MESH_SLOT_BOUNDARY,
  MT_MESH_N_SLOTS,
} MtMeshSlot;

typedef struct {
  gpointer value;
  GDestroyNotify destroy;
} MtMeshDerived;

typedef struct {
  MtVec3 *vertices; /* As read: may repeat a position, or belong to no face. */
  guint n_vertices;
  MtFace *faces;
  guint n_faces; /* At least one. */
  MtBox bounds;
  GArray *runs;      /* MtMeshRun, or NULL. */
  GArray *groups;    /* MtMeshGroup, or NULL. */
  GArray *circles;   /* MtMeshCircle, or NULL if there is none. */
  GArray *maps;      /* MtFaceMap, one for each face; or NULL if none is mapped. */
  GPtrArray *images; /* MtImage, or NULL if there is none. */
  MtMeshDerived *derived;
} MtMesh;

typedef gpointer (*MtMeshDeriveFunc) (const MtMesh *mesh);
typedef gpointer (*MtMeshDeriveWithFunc) (const MtMesh *mesh, gconstpointer data);

/* Takes both arrays. Readers use MtMeshBuilder, which checks its input. */
MtMesh *mt_mesh_new_take (GArray *vertices, GArray *faces);
MtMesh *mt_mesh_new_take_data (MtVec3 *vertices, guint n_vertices, MtFace *faces, guint n_faces);

MtMesh *mt_mesh_ref (const MtMesh *mesh);
void mt_mesh_unref (MtMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtMesh, mt_mesh_unref)

/* For a mesh that is still being made. */
void mt_mesh_add_circle (MtMesh *mesh, MtMeshCircle circle);

/* For a mesh that is still being made: the next of its faces is textured as @face of @from is. */
void mt_mesh_add_map (MtMesh *mesh, const MtMesh *from, guint face);

/* The number of @image, which is added to *@images unless it is there. 0 for
 * NULL, and past the limit. */
guint16 mt_images_add (GPtrArray **images, const MtImage *image);

/* NULL if the face has none. */
static inline const MtImage *
mt_mesh_get_image (const MtMesh *mesh, guint face)
{
  const guint number =
    mesh->images && mesh->maps ? g_array_index (mesh->maps, MtFaceMap, face).image : 0;

  return number > 0 ? mesh->images->pdata[number - 1] : NULL;
}

/* The slot's value, made by @derive on the first call. It lives as long as the mesh. */
gconstpointer mt_mesh_derive (const MtMesh *mesh, MtMeshSlot slot, MtMeshDeriveFunc derive,
                              GDestroyNotify destroy);

/* The same, for a value that also needs @data. That must amount to the same in every call. */
gconstpointer mt_mesh_derive_with (const MtMesh *mesh, MtMeshSlot slot, MtMeshDeriveWithFunc derive,
                                   gconstpointer data, GDestroyNotify destroy);

static inline MtTriangle
mt_mesh_triangle (const MtMesh *mesh, guint face)
{
  const MtCorner *corners = mesh->faces[face].corners;

  return (MtTriangle){ { mesh->vertices[corners[0].vertex], mesh->vertices[corners[1].vertex],
                         mesh->vertices[corners[2].vertex] } };
}

double mt_mesh_area (const MtMesh *mesh);

/* Of the faces as they are wound: negative if they point inward. volume.h measures any mesh. */
double mt_mesh_volume (const MtMesh *mesh);

/* How far the mesh reaches along @axis. */
MtSpan mt_mesh_project (const MtMesh *mesh, MtVec3 axis);

gboolean mt_mesh_has_many_colours (const MtMesh *mesh);

static inline gboolean
mt_colour_equal (MtColour a, MtColour b)
{
  return a.red == b.red && a.green == b.green && a.blue == b.blue && a.alpha == b.alpha;
}

/* From components between 0 and 1; others are clamped. */
MtColour mt_colour_from_shares (double red, double green, double blue, double alpha);
