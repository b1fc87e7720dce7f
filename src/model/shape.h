/* What a part is made of: files, primitives and other features, each placed in the part's frame. In
 * their order, they add to the part or take from it; see construct.h. */
#pragma once

#include "cad/protocol.h"
#include "geometry/mass.h"
#include "geometry/mesh.h"
#include "model/shape-kind.h"
#include "model/size-tolerance.h"

/* A rigid frame as it is typed and saved: Rz · Ry · Rx of @rotate, then a move to @at. */
typedef struct {
  MtVec3 at;
  MtVec3 rotate;
} MtPlacement;

typedef enum {
  MT_SHAPE_FOR_BOTH,
  MT_SHAPE_FOR_LOOKS,
  MT_SHAPE_FOR_COLLISION,
  MT_SHAPE_FOR_MASS, /* It is neither seen nor touched. */
} MtShapeUse;

/* How closely triangles follow the exact surfaces of a CAD file. */
typedef enum {
  MT_FINENESS_NORMAL,
  MT_FINENESS_COARSE,
  MT_FINENESS_FINE,
} MtFineness;

/* The words of the file format and the command line, in the order of their enums. */
extern const char *const mt_shape_use_names[];
extern const char *const mt_axis_names[];
extern const char *const mt_fineness_names[];
extern const char *const mt_edges_names[];

typedef struct {
  MtShapeKind kind;
  MtShapeUse use;
  MtPlacement placement;
  MtVec3 scale;
  MtColour colour;   /* Replaces the colours of its file, unless its alpha is zero. */
  char *texture;     /* The name of one of the scene's, which covers it; a GRefString, or NULL. */
  MtImage *image;    /* That texture, or NULL if it could not be read. */
  guint member;      /* In a merged part, the number of the MtMember that it came with; or 0. */
  double decimation; /* In millimetres: about how far its looks may stray from it. */

  /* See proxies.h. */
  gboolean is_proxy;
  gboolean is_replaced;

  /* What a URDF said beyond that: names for the shape and its colour, and see foreign.h. These and
   * the other strings are GRefStrings, or NULL. */
  char *name;
  char *material;
  char *foreign;
  char *mjcf; /* See kept-mjcf.h. */

  /* Of a primitive: its extent along each axis. That of a capsule leaves out its two ends. */
  MtVec3 size;
  MtMesh *surface; /* Of a hull or a polyhedron. */

  /* As a feature. The arrays and the strings are shared and never changed, and may be NULL. */
  gboolean is_void;
  gboolean is_off;
  double sizes[MT_MOST_SIZES]; /* Of a kind that is no primitive, as they are typed. */
  double row[4];               /* A count and a spacing along its own x, and the same along y. */
  double circle[2];            /* A count and a diameter, about its own z. A count of 0 is none. */
  GArray *outline;             /* Two doubles for each corner. */
  char *screw;                 /* See screws.h. */
  MtSizeTolerance tolerance;   /* Of its first size. */
  MtCadEdges edges;
  GPtrArray *formulas; /* See measures.h. */

  /* Of a polyhedron that was built from features. */
  char *digest;
  MtMass volume; /* Exact, or zero. */

  /* Of a mesh. */
  char *path; /* Absolute. */
  char *body; /* The name of the one body in the file that it is, or NULL for all. */
  MtFineness fineness;
  GArray *inventory; /* That in which it has that name: see geometry/inventory.h. May be NULL. */
  double unit;       /* Millimetres to one of the file's units. */
  MtAxis up;         /* The file's axis that becomes z. */
  MtMesh *source;    /* In the file's raw coordinates; NULL if it could not be read. */
  char *problem;     /* Why not. */

  gboolean is_doubted;    /* It has no inventory, and its name may have passed to another body. */
  gboolean is_assumed;    /* Its inventory was not saved, but taken by its name when it was read. */
  gboolean declares_unit; /* The file itself says what its unit is. */

  /* Whether the unit and the up axis are left to what the file declares, and so are not saved. */
  gboolean unit_from_file;
  gboolean up_from_file;
} MtShape;

/* Whether it adds matter, if it is on. */
static inline gboolean
mt_shape_is_solid (const MtShape *shape)
{
  return !shape->is_void && mt_shape_kinds[shape->kind].effect == MT_EFFECT_ADDS;
}

static inline gboolean
mt_shape_is_repeated (const MtShape *shape)
{
  return shape->row[0] > 0 || shape->circle[0] > 0;
}

/* Whether it is a solid that has a mesh without being built. */
static inline gboolean
mt_shape_is_plain (const MtShape *shape)
{
  return !shape->is_void && shape->kind <= MT_SHAPE_POLYHEDRON && !mt_shape_is_repeated (shape);
}

