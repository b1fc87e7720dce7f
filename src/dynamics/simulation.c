#include "dynamics/simulation.h"

#include "analysis/checker.h"
#include "base/error.h"
#include "base/number.h"
#include "dynamics/contacts.h"
#include "dynamics/engine.h"
#include "formats/mjcf/writer.h"
#include "model/allowed.h"
#include "model/draft.h"

/* Of its inertia, a joint with no drive keeps this share as armature, so that none has no mass. */
#define TRACE_OF_ARMATURE 1e-3

/* A drive is stiffened by at most this much for the loose parts that it may have to push. */
#define MOST_STIFFENING 100

/* In millimetres: a part that only rests on another sinks less. */
#define JAMMING_DEPTH 0.2

/* A part, by MuJoCo's numbers. Each is -1 if there is none. */
typedef struct {
  int body;
  int joint;
  int actuator; /* Only if it is driven. */
  int column;   /* In the timeline. */
  double aim;
  double last_speed; /* Before the last step. */
} Member;

struct MtSimulation {
  MtScene *scene; /* As it starts. */
  MtTimeline *timeline;
  MtEngine engine;
  Member *members;
  guint n_members;
  GArray *skipped; /* MtPartPair. */
  gint64 steps;
};

static double
step_of (const MtSimulation *self)
{
  return self->engine.model->opt.timestep;
}

static double
unit_of (const MtSimulation *self, guint index)
{
  return mt_plan_unit_of (&mt_scene_part_at (self->scene, index)->joint);
}

static int
find_column (const MtTimeline *timeline, MtPartId id)
{
  for (guint i = 0; timeline && i < timeline->joints->len; i++)
    if (g_array_index (timeline->joints, MtPartId, i) == id)
      return (int) i;

  return -1;
}

static double
weigh_loose_parts (const mjModel *model)
{
  double mass = 0;

  for (int joint = 0; joint < model->njnt; joint++)
    mass +=
      model->jnt_type[joint] == mjJNT_FREE ? model->body_subtreemass[model->jnt_bodyid[joint]] : 0;

  return mass;
}

/* An export's drives hold up the robot alone, and give every joint some armature. */
static void
fit_drive (mjModel *model, Member *member, gboolean is_driven)
{
  const int dof = model->jnt_dofadr[member->joint];
  const int root = model->body_rootid[member->body];
  const double own =
    model->body_jntnum[root] > 0 && model->jnt_type[model->body_jntadr[root]] == mjJNT_FREE
      ? model->body_subtreemass[root]
      : 0;
  const double factor =
    is_driven
      ? mt_min (1 + (weigh_loose_parts (model) - own) / model->body_subtreemass[member->body],
                MOST_STIFFENING)
      : 0;

  model->dof_damping[dof] *= factor;
  model->dof_armature[dof] =
    is_driven ? factor * model->dof_armature[dof]
              : TRACE_OF_ARMATURE * (model->dof_M0[dof] - model->dof_armature[dof]);

  if (member->actuator >= 0) {
    model->actuator_gainprm[(gsize) member->actuator * mjNGAIN] *= factor;
    model->actuator_biasprm[(gsize) member->actuator * mjNBIAS + 1] *= factor;
  }

  member->actuator = is_driven ? member->actuator : -1;
}

static void
find_members (MtSimulation *self, const MtPlan *plan, gboolean holds)
{
  mjModel *model = self->engine.model;

  self->n_members = mt_scene_count_parts (self->scene);
  g_free (self->members);
  self->members = g_new0 (Member, self->n_members);

  for (guint i = 0; i < self->n_members; i++) {
    const MtPart *part = mt_scene_part_at (self->scene, i);
    Member *member = &self->members[i];

    member->body = mj_name2id (model, mjOBJ_BODY, plan->by_id[part->id]->name);
    member->joint = member->body > 0 ? model->body_jntadr[member->body] : -1;
    member->actuator =
      mt_part_is_driven (part) ? mj_name2id (model, mjOBJ_ACTUATOR, part->joint.name) : -1;
    member->column = find_column (self->timeline, part->id);

    if (mt_part_moves (part))
      fit_drive (model, member, member->actuator >= 0 && (holds || member->column >= 0));
  }
}

/* The softness of constraints depends on the armatures. */
static void
settle_constants (const mjModel *model, mjData *data)
{
  mj_setConst ((mjModel *) model, data);
}

static gboolean
load (MtSimulation *self, MtSimulationOptions options, const MtProgress *progress, GError **error)
{
  g_autoptr (MtPlan) plan = mt_plan_new (self->scene, MT_PLAN_SHAPES | MT_PLAN_OBSTACLES);
  g_autoptr (GBytes) text = mt_mjcf_write (
    plan, "simulation", options.pieces > 0 ? options.pieces : MT_DEFAULT_PIECES, NULL, progress);

  if (!text) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
    return FALSE;
  }

  if (!mt_engine_load_text (&self->engine, text, error)) {
    g_prefix_error (error, "%s ", _ ("MuJoCo cannot simulate this assembly."));
    return FALSE;
  }

  find_members (self, plan, options.holds);
  mt_contacts_harden (self->engine.model);
  return mt_engine_run (&self->engine, settle_constants, error);
}

