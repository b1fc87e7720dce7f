/* The rows of the table, a list for each file of this folder. Each ends with an empty row. */
#pragma once

#include "ops/operation.h"

extern const MtOperation mt_file_operations[];
extern const MtOperation mt_features_operations[];
extern const MtOperation mt_new_operations[];
extern const MtOperation mt_part_operations[];
extern const MtOperation mt_copy_operations[];
extern const MtOperation mt_shape_operations[];
extern const MtOperation mt_dimension_operations[];
extern const MtOperation mt_library_operations[];
extern const MtOperation mt_adapter_operations[];
extern const MtOperation mt_part_file_operations[];
extern const MtOperation mt_update_operations[];
extern const MtOperation mt_probe_operations[];
extern const MtOperation mt_joint_operations[];
extern const MtOperation mt_articulate_operations[];
extern const MtOperation mt_mate_operations[];
extern const MtOperation mt_slot_operations[];
extern const MtOperation mt_robot_operations[];
extern const MtOperation mt_pose_operations[];
extern const MtOperation mt_check_operations[];
extern const MtOperation mt_reach_operations[];
extern const MtOperation mt_workspace_operations[];
extern const MtOperation mt_timeline_operations[];
extern const MtOperation mt_plan_operations[];
extern const MtOperation mt_torque_operations[];
extern const MtOperation mt_plot_operations[];
extern const MtOperation mt_motion_operations[];
extern const MtOperation mt_move_operations[];
extern const MtOperation mt_simulate_operations[];
extern const MtOperation mt_mass_operations[];
extern const MtOperation mt_convert_operations[];
extern const MtOperation mt_render_operations[];
extern const MtOperation mt_include_operations[];
extern const MtOperation mt_sensor_operations[];
extern const MtOperation mt_simplify_operations[];
extern const MtOperation mt_planning_operations[];
extern const MtOperation mt_lab_operations[];
extern const MtOperation mt_exercise_operations[];
