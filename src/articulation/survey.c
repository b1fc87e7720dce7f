#include "articulation/survey.h"

#include "articulation/line.h"
#include "base/threads.h"
#include "collision/query.h"
#include "geometry/box-tree.h"

/* Surfaces face each other up to this share of the smaller piece's size, and at up to 45°. */
#define REACH 0.08
#define FACING 0.7

/* An overlap up to this share of that size is a tight fit, or a screw in its core hole. */
#define DEEPEST_FIT 0.03

/* A ray starts this share of that size under its surface, so as to meet one that touches it. */
#define HEAD_START 1e-4

/* The largest piece gets the most samples, and the others in proportion to their sizes. */
#define MOST_SAMPLES 8000
#define FEWEST_SAMPLES 500

/* An interface keeps about so many of the spots of each side. */
#define MOST_SPOTS 400

/* A circle is close to what comes within this many radii of its centre. */
#define CIRCLE_REACH 1.25

/* Pieces touch within this share of the smaller one's size, which allows for a rough model. */
#define TOUCHING 0.025

/* The rim of a round piece lies beyond this share of its radius. */
#define RIM 0.7

/* Instances of one shape differ only by rounding, or by their triangles. */
#define LIKENESS 0.005

/* What one piece sees of another. */
typedef struct {
  guint other;
  gboolean touches;
  GArray *spots; /* With normals that point to the other. */
  GArray *circles;
} View;

typedef struct {
  MtSurvey *survey;
  MtBoxTree *tree;
  double largest;
  GPtrArray **views; /* Those of each piece. */
} Work;

typedef struct {
  const Work *work;
  guint index;
  GHashTable *views; /* By the other's index. */
  MtSample sample;
  guint circle;
} Look;

static void
view_free (View *view)
{
  g_array_unref (view->spots);
  g_array_unref (view->circles);
  g_free (view);
}

static View *
get_view (Look *look, guint other)
{
  View *view = g_hash_table_lookup (look->views, GUINT_TO_POINTER (other));

  if (!view) {
    view = g_new (View, 1);
    *view = (View){ other, FALSE, g_array_new (FALSE, FALSE, sizeof (MtSpot)),
                    g_array_new (FALSE, FALSE, sizeof (guint)) };
    g_hash_table_insert (look->views, GUINT_TO_POINTER (other), view);
    g_ptr_array_add (look->work->views[look->index], view);
  }

  return view;
}

static guint
count_samples (const Work *work, const MtPiece *piece)
{
  return MAX (FEWEST_SAMPLES, (guint) (MOST_SAMPLES * piece->size / work->largest));
}

/* How far along @ray the piece is met, and the normal there. */
static double
cast (const MtPiece *piece, MtRay ray, MtVec3 *normal)
{
  guint face = 0;
  const double distance = mt_query_ray (&piece->body, ray, &face);

  *normal = isfinite (distance) ? mt_piece_get_normal (piece, face) : MT_VEC3_ZERO;
  return distance;
}

static gboolean
look_from_sample (guint index, gpointer data)
{
  Look *look = data;
  const MtPiece *own = mt_survey_get_piece (look->work->survey, look->index);
  const MtPiece *other = mt_survey_get_piece (look->work->survey, index);
  const double size = mt_min (own->size, other->size);
  const MtVec3 way = look->sample.normal;
  const MtVec3 start = mt_vec3_step (look->sample.point, way, -HEAD_START * size);
  MtVec3 normal;

  if (own->root == other->root || !mt_box_holds (mt_box_widen (other->bounds, REACH * size), start))
    return FALSE;

  /* Both sides sample the same patch. */
  const double area = 1 / (count_samples (look->work, own) / own->area +
                           count_samples (look->work, other) / other->area);
  double gap = cast (other, (MtRay){ start, way }, &normal) - HEAD_START * size;

  if (mt_vec3_dot (normal, way) > 0) {
    gap = -cast (other, (MtRay){ start, mt_vec3_scale (way, -1) }, &normal) - HEAD_START * size;
    if (!isfinite (gap) || mt_vec3_dot (normal, way) > 0)
      return FALSE;
    if (gap < -DEEPEST_FIT * size) {
      const MtSpot spot = { look->sample.point, way, -INFINITY, (float) area };

      g_array_append_val (get_view (look, index)->spots, spot);
      get_view (look, index)->touches = TRUE;
      return FALSE;
    }
  }

  if (gap < REACH * size && mt_vec3_dot (normal, way) < -FACING) {
    const MtSpot spot = { mt_vec3_step (look->sample.point, way, gap / 2),
                          mt_vec3_normalize (mt_vec3_sub (way, normal)), (float) gap,
                          (float) area };

    g_array_append_val (get_view (look, index)->spots, spot);
  }

  return FALSE;
}