static MtPartId
find_owner (const MtSimulation *self, int body)
{
  for (guint i = 0; i < self->n_members; i++)
    if (self->members[i].body == body)
      return mt_scene_part_at (self->scene, i)->id;

  return MT_NO_PART;
}

/* Adds the links of one mechanism whose convex pieces overlap now. */
static void
skip_jammed (MtSimulation *self)
{
  const mjModel *model = self->engine.model;
  const mjData *data = self->engine.data;

  for (const mjContact *contact = data->contact; contact < data->contact + data->ncon; contact++) {
    const int bodies[] = { model->geom_bodyid[contact->geom1], model->geom_bodyid[contact->geom2] };
    const MtPartPair pair =
      mt_part_pair (find_owner (self, bodies[0]), find_owner (self, bodies[1]));

    if (contact->dist * MT_METRE < -JAMMING_DEPTH && pair.first != MT_NO_PART &&
        model->body_rootid[bodies[0]] == model->body_rootid[bodies[1]] &&
        !g_array_binary_search (self->skipped, &pair, mt_part_pair_compare, NULL))
      g_array_sort (g_array_append_val (self->skipped, pair), mt_part_pair_compare);
  }
}

/* Links that overlap cannot be pushed apart, and would jam, as gears do once pieces fill the gaps
 * between their teeth. They may use up MuJoCo's room for contacts and so hide others. */
static gboolean
load_unjammed (MtSimulation *self, MtSimulationOptions options, const MtProgress *progress,
               GError **error)
{
  while (load (self, options, progress, error)) {
    const guint known = self->skipped->len;

    mt_simulation_reset (self);
    if (!mt_engine_run (&self->engine, mj_collision, error))
      return FALSE;

    skip_jammed (self);
    if (self->skipped->len == known)
      return TRUE;

    mt_engine_clear (&self->engine);
    if (!mt_scene_advance (&self->scene, mt_edit_allow (self->scene, self->skipped, TRUE, error)))
      return FALSE;
  }

  return FALSE;
}

MtSimulation *
mt_simulation_new (const MtScene *scene, MtSimulationOptions options, const MtProgress *progress,
                   GError **error)
{
  g_autoptr (MtSimulation) self = g_new0 (MtSimulation, 1);

  if (mt_scene_count_parts (scene) == 0) {
    mt_refuse (error, "%s", _ ("The assembly has no parts."));
    return NULL;
  }

  self->skipped = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  self->timeline = options.timeline && options.timeline->times->len > 0
                     ? mt_timeline_ref (options.timeline)
                     : NULL;
  self->scene =
    self->timeline ? mt_timeline_pose (self->timeline, scene, 0, error) : mt_scene_ref (scene);

  if (!self->scene || !mt_checker_check_meshes (scene, error) ||
      !load_unjammed (self, options, progress, error))
    return NULL;

  mt_simulation_reset (self);
  return g_steal_pointer (&self);
}

void
mt_simulation_free (MtSimulation *self)
{
  g_clear_pointer (&self->scene, mt_scene_unref);
  g_clear_pointer (&self->timeline, mt_timeline_unref);
  mt_engine_clear (&self->engine);
  g_clear_pointer (&self->skipped, g_array_unref);
  g_free (self->members);
  g_free (self);
}

char *
mt_simulation_describe_skipped (const MtSimulation *self)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < self->skipped->len; i++) {
    g_autofree char *names =
      mt_collision_describe (self->scene, mt_part_pair_at (self->skipped, i));

    g_string_append_printf (list, i > 0 ? "; %s" : "%s", names);
  }

  return list->len > 0
           ? g_strdup_printf (_ ("Skipped, as their convex pieces overlap already: %s"), list->str)
           : NULL;
}

void
mt_simulation_reset (MtSimulation *self)
{
  const mjModel *model = self->engine.model;
  mjData *data = self->engine.data;

  mt_engine_run (&self->engine, mj_resetData, NULL);
  self->steps = 0;

  for (guint i = 0; i < self->n_members; i++) {
    const MtPart *part = mt_scene_part_at (self->scene, i);
    Member *member = &self->members[i];

    member->last_speed = 0;
    member->aim = mt_scene_get_value (self->scene, part->id);
    if (mt_part_moves (part))
      data->qpos[model->jnt_qposadr[member->joint]] = member->aim * unit_of (self, i);

    for (int axis = 0; member->body > 0 && axis < 3; axis++)
      data->xfrc_applied[6 * member->body + axis] = mt_vec3_get (part->force, axis);
  }

  mt_engine_run (&self->engine, mj_kinematics, NULL);
}

