#include "mating/seat.h"

#include "base/tolerance.h"
#include "collision/overlap.h"
#include "collision/query.h"
#include "contact/collision-world.h"
#include "geometry/builder.h"
#include "model/ids.h"
#include "model/loop.h"

/* The flats of a hole with twelve sides lie at this share of its diameter, less a trifle. */
#define INSCRIBED 0.96

/* A corner within this share of a shaft's radius is on it. */
#define ON_SHAFT 0.005

/* The sine of the angle up to which a joint's axis counts as parallel to a slot's. */
#define PARALLEL 1e-3

/* Of the parts in the way of a seat, so many are stepped round. */
#define MOST_OBSTACLES 8

typedef struct {
  MtPartId moved;
  MtPartId still;
} Pair;

typedef struct {
  const MtScene *scene;
  const MtFit *fit;
  MtTransform motion; /* Takes the moved tree to where the travel is zero. */
  MtVec3 axis;
  double lengths[2];

  MtPartId holder; /* Of the shaft. */
  MtMesh *thinned; /* Stands in for its solid, unless NULL. */

  Pair pairs[1 + MOST_OBSTACLES]; /* That must not overlap; the first is the fit's own. */
  guint n_pairs;
} Slide;

/* A press fit, or facets out of step, would stop the shaft at the mouth of its hole. */
static MtMesh *
thin_shaft (const MtMesh *mesh, const MtSlot *shaft, double diameter)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const MtVec3 apart = mt_vec3_sub (mesh->vertices[i], shaft->centre);
    const double along = mt_vec3_dot (apart, shaft->axis);
    const MtVec3 outward = mt_vec3_step (apart, shaft->axis, -along);
    const double own = 2 * mt_vec3_length (outward);
    const gboolean thins = own > diameter && own <= shaft->diameter * (1 + ON_SHAFT) &&
                           fabs (along) <= shaft->length / 2 + shaft->diameter * ON_SHAFT;

    mt_mesh_builder_add_vertex (
      builder, mt_vec3_step (mesh->vertices[i], outward, thins ? diameter / own - 1 : 0));
  }

  for (const MtFace *face = mesh->faces; face < mesh->faces + mesh->n_faces; face++)
    mt_mesh_builder_add_face (builder, face->corners[0], face->corners[1], face->corners[2]);
  return mt_mesh_builder_finish (builder, NULL, NULL);
}

static Slide
slide_new (const MtScene *scene, const MtFit *fit, MtTransform frame)
{
  const MtTransform still_frame = mt_scene_get_frame (scene, fit->still);
  const gboolean shaft_moves = fit->moved_slot.type == MT_SLOT_SHAFT;
  const MtSlot *shaft = shaft_moves ? &fit->moved_slot : &fit->still_slot;
  const double room = INSCRIBED * (shaft_moves ? fit->still_slot : fit->moved_slot).diameter;
  const MtPart *holder = mt_scene_get_part (scene, shaft_moves ? fit->moved : fit->still);

  return (Slide){
    .scene = scene,
    .fit = fit,
    .motion =
      mt_transform_compose (frame, mt_transform_invert (mt_scene_get_frame (scene, fit->moved))),
    .axis = mt_transform_direction (&still_frame, fit->still_slot.axis),
    .lengths = { fit->moved_slot.length, fit->still_slot.length },
    .holder = holder->id,
    .thinned = holder->solid && shaft->type == MT_SLOT_SHAFT && shaft->diameter > room
                 ? thin_shaft (holder->solid, shaft, room)
                 : NULL,
    .pairs = { { fit->moved, fit->still } },
    .n_pairs = 1,
  };
}

