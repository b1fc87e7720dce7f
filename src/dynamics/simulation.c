#include "dynamics/simulation.h"

#include "base/error.h"
#include "base/number.h"
#include "contact/collision-world.h"
#include "dynamics/contacts.h"
#include "dynamics/drives.h"
#include "dynamics/engine.h"
#include "dynamics/parent-limits.h"
#include "dynamics/substeps.h"
#include "dynamics/versions.h"
#include "edit/allowed.h"
#include "edit/seal.h"
#include "edit/timeline.h"
#include "formats/export/export-mass.h"
#include "formats/mjcf/writer.h"
#include "model/draft.h"

/* An export gives every joint some armature. Here it keeps this share of its inertia, so that none
 * has no mass. */
#define TRACE_OF_ARMATURE 1e-3

/* In millimetres: a part that only rests on another sinks less. */
#define JAMMING_DEPTH 0.2

/* A part, by MuJoCo's numbers. Each is -1 if there is none. */
typedef struct {
  int body;
  int joint;
  int column; /* In the timeline. */

  gboolean is_driven;
  MtDrive drive;
  double aim; /* If it has no column. */
} Member;

struct MtSimulation {
  MtScene *scene; /* As it starts. */
  MtExportModel *robot;
  MtTimeline *timeline;
  MtEngine engine;
  Member *members;
  guint n_members;
  MtParentLimits *stops;
  MtSubsteps *substeps;

  /* MtPartPair: those whose convex pieces overlap, and those that overlap across their joint. */
  GArray *jammed;
  GArray *embedded;

  double step; /* In seconds, unless it is cut shorter. */
  gint64 steps;
};

static double
unit_of (const MtSimulation *self, guint index)
{
  return mt_joint_si_unit (&mt_scene_part_at (self->scene, index)->joint);
}

static int
find_column (const MtTimeline *timeline, MtPartId id)
{
  for (guint i = 0; timeline && i < timeline->joints->len; i++)
    if (g_array_index (timeline->joints, MtPartId, i) == id)
      return (int) i;

  return -1;
}

static void
find_members (MtSimulation *self, gboolean holds)
{
  const MtExportModel *robot = self->robot;
  g_autofree MtServo *servos = mt_servos_size (robot);
  mjModel *model = self->engine.model;

  self->n_members = mt_scene_count_parts (self->scene);
  g_free (self->members);
  self->members = g_new0 (Member, self->n_members);

  for (guint i = 0; i < self->n_members; i++) {
    const MtPart *part = mt_scene_part_at (self->scene, i);
    Member *member = &self->members[i];

    member->body = mj_name2id (model, mjOBJ_BODY, robot->by_id[part->id]->name);
    member->joint = member->body > 0 ? model->body_jntadr[member->body] : -1;
    member->column = find_column (self->timeline, part->id);
    member->is_driven = mt_part_is_driven (part) && (holds || member->column >= 0);

    if (member->is_driven)
      member->drive =
        mt_drive_start (model, robot->by_id[part->id], servos[robot->tree->seats[part->id].link]);

    if (mt_part_moves (part)) {
      const int dof = model->jnt_dofadr[member->joint];

      model->dof_armature[dof] =
        TRACE_OF_ARMATURE * (model->dof_M0[dof] - model->dof_armature[dof]);
    }
  }
}

/* The softness of constraints depends on the armatures. */
static void
settle_constants (const mjModel *model, mjData *data)
{
  mj_setConst ((mjModel *) model, data);
}

static void
add_by_name (gpointer bytes, gpointer name, gpointer files)
{
  g_hash_table_insert (files, name, bytes);
}

static gboolean
load (MtSimulation *self, MtSimulationOptions options, const MtProgress *progress, GError **error)
{
  g_autoptr (MtOutput) output = mt_output_new ("");
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);

  g_clear_pointer (&self->robot, mt_export_model_free);
  self->robot =
    mt_export_model_new (self->scene, MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_SIMULATION);

  g_autoptr (GBytes) text =
    mt_mjcf_write (self->robot, (MtMjcfOptions){ "simulation", options.pieces }, output, progress);

  if (!text) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
    return FALSE;
  }

  g_hash_table_foreach (mt_output_get_meshes (output), add_by_name, files);
  g_hash_table_insert (files, (gpointer) "simulation.mjcf.xml", text);
  if (!mt_engine_load (&self->engine, "simulation.mjcf.xml", files, error)) {
    g_prefix_error (error, "%s ", _ ("MuJoCo cannot simulate this assembly."));
    return FALSE;
  }

  self->step = self->engine.model->opt.timestep;
  find_members (self, options.holds);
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
        !g_array_binary_search (self->jammed, &pair, mt_part_pair_compare, NULL))
      g_array_sort (g_array_append_val (self->jammed, pair), mt_part_pair_compare);
  }
}

/* Links that overlap cannot be pushed apart, and would jam, as gears do once pieces fill the gaps
 * between their teeth. They may use up MuJoCo's room for contacts and so hide others. */