static gboolean
look_from_circle (guint index, gpointer data)
{
  Look *look = data;
  const MtPiece *own = mt_survey_get_piece (look->work->survey, look->index);
  const MtPiece *other = mt_survey_get_piece (look->work->survey, index);
  const MtCircle *circle = &g_array_index (own->circles, MtCircle, look->circle);
  const double reach = CIRCLE_REACH * circle->radius + REACH * mt_min (own->size, other->size);

  if (own->root != other->root && mt_query_reaches (&other->body, circle->centre, reach))
    g_array_append_val (get_view (look, index)->circles, look->circle);

  return FALSE;
}

/* Keeps every so many spots, which then stand for more. */
static void
thin_out (GArray *spots)
{
  const guint count = MIN (spots->len, MOST_SPOTS);
  const double stride = (double) spots->len / MAX (count, 1);

  for (guint i = 0; i < count; i++) {
    g_array_index (spots, MtSpot, i) = g_array_index (spots, MtSpot, (guint) (i * stride));
    g_array_index (spots, MtSpot, i).area *= (float) stride;
  }

  g_array_set_size (spots, count);
}

/* Whether two round pieces meet only rim to rim, as gears and rollers do. */
static gboolean
roll (const MtPiece *a, const MtPiece *b, const GArray *spots)
{
  MtVec3 middle = MT_VEC3_ZERO;

  for (guint i = 0; i < spots->len; i++)
    middle = mt_vec3_step (middle, g_array_index (spots, MtSpot, i).point, 1.0 / spots->len);

  return a->is_round && b->is_round && spots->len > 0 &&
         mt_line_distance (a->line, middle) > RIM * a->radius &&
         mt_line_distance (b->line, middle) > RIM * b->radius;
}

static void
look_round (const Work *work, guint index)
{
  const MtPiece *piece = mt_survey_get_piece (work->survey, index);
  g_autoptr (GArray) samples = mt_piece_sample (piece, count_samples (work, piece));
  g_autoptr (GHashTable) views = g_hash_table_new (NULL, NULL);
  Look look = { .work = work, .index = index, .views = views };

  for (guint i = 0; i < samples->len; i++) {
    look.sample = g_array_index (samples, MtSample, i);
    mt_box_tree_search (work->tree, (MtBox){ look.sample.point, look.sample.point },
                        look_from_sample, &look);
  }

  for (look.circle = 0; look.circle < piece->circles->len; look.circle++) {
    const MtCircle *circle = &g_array_index (piece->circles, MtCircle, look.circle);
    const MtBox centre = { circle->centre, circle->centre };

    mt_box_tree_search (work->tree, mt_box_widen (centre, CIRCLE_REACH * circle->radius),
                        look_from_circle, &look);
  }

  for (guint i = 0; i < work->views[index]->len; i++) {
    View *view = work->views[index]->pdata[i];
    const MtPiece *other = mt_survey_get_piece (work->survey, view->other);

    /* Their teeth would make one link of all that they are fixed to. */
    if (roll (piece, other, view->spots)) {
      g_array_set_size (view->spots, 0);
      g_array_set_size (view->circles, 0);
    }

    thin_out (view->spots);
    view->touches = view->touches || mt_query_within (&piece->body, &other->body,
                                                      TOUCHING * mt_min (piece->size, other->size));
  }
}

static void
measure_pieces (MtShares *shares, gpointer data)
{
  const MtSurvey *survey = data;

  for (gsize from, to; mt_shares_take (shares, &from, &to);) {
    MtPiece *piece = &g_array_index (survey->pieces, MtPiece, from);

    mt_piece_measure (piece);
    piece->interfaces = g_ptr_array_new ();
    mt_query_prepare (piece->body.mesh);
  }
}

static void
look_round_pieces (MtShares *shares, gpointer data)
{
  for (gsize from, to; mt_shares_take (shares, &from, &to);)
    look_round (data, (guint) from);
}

static void
interface_free (MtInterface *interface)
{
  g_array_unref (interface->spots);
  g_array_unref (interface->circles[0]);
  g_array_unref (interface->circles[1]);
  g_free (interface);
}

static MtInterface *
interface_new (const MtSurvey *survey, guint a, guint b)
{
  MtInterface *interface = g_new (MtInterface, 1);

  *interface = (MtInterface){
    .pieces = { MIN (a, b), MAX (a, b) },
    .size = mt_min (mt_survey_get_piece (survey, a)->size, mt_survey_get_piece (survey, b)->size),
    .spots = g_array_new (FALSE, FALSE, sizeof (MtSpot)),
    .circles = { g_array_new (FALSE, FALSE, sizeof (guint)),
                 g_array_new (FALSE, FALSE, sizeof (guint)) },
  };
  return interface;
}

static void
add_view (MtInterface *interface, const View *view)
{
  const int side = interface->pieces[0] == view->other;

  interface->touches |= view->touches;
  g_array_append_vals (interface->circles[side], view->circles->data, view->circles->len);

  for (guint i = 0; i < view->spots->len; i++) {
    MtSpot spot = g_array_index (view->spots, MtSpot, i);

    spot.normal = mt_vec3_scale (spot.normal, side == 0 ? 1 : -1);
    g_array_append_val (interface->spots, spot);
  }
}

