#include "simplify/simplify.h"

#include "base/error.h"
#include "base/threads.h"
#include "base/tolerance.h"
#include "collision/query.h"
#include "contact/collision-checker.h"
#include "edit/seal.h"
#include "geometry/topology.h"
#include "model/control.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/proxies.h"
#include "simplify/lost-poses.h"

/* The default limits, as shares of the diagonal of a part's box. */
#define SOLID_SHARE 0.03
#define LOOKS_SHARE 0.001

/* No limit is finer, since the work grows with the square of its inverse. */
#define FINEST_SHARE 0.001

/* How often a part's limit is halved, before its own shapes are left to collide. */
#define MOST_HALVINGS 3

typedef struct {
  const MtPart *part;
  MtTrueSurface surface;
  MtFitOptions options;
  MtJointLine axle;
  guint halvings;
  gboolean is_done;
  GArray *shapes; /* NULL if its own collide. */
  MtExcess excess;
} Job;

typedef struct {
  GArray *jobs;
  const MtScene *result;
  MtProgress quiet;
} Work;

static void
job_clear (gpointer data)
{
  Job *job = data;

  mt_true_surface_clear (&job->surface);
  g_clear_pointer (&job->shapes, g_array_unref);
}

static gboolean
is_meant (const GArray *ids, const MtPart *part)
{
  return ids && ids->len > 0 ? mt_ids_contain (ids, part->id)
                             : part->solid || mt_part_is_simplified (part);
}

/* Parts that collide by their looks would stop, once another has a shape for collision. */
static gboolean
make_looks_solid (MtScene *draft, MtPartId id, GError **error)
{
  MtPart *part = mt_draft_edit_part (draft, id);

  for (guint i = 0; i < part->shapes->len; i++)
    if (g_array_index (part->shapes, MtShape, i).use == MT_SHAPE_FOR_LOOKS)
      g_array_index (part->shapes, MtShape, i).use = MT_SHAPE_FOR_BOTH;

  return mt_draft_bake (draft, part, error);
}

/* The scene in which the parts' own shapes collide. */
static MtScene *
restore (const MtScene *scene, MtSimplifyOptions options, GError **error)
{
  const GArray *ids = options.parts;
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (is_meant (ids, part) && mt_part_is_simplified (part)) {
      mt_part_drop_proxies (mt_draft_edit_part (draft, part->id));
      if (!mt_draft_bake (draft, mt_draft_edit_part (draft, part->id), error))
        return NULL;
    } else if ((part->collides_by_looks ||
                (is_meant (ids, part) && !part->solid && options.kind < MT_FIT_NONE)) &&
               !make_looks_solid (draft, part->id, error)) {
      return NULL;
    }
  }

  return mt_draft_seal (draft, error);
}

static int
compare_heaviest_first (gconstpointer a, gconstpointer b)
{
  return (int) ((const Job *) b)->part->solid->n_faces -
         (int) ((const Job *) a)->part->solid->n_faces;
}

static GArray *
list_jobs (const MtScene *exact, MtSimplifyOptions options)
{
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (Job));

  g_array_set_clear_func (jobs, job_clear);
  for (guint i = 0; i < mt_scene_count_parts (exact); i++) {
    const MtPart *part = mt_scene_part_at (exact, i);

    if (!part->solid || !is_meant (options.parts, part))
      continue;

    const double size = mt_box_diagonal (part->solid->bounds);
    const double within = options.within > 0 ? options.within : SOLID_SHARE * size;
    const Job job = { .part = part,
                      .options = { options.kind, mt_max (within, FINEST_SHARE * size), options.most,
                                   mt_fit_count_triangles (part), NULL },
                      .axle = { part->joint.pivot, mt_vec3_normalize (part->joint.axis) } };

    g_array_append_val (jobs, job);
  }

  g_array_sort (jobs, compare_heaviest_first);
  for (Job *job = (Job *) jobs->data; jobs->len > 0 && job < (Job *) jobs->data + jobs->len; job++)
    job->options.axle = mt_scene_get_wheel_radius (exact, job->part) > 0 ? &job->axle : NULL;
  return jobs;
}

