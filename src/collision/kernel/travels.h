/* For eight pairs, the travels of a sweep during which no axis so far has parted them. */
#pragma once

#include "collision/kernel/lanes.h"

typedef struct {
  MtLanes from;
  MtLanes to;
} MtTravels;

MT_INLINE MtTravels
mt_travels_between (double from, double to)
{
  return (MtTravels){ mt_lanes_all ((float) from), mt_lanes_all ((float) to) };
}

/* Keeps the travels t at which t * @speed lies between @low and @high. These have some margin, so
 * a speed of next to nothing can stand in for zero. */
MT_INLINE MtTravels
mt_travels_narrow (MtTravels travels, MtLanes low, MtLanes high, MtLanes speed)
{
  const MtLanes least = mt_lanes_all (1e-30F);
  const MtLanes pace = 1 / mt_lanes_if_below (mt_lanes_abs (speed), least, least, speed);
  const MtLanes a = low * pace;
  const MtLanes b = high * pace;

  return (MtTravels){ mt_lanes_max (mt_lanes_min (a, b), travels.from),
                      mt_lanes_min (mt_lanes_max (a, b), travels.to) };
}

MT_INLINE gboolean
mt_travels_any (MtTravels travels)
{
  return mt_lanes_below (travels.to, travels.from) != (1U << MT_LANES) - 1;
}

/* The first travel, or INFINITY where there is none. */
MT_INLINE MtLanes
mt_travels_first (MtTravels travels)
{
  return mt_lanes_if_below (travels.to, travels.from, mt_lanes_all (INFINITY), travels.from);
}
