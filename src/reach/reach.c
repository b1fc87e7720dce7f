/* What can be done with a workspace once it is known. */
#include "contact/collision-world.h"
#include "reach/workspace.h"

#include "base/error.h"
#include "base/number.h"
#include "formats/csv/csv.h"
#include "reach/ik.h"

MtReach *
mt_reach_ref (const MtReach *reach)
{
  return g_atomic_rc_box_acquire ((MtReach *) reach);
}

static void
clear_reach (gpointer data)
{
  MtReach *reach = data;

  mt_voxel_grid_free (reach->region);
  g_array_unref (reach->joints);
  g_array_unref (reach->poses);
  mt_faults_clear (&reach->faults);
}

void
mt_reach_unref (MtReach *reach)
{
  g_atomic_rc_box_release_full (reach, clear_reach);
}

static const MtCell *
find_reached_near (const MtVoxelGrid *region, MtPlace place)
{
  const MtCell *cell = mt_voxel_grid_get_cell (region, place);

  for (int side = 0; side < 6 && !(cell && cell->is_reached); side++)
    cell = mt_voxel_grid_get_cell (region, mt_place_beside (place, side));

  return cell && cell->is_reached ? cell : NULL;
}

/* The arm keeps its present shape if that can get there, and otherwise takes the cell's. */
MtScene *
mt_reach_go_to (const MtReach *reach, const MtScene *scene, MtJointGroupSpec spec, MtVec3 point,
                GError **error)
{
  const MtCell *cell =
    find_reached_near (reach->region, mt_lattice_locate (&reach->region->lattice, point));
  const MtGoal goal = { .frame.origin = point };

  spec.partner = MT_NO_PART;

  g_autoptr (MtJointGroup) arm = mt_joint_group_new (scene, spec, error);

  if (!arm)
    return NULL;

  if (!cell || arm->n_joints != reach->joints->len) {
    mt_refuse (error, _ ("The tip cannot go there."));
    return NULL;
  }

  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));

  if (!mt_miss_is_reached (mt_ik_follow (state, &goal, pose)) ||
      !mt_robot_state_is_free (state, pose)) {
    for (guint i = 0; i < arm->n_joints; i++)
      pose[i] = mt_reach_get_pose (reach, cell)[i];

    mt_robot_state_reset (state);
    mt_ik_follow (state, &goal, pose);
  }

  return mt_joint_group_take_pose (arm, scene, pose, error);
}

char *
mt_reach_describe (const MtReach *reach)
{
  g_autofree char *figure =
    mt_voxel_grid_describe_measure (reach->region, reach->measure, reach->doubt);

  if (mt_box_is_empty (reach->region->bounds))
    return g_strdup (reach->is_shared ? _ ("The two tips share no place.")
                                      : _ ("No place is reached."));
  if (reach->measure == 0 && reach->rank < (reach->region->lattice.is_flat ? 2U : 3U))
    return g_strdup (reach->rank == 2
                       ? _ ("The tip stays on a curved surface, which has no volume.")
                       : _ ("The tip stays on a line or a curve, which has no area."));

  return g_strdup_printf (reach->region->lattice.is_flat ? _ ("Area: %s") : _ ("Volume: %s"),
                          figure);
}

char *
mt_reach_describe_final (const MtReach *reach)
{
  if (reach->is_settled)
    return mt_reach_describe (reach);

  double noise;
  const double measure = mt_voxel_grid_measure (reach->region, &noise);

  if (measure <= noise)
    return g_strdup (_ ("Cancelled."));

  g_autofree char *figure =
    mt_voxel_grid_describe_measure (reach->region, measure - noise, INFINITY);

  return g_strdup_printf (_ ("At least %s. It was cancelled before the figure had settled."),
                          figure);
}

char *
mt_faults_describe (const MtScene *scene, const MtFaults *faults)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < faults->pairs->len; i++) {
    g_autofree char *names =
      mt_collision_describe (scene, g_array_index (faults->pairs, MtPartPair, i));

    g_string_append_printf (list, "%s%s", i > 0 ? "; " : "", names);
  }

  return g_strdup_printf (
    faults->is_common ? _ ("Nearly every pose collides: %s.")
                      : _ ("The starting pose collides, and all poses like it are left out: %s."),
    list->str);
}

GBytes *
mt_reach_to_csv (const MtReach *reach, const MtScene *scene)
{
  const MtVoxelGrid *region = reach->region;
  const MtPartId *ids = (const MtPartId *) reach->joints->data;
  GString *text = g_string_new ("x,y,z,share,manipulability");

  g_string_append (text, reach->has_directions ? ",directions" : "");
  for (guint k = 0; k < reach->joints->len; k++)
    mt_csv_append_text (text, mt_scene_get_part (scene, ids[k])->joint.name);

  for (gsize i = 0; i < mt_voxel_grid_count_cells (region); i++) {
    const MtCell *cell = &region->cells[i];

    if (!cell->is_reached)
      continue;

    const MtVec3 centre =
      mt_lattice_get_centre (&region->lattice, mt_voxel_grid_get_place (region, i));

    g_string_append_c (text, '\n');
    for (int axis = 0; axis < 3; axis++)
      mt_csv_append_number (text, mt_vec3_get (centre, axis));

    mt_csv_append_number (text, mt_cell_get_share (cell));
    mt_csv_append_number (text, cell->manipulability);
    if (reach->has_directions)
      mt_csv_append_number (text, mt_cell_get_direction_share (cell));

    for (guint k = 0; k < reach->joints->len; k++)
      mt_csv_append_number (text,
                            mt_joint_type_to_user (mt_scene_get_part (scene, ids[k])->joint.type,
                                                   mt_reach_get_pose (reach, cell)[k]));
  }

  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}
