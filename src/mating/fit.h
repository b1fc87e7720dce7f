/* Two slots that go together, and the sizes at which they do. */
#pragma once

#include "model/slot.h"

/* A shaft fits a hole from this share of its diameter to that. */
#define MT_SMALLEST_HOLE 0.99
#define MT_LARGEST_HOLE 1.15

/* In millimetres: less clearance between the diameters is tight. */
#define MT_TIGHT_CLEARANCE 0.05

/* A bolt's clearance hole is wider than its thread's, by up to this factor. */
#define MT_WIDEST_HOLE 1.5

/* Diameters that were found in single precision are no more exact than this share. */
#define MT_SIZE_NOISE 1e-5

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

/* Whether two slots of that kind of mate have sizes that go together. */
gboolean mt_fit_sizes_match (MtMateKind kind, const MtSlot *a, const MtSlot *b);

gboolean mt_fit_types_match (MtMateKind kind, const MtSlot *a, const MtSlot *b);

/* At most MT_SIZE_NOISE where the sizes go together. */
double mt_fit_measure_miss (MtMateKind kind, const MtSlot *a, const MtSlot *b);

typedef enum {
  MT_FIT_CLEARANCE,
  MT_FIT_TRANSITION,
  MT_FIT_INTERFERENCE,
} MtFitClass;

extern const char *const mt_fit_class_names[];

/* Whether it is of a hole and a shaft, and one of them has a tolerance. The other's is then zero.
 */
gboolean mt_fit_has_tolerances (const MtFit *fit);

/* Of such a fit: the least and the greatest clearance of the diameters, and what those make it. */
MtSpan mt_fit_get_clearances (const MtFit *fit);
MtFitClass mt_fit_classify_tolerances (const MtFit *fit);

gboolean mt_slot_is_hollow (const MtSlot *slot);

/* A rectangle's shorter side, and its longer; twice a diameter. */
MtSpan mt_slot_get_sides (const MtSlot *slot);
