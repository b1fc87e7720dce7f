/* Two parts, as in a collision. */
#pragma once

#include "model/joint.h"

/* The lower id comes first. In a collision, MT_NO_PART stands for the floor. */
typedef struct {
  MtPartId first;
  MtPartId second;
} MtPartPair;

static inline MtPartPair
mt_part_pair (MtPartId a, MtPartId b)
{
  return (MtPartPair){ MIN (a, b), MAX (a, b) };
}

/* @list holds structs that start with an MtPartPair. */
static inline MtPartPair
mt_part_pair_at (const GArray *list, gsize index)
{
  return *(const MtPartPair *) (list->data + index * g_array_get_element_size ((GArray *) list));
}

/* A GCompareFunc. */
int mt_part_pair_compare (gconstpointer a, gconstpointer b);

/* Sorts @pairs, and returns those that are in it at least @least times. */
GArray *mt_part_pairs_find_frequent (GArray *pairs, guint least);
