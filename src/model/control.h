/* How each joint is controlled where the user has not said: a wheel by velocity, a caster not at
 * all, and any other by position. docs/reference/exports.md says what counts as a wheel.
 * Thread-safe. */
#pragma once

#include "model/scene.h"

/* Never MT_CONTROL_AUTO. */
MtControl mt_scene_get_control (const MtScene *scene, const MtPart *part);

/* The height of the ground under the tree of @root if that stands on wheels, and otherwise NAN. */
double mt_scene_find_ground (const MtScene *scene, MtPartId root);

/* 0 unless it is a wheel, a caster's included. */
double mt_scene_get_wheel_radius (const MtScene *scene, const MtPart *part);