static gboolean
load_unjammed (MtSimulation *self, MtSimulationOptions options, const MtProgress *progress,
               GError **error)
{
  while (load (self, options, progress, error)) {
    const guint known = self->jammed->len;

    mt_simulation_reset (self);
    if (!mt_engine_run (&self->engine, mt_mujoco_find_overlaps, error))
      return FALSE;

    skip_jammed (self);
    if (self->jammed->len == known)
      return TRUE;

    mt_engine_clear (&self->engine);
    if (!mt_scene_advance (&self->scene, mt_edit_allow (self->scene, self->jammed, TRUE, error)))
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

  self->jammed = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  self->embedded = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  self->timeline = options.timeline && options.timeline->times->len > 0
                     ? mt_timeline_ref (options.timeline)
                     : NULL;
  self->scene =
    self->timeline ? mt_timeline_pose (self->timeline, scene, 0, error) : mt_scene_ref (scene);

  if (!self->scene || !mt_scene_check_solids (scene, error) ||
      !load_unjammed (self, options, progress, error))
    return NULL;

  self->stops = mt_parent_limits_new (self->robot, self->engine.model, self->embedded);
  self->substeps = mt_substeps_new (self->robot, self->engine.model);
  mt_simulation_reset (self);
  return g_steal_pointer (&self);
}

void
mt_simulation_free (MtSimulation *self)
{
  g_clear_pointer (&self->stops, mt_parent_limits_free);
  g_clear_pointer (&self->substeps, mt_substeps_free);
  g_clear_pointer (&self->robot, mt_export_model_free);
  g_clear_pointer (&self->scene, mt_scene_unref);
  g_clear_pointer (&self->timeline, mt_timeline_unref);
  mt_engine_clear (&self->engine);
  g_clear_pointer (&self->jammed, g_array_unref);
  g_clear_pointer (&self->embedded, g_array_unref);
  g_free (self->members);
  g_free (self);
}

/* @format takes the list of the pairs. */
static void
describe_pairs (GPtrArray *lines, const MtScene *scene, const GArray *pairs, const char *format)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < pairs->len; i++) {
    g_autofree char *names = mt_collision_describe (scene, mt_part_pair_at (pairs, i));

    g_string_append_printf (list, i > 0 ? "; %s" : "%s", names);
  }

  if (list->len > 0)
    g_ptr_array_add (lines, g_strdup_printf (format, list->str));
}

char *
mt_simulation_describe_changes (const MtSimulation *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < self->robot->n_bodies; i++)
    if (self->robot->bodies[i].lack != MT_LACKS_NOTHING)
      g_ptr_array_add (lines, mt_export_model_describe_lack (&self->robot->bodies[i]));

  describe_pairs (lines, self->scene, self->jammed,
                  _ ("Skipped, as their convex pieces overlap already: %s"));
  describe_pairs (lines, self->scene, self->embedded, _ ("Skipped, as they overlap already: %s"));

  return lines->len > 0 ? g_strjoinv ("\n", (char **) lines->pdata) : NULL;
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

    member->drive.force = 0;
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

/* A timeline's values may be past the limits that the joint has now. */
static double
find_aim (const MtSimulation *self, guint index, double time)
{
  const Member *member = &self->members[index];
  const double aim = member->column >= 0
                       ? mt_timeline_interpolate (self->timeline, (guint) member->column, time)
                       : member->aim;

  return mt_joint_clamp (&mt_scene_part_at (self->scene, index)->joint, aim) *
         unit_of (self, index);
}

static gboolean
take_substep (MtSimulation *self, double time, GError **error)
{
  mjModel *model = self->engine.model;
  mjData *data = self->engine.data;

  mt_parent_limits_look_ahead (self->stops, model, data);
  if (!mt_engine_run (&self->engine, mj_step1, error))
    return FALSE;

  mt_contacts_correct (model, data);
  for (guint i = 0; i < self->n_members; i++) {
    MtDrive *drive = &self->members[i].drive;

    if (self->members[i].is_driven) {
      drive->aim = find_aim (self, i, time);
      drive->pace =
        (find_aim (self, i, time + model->opt.timestep) - drive->aim) / model->opt.timestep;
      mt_drive_steer (drive, model, data);
    }
  }

  if (!mt_engine_run (&self->engine, mj_step2, error))
    return FALSE;

  for (guint i = 0; i < self->n_members; i++)
    if (self->members[i].is_driven)
      mt_drive_read_force (&self->members[i].drive, data);

  return TRUE;
}

/* MuJoCo only counts these, and goes on with some contacts left out or from the start. */
static gboolean
check_warnings (const MtSimulation *self, GError **error)
{
  const mjWarningStat *warnings = self->engine.data->warning;
  const MtNumberText time = mt_number_rounded ((double) self->steps * self->step, 3);

  if (warnings[mjWARN_CONTACTFULL].number > 0 || warnings[mjWARN_CNSTRFULL].number > 0)
    return mt_refuse (
      error,
      _ (
        "At %s s there are more contacts than MuJoCo has room for. Simulate fewer parts, or move apart those that overlap."),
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
  while ((double) self->steps < round (time / self->step)) {
    mjModel *model = self->engine.model;
    const int count = mt_substeps_count (self->substeps, model, self->engine.data, self->step);
    const double start = (double) self->steps++ * self->step;

    model->opt.timestep = self->step / count;
    for (int i = 0; i < count; i++)
      if (!take_substep (self, start + i * model->opt.timestep, error) ||
          !check_warnings (self, error))
        return FALSE;
  }

  /* A step leaves the frames as they were before it. */
  return mt_engine_run (&self->engine, mj_kinematics, error);
}

MtInstant
mt_simulation_look (const MtSimulation *self)
{
  const mjData *data = self->engine.data;
  MtInstant instant = { (double) self->steps * self->step,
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

    g_array_append_val (instant.frames, frame);
    g_array_append_val (instant.values, value);
    g_array_append_val (instant.forces, member->drive.force);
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
