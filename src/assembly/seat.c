#include "assembly/seat.h"

#include "base/tolerance.h"
#include "collision/overlap.h"
#include "collision/query.h"
#include "geometry/builder.h"

/* The flats of a hole with twelve sides lie at this share of its diameter, less a trifle. */
#define INSCRIBED 0.96

/* A corner within this share of a shaft's radius is on it. */
#define ON_SHAFT 0.005

typedef struct {
  MtBody moved;
  MtBody still;
  MtVec3 axis;
  double lengths[2];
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

static double
overlap_at (const Slide *slide, double travel)
{
  return mt_min ((slide->lengths[0] + slide->lengths[1]) / 2 - fabs (travel),
                 mt_min (slide->lengths[0], slide->lengths[1]));
}

static gboolean
is_free_at (const Slide *slide, double travel)
{
  const MtBody moved = mt_body_moved (&slide->moved, slide->axis, travel);
  MtVec3 where;

  return !mt_overlap_find (&moved, &slide->still, &where);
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
  g_autoptr (GArray) blocked = mt_query_blocked_spans (&slide->moved, &slide->still, slide->axis);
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
  const MtTransform still_frame = mt_scene_get_frame (scene, fit->still);
  const gboolean shaft_moves = fit->moved_slot.type == MT_SLOT_SHAFT;
  const MtSlot *shaft = shaft_moves ? &fit->moved_slot : &fit->still_slot;
  const double room = INSCRIBED * (shaft_moves ? fit->still_slot : fit->moved_slot).diameter;
  Slide slide = { { mt_scene_get_part (scene, fit->moved)->solid, frame },
                  { mt_scene_get_part (scene, fit->still)->solid, still_frame },
                  mt_transform_direction (&still_frame, fit->still_slot.axis),
                  { fit->moved_slot.length, fit->still_slot.length } };
  const MtSeat centred = { 0, overlap_at (&slide, 0), TRUE, 1 };

  if (!slide.moved.mesh || !slide.still.mesh || fit->kind == MT_MATE_FACES)
    return centred;

  MtBody *holder = shaft_moves ? &slide.moved : &slide.still;
  g_autoptr (MtMesh) thinned = shaft->type == MT_SLOT_SHAFT && shaft->diameter > room
                                 ? thin_shaft (holder->mesh, shaft, room)
                                 : NULL;

  holder->mesh = thinned ? thinned : holder->mesh;

  const MtSeat seat = find_best (&slide, side);

  /* A shaft that cannot get in at all is better shown in its hole than beside it. */
  return fit->kind != MT_MATE_FIT || seat.overlap > MT_TOUCH_TOLERANCE || centred.overlap == 0
           ? seat
           : (MtSeat){ 0, centred.overlap, FALSE, 1 };
}