void
mt_simulation_aim (MtSimulation *self, MtPartId id, double value)
{
  for (guint i = 0; i < self->n_members; i++)
    if (mt_scene_part_at (self->scene, i)->id == id)
      self->members[i].aim = value;
}

/* A drive's damping would make it lag behind a timeline, so that is made up for. */
static void
steer (const MtSimulation *self)
{
  const mjModel *model = self->engine.model;
  const double time = (double) self->steps * step_of (self);

  for (guint i = 0; i < self->n_members; i++) {
    Member *member = &self->members[i];

    if (member->actuator < 0)
      continue;

    const int dof = model->jnt_dofadr[member->joint];
    const double now = member->column >= 0
                         ? mt_timeline_interpolate (self->timeline, (guint) member->column, time)
                         : member->aim;
    const double next =
      member->column >= 0
        ? mt_timeline_interpolate (self->timeline, (guint) member->column, time + step_of (self))
        : now;

    member->last_speed = self->engine.data->qvel[dof];
    self->engine.data->ctrl[member->actuator] = now * unit_of (self, i);
    self->engine.data->qfrc_applied[dof] =
      model->dof_damping[dof] * (next - now) * unit_of (self, i) / step_of (self);
  }
}

/* MuJoCo only counts these, and goes on with some contacts left out or from the start. */
static gboolean
check_warnings (const MtSimulation *self, GError **error)
{
  const mjWarningStat *warnings = self->engine.data->warning;
  const MtNumberText time = mt_number_rounded ((double) self->steps * step_of (self), 3);

  if (warnings[mjWARN_CONTACTFULL].number > 0 || warnings[mjWARN_CNSTRFULL].number > 0)
    return mt_refuse (
      error,
      _ (
        "At %s s there are more contacts than MuJoCo has room for. Part or allow what overlaps, or simulate fewer parts."),
      time.text);

  return warnings[mjWARN_BADQPOS].number + warnings[mjWARN_BADQVEL].number +
             warnings[mjWARN_BADQACC].number ==
           0 ||
         mt_refuse (
           error,
           _ (
             "The simulation became unstable at %s s. Look for parts that overlap, a force that is too great, or a part that is very light."),
           time.text);
}

gboolean
mt_simulation_run (MtSimulation *self, double time, GError **error)
{
  while ((double) self->steps < round (time / step_of (self))) {
    steer (self);
    self->steps++;

    if (!mt_engine_run (&self->engine, mt_contacts_step, error) || !check_warnings (self, error))
      return FALSE;
  }

  /* A step leaves the frames as they were before it. */
  return mt_engine_run (&self->engine, mj_kinematics, error);
}

/* Its damping and its armature are part of the drive, and no load on it. */
static double
read_force (const MtSimulation *self, const Member *member)
{
  const mjModel *model = self->engine.model;
  const mjData *data = self->engine.data;
  const int dof = model->jnt_dofadr[member->joint];

  return data->qfrc_actuator[dof] + data->qfrc_applied[dof] -
         model->dof_damping[dof] * data->qvel[dof] -
         model->dof_armature[dof] * (data->qvel[dof] - member->last_speed) / step_of (self);
}

MtInstant
mt_simulation_look (const MtSimulation *self)
{
  const mjData *data = self->engine.data;
  MtInstant instant = { (double) self->steps * step_of (self),
                        g_array_new (FALSE, FALSE, sizeof (MtTransform)),
                        g_array_new (FALSE, FALSE, sizeof (double)),
                        g_array_new (FALSE, FALSE, sizeof (double)) };

  for (guint i = 0; i < self->n_members; i++) {
    const Member *member = &self->members[i];
    const MtTransform frame = mt_engine_read_frame (data->xpos, data->xmat, member->body);
    const double value =
      mt_part_moves (mt_scene_part_at (self->scene, i))
        ? data->qpos[self->engine.model->jnt_qposadr[member->joint]] / unit_of (self, i)
        : 0;
    const double force = member->actuator >= 0 ? read_force (self, member) : 0;

    g_array_append_val (instant.frames, frame);
    g_array_append_val (instant.values, value);
    g_array_append_val (instant.forces, force);
  }

  return instant;
}

void
mt_instant_clear (MtInstant *instant)
{
  g_clear_pointer (&instant->frames, g_array_unref);
  g_clear_pointer (&instant->values, g_array_unref);
  g_clear_pointer (&instant->forces, g_array_unref);
}

MtScene *
mt_edit_take_instant (const MtScene *scene, const MtInstant *instant, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_part_is_driven (part))
      mt_draft_set_value (draft, part->id, g_array_index (instant->values, double, i));
    else if (mt_part_is_root (part) && part->role == MT_ROLE_FLOATING)
      mt_draft_stand_at (draft, part->id, g_array_index (instant->frames, MtTransform, i));
  }

  return mt_draft_seal (draft, error);
}
