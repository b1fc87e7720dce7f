/* Which slots of two parts go together, and which of the parts moves. Thread-safe. */
#pragma once

#include "model/slot.h"

/* A shaft fits a hole from this share of its diameter to that. */
#define MT_SMALLEST_HOLE 0.99
#define MT_LARGEST_HOLE 1.15

/* In millimetres: less clearance between the diameters is tight. */
#define MT_TIGHT_CLEARANCE 0.05

typedef enum {
  MT_MATE_FIT,     /* A shaft in a hole, or a peg in a socket. */
  MT_MATE_HOLES,   /* Two holes on one axis. */
  MT_MATE_PATTERN, /* Several holes on as many; see pattern.h. */
  MT_MATE_FACES,   /* Two faces flush. */
} MtMateKind;

extern const char *const mt_mate_kind_names[];

typedef struct {
  MtMateKind kind;
  MtPartId moved;
  MtPartId still;
  MtSlot moved_slot; /* Each in its part's frame. */
  MtSlot still_slot;
  double clearance; /* Of the diameters, or the smaller of a rectangle's two. */
  double distance;  /* Between the slots, as they stand. */

  /* Of a pattern. */
  guint n_holes;
  gboolean is_buried; /* With the holes mouth to mouth, the parts overlap by more than a trifle. */
} MtFit;

/* The part whose tree has the higher rank; or else the loose one, or the smaller. */
MtPartId mt_fit_choose_moved (const MtScene *scene, MtPartId a, MtPartId b);

/* The MtFit of two parts, the nearest first. Unless it is NULL, @near picks the slot of the part
 * that stays. If there is none, it returns NULL and says which test failed, with the numbers: that
 * the types match, that the sizes fit, or that both slots are free. */
GArray *mt_fit_find (const MtScene *scene, MtPartId a, MtPartId b, MtMateKind kind,
                     const MtVec3 *near, GError **error);

/* Sorts @fits by how near both their slots are to @point. */
void mt_fit_sort_around (GArray *fits, const MtScene *scene, MtVec3 point);

/* Whether two slots of that kind of mate have sizes that go together. */
gboolean mt_fit_sizes_match (MtMateKind kind, const MtSlot *a, const MtSlot *b);

/* Whether neither slot is taken. */
gboolean mt_fit_is_free (const MtScene *scene, const MtFit *fit);
