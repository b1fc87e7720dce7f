#include "features/features.h"

#include "base/memory.h"
#include "features/flats.h"
#include "features/wall.h"
#include "geometry/hash.h"
#include "geometry/interior.h"

/* A third of a turn, less a little. What covers less is a fillet. */
#define LEAST_SWEEP mt_radians (118)

const char *const mt_feature_type_names[] = { "hole", "shaft", "face", NULL };

/* A feature, with its place in the order of finding. */
typedef struct {
  MtFeature feature;
  guint32 number;
} Find;

static guint32
add_find (GArray *finds, MtFeature feature)
{
  const Find find = { feature, finds->len };

  g_array_append_val (finds, find);
  return find.number;
}

static MtFeature
describe_wall (const MtWall *wall)
{
  const MtCylinder *cylinder = &wall->cylinder;

  /* An axis has no sense of its own, so it gets the one that is mostly positive. The weights differ
   * so that rounding does not decide for a diagonal. */
  const double sense = mt_vec3_dot (cylinder->axis, mt_vec3 (1, 1.01, 1.02)) < 0 ? -1 : 1;

  return (MtFeature){
    .type = wall->hollow ? MT_FEATURE_HOLE : MT_FEATURE_SHAFT,
    .centre = mt_vec3_step (cylinder->origin, cylinder->axis, mt_span_middle (wall->span)),
    .axis = mt_vec3_scale (cylinder->axis, sense),
    .diameter = 2 * cylinder->radius,
    .length = wall->span.to - wall->span.from,
    .sweep = wall->sweep,
    .area = wall->area,
  };
}

/* Its centre is left for place_faces (). */
static MtFeature
describe_flat (const MtFacet *facet)
{
  return (MtFeature){ .type = MT_FEATURE_FACE,
                      .axis = facet->normal,
                      .diameter = 2 * sqrt (facet->area / G_PI),
                      .area = facet->area };
}

/* Each centroid is a running mean over the face's triangles. */
static void
place_faces (MtFeatures *features, const MtMesh *mesh)
{
  g_autofree double *areas = g_new0 (double, features->features->len);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const guint32 index = features->of_face[i];

    if (index == MT_NO_FEATURE)
      continue;

    MtFeature *face = &g_array_index (features->features, MtFeature, index);

    if (face->type != MT_FEATURE_FACE)
      continue;

    const MtTriangle triangle = mt_mesh_triangle (mesh, i);
    const double area = mt_triangle_area (&triangle);

    areas[index] += area;
    if (area > 0)
      face->centre =
        mt_vec3_mix (face->centre, mt_triangle_centre (&triangle), area / areas[index]);
  }
}

/* Sets each facet's entry in @numbers to that of its find, or to MT_NO_FEATURE. */
static GArray *
list_finds (const MtFacets *facets, guint32 *numbers)
{
  g_autofree guint32 *of_facet = mt_new_large (guint32, facets->count);
  g_autoptr (GPtrArray) walls = mt_walls_grow (facets, of_facet);
  g_autofree guint8 *flat = mt_facets_find_flats (facets, of_facet);
  GArray *finds = g_array_new (FALSE, FALSE, sizeof (Find));

  for (guint i = 0; i < facets->count; i++)
    numbers[i] = flat[i] ? add_find (finds, describe_flat (&facets->items[i])) : MT_NO_FEATURE;

  mt_walls_join (walls, facets, of_facet);
  for (guint i = 0; i < walls->len; i++) {
    const MtWall *wall = g_ptr_array_index (walls, i);

    if (wall->facets->len == 0 || wall->sweep < LEAST_SWEEP)
      continue;

    const guint32 number = add_find (finds, describe_wall (wall));

    for (guint k = 0; k < wall->facets->len; k++)
      numbers[g_array_index (wall->facets, guint32, k)] = number;
  }

  return finds;
}

static int
compare_finds (gconstpointer a, gconstpointer b)
{
  const MtFeature *first = &((const Find *) a)->feature;
  const MtFeature *second = &((const Find *) b)->feature;
  const int by_type = (first->type == MT_FEATURE_FACE) - (second->type == MT_FEATURE_FACE);

  return by_type ? by_type : (first->area < second->area) - (first->area > second->area);
}

static MtFeatures *
find_features (const MtMesh *mesh)
{
  g_autoptr (MtFacets) facets = mt_facets_new (mesh);
  g_autofree guint32 *numbers = mt_new_large (guint32, facets->count);
  g_autoptr (GArray) finds = list_finds (facets, numbers);
  g_autofree guint32 *places = g_new (guint32, finds->len);
  MtFeatures *features = g_new (MtFeatures, 1);

  g_array_sort (finds, compare_finds);
  features->features = g_array_sized_new (FALSE, FALSE, sizeof (MtFeature), finds->len);
  for (guint32 i = 0; i < finds->len; i++) {
    const Find *find = &g_array_index (finds, Find, i);

    places[find->number] = i;
    g_array_append_val (features->features, find->feature);
  }

  features->of_face = mt_new_large (guint32, mesh->n_faces);
  for (guint i = 0; i < mesh->n_faces; i++) {
    const guint32 facet = facets->of_face[i];
    const guint32 number = facet == MT_NO_FACET ? MT_NO_FEATURE : numbers[facet];

    features->of_face[i] = number == MT_NO_FEATURE ? MT_NO_FEATURE : places[number];
  }

  place_faces (features, mesh);
  return features;
}

/* The same for any order of the corners. */
static gpointer
hash_face (const MtMesh *mesh, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (mesh, face);
  guint64 sum = 0;

  for (int k = 0; k < 3; k++) {
    guint64 hash = 0;

    for (int i = 0; i < 3; i++) {
      /* Adding zero makes -0 like 0. */
      const union {
        double number;
        guint64 bits;
      } coordinate = { mt_vec3_get (triangle.corners[k], i) + 0.0 };

      hash = mt_hash_mix (hash ^ coordinate.bits);
    }
    sum += hash;
  }

  return GSIZE_TO_POINTER (sum);
}

/* Whether all that is wrong with the mesh is that faces are turned or repeated. */
static gboolean
is_only_miswound (const MtMesh *mesh)
{
  const MtInterior *interior = mt_mesh_get_interior (mesh);

  for (guint i = 0; i < interior->shells->len; i++)
    if (mt_interior_shell (interior, i)->kind != MT_SHELL_CLOSED)
      return FALSE;

  return interior->facing == 0 && interior->crack_width == 0 && mt_mesh_get_boundary (mesh);
}

/* A hole differs from a shaft only by its outside, so such a mesh is judged by its boundary. */
static gpointer
features_new (const MtMesh *mesh)
{
  if (!is_only_miswound (mesh))
    return find_features (mesh);

  const MtMesh *boundary = mt_mesh_get_boundary (mesh);
  MtFeatures *features = find_features (boundary);
  g_autofree guint32 *found = features->of_face;
  g_autoptr (GHashTable) by_corners = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < boundary->n_faces; i++)
    g_hash_table_insert (by_corners, hash_face (boundary, i), &found[i]);

  features->of_face = mt_new_large (guint32, mesh->n_faces);
  for (guint i = 0; i < mesh->n_faces; i++) {
    const guint32 *feature = g_hash_table_lookup (by_corners, hash_face (mesh, i));

    features->of_face[i] = feature ? *feature : MT_NO_FEATURE;
  }

  return features;
}

static void
features_free (gpointer data)
{
  MtFeatures *features = data;

  g_array_unref (features->features);
  g_free (features->of_face);
  g_free (features);
}

const MtFeatures *
mt_mesh_get_features (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_FEATURES, features_new, features_free);
}
