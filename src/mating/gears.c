/* Willis's equation: seen from the carrier that holds both axes, the gears' turns times their teeth
 * cancel, or are equal if one is an inner gear. It is linear in the joints between the two. */
#include "mating/gears.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "edit/coupling.h"
#include "model/coupling.h"
#include "model/loop.h"
#include "model/slot.h"

/* As shares of the module: how far off a centre distance or an axis may be. */
#define DISTANCE_SLACK 0.1
#define AXIS_SLACK 0.02

#define PARALLEL 1e-3

/* As a share of a tooth's pitch: how far out of step gears may be that are coupled already. */
#define PHASE_SLACK 0.03

/* In degrees: axes that were found in single precision leave an offset so far off a round one. */
#define OFFSET_NOISE 1e-3

typedef struct {
  const MtScene *scene;
  const MtPart *parts[2];
  MtSlot gears[2]; /* In the world, with the same axis. */
  MtVec3 apart;    /* From the first axis to the second. */
  MtPartId own[2]; /* The joint that each turns on itself, if any. */
  GArray *terms;   /* MtCouplingTerm: the equation's factor for each joint that follows no other. */
} Mesh;

static gboolean
is_inner (const Mesh *self, int side)
{
  return self->gears[side].type == MT_SLOT_INNER_GEAR;
}

static GArray *
list_gears (const MtScene *scene, const MtPart *part)
{
  const MtTransform frame = mt_scene_get_frame (scene, part->id);
  GArray *gears = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; part->slots && i < part->slots->len; i++) {
    const MtSlot slot = mt_slot_move (g_array_index (part->slots, MtSlot, i), &frame);

    if (mt_slot_is_gear (&slot) && !slot.hidden)
      g_array_append_val (gears, slot);
  }

  return gears;
}

/* Of a compound gear's several, the pair that lies most nearly in one plane. */
static gboolean
choose_gears (Mesh *self, GError **error)
{
  g_autoptr (GArray) first = list_gears (self->scene, self->parts[0]);
  g_autoptr (GArray) second = list_gears (self->scene, self->parts[1]);
  double least = INFINITY;

  if (first->len == 0 || second->len == 0)
    return mt_refuse (error, _ ("“%s” has no gear slot."), self->parts[first->len > 0]->name);

  for (guint i = 0; i < first->len * second->len; i++) {
    const MtSlot a = g_array_index (first, MtSlot, i / second->len);
    const MtSlot b = g_array_index (second, MtSlot, i % second->len);
    const double height = mt_vec3_dot (mt_vec3_sub (b.centre, a.centre), a.axis);

    if (fabs (height) < least) {
      least = fabs (height);
      self->gears[0] = a;
      self->gears[1] = b;
      self->apart = mt_vec3_step (mt_vec3_sub (b.centre, a.centre), a.axis, -height);
    }
  }

  return TRUE;
}

static gboolean
check_way (const Mesh *self, GError **error)
{
  g_autoptr (GArray) way =
    mt_scene_find_way (self->scene, self->parts[0]->id, self->parts[1]->id, NULL);

  return (way && way->len > 0) ||
         mt_refuse (error,
                    _ ("No joint turns between “%s” and “%s”. Attach each gear on its axis first."),
                    self->parts[0]->name, self->parts[1]->name);
}

