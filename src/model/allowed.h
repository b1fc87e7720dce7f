/* Pairs of parts that may overlap. Nothing adds one but the user. */
#pragma once

#include "model/scene.h"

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

/* MtPartPair, in rising order. */
const GArray *mt_scene_get_allowed (const MtScene *scene);

gboolean mt_scene_allows (const MtScene *scene, MtPartId a, MtPartId b);

/* Works as the edits of edit.h do. @pairs holds MtPartPair. */
MtScene *mt_edit_allow (const MtScene *scene, const GArray *pairs, gboolean allowed,
                        GError **error);

/* For drafts. The first fails on a pair of one part twice. */
gboolean mt_draft_allow (MtScene *draft, const GArray *pairs, GError **error);
void mt_draft_forget_allowed (MtScene *draft, MtPartId id);
