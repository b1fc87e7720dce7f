#include "articulation/circle-pick.h"

#include "articulation/line.h"
#include "collision/query.h"
#include "geometry/box-tree.h"
#include "model/ids.h"
#include "model/pick.h"

/* An edge is seen up to so many reaches behind the surface that the ray meets beside it. */
#define DEPTH 3

/* Enough for the two nearest points of a circle and a line to settle, from where the line meets the
 * circle's plane. */
#define N_ITERATIONS 8

typedef struct {
  MtRay ray;
  double reach;
  double behind; /* How far along the ray it meets a surface. */

  MtCircle edge, hole;
  double edge_miss;     /* INFINITY while there is no edge. */
  double hole_distance; /* The same. */
} Search;

static MtVec3
find_nearest (const MtCircle *circle, MtVec3 point)
{
  const MtVec3 spoke = mt_vec3_normalize (mt_line_spoke (mt_line_of_circle (circle), point));

  return mt_vec3_step (circle->centre,
                       mt_vec3_equal (spoke, MT_VEC3_ZERO) ? mt_vec3_perpendicular (circle->axis)
                                                           : spoke,
                       circle->radius);
}

static void
try_circle (Search *self, const MtBody *body, MtCircle circle)
{
  const MtJointLine sight = { self->ray.origin, self->ray.direction };
  const double slope = mt_vec3_dot (circle.axis, sight.axis);
  const double middle = mt_line_height (sight, circle.centre);
  const double crossing =
    slope != 0 ? -mt_line_height (mt_line_of_circle (&circle), sight.pivot) / slope : 0;
  double distance = CLAMP (crossing, middle - circle.radius, middle + circle.radius);
  MtVec3 nearest = circle.centre;

  if (mt_line_distance (sight, circle.centre) > circle.radius + self->reach)
    return;

  if (circle.is_hole && circle.sweep > G_PI && crossing > 0 &&
      crossing < mt_min (self->behind, self->hole_distance) &&
      mt_vec3_distance (mt_vec3_step (sight.pivot, sight.axis, crossing), circle.centre) <
        circle.radius) {
    self->hole = circle;
    self->hole_distance = crossing;
  }

  for (int i = 0; i < N_ITERATIONS; i++) {
    nearest = find_nearest (&circle, mt_vec3_step (sight.pivot, sight.axis, distance));
    distance = mt_line_height (sight, nearest);
  }

  const double miss = mt_line_distance (sight, nearest);

  /* Of an arc, only the part that lies at a surface is an edge. */
  if (miss < mt_min (self->reach, self->edge_miss) && distance > 0 &&
      distance < self->behind + DEPTH * self->reach &&
      (circle.sweep > 1.9 * G_PI || mt_query_reaches (body, nearest, self->reach))) {
    self->edge = circle;
    self->edge_miss = miss;
  }
}

static void
try_part (Search *self, const MtBody *body)
{
  const MtBox box = mt_box_widen (mt_box_transform (body->mesh->bounds, &body->frame), self->reach);

  if (mt_span_is_empty (mt_box_clip_ray (box, self->ray, (MtSpan){ 0, self->behind })))
    return;

  const GArray *circles = mt_mesh_get_circles (body->mesh);

  for (guint i = 0; i < circles->len; i++)
    try_circle (self, body,
                mt_circle_transform (g_array_index (circles, MtCircle, i), &body->frame));
}

gboolean
mt_circle_pick (const MtScene *scene, MtRay ray, double reach, const GArray *skipped,
                MtJointLine *line, double *radius)
{
  const MtPick pick = mt_pick (scene, ray, skipped);
  Search search = { .ray = ray,
                    .reach = reach,
                    .behind = pick.part != MT_NO_PART ? pick.distance : INFINITY,
                    .edge_miss = INFINITY,
                    .hole_distance = INFINITY };
  MtSlot slot;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtBody body = { mt_part_get_shown_mesh (part), mt_scene_get_frame (scene, part->id) };

    if (body.mesh && !mt_ids_contain (skipped, part->id))
      try_part (&search, &body);
  }

  if (isfinite (search.edge_miss) || isfinite (search.hole_distance)) {
    const MtCircle *circle = isfinite (search.edge_miss) ? &search.edge : &search.hole;

    *line = mt_line_of_circle (circle);
    *radius = circle->radius;
    return TRUE;
  }

  if (pick.part == MT_NO_PART || !mt_pick_slot (scene, &pick, &slot) || slot.type == MT_SLOT_FACE)
    return FALSE;

  *line = (MtJointLine){ slot.centre, slot.axis };
  *radius = slot.diameter / 2;
  return TRUE;
}