static gboolean
check_geometry (const Mesh *self, GError **error)
{
  const MtSlot *a = &self->gears[0];
  const MtSlot *b = &self->gears[1];
  const double wanted =
    ((is_inner (self, 1) ? -1 : 1) * a->diameter + (is_inner (self, 0) ? -1 : 1) * b->diameter) / 2;
  const double height = fabs (mt_vec3_dot (mt_vec3_sub (b->centre, a->centre), a->axis));

  if (is_inner (self, 0) && is_inner (self, 1))
    return mt_refuse (error, _ ("Two inner gears cannot mesh."));
  if (fabs (a->module - b->module) > PARALLEL * a->module)
    return mt_refuse (error, _ ("The modules differ: %s and %s."), mt_number (a->module).text,
                      mt_number (b->module).text);
  if (wanted <= 0)
    return mt_refuse (error, _ ("An inner gear needs more teeth than the gear inside it."));
  if (mt_vec3_length (mt_vec3_cross (a->axis, b->axis)) > PARALLEL)
    return mt_refuse (error, _ ("The gears' axes are not parallel."));
  if (fabs (mt_vec3_length (self->apart) - wanted) > DISTANCE_SLACK * a->module)
    return mt_refuse (error,
                      _ ("The axes are %s mm apart, but gears of %u and %u teeth need %s mm."),
                      mt_number_rounded (mt_vec3_length (self->apart), 3).text, a->teeth, b->teeth,
                      mt_number_rounded (wanted, 3).text);
  if (height > (a->length + b->length) / 2 + MT_TOUCH_TOLERANCE)
    return mt_refuse (error,
                      _ ("The gears pass each other by: they lie %s mm apart along their axes."),
                      mt_number_rounded (height, 3).text);

  return TRUE;
}

static double *
find_factor (GArray *terms, MtPartId id)
{
  guint index = 0;

  while (index < terms->len && g_array_index (terms, MtCouplingTerm, index).leader != id)
    index++;
  if (index == terms->len)
    g_array_append_vals (terms, &(MtCouplingTerm){ id, 0 }, 1);

  return &g_array_index (terms, MtCouplingTerm, index).ratio;
}

/* Puts its leaders in the place of each follower, the last in the order of couplings first. */
static void
reduce (const Mesh *self)
{
  g_autoptr (GArray) followers = mt_couplings_order (self->scene, NULL);

  for (guint i = followers->len; i-- > 0;) {
    const MtPart *part = mt_scene_get_part (self->scene, g_array_index (followers, MtPartId, i));
    const double factor = *find_factor (self->terms, part->id);

    *find_factor (self->terms, part->id) = 0;
    for (guint k = 0; k < mt_joint_count_leaders (&part->joint); k++)
      *find_factor (self->terms, mt_joint_leader (&part->joint, k).leader) +=
        factor * mt_joint_leader (&part->joint, k).ratio;
  }

  for (guint i = self->terms->len; i-- > 0;)
    if (fabs (g_array_index (self->terms, MtCouplingTerm, i).ratio) < MT_SAVED_EPSILON)
      g_array_remove_index (self->terms, i);
}

static gboolean
turns_about (const Mesh *self, MtPartId id, int side)
{
  const MtJointLine line = mt_scene_get_joint_line (self->scene, id);
  const MtSlot *gear = &self->gears[side];

  return mt_joint_type_turns (mt_scene_get_part (self->scene, id)->joint.type) &&
         mt_vec3_length (mt_vec3_cross (line.axis, gear->axis)) <= PARALLEL &&
         mt_vec3_length (mt_vec3_cross (mt_vec3_sub (line.pivot, gear->centre), gear->axis)) <=
           AXIS_SLACK * gear->module;
}

/* On the way from the first gear to the second, joints turn about the one's axis, then the other's.
 */
static gboolean
set_up_equation (Mesh *self, GError **error)
{
  const double teeth[] = { self->gears[0].teeth,
                           (is_inner (self, 0) || is_inner (self, 1) ? 1.0 : -1.0) *
                             self->gears[1].teeth };
  guint n_rising = 0;
  g_autoptr (GArray) way =
    mt_scene_find_way (self->scene, self->parts[0]->id, self->parts[1]->id, &n_rising);
  int side = 0;

  for (guint i = 0; i < way->len; i++) {
    const MtPartId id = g_array_index (way, MtPartId, i);
    const double sense = copysign (
      1, mt_vec3_dot (mt_scene_get_joint_line (self->scene, id).axis, self->gears[0].axis));

    side = side || !turns_about (self, id, 0);
    if (!turns_about (self, id, side))
      return mt_refuse (
        error, _ ("The joint “%s” would pull the gears apart: it turns about the axis of neither."),
        mt_scene_get_part (self->scene, id)->joint.name);

    *find_factor (self->terms, id) += (i < n_rising ? sense : -sense) * teeth[side];
    if (side == 0 ? i == 0 && n_rising > 0 : i + 1 == way->len && i >= n_rising)
      self->own[side] = id;
  }

  reduce (self);
  return TRUE;
}