static void
fit_parts (MtShares *shares, gpointer data)
{
  const Work *work = data;
  gsize from;
  gsize to;

  while (mt_shares_take (shares, &from, &to)) {
    Job *job = &g_array_index (work->jobs, Job, from);

    if (job->is_done)
      continue;
    if (!job->surface.solid && job->options.kind < MT_FIT_NONE)
      job->surface = mt_true_surface_new (job->part->solid);

    g_clear_pointer (&job->shapes, g_array_unref);
    job->shapes = mt_fit_shapes (&job->surface, job->options, &work->quiet);
    job->is_done = TRUE;
  }
}

static void
measure_parts (MtShares *shares, gpointer data)
{
  const Work *work = data;
  gsize from;
  gsize to;

  while (mt_shares_take (shares, &from, &to)) {
    Job *job = &g_array_index (work->jobs, Job, from);
    const MtMesh *solid = mt_scene_get_part (work->result, job->part->id)->solid;

    if (job->shapes && solid)
      job->excess = mt_excess_measure (&job->surface, solid);
  }
}

/* A part's scale applies to its proxies too, so they get its inverse. */
static void
unscale (MtShape *shape, MtVec3 scale)
{
  const MtTransform inverse = mt_transform_invert_affine (mt_transform_scaling (scale));

  if (mt_shape_set_transform (
        shape, mt_transform_compose (inverse, mt_shape_get_transform (shape, MT_VEC3_ONE))))
    return;

  g_autoptr (GArray) alone = g_array_append_vals (mt_shapes_new (), shape, 1);

  *shape = mt_shape_default (MT_SHAPE_HULL);
  mt_shapes_bake (alone, MT_SHAPE_FOR_COLLISION, mt_vec3 (1 / scale.x, 1 / scale.y, 1 / scale.z),
                  &shape->surface, NULL);
}

static MtScene *
put_proxies (const MtScene *exact, const GArray *jobs, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (exact);

  for (guint i = 0; i < jobs->len; i++) {
    const Job *job = &g_array_index (jobs, Job, i);

    if (!job->shapes)
      continue;

    MtPart *part = mt_draft_edit_part (draft, job->part->id);
    g_autoptr (GArray) proxies = mt_shapes_copy (job->shapes);

    for (guint k = 0; k < proxies->len; k++)
      unscale (&g_array_index (proxies, MtShape, k), part->scale);
    mt_part_put_proxies (part, proxies);
    if (!mt_draft_bake (draft, part, error))
      return NULL;
  }

  return mt_draft_seal (draft, error);
}

/* Returns whether any job is to be done again. */
static gboolean
tighten (GArray *jobs, MtLostPoses *poses, const MtScene *result)
{
  g_autoptr (GArray) movable = mt_ids_new ();

  for (guint i = 0; i < jobs->len; i++)
    if (g_array_index (jobs, Job, i).shapes)
      mt_ids_add (movable, g_array_index (jobs, Job, i).part->id);

  g_autoptr (GArray) blamed = mt_lost_poses_blame (poses, result, movable);

  for (guint i = 0; i < jobs->len; i++) {
    Job *job = &g_array_index (jobs, Job, i);

    if (!mt_ids_contain (blamed, job->part->id))
      continue;

    job->is_done = FALSE;
    job->options.within /= 2;
    if (++job->halvings > MOST_HALVINGS)
      job->options.kind = MT_FIT_EXACT;
  }

  return blamed->len > 0;
}

static gboolean
run_all (Work *work, void (*step) (MtShares *, gpointer), MtProgress progress, GError **error)
{
  return (mt_threads_share (0, work->jobs->len, 1, step, work, &progress) &&
          mt_progress_report (&progress, 1, 1)) ||
         mt_refuse (error, _ ("It was cancelled."));
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  return (int) ((const MtSimplifiedPart *) a)->part - (int) ((const MtSimplifiedPart *) b)->part;
}