static void
slide_clear (Slide *slide)
{
  g_clear_pointer (&slide->thinned, mt_mesh_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Slide, slide_clear)

static MtBody
still_body (const Slide *slide, MtPartId id)
{
  return (MtBody){ id == slide->holder && slide->thinned
                     ? slide->thinned
                     : mt_scene_get_part (slide->scene, id)->solid,
                   mt_scene_get_frame (slide->scene, id) };
}

static MtBody
moved_body (const Slide *slide, MtPartId id, double travel)
{
  MtBody body = still_body (slide, id);

  body.frame = mt_transform_compose (slide->motion, body.frame);
  return mt_body_moved (&body, slide->axis, travel);
}

static gboolean
collides (const Slide *slide, Pair pair, double travel)
{
  const MtBody moved = moved_body (slide, pair.moved, travel);
  const MtBody still = still_body (slide, pair.still);
  MtVec3 where;

  return moved.mesh && still.mesh && mt_overlap_find (&moved, &still, &where);
}

static double
overlap_at (const Slide *slide, double travel)
{
  return mt_min ((slide->lengths[0] + slide->lengths[1]) / 2 - fabs (travel),
                 mt_min (slide->lengths[0], slide->lengths[1]));
}

static gboolean
is_free_at (const Slide *slide, double travel)
{
  for (guint i = 0; i < slide->n_pairs; i++)
    if (collides (slide, slide->pairs[i], travel))
      return FALSE;

  return TRUE;
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtSpan *) a)->from;
  const double second = ((const MtSpan *) b)->from;

  return (first > second) - (first < second);
}

/* As mt_query_blocked_spans (), for all the pairs together. */
static GArray *
list_blocked (const Slide *slide)
{
  GArray *blocked = g_array_new (FALSE, FALSE, sizeof (MtSpan));
  guint count = 0;

  for (guint i = 0; i < slide->n_pairs; i++) {
    const MtBody moved = moved_body (slide, slide->pairs[i].moved, 0);
    const MtBody still = still_body (slide, slide->pairs[i].still);
    g_autoptr (GArray) own =
      moved.mesh && still.mesh ? mt_query_blocked_spans (&moved, &still, slide->axis) : NULL;

    if (own)
      g_array_append_vals (blocked, own->data, own->len);
  }

  if (slide->n_pairs == 1)
    return blocked;

  g_array_sort (blocked, compare_spans);
  for (guint i = 0; i < blocked->len; i++) {
    MtSpan *spans = (MtSpan *) blocked->data;

    if (count > 0 && spans[i].from < spans[count - 1].to - MT_TOUCH_TOLERANCE)
      spans[count - 1].to = mt_max (spans[count - 1].to, spans[i].to);
    else
      spans[count++] = spans[i];
  }

  return g_array_set_size (blocked, count);
}

/* A wall counts if the slots still overlap in full against it. */
static double
choose_in_gap (const Slide *slide, MtSpan gap)
{
  const double play = fabs (slide->lengths[0] - slide->lengths[1]) / 2 + MT_TOUCH_TOLERANCE;

  if (gap.from >= -play && gap.to <= play)
    return mt_span_middle (gap);
  if (gap.from >= -play)
    return gap.from;
  return gap.to <= play ? gap.to : 0;
}

static MtSeat
find_best (const Slide *slide, double side)
{
  g_autoptr (GArray) blocked = list_blocked (slide);
  const MtSpan *spans = (const MtSpan *) blocked->data;
  MtSeat best = { 0, -INFINITY, FALSE, 1 };

  for (guint i = 0; i <= blocked->len; i++) {
    const MtSpan gap = { i > 0 ? spans[i - 1].to : -INFINITY,
                         i < blocked->len ? spans[i].from : INFINITY };
    const double travel = choose_in_gap (slide, gap);
    const double gain = overlap_at (slide, travel) - best.overlap;

    if ((gain > MT_TOUCH_TOLERANCE ||
         (gain > -MT_TOUCH_TOLERANCE && side * (travel - best.travel) > 0)) &&
        is_free_at (slide, travel))
      best = (MtSeat){ travel, overlap_at (slide, travel), TRUE, travel == gap.to ? -1 : 1 };
  }

  return best.is_free ? best : (MtSeat){ 0, overlap_at (slide, 0), FALSE, 1 };
}

MtSeat
mt_seat_find (const MtScene *scene, const MtFit *fit, MtTransform frame, double side)
{
  g_auto (Slide) slide = slide_new (scene, fit, frame);
  const MtSeat centred = { 0, overlap_at (&slide, 0), TRUE, 1 };

  if (!mt_scene_get_part (scene, fit->moved)->solid ||
      !mt_scene_get_part (scene, fit->still)->solid || fit->kind == MT_MATE_FACES)
    return centred;

  const MtSeat seat = find_best (&slide, side);

  /* A shaft that cannot get in at all is better shown in its hole than beside it. */
  return fit->kind != MT_MATE_FIT || seat.overlap > MT_TOUCH_TOLERANCE || centred.overlap == 0
           ? seat
           : (MtSeat){ 0, centred.overlap, FALSE, 1 };
}

