#include "simplify/fit.h"

#include "geometry/convex-decomposition.h"
#include "geometry/primitive.h"
#include "geometry/topology.h"
#include "simplify/bounding.h"
#include "simplify/offset-mesh.h"
#include "simplify/pieces.h"
#include "simplify/wrap.h"

#define USUAL_SPHERES 32
#define USUAL_PIECES 64

/* A hull that is past the limit anyway stands out from the true one by this share of it. */
#define HULL_SLACK 0.25

const char *const mt_fit_kind_names[] = { "auto",    "box",   "cylinder", "capsule",
                                          "spheres", "hull",  "pieces",   "mesh",
                                          "none",    "exact", NULL };

static guint
count_triangles (const MtShape *shape)
{
  const MtMesh *mesh = shape->surface ? shape->surface : shape->source;

  if (mt_shape_kind_is_primitive (shape->kind))
    return MT_BOX_TRIANGLES;
  return mesh ? mesh->n_faces : 0;
}

guint
mt_fit_count_triangles (const MtPart *part)
{
  guint count = 0;

  for (guint i = 0; i < mt_part_get_built (part)->len; i++)
    if (mt_part_collides_by (part, &g_array_index (mt_part_get_built (part), MtShape, i)))
      count += count_triangles (&g_array_index (mt_part_get_built (part), MtShape, i));

  return count;
}

MtFitKind
mt_fit_classify (const MtPart *part)
{
  static const MtFitKind alone[] = {
    [MT_SHAPE_MESH] = MT_FIT_MESH,         [MT_SHAPE_BOX] = MT_FIT_BOX,
    [MT_SHAPE_CYLINDER] = MT_FIT_CYLINDER, [MT_SHAPE_SPHERE] = MT_FIT_SPHERES,
    [MT_SHAPE_CAPSULE] = MT_FIT_CAPSULE,   [MT_SHAPE_ELLIPSOID] = MT_FIT_HULL,
    [MT_SHAPE_HULL] = MT_FIT_HULL,         [MT_SHAPE_POLYHEDRON] = MT_FIT_MESH,
  };
  MtFitKind kind = MT_FIT_NONE;

  for (guint i = 0; i < mt_part_get_built (part)->len && kind != MT_FIT_MESH; i++) {
    const MtShape *shape = &g_array_index (mt_part_get_built (part), MtShape, i);
    const MtFitKind own = alone[shape->kind];

    if (mt_part_collides_by (part, shape))
      kind = kind == MT_FIT_NONE || own == MT_FIT_MESH || (own == kind && own == MT_FIT_SPHERES)
               ? own
               : MT_FIT_PIECES;
  }

  return kind;
}

/* Takes @shape. */
static GArray *
list_one (MtShape shape)
{
  return g_array_append_val (mt_shapes_new (), shape);
}

static GArray *
fit_mesh (const MtTrueSurface *surface, double within, const MtProgress *progress)
{
  MtShape shape = mt_shape_default (MT_SHAPE_POLYHEDRON);

  shape.surface = mt_offset_mesh_new (surface, within, progress);
  return shape.surface ? list_one (shape) : NULL;
}

/* If so few cannot stay within the limit, they take away as much volume as they can. */
static GArray *
fit_pieces (const MtTrueSurface *surface, double within, guint most, const MtProgress *progress)
{
  GArray *shapes = mt_pieces_fit (surface, within, most, progress);
  g_autoptr (GPtrArray) hulls =
    shapes ? NULL : mt_convex_decompose (surface->body.mesh, most, progress);

  if (hulls)
    shapes = mt_shapes_new ();
  for (guint i = 0; hulls && i < hulls->len; i++)
    g_array_append_vals (
      shapes,
      (MtShape[]){ mt_wrap_hull (((MtPolytope *) hulls->pdata[i])->vertices, HULL_SLACK * within) },
      1);

  return shapes;
}

