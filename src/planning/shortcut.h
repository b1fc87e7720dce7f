/* Makes a free path shorter and smoother. It stays free, and keeps its ends. */
#pragma once

#include "planning/rrt-connect.h"

/* Tries so many random shortcuts, unless the time runs out first. */
void mt_path_shorten (MtWaypoints *path, MtMotionValidator *validator, guint64 *random, guint tries,
                      const MtDeadline *deadline);

/* Replaces each corner by as wide a curve as is free, made of short segments. */
MtWaypoints *mt_path_round_corners (const MtWaypoints *path, MtMotionValidator *validator);