typedef gboolean (*PairTest) (const Slide *slide, Pair pair);

/* The first pair of a moved part and another that passes @test, if there is one, and collides. */
static Pair
find_collision (const Slide *slide, double travel, PairTest test)
{
  const MtPartId root = mt_scene_get_root (slide->scene, slide->fit->moved);
  g_autoptr (GArray) moved = g_array_append_val (mt_ids_new (), root);
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (slide->scene, (MtPairFilter){ .moved = moved });

  for (MtPairIter solids = MT_PAIRS (world, INFINITY); mt_pair_iter_next (&solids);) {
    const Pair pair = { solids.moving->id, solids.other->id };

    if ((!test || test (slide, pair)) && collides (slide, pair, travel))
      return pair;
  }

  return (Pair){ MT_NO_PART, MT_NO_PART };
}

static gboolean
has_gear (const MtPart *part)
{
  for (guint i = 0; part->slots && i < part->slots->len; i++)
    if (mt_slot_is_gear (&g_array_index (part->slots, MtSlot, i)))
      return TRUE;

  return FALSE;
}

/* Whether no joint between the two could take @id out of the way of @owner's @slot. */
static gboolean
stays_at (const MtScene *scene, MtPartId id, MtPartId owner, const MtSlot *slot)
{
  const MtTransform frame = mt_scene_get_frame (scene, owner);
  const MtSlot placed = mt_slot_move (*slot, &frame);
  g_autoptr (GArray) way = mt_scene_find_way (scene, id, owner, NULL);

  if (mt_scene_get_root (scene, id) != mt_scene_get_root (scene, owner))
    return FALSE;

  for (guint i = 0; i < way->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (way, MtPartId, i));
    const MtJointLine line = mt_scene_get_joint_line (scene, part->id);
    const MtVec3 aside = mt_vec3_cross (mt_vec3_sub (line.pivot, placed.centre), placed.axis);

    if (!mt_joint_type_turns (part->joint.type) ||
        mt_vec3_length (mt_vec3_cross (line.axis, placed.axis)) > PARALLEL ||
        mt_vec3_length (aside) > placed.diameter / 2)
      return FALSE;
  }

  return TRUE;
}

/* Teeth that clash are yet to be meshed, and must stay in one plane. */
static gboolean
can_seat (const Slide *slide, Pair pair)
{
  const MtScene *scene = slide->scene;

  return stays_at (scene, pair.still, slide->fit->still, &slide->fit->still_slot) &&
         stays_at (scene, pair.moved, slide->fit->moved, &slide->fit->moved_slot) &&
         !(has_gear (mt_scene_get_part (scene, pair.moved)) &&
           has_gear (mt_scene_get_part (scene, pair.still)));
}

MtSeat
mt_seat_make_room (const MtScene *scene, const MtFit *fit, MtTransform frame, MtSeat seat)
{
  if (!seat.is_free || (fit->kind != MT_MATE_FIT && fit->kind != MT_MATE_HOLES))
    return seat;

  g_auto (Slide) slide = slide_new (scene, fit, frame);
  const double least =
    fit->kind == MT_MATE_FIT ? seat.overlap / 2 : seat.overlap - fit->still_slot.diameter;
  MtSeat moved = seat;

  while (moved.is_free && moved.overlap >= least) {
    const Pair obstacle = find_collision (&slide, moved.travel, can_seat);

    if (obstacle.moved == MT_NO_PART)
      return moved;
    if (slide.n_pairs == G_N_ELEMENTS (slide.pairs))
      break;

    slide.pairs[slide.n_pairs++] = obstacle;
    moved = find_best (&slide, seat.way_out);
  }

  return seat;
}

void
mt_seat_find_overlap (const MtScene *scene, const MtFit *fit, MtTransform frame, MtPartId *parts)
{
  g_auto (Slide) slide = slide_new (scene, fit, frame);
  const Pair pair = find_collision (&slide, 0, NULL);

  parts[0] = pair.moved;
  parts[1] = pair.still;
}
