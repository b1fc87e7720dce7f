/* SplitMix64: random numbers from a state that costs nothing to seed, so that each piece of a job
 * can have its own, whichever thread does it. */
#pragma once

#include <glib.h>

static inline guint64
mt_random_next (guint64 *state)
{
  guint64 z = *state += 0x9E3779B97F4A7C15U;

  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
  return z ^ (z >> 31);
}

/* A state for the piece @number of the job with @seed. */
static inline guint64
mt_random_seed (guint64 seed, guint64 number)
{
  guint64 state = mt_random_next (&seed) ^ number;

  return mt_random_next (&state);
}

static inline double
mt_random_between (guint64 *state, double from, double to)
{
  return from + (to - from) * (double) (mt_random_next (state) >> 11) * 0x1p-53;
}
