#include "mating/centre.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "collision/overlap.h"
#include "edit/part.h"
#include "model/rules.h"

static gboolean
check_target_stays (const MtScene *scene, MtPartId part, MtPartId target, GError **error)
{
  const char *name = mt_scene_get_part (scene, part)->name;

  if (part == target)
    return mt_refuse (error, _ ("“%s” cannot be its own target."), name);
  if (mt_scene_is_carried_by (scene, target, part))
    return mt_refuse (error, _ ("“%s” hangs on “%s” and would move with it. Detach it first."),
                      mt_scene_get_part (scene, target)->name, name);

  return TRUE;
}

/* One of the six directions along @frame's axes, the positive ones first. */
static MtVec3
signed_axis (const MtTransform *frame, int index)
{
  return mt_vec3_scale (frame->axes[index % 3], index < 3 ? 1 : -1);
}

/* Of the 24 frames parallel to @target, the nearest: the trace of a turn falls with its angle. */
static MtTransform
nearest_parallel (const MtTransform *frame, const MtTransform *target)
{
  MtTransform best = *frame;
  double best_trace = -INFINITY;

  for (int i = 0; i < 6; i++) {
    for (int k = 0; k < 6; k++) {
      const MtVec3 x = signed_axis (target, i);
      const MtVec3 y = signed_axis (target, k);
      const MtVec3 z = mt_vec3_cross (x, y);
      const double trace = mt_vec3_dot (x, frame->axes[0]) + mt_vec3_dot (y, frame->axes[1]) +
                           mt_vec3_dot (z, frame->axes[2]);

      if (i % 3 != k % 3 && trace > best_trace + MT_EPSILON) {
        best = (MtTransform){ { x, y, z }, frame->origin };
        best_trace = trace;
      }
    }
  }

  return best;
}

MtScene *
mt_centre_align (const MtScene *scene, MtPartId part, MtPartId target, GError **error)
{
  const MtTransform frame = mt_scene_get_frame (scene, part);
  const MtTransform goal = mt_scene_get_frame (scene, target);

  if (!check_target_stays (scene, part, target, error))
    return NULL;

  return mt_edit_move (
    scene, part,
    mt_transform_compose (nearest_parallel (&frame, &goal), mt_transform_invert (frame)), error);
}

gboolean
mt_centre_probe (const MtScene *scene, MtCentring centring, MtProbe *probe, GError **error)
{
  MtBody part;
  MtBody target;

  if (!mt_rules_check_settings ((MtSettings){ .threshold = centring.threshold }, error) ||
      !check_target_stays (scene, centring.part, centring.target, error) ||
      !mt_scene_get_body (scene, centring.part, &part, error) ||
      !mt_scene_get_body (scene, centring.target, &target, error))
    return FALSE;

  *probe = mt_probe_axis (&part, &target, target.frame.axes[centring.axis], centring.threshold,
                          centring.from);
  return TRUE;
}

MtScene *
mt_centre_apply (const MtScene *scene, MtPartId part, const MtProbe *probe, GError **error)
{
  g_assert (probe->outcome == MT_PROBE_CENTRED);

  return mt_edit_move (
    scene, part, mt_transform_translation (mt_vec3_scale (probe->axis, probe->offset)), error);
}

/* Probes the axes not yet @done, and keeps the first from inside, or else the first that centres.
 */
static gboolean
choose_step (const MtScene *scene, MtCentring centring, const gboolean *done, MtCentringStep *step,
             GError **error)
{
  int best = -1;

  for (int axis = 0; axis < 3; axis++) {
    MtProbe probe;

    if (done[axis])
      continue;

    centring.axis = (MtAxis) axis;
    if (!mt_centre_probe (scene, centring, &probe, error))
      return FALSE;

    const int merit =
      probe.outcome == MT_PROBE_CENTRED ? 1 + (probe.from == MT_PROBE_FROM_INSIDE) : 0;

    if (merit > best)
      *step = (MtCentringStep){ probe, centring.axis, mt_scene_get_frame (scene, centring.part),
                                merit > 0 };
    best = MAX (best, merit);
  }

  return TRUE;
}

static gboolean
ends_in_target (const MtScene *scene, MtCentring centring, const MtProbe *probe)
{
  const MtBody part = { mt_scene_get_part (scene, centring.part)->solid,
                        mt_scene_get_frame (scene, centring.part) };
  const MtBody target = { mt_scene_get_part (scene, centring.target)->solid,
                          mt_scene_get_frame (scene, centring.target) };
  const MtBody moved = mt_body_moved (&part, probe->axis, probe->offset);
  MtVec3 where;

  return mt_overlap_find (&moved, &target, &where);
}

MtScene *
mt_centre_all (const MtScene *scene, MtCentring centring, MtCentringStep steps[3], GError **error)
{
  g_autoptr (MtScene) moved = mt_scene_ref (scene);
  gboolean done[3] = { FALSE };
  gboolean in_gap = FALSE;

  for (MtCentringStep *step = steps; step < steps + 3; step++) {
    if (!choose_step (moved, centring, done, step, error))
      return NULL;

    done[step->axis] = TRUE;
    step->applied = step->applied && !(in_gap && ends_in_target (moved, centring, &step->probe));
    in_gap |= step->applied && step->probe.from == MT_PROBE_FROM_INSIDE;

    if (step->applied &&
        !mt_scene_advance (&moved, mt_centre_apply (moved, centring.part, &step->probe, error)))
      return NULL;
  }

  return g_steal_pointer (&moved);
}
