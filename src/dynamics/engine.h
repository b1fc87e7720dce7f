/* MuJoCo, made safe to call: left alone, it ends the program on an error. */
#pragma once

#include <glib.h>
#include <mujoco/mujoco.h>

typedef struct {
  mjModel *model;
  mjData *data;
} MtEngine;

/* Loads a URDF or an MJCF. */
gboolean mt_engine_load (MtEngine *engine, const char *path, GError **error);
void mt_engine_clear (MtEngine *engine);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtEngine, mt_engine_clear)

/* Runs one of MuJoCo's functions, such as mj_kinematics (). Calls from all threads take turns. */
gboolean mt_engine_run (MtEngine *engine, void (*function) (const mjModel *model, mjData *data),
                        GError **error);