static inline gboolean
mt_shape_serves (const MtShape *shape, MtShapeUse use)
{
  if (shape->is_off || !mt_shape_is_solid (shape))
    return FALSE;
  if (use == MT_SHAPE_FOR_MASS)
    return !shape->is_proxy && (shape->use != MT_SHAPE_FOR_LOOKS || shape->is_replaced);
  return shape->use == use || shape->use == MT_SHAPE_FOR_BOTH;
}

/* From the sizes of a primitive, as they are typed, to MtShape's size, and back. */
MtVec3 mt_shape_size_from_numbers (MtShapeKind kind, MtVec3 numbers);
MtVec3 mt_shape_size_to_numbers (MtShapeKind kind, MtVec3 size);

/* As it is typed; see shape-kind.h. */
double mt_shape_get_size (const MtShape *shape, guint index);

/* That of a cylinder or a hole. With a tolerance, it is modelled in the middle of that, so that a
 * pin and a bore of one size collide just where their fit does. */
double mt_shape_get_diameter (const MtShape *shape);
double mt_shape_get_mean_diameter (const MtShape *shape);

/* Makes it the hull of the @coordinates, three to a point with spaces between, each times @unit. */
gboolean mt_shape_set_hull (MtShape *shape, const char *coordinates, double unit, GError **error);

/* The same for a polyhedron in millimetres, whose @triangles count its points from 0. */
gboolean mt_shape_set_polyhedron (MtShape *shape, const char *coordinates, const char *triangles,
                                  GError **error);

MtTransform mt_placement_to_frame (MtPlacement placement);
MtPlacement mt_placement_from_frame (MtTransform frame);

/* "j4: at 30, 0, 0 mm, rotated -90, 0, 0°", translated. */
char *mt_placement_describe (const char *name, MtPlacement placement);

/* From the shape's own frame to that of a part with @part_scale. */
MtTransform mt_shape_get_transform (const MtShape *shape, MtVec3 part_scale);

/* The reverse, in a part with no scale. FALSE, and no change, if @transform shears. */
gboolean mt_shape_set_transform (MtShape *shape, MtTransform transform);

/* From the raw coordinates of its file to the frame of a part with @part_scale. */
MtTransform mt_shape_get_file_transform (const MtShape *shape, MtVec3 part_scale);

/* Sets the unit. A scale that makes a common unit of it, as 0.001 does of a metre, goes into it. */
void mt_shape_take_scale_as_unit (MtShape *shape, double unit);

/* A shape of @kind with every default. */
MtShape mt_shape_default (MtShapeKind kind);

/* Sets a primitive's sizes. A round one stays round, and follows the size that has changed. */
void mt_shape_resize (MtShape *shape, MtVec3 size);

/* A copy that holds its own references. */
MtShape mt_shape_copy (const MtShape *shape);

void mt_shape_clear (MtShape *shape);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtShape, mt_shape_clear)

/* Drops a mesh's source, and says why it has none; or, with NULL, forgets that. */
void mt_shape_set_problem (MtShape *shape, const char *problem);

/* Makes it the body of that @name, or with NULL the whole, of a file whose mesh is @whole now. */
void mt_shape_set_body (MtShape *shape, const char *name, const MtMesh *whole);

/* Whether the two fill the same space. */
gboolean mt_shape_is_congruent (const MtShape *a, const MtShape *b);

/* An array of MtShape that clears them. */
GArray *mt_shapes_new (void);
GArray *mt_shapes_copy (const GArray *shapes);

/* Copies of those that bear that member's number, without it. */
GArray *mt_shapes_copy_member (const GArray *shapes, guint number);

/* Appends a default shape, which stays where it is until the next is added. */
MtShape *mt_shapes_add (GArray *shapes, MtShapeKind kind);
MtShape *mt_shapes_add_copy (GArray *shapes, const MtShape *shape);

/* Whether the two lists would bake to the same meshes. */
gboolean mt_shapes_equal (const GArray *a, const GArray *b);

/* At most how many the shapes that serve @use bake to. */
guint64 mt_shapes_count_triangles (const GArray *shapes, MtShapeUse use);

/* Sets @mesh to all the plain shapes that serve @use, in the part's frame with @scale applied on
 * top, or to NULL if there are none. */
gboolean mt_shapes_bake (const GArray *shapes, MtShapeUse use, MtVec3 scale, MtMesh **mesh,
                         GError **error);

/* The same for what is weighed: the shapes that serve for that or, if none does, the true looks. */
gboolean mt_shapes_bake_matter (const GArray *shapes, MtVec3 scale, MtMesh **mesh, GError **error);

/* Reads "mm", "cm", "m", "in" or a positive number of millimetres. */
gboolean mt_unit_parse (const char *text, double *unit);

/* The name of a unit, or NULL if it has none. */
const char *mt_unit_name (double unit);
