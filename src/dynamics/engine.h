/* MuJoCo, made safe to call: left alone, it ends the program on an error. */
#pragma once

#include "math/transform.h"

#include <glib.h>
#include <mujoco/mujoco.h>

typedef struct {
  mjModel *model;
  mjData *data;
} MtEngine;

/* Loads a URDF or an MJCF. @files holds GBytes by name, without any folder; each stands in for the
 * file of that name, which may be the one at @path. */
gboolean mt_engine_load (MtEngine *engine, const char *path, GHashTable *files, GError **error);

void mt_engine_clear (MtEngine *engine);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtEngine, mt_engine_clear)

/* Runs one of MuJoCo's functions, such as mj_kinematics (). Calls from all threads take turns. */
gboolean mt_engine_run (MtEngine *engine, void (*function) (const mjModel *model, mjData *data),
                        GError **error);

/* In millimetres, from two of mjData's arrays. */
MtTransform mt_engine_read_frame (const mjtNum *positions, const mjtNum *matrices, int body);
