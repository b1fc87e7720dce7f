/* Splits the meshes of each link into convex pieces, and remembers them in the user's cache. */
#include "formats/mjcf/sections.h"

#include "base/cache.h"
#include "base/threads.h"
#include "geometry/builder.h"
#include "geometry/convex-decomposition.h"

/* To be raised whenever the same mesh would give other pieces. */
#define METHOD 1

#define SHELF "pieces"

typedef struct {
  MtMesh *mesh;
  char *key;
  GPtrArray *clouds;
} Solid;

typedef struct {
  GPtrArray *solids;
  guint most;
  MtProgress quiet;
} Work;

static void
solid_free (gpointer data)
{
  Solid *solid = data;

  mt_mesh_unref (solid->mesh);
  g_free (solid->key);
  g_clear_pointer (&solid->clouds, g_ptr_array_unref);
  g_free (solid);
}

static char *
make_key (const MtMesh *mesh, guint most)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA1);

  for (guint i = 0; i < mesh->n_faces; i++)
    g_checksum_update (sum, (const guchar *) (MtTriangle[]){ mt_mesh_triangle (mesh, i) },
                       sizeof (MtTriangle));
  for (guint i = 0; mesh->runs && i < mesh->runs->len; i++)
    g_checksum_update (sum, (const guchar *) &g_array_index (mesh->runs, MtMeshRun, i).first_face,
                       sizeof (guint));

  return g_strdup_printf ("%d %u %s", METHOD, most, g_checksum_get_string (sum));
}

/* All the corners, with a point that is not a number after each piece. NULL if it is cancelled. */
static GBytes *
split (const MtMesh *mesh, guint most, const MtProgress *progress)
{
  g_autoptr (GPtrArray) pieces = mt_convex_decompose (mesh, most, progress);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = 0; pieces && i < pieces->len; i++) {
    const GArray *corners = ((MtPolytope *) pieces->pdata[i])->vertices;

    g_array_append_vals (g_array_append_vals (points, corners->data, corners->len),
                         &(MtVec3){ NAN, 0, 0 }, 1);
  }

  return pieces ? g_bytes_new (points->data, points->len * sizeof (MtVec3)) : NULL;
}

static GPtrArray *
list_clouds (GBytes *bytes)
{
  GPtrArray *clouds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  gsize size;
  const MtVec3 *points = g_bytes_get_data (bytes, &size);

  for (gsize first = 0, i = 0; i < size / sizeof (MtVec3); i++) {
    if (isnan (points[i].x)) {
      g_ptr_array_add (clouds, g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MtVec3)),
                                                    points + first, (guint) (i - first)));
      first = i + 1;
    }
  }

  return clouds;
}

static void
split_solids (MtShares *shares, gpointer data)
{
  const Work *work = data;
  gsize from;
  gsize to;

  while (mt_shares_take (shares, &from, &to)) {
    Solid *solid = work->solids->pdata[from];
    g_autoptr (GBytes) known = mt_cache_find (SHELF, solid->key);
    g_autoptr (GBytes) made = known ? NULL : split (solid->mesh, work->most, &work->quiet);

    if (made)
      mt_cache_store (SHELF, solid->key, made, MT_CACHE_BYTES);
    if (known || made)
      solid->clouds = list_clouds (known ? known : made);
  }
}

static gboolean
needs_splitting (const MtExportModel *robot, const MtExportShape *shape)
{
  return shape->mesh && shape->collides && !mt_mjcf_is_as_it_came (robot, shape) &&
         shape->shape->kind != MT_SHAPE_HULL;
}

/* The link's meshes as one, in the frame of the first, to which it sets *@first; or NULL. */
static MtMesh *
join_meshes (const MtExportModel *robot, const MtExportBody *body, const MtExportShape **first)
{
  g_autoptr (GPtrArray) shapes = g_ptr_array_new ();

  for (guint i = 0; i < body->shapes->len; i++)
    if (needs_splitting (robot, &g_array_index (body->shapes, MtExportShape, i)))
      g_ptr_array_add (shapes, &g_array_index (body->shapes, MtExportShape, i));
  if (shapes->len == 0)
    return NULL;

  *first = shapes->pdata[0];
  if (shapes->len == 1)
    return mt_mesh_ref ((*first)->mesh);

  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  for (guint i = 0; i < shapes->len; i++) {
    const MtExportShape *shape = shapes->pdata[i];

    mt_mesh_builder_mark (builder, i + 1, NULL);
    mt_mesh_builder_add_mesh (builder, shape->mesh,
                              mt_transform_relative (&(*first)->frame, &shape->frame));
  }

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

/* Takes @mesh. Links that have the same one share its pieces. */
static Solid *
find_or_add_solid (const Work *work, MtMesh *mesh)
{
  Solid *solid = g_memdup2 (&(Solid){ mesh, make_key (mesh, work->most), NULL }, sizeof (Solid));

  for (guint i = 0; i < work->solids->len; i++) {
    if (g_str_equal (((Solid *) work->solids->pdata[i])->key, solid->key)) {
      solid_free (solid);
      return work->solids->pdata[i];
    }
  }

  g_ptr_array_add (work->solids, solid);
  return solid;
}

static void
add_hulls (GHashTable *table, const MtExportBody *body)
{
  for (guint i = 0; i < body->shapes->len; i++) {
    MtExportShape *shape = &g_array_index (body->shapes, MtExportShape, i);

    if (shape->shape->kind == MT_SHAPE_HULL) {
      GPtrArray *one = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

      g_ptr_array_add (one, g_array_ref (mt_mesh_get_polytope (shape->mesh)->vertices));
      g_hash_table_insert (table, shape, one);
    }
  }
}

static int
compare_heaviest_first (gconstpointer a, gconstpointer b)
{
  return (int) (*(Solid *const *) b)->mesh->n_faces - (int) (*(Solid *const *) a)->mesh->n_faces;
}

GHashTable *
mt_mjcf_find_pieces (const MtExportModel *robot, guint most, const MtProgress *progress)
{
  g_autoptr (GPtrArray) solids = g_ptr_array_new_with_free_func (solid_free);
  g_autofree const MtExportShape **firsts = g_new0 (const MtExportShape *, robot->n_bodies + 1);
  g_autofree Solid **of_body = g_new0 (Solid *, robot->n_bodies + 1);
  Work work = { solids, most, { .cancellable = progress ? progress->cancellable : NULL } };

  for (guint i = 0; i < robot->n_bodies; i++) {
    MtMesh *mesh = join_meshes (robot, &robot->bodies[i], &firsts[i]);

    of_body[i] = mesh ? find_or_add_solid (&work, mesh) : NULL;
  }

  g_ptr_array_sort (solids, compare_heaviest_first);
  if (!mt_threads_share (0, solids->len, 1, split_solids, &work, progress) ||
      !mt_progress_report (progress, 1, 1))
    return NULL;

  GHashTable *table = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < robot->n_bodies; i++) {
    add_hulls (table, &robot->bodies[i]);
    if (of_body[i])
      g_hash_table_insert (table, (gpointer) firsts[i], g_ptr_array_ref (of_body[i]->clouds));
  }

  return table;
}
