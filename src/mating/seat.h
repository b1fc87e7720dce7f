/* How far along its axis a slot goes into another: the probe, aimed by the slots. */
#pragma once

#include "mating/fit.h"

typedef struct {
  double travel;    /* Along the still slot's axis, from where the slots' middles meet. */
  double overlap;   /* How much of their lengths the two then share; negative if none. */
  gboolean is_free; /* The parts do not collide there, but for the fit itself. */
  double
    way_out; /* The sign of travel away from what it is seated against; 1 if that is nothing. */
} MtSeat;

/* With the moved part at @frame, where the slots' axes and middles meet. The seat is the free place
 * with the most overlap: against a shoulder or a bottom if one is there, between two, or else
 * centred. Where two sides tie, it takes the one that @side points to. Thread-safe. */
MtSeat mt_seat_find (const MtScene *scene, const MtFit *fit, MtTransform frame, double side);

/* @seat, or the one against the other parts of the two trees, if they only keep the slots from
 * going all the way in, as a washer does. Thread-safe. */
MtSeat mt_seat_make_room (const MtScene *scene, const MtFit *fit, MtTransform frame, MtSeat seat);

/* With the moved part at @frame, and its tree taken along: sets @parts to one of that tree and any
 * other that it overlaps, or both to MT_NO_PART. The fit itself may press. Thread-safe. */
void mt_seat_find_overlap (const MtScene *scene, const MtFit *fit, MtTransform frame,
                           MtPartId *parts);