static MtInterface *
get_interface (MtSurvey *survey, GHashTable *pairs, guint a, guint b)
{
  gpointer key = GSIZE_TO_POINTER ((gsize) MIN (a, b) * survey->pieces->len + MAX (a, b));
  MtInterface *interface = g_hash_table_lookup (pairs, key);

  if (!interface) {
    interface = interface_new (survey, a, b);
    g_hash_table_insert (pairs, key, interface);
    g_ptr_array_add (survey->interfaces, interface);
    g_ptr_array_add (mt_survey_get_piece (survey, a)->interfaces, interface);
    g_ptr_array_add (mt_survey_get_piece (survey, b)->interfaces, interface);
  }

  return interface;
}

static void
pair_views (const Work *work)
{
  g_autoptr (GHashTable) pairs = g_hash_table_new (NULL, NULL);

  for (guint own = 0; own < work->survey->pieces->len; own++)
    for (guint i = 0; i < work->views[own]->len; i++) {
      const View *view = work->views[own]->pdata[i];

      add_view (get_interface (work->survey, pairs, own, view->other), view);
    }
}

static MtBox
get_reach (guint index, gconstpointer data)
{
  const MtPiece *piece = mt_survey_get_piece (data, index);

  return mt_box_widen (piece->bounds, REACH * piece->size);
}

static gboolean
find_interfaces (MtSurvey *self, const MtProgress *progress)
{
  const guint count = self->pieces->len;
  g_autoptr (MtBoxTree) tree = mt_box_tree_new (count, get_reach, self);
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  double largest = 0;

  for (guint i = 0; i < count; i++) {
    largest = mt_max (largest, mt_survey_get_piece (self, i)->size);
    g_ptr_array_add (views, g_ptr_array_new_with_free_func ((GDestroyNotify) view_free));
  }

  Work work = { self, tree, largest, (GPtrArray **) views->pdata };

  if (!mt_threads_share (0, count, 1, look_round_pieces, &work, progress))
    return FALSE;

  pair_views (&work);
  return TRUE;
}

static int
compare_areas (gconstpointer a, gconstpointer b)
{
  const double first = (*(MtPiece *const *) a)->area;
  const double second = (*(MtPiece *const *) b)->area;

  return (first > second) - (first < second);
}

static void
mark_repeated (const MtSurvey *self)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  for (guint i = 0; i < self->pieces->len; i++)
    g_ptr_array_add (sorted, &g_array_index (self->pieces, MtPiece, i));
  g_ptr_array_sort (sorted, compare_areas);

  for (guint i = 1; i < sorted->len; i++) {
    MtPiece *a = sorted->pdata[i - 1];
    MtPiece *b = sorted->pdata[i];

    if (b->area - a->area < LIKENESS * a->area && fabs (a->size - b->size) < LIKENESS * a->size)
      a->is_repeated = b->is_repeated = TRUE;
  }
}

static GArray *
list_pieces (const MtScene *scene)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (MtPiece));

  g_array_set_clear_func (pieces, (GDestroyNotify) mt_piece_clear);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtPiece piece = {
      .part = part->id,
      .root = mt_scene_get_root (scene, part->id),
      .body = { mt_part_get_shown_mesh (part), mt_scene_get_frame (scene, part->id) },
    };

    if (piece.body.mesh && mt_mesh_area (piece.body.mesh) > 0 &&
        mt_scene_get_part (scene, piece.root)->role != MT_ROLE_ENVIRONMENT)
      g_array_append_val (pieces, piece);
  }

  return pieces;
}

MtSurvey *
mt_survey_new (const MtScene *scene, const MtProgress *progress)
{
  const MtProgress stages[] = { mt_progress_stage (progress, 0, 0.5),
                                mt_progress_stage (progress, 0.5, 1) };
  g_autoptr (MtSurvey) self = g_atomic_rc_box_new (MtSurvey);

  *self = (MtSurvey){ mt_scene_ref (scene), list_pieces (scene),
                      g_ptr_array_new_with_free_func ((GDestroyNotify) interface_free) };

  if (self->pieces->len > 0 &&
      (!mt_threads_share (0, self->pieces->len, 1, measure_pieces, self, &stages[0]) ||
       !find_interfaces (self, &stages[1])))
    return NULL;

  mark_repeated (self);
  return g_steal_pointer (&self);
}

static void
survey_clear (gpointer data)
{
  MtSurvey *self = data;

  g_ptr_array_unref (self->interfaces);
  g_array_unref (self->pieces);
  mt_scene_unref (self->scene);
}

MtSurvey *
mt_survey_ref (MtSurvey *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
mt_survey_unref (MtSurvey *self)
{
  g_atomic_rc_box_release_full (self, survey_clear);
}