MtScene *
mt_simplify (const MtScene *scene, MtSimplifyOptions options, GArray *report, GError **error)
{
  g_autoptr (MtScene) exact = restore (scene, options, error);

  if (!exact || !mt_scene_check_solids (exact, error))
    return NULL;

  g_autoptr (GArray) jobs = list_jobs (exact, options);
  g_autoptr (MtLostPoses) poses =
    options.kind == MT_FIT_AUTO && options.within == 0 ? mt_lost_poses_new (exact) : NULL;
  g_autoptr (MtScene) result = NULL;
  Work work = { jobs,
                NULL,
                { .cancellable = options.progress ? options.progress->cancellable : NULL } };

  for (int round = 0; round == 0 || (poses && tighten (jobs, poses, result)); round++) {
    const double done = 1 - pow (0.4, round);

    if (!run_all (&work, fit_parts,
                  mt_progress_stage (options.progress, 0.9 * done, 0.9 * (0.6 + 0.4 * done)),
                  error))
      return NULL;

    g_clear_pointer (&result, mt_scene_unref);
    work.result = result = put_proxies (exact, jobs, error);
    if (!result)
      return NULL;
  }

  if (report &&
      !run_all (&work, measure_parts, mt_progress_stage (options.progress, 0.9, 1), error))
    return NULL;

  for (guint i = 0; report && i < jobs->len; i++) {
    const Job *job = &g_array_index (jobs, Job, i);

    g_array_append_vals (report,
                         &(MtSimplifiedPart){ job->part->id, job->options.within, job->excess }, 1);
  }

  if (report)
    g_array_sort (report, compare_parts);
  return g_steal_pointer (&result);
}

MtScene *
mt_simplify_looks (const MtScene *scene, const GArray *parts, double within, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *old = mt_scene_part_at (scene, i);

    if (old->collides_by_looks && !make_looks_solid (draft, old->id, error))
      return NULL;
    if (!old->looks || (parts && parts->len > 0 && !mt_ids_contain (parts, old->id)))
      continue;

    MtPart *part = mt_draft_edit_part (draft, old->id);
    const double usual = LOOKS_SHARE * mt_box_diagonal (mt_part_get_weighed_mesh (old)->bounds);

    for (guint k = 0; k < part->shapes->len; k++) {
      MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      if (shape->path && mt_shape_serves (shape, MT_SHAPE_FOR_LOOKS))
        shape->decimation = isnan (within) ? ceil (usual * 1000) / 1000 : within;
    }

    if (!mt_draft_bake (draft, part, error))
      return NULL;
  }

  return mt_draft_seal (draft, error);
}

/* May be NULL. */
static MtMesh *
bake_replaced (const MtPart *part)
{
  g_autoptr (MtPart) exact = mt_part_copy (part);
  MtMesh *mesh = NULL;

  mt_part_drop_proxies (exact);
  mt_shapes_bake (mt_part_get_built (exact), MT_SHAPE_FOR_COLLISION, exact->scale, &mesh, NULL);
  return mesh;
}

MtExcess
mt_simplify_measure (const MtPart *part)
{
  g_autoptr (MtMesh) own = part->solid ? bake_replaced (part) : NULL;
  g_auto (MtTrueSurface) surface = own ? mt_true_surface_new (own) : (MtTrueSurface){ 0 };

  return own ? mt_excess_measure (&surface, part->solid) : (MtExcess){ 0 };
}

gboolean
mt_simplify_encloses (const MtPart *part)
{
  g_autoptr (MtMesh) own = part->solid ? bake_replaced (part) : NULL;
  const MtBody solid = { part->solid, MT_TRANSFORM_IDENTITY };
  g_autoptr (GArray) points = own ? mt_mesh_list_points (own) : NULL;

  for (guint i = 0; points && i < points->len; i++)
    if (!mt_query_reaches (&solid, g_array_index (points, MtVec3, i), MT_TOUCH_TOLERANCE) &&
        !mt_query_contains (&solid, g_array_index (points, MtVec3, i)))
      return FALSE;

  return TRUE;
}

guint
mt_simplify_count_triangles (const MtScene *scene, MtShapeUse use)
{
  guint count = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (use == MT_SHAPE_FOR_COLLISION)
      count += mt_fit_count_triangles (part);
    else if (part->looks)
      count += part->looks->n_faces;
  }

  return count;
}
