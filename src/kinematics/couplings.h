/* Gives joints that follow others their values. */
#pragma once

#include "model/scene.h"

/* Gives each of @followers (MtPartId), in turn, the value that its leaders make. */
void mt_scene_apply_couplings (MtScene *draft, const GArray *followers);
