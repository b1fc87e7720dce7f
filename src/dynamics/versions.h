/* All in which MuJoCo 2 and 3 must be treated differently. */
#pragma once

#include <glib.h>
#include <mujoco/mujoco.h>

void mt_mujoco_add_file (mjVFS *folder, const char *name, GBytes *bytes);

/* For more contacts than the file asks for. Before any mjData is made. */
void mt_mujoco_make_room (mjModel *model);

/* mj_collision (), for bodies that stand exactly as they were placed. Their frames are spoilt. */
void mt_mujoco_find_overlaps (const mjModel *model, mjData *data);

/* Between the halves of a step: a constraint's efc_D, and all that follows from it. */
void mt_mujoco_set_row_inertia (mjData *data, int row, double inertia);
