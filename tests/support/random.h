/* Random places for property tests, which are the same on every run. */
#pragma once

#include "math/transform.h"

/* Seeded from the running test's path. */
GRand *mt_random_new (void);

/* Each coordinate is within ±@reach. */
MtVec3 mt_random_point (GRand *random, double reach);

MtVec3 mt_random_direction (GRand *random);

/* Turned any way, with its origin at mt_random_point (). */
MtTransform mt_random_frame (GRand *random, double reach);
