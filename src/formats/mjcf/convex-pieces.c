/* Splits the meshes of an export model into convex pieces, each distinct mesh once. */
#include "formats/mjcf/sections.h"

#include "base/threads.h"
#include "geometry/convex-decomposition.h"

typedef struct {
  GPtrArray *meshes;
  GPtrArray **pieces;
  guint most;
  const MtProgress *progress;
  GThread *reporter;
  int next;
} Work;

static gboolean
is_twin (gconstpointer first, gconstpointer second)
{
  const MtMesh *a = first;
  const MtMesh *b = second;
  gboolean same = a->n_vertices == b->n_vertices && a->n_faces == b->n_faces;

  for (guint i = 0; same && i < a->n_vertices; i++)
    same = mt_vec3_equal (a->vertices[i], b->vertices[i]);
  for (guint i = 0; same && i < 3 * a->n_faces; i++)
    same = a->faces[i / 3].corners[i % 3].vertex == b->faces[i / 3].corners[i % 3].vertex;

  return same;
}

static gpointer
split_meshes (gpointer data)
{
  Work *work = data;
  const MtProgress quiet = { .cancellable = work->progress ? work->progress->cancellable : NULL };

  for (guint i; (i = (guint) g_atomic_int_add (&work->next, 1)) < work->meshes->len;)
    if (mt_progress_report (g_thread_self () == work->reporter ? work->progress : &quiet, i,
                            work->meshes->len))
      work->pieces[i] =
        mt_convex_decompose (g_ptr_array_index (work->meshes, i), work->most, &quiet);

  return NULL;
}

static GPtrArray *
list_solids (const MtExportModel *robot)
{
  GPtrArray *meshes = g_ptr_array_new ();

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    for (guint i = 0; i < body->shapes->len; i++) {
      const MtExportShape *shape = &g_array_index (body->shapes, MtExportShape, i);

      if (shape->mesh && shape->collides && !mt_mjcf_is_as_it_came (robot, shape))
        g_ptr_array_add (meshes, shape->mesh);
    }
  }

  return meshes;
}

GHashTable *
mt_mjcf_find_pieces (const MtExportModel *robot, guint most, const MtProgress *progress)
{
  g_autoptr (GPtrArray) solids = list_solids (robot);
  g_autoptr (GPtrArray) distinct = g_ptr_array_new ();
  g_autofree guint *twins = g_new0 (guint, solids->len + 1);
  g_autofree GPtrArray **pieces = g_new0 (GPtrArray *, solids->len + 1);
  g_autoptr (GHashTable) table =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < solids->len; i++) {
    if (!g_ptr_array_find_with_equal_func (distinct, g_ptr_array_index (solids, i), is_twin,
                                           &twins[i])) {
      twins[i] = distinct->len;
      g_ptr_array_add (distinct, g_ptr_array_index (solids, i));
    }
  }

  mt_threads_run (0, split_meshes,
                  &(Work){ distinct, pieces, most, progress, g_thread_self (), 0 });

  for (guint i = 0; i < solids->len; i++)
    if (pieces[twins[i]])
      g_hash_table_insert (table, g_ptr_array_index (solids, i),
                           g_ptr_array_ref (pieces[twins[i]]));
  for (guint i = 0; i < distinct->len; i++)
    g_clear_pointer (&pieces[i], g_ptr_array_unref);

  return mt_progress_report (progress, 1, 1) ? g_steal_pointer (&table) : NULL;
}