static GArray *
enclose (const MtTrueSurface *surface, const GArray *points, const MtPolytope *sketch,
         MtFitKind kind, MtFitOptions options)
{
  MtShape shape;

  switch (kind) {
  case MT_FIT_BOX:
    return list_one (mt_bounding_box (points, sketch));
  case MT_FIT_CYLINDER:
    return list_one (options.axle ? mt_bounding_cylinder_about (points, *options.axle)
                                  : mt_bounding_cylinder (points, sketch));
  case MT_FIT_CAPSULE:
    return list_one (mt_bounding_capsule (points, sketch));
  case MT_FIT_SPHERES:
    return list_one (mt_bounding_sphere (points));
  default:
    return list_one (mt_wrap_closely (points, surface, options.within, &shape)
                       ? shape
                       : mt_wrap_hull (points, HULL_SLACK * options.within));
  }
}

static GArray *
fit_one (const MtTrueSurface *surface, MtFitKind kind, MtFitOptions options)
{
  g_autoptr (GArray) points = mt_mesh_list_points (surface->body.mesh);
  g_autoptr (MtPolytope) sketch = mt_bounding_sketch (points);

  return enclose (surface, points, sketch, kind, options);
}

/* Of the primitives that stay within the limit, the closest. */
static GArray *
choose_primitive (const MtTrueSurface *surface, MtFitOptions options)
{
  g_autoptr (GArray) points = mt_mesh_list_points (surface->body.mesh);
  g_autoptr (MtPolytope) sketch = mt_bounding_sketch (points);
  g_autoptr (GArray) best = NULL;
  double least = INFINITY;

  for (MtFitKind kind = MT_FIT_BOX; kind <= MT_FIT_SPHERES; kind++) {
    g_autoptr (GArray) shapes = enclose (surface, points, sketch, kind, options);
    g_autoptr (MtMesh) mesh = NULL;

    if (!mt_shapes_bake (shapes, MT_SHAPE_FOR_COLLISION, MT_VEC3_ONE, &mesh, NULL) ||
        !mt_excess_is_mesh_within (surface, mesh, options.within))
      continue;

    const double volume = mt_mesh_volume (mesh);

    if (volume < least) {
      g_clear_pointer (&best, g_array_unref);
      best = g_steal_pointer (&shapes);
      least = volume;
    }
  }

  return g_steal_pointer (&best);
}

static GArray *
choose (const MtTrueSurface *surface, MtFitOptions options, const MtProgress *progress)
{
  if (options.heaviest <= MT_BOX_TRIANGLES)
    return NULL;
  if (options.axle)
    return fit_one (surface, MT_FIT_CYLINDER, options);

  g_autoptr (GArray) shapes = choose_primitive (surface, options);
  guint count = 0;

  if (!shapes)
    shapes = mt_pieces_fit (
      surface, options.within,
      MIN (options.most > 0 ? options.most : USUAL_PIECES, options.heaviest / MT_BOX_TRIANGLES),
      progress);
  if (!shapes && mt_offset_mesh_can_stay (surface, options.within))
    shapes = fit_mesh (surface, options.within, progress);

  for (guint i = 0; shapes && i < shapes->len; i++)
    count += count_triangles (&g_array_index (shapes, MtShape, i));
  return count < options.heaviest ? g_steal_pointer (&shapes) : NULL;
}

GArray *
mt_fit_shapes (const MtTrueSurface *surface, MtFitOptions options, const MtProgress *progress)
{
  switch (options.kind) {
  case MT_FIT_AUTO:
    return choose (surface, options, progress);
  case MT_FIT_SPHERES:
    return mt_pieces_fit_spheres (surface, options.within,
                                  options.most > 0 ? options.most : USUAL_SPHERES, progress);
  case MT_FIT_PIECES:
    return fit_pieces (surface, options.within, options.most > 0 ? options.most : USUAL_PIECES,
                       progress);
  case MT_FIT_MESH:
    return fit_mesh (surface, options.within, progress);
  case MT_FIT_NONE:
    return mt_shapes_new ();
  case MT_FIT_EXACT:
    return NULL;
  default:
    return fit_one (surface, options.kind, options);
  }
}
