/* Kuffner and LaValle's search for a free path, by two trees that grow towards random points and
 * towards each other. */
#pragma once

#include "planning/deadline.h"
#include "planning/motion-validator.h"
#include "planning/waypoints.h"

/* From the space's saved point to any of @goals; @validator must have admitted them all. It takes
 * what it uses from *@samples. NULL if those or the time run out. */
MtWaypoints *mt_rrt_connect (MtMotionValidator *validator, const MtWaypoints *goals,
                             guint64 *random, guint *samples, const MtDeadline *deadline);