/* By how much the equation's sum must grow for a tooth to face a gap. */
static double
find_phase_error (const Mesh *self)
{
  const gboolean has_inner = is_inner (self, 0) || is_inner (self, 1);
  const MtVec3 axis = self->gears[0].axis;
  double sum = G_PI;

  for (int side = 0; side < 2; side++) {
    const MtVec3 contact =
      mt_vec3_scale (self->apart, (has_inner ? is_inner (self, 0) : side == 0) ? 1 : -1);
    const MtVec3 tooth = self->gears[side].across;

    sum += (side == 1 && has_inner ? -1.0 : 1.0) * self->gears[side].teeth *
           atan2 (mt_vec3_dot (mt_vec3_cross (tooth, contact), axis), mt_vec3_dot (tooth, contact));
  }

  return remainder (sum, 2 * G_PI);
}

static int
preference_for (const Mesh *self, const MtPart *part)
{
  g_autoptr (GArray) gears = list_gears (self->scene, part);

  if (part->joint.passive)
    return 0;
  if (part->id == self->own[1])
    return 4;
  if (part->id == self->own[0])
    return 2;
  return gears->len == 0 ? 3 : 1;
}

static guint
choose_follower (const Mesh *self)
{
  guint best = 0;

  for (guint i = 1; i < self->terms->len; i++)
    if (preference_for (
          self,
          mt_scene_get_part (self->scene, g_array_index (self->terms, MtCouplingTerm, i).leader)) >
        preference_for (
          self, mt_scene_get_part (self->scene,
                                   g_array_index (self->terms, MtCouplingTerm, best).leader)))
      best = i;

  return best;
}

static double
tidy_offset (double offset)
{
  const double tidy = mt_radians (round (10 * mt_degrees (offset)) / 10);

  return fabs (tidy - offset) <= mt_radians (OFFSET_NOISE) ? tidy : offset;
}

static MtScene *
couple (const Mesh *self, MtPartId *follower, GError **error)
{
  const guint index = choose_follower (self);
  const MtCouplingTerm own = g_array_index (self->terms, MtCouplingTerm, index);
  double offset =
    mt_scene_get_value (self->scene, own.leader) + find_phase_error (self) / own.ratio;

  g_array_remove_index (self->terms, index);
  for (guint i = 0; i < self->terms->len; i++) {
    MtCouplingTerm *term = &g_array_index (self->terms, MtCouplingTerm, i);

    term->ratio /= -own.ratio;
    offset -= term->ratio * mt_scene_get_value (self->scene, term->leader);
  }

  *follower = own.leader;
  return mt_edit_couple (self->scene, own.leader, self->terms, tidy_offset (offset), error);
}

MtScene *
mt_edit_mesh_gears (const MtScene *scene, MtPartId a, MtPartId b, MtPartId *follower,
                    GError **error)
{
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (MtCouplingTerm));
  Mesh self = { .scene = scene,
                .parts = { mt_scene_get_part (scene, a), mt_scene_get_part (scene, b) },
                .terms = terms };

  *follower = MT_NO_PART;
  if (!choose_gears (&self, error) || !check_way (&self, error) || !check_geometry (&self, error) ||
      !set_up_equation (&self, error))
    return NULL;

  if (terms->len > 1)
    return couple (&self, follower, error);

  if (terms->len == 1)
    mt_refuse (
      error, _ ("Meshing them would lock the joint “%s”."),
      mt_scene_get_part (scene, g_array_index (terms, MtCouplingTerm, 0).leader)->joint.name);
  else if (fabs (find_phase_error (&self)) > 2 * G_PI * PHASE_SLACK)
    mt_refuse (
      error,
      _ (
        "The teeth are out of step, and the other gears hold both. The numbers of teeth do not suit this place."));
  else
    return mt_scene_ref (scene);
  return NULL;
}
