#include "mating/fit.h"

#include "base/tolerance.h"

const char *const mt_mate_kind_names[] = { "fit", "holes", "pattern", "faces", NULL };
const char *const mt_fit_class_names[] = { "clearance", "transition", "interference", NULL };

gboolean
mt_slot_is_hollow (const MtSlot *slot)
{
  return slot->type == MT_SLOT_HOLE || slot->type == MT_SLOT_SOCKET;
}

gboolean
mt_fit_types_match (MtMateKind kind, const MtSlot *a, const MtSlot *b)
{
  const MtSlot *hollow = mt_slot_is_hollow (a) ? a : b;
  const MtSlot *other = mt_slot_is_hollow (a) ? b : a;

  if (kind == MT_MATE_FIT)
    return mt_slot_is_hollow (hollow) &&
           other->type == (hollow->type == MT_SLOT_HOLE ? MT_SLOT_SHAFT : MT_SLOT_PEG);
  return a->type == b->type && a->type == (kind == MT_MATE_FACES ? MT_SLOT_FACE : MT_SLOT_HOLE);
}

MtSpan
mt_slot_get_sides (const MtSlot *slot)
{
  const double other = mt_slot_is_rectangular (slot) ? slot->height : slot->diameter;

  return (MtSpan){ mt_min (slot->diameter, other), mt_max (slot->diameter, other) };
}

static double
miss_of (double hole, double shaft)
{
  return mt_max (MT_SMALLEST_HOLE - hole / shaft, hole / shaft - MT_LARGEST_HOLE);
}

double
mt_fit_measure_miss (MtMateKind kind, const MtSlot *a, const MtSlot *b)
{
  const MtSpan hole = mt_slot_get_sides (mt_slot_is_hollow (a) ? a : b);
  const MtSpan shaft = mt_slot_get_sides (mt_slot_is_hollow (a) ? b : a);

  if (kind != MT_MATE_FIT)
    return kind == MT_MATE_FACES ? 0
                                 : mt_max (hole.to / shaft.to, shaft.to / hole.to) - MT_WIDEST_HOLE;
  return mt_max (miss_of (hole.from, shaft.from), miss_of (hole.to, shaft.to));
}

gboolean
mt_fit_sizes_match (MtMateKind kind, const MtSlot *a, const MtSlot *b)
{
  return mt_fit_types_match (kind, a, b) && mt_fit_measure_miss (kind, a, b) <= MT_SIZE_NOISE;
}

gboolean
mt_fit_has_tolerances (const MtFit *fit)
{
  return fit->kind == MT_MATE_FIT && (mt_size_tolerance_is_set (&fit->moved_slot.tolerance) ||
                                      mt_size_tolerance_is_set (&fit->still_slot.tolerance));
}

MtSpan
mt_fit_get_clearances (const MtFit *fit)
{
  const MtSlot *hole = mt_slot_is_hollow (&fit->moved_slot) ? &fit->moved_slot : &fit->still_slot;
  const MtSlot *shaft = mt_slot_is_hollow (&fit->moved_slot) ? &fit->still_slot : &fit->moved_slot;
  const MtSpan outer = mt_size_tolerance_get_limits (&hole->tolerance, hole->diameter);
  const MtSpan inner = mt_size_tolerance_get_limits (&shaft->tolerance, shaft->diameter);

  return (MtSpan){ outer.from - inner.to, outer.to - inner.from };
}

/* As in ISO 286, a clearance of zero at one end leaves it what it is at the other. */
MtFitClass
mt_fit_classify_tolerances (const MtFit *fit)
{
  const MtSpan clearances = mt_fit_get_clearances (fit);

  if (clearances.from >= -MT_SAVED_EPSILON)
    return MT_FIT_CLEARANCE;
  return clearances.to <= MT_SAVED_EPSILON ? MT_FIT_INTERFERENCE : MT_FIT_TRANSITION;
}
