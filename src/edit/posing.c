/* Each of the link's largest bodies suggests angles, and all of them vote. */
#include "edit/posing.h"

#define MOST_SUGGESTING 8

/* As shares of a body's size: how near to its place it has to be, and how far from the axis for
 * its bearing to count. */
#define PLACE_SLACK 0.01
#define LEAST_SPOKE 0.1

/* Stretching a body may change its bearing by this much. */
#define STRETCH_SLACK mt_radians (12)

/* A body before and after, in the link's frame and with the parent's motion taken back. */
typedef struct {
  MtSignature before;
  MtSignature after;
  gboolean is_like;
} Body;

typedef struct {
  double sure; /* From the bodies that have kept their shape. */
  double rough;
} Votes;

static MtSignature
express (MtSignature raw, const MtTransform *map)
{
  const double scale = cbrt (fabs (mt_transform_determinant (map)));
  MtTransform rigid = *map;

  for (int i = 0; i < 3; i++)
    rigid.axes[i] = mt_vec3_scale (rigid.axes[i], 1 / scale);

  return mt_signature_move (mt_signature (raw.area * scale * scale,
                                          mt_vec3_scale (raw.centre, scale),
                                          mt_tensor_scale (raw.spread, scale * scale),
                                          mt_vec3_scale (raw.skew, scale * scale * scale)),
                            &rigid);
}

static int
compare_bodies (gconstpointer a, gconstpointer b)
{
  const double first = ((const Body *) a)->before.area;
  const double second = ((const Body *) b)->before.area;

  return (first < second) - (first > second);
}

/* The largest first, in a frame whose z is the joint's axis. */
static GArray *
list_bodies (const GArray *changes, MtTransform carried, MtJointLine line)
{
  const MtVec3 x = mt_vec3_perpendicular (line.axis);
  const MtTransform joint = { .axes = { x, mt_vec3_cross (line.axis, x), line.axis },
                              .origin = line.pivot };
  const MtTransform moved = mt_transform_compose (carried, joint);
  GArray *bodies = g_array_new (FALSE, FALSE, sizeof (Body));

  for (guint i = 0; i < changes->len; i++) {
    const MtShapeChange *change = &g_array_index (changes, MtShapeChange, i);
    const MtTransform maps[] = { mt_transform_relative (&joint, &change->to_part),
                                 mt_transform_relative (&moved, &change->to_part) };
    const Body body = { express (change->before, &maps[0]), express (change->after, &maps[1]),
                        mt_signature_is_like (change->before, change->after) };

    g_array_append_val (bodies, body);
  }

  g_array_sort (bodies, compare_bodies);
  return bodies;
}

static double
measure_angle (MtVec3 from, MtVec3 to)
{
  return atan2 (from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
}

/* It turns twice as fast as the body does. */
static MtVec3
get_elongation (MtSignature signature)
{
  return mt_vec3 (signature.spread.moments.x - signature.spread.moments.y,
                  2 * signature.spread.products.x, 0);
}

static Votes
count_votes (const GArray *bodies, double angle)
{
  const MtTransform turn = mt_transform_rotation (mt_vec3 (0, 0, 1), angle);
  Votes votes = { 0, 0 };

  for (guint i = 0; i < bodies->len; i++) {
    const Body *body = &g_array_index (bodies, Body, i);
    const MtSignature turned = mt_signature_move (body->before, &turn);
    const double size = mt_signature_get_size (turned);

    if (body->is_like && mt_signature_is_aligned (turned, body->after))
      votes.sure += turned.area * (1 + (mt_vec3_distance (turned.centre, body->after.centre) <
                                        PLACE_SLACK * size));
    if (hypot (turned.centre.x, turned.centre.y) > LEAST_SPOKE * size &&
        fabs (measure_angle (turned.centre, body->after.centre)) < STRETCH_SLACK)
      votes.rough += turned.area;
  }

  return votes;
}

MtPosing
mt_posing_find (const GArray *changes, MtTransform carried, MtJointLine line)
{
  g_autoptr (GArray) bodies = list_bodies (changes, carried, line);
  const Votes unturned = count_votes (bodies, 0);
  Votes most = unturned;
  MtPosing best = { 0, TRUE };

  for (guint i = 0; i < MIN (bodies->len, MOST_SUGGESTING); i++) {
    const Body *body = &g_array_index (bodies, Body, i);
    const double half =
      measure_angle (get_elongation (body->before), get_elongation (body->after)) / 2;
    const double angles[] = { half, half - copysign (G_PI, half),
                              measure_angle (body->before.centre, body->after.centre) };

    for (gsize k = 0; k < G_N_ELEMENTS (angles); k++) {
      const Votes votes = count_votes (bodies, angles[k]);

      if (2 * votes.sure + votes.rough > 2 * most.sure + most.rough) {
        best = (MtPosing){ angles[k], votes.sure > unturned.sure };
        most = votes;
      }
    }
  }

  return best;
}

void
mt_posing_take_back (GArray *changes, MtTransform motion)
{
  const MtTransform back = mt_transform_invert (motion);

  for (guint i = 0; i < changes->len; i++) {
    MtShapeChange *change = &g_array_index (changes, MtShapeChange, i);
    const MtTransform raw = mt_drift_express (back, mt_transform_invert_affine (change->to_part));

    change->after = mt_signature_move (change->after, &raw);
    change->mesh_to_part = mt_transform_compose (back, change->to_part);
    change->motion = mt_signature_is_like (change->before, change->after)
                       ? mt_signature_find_motion (change->before, change->after)
                       : MT_TRANSFORM_IDENTITY;
  }
}
