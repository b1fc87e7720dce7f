#include "mating/fit.h"

const char *const mt_mate_kind_names[] = { "fit", "holes", "pattern", "faces", NULL };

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
