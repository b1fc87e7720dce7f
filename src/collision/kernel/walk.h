/* Branch and bound over the pairs of boxes of two trees. A search gives it two functions, each of
 * which ranks eight pairs by a lower bound; a pair is opened only while that is under the cutoff.
 */
#pragma once

#include "collision/kernel/triangles.h"

typedef MtLanes (*MtRankBoxesFunc) (const MtMeshPair *encounter, const MtFacing *facing);
typedef MtLanes (*MtRankTrianglesFunc) (const MtMeshPair *encounter, const MtPairs *pairs);

typedef struct {
  float rank;
  MtTreeSlot slots[2];
} MtCandidate;

/* A stack, or a binary heap with the lowest rank on top. */
typedef struct {
  MtCandidate *items;
  guint count;
  guint room;
  MtCandidate first_items[512];
} MtAgenda;

MT_INLINE void
mt_agenda_make_room (MtAgenda *agenda)
{
  if (G_LIKELY (agenda->count + MT_LANES <= agenda->room))
    return;

  if (agenda->items == agenda->first_items)
    agenda->items = g_memdup2 (agenda->first_items, sizeof agenda->first_items);
  agenda->items = g_renew (MtCandidate, agenda->items, agenda->room *= 4);
}

/* On a stack, it sinks no further than @floor. */
MT_INLINE void
mt_agenda_push (MtAgenda *agenda, MtCandidate candidate, gboolean is_heap, guint floor)
{
  guint i = agenda->count++;

  if (is_heap)
    for (; i > 0 && candidate.rank < agenda->items[(i - 1) / 2].rank; i = (i - 1) / 2)
      agenda->items[i] = agenda->items[(i - 1) / 2];
  else
    for (; i > floor && candidate.rank > agenda->items[i - 1].rank; i--)
      agenda->items[i] = agenda->items[i - 1];

  agenda->items[i] = candidate;
}

MT_INLINE MtCandidate
mt_agenda_pop (MtAgenda *agenda, gboolean is_heap)
{
  MtCandidate *items = agenda->items;
  const MtCandidate last = items[--agenda->count];
  const MtCandidate top = is_heap ? items[0] : last;
  guint i = 0;

  /* A second child just past the end is @last itself, which ends the loop if it is chosen. */
  for (guint child = 1; is_heap && child < agenda->count; child = 2 * i + 1) {
    child += items[child + 1].rank < items[child].rank;
    if (last.rank <= items[child].rank)
      break;
    items[i] = items[child];
    i = child;
  }

  if (is_heap)
    items[i] = last;
  return top;
}

MT_INLINE void
mt_walk_visit (MtMeshPair *encounter, guint32 moving_face, guint32 still_face)
{
  MtSearch *search = encounter->search;

  if (moving_face == MT_NO_FACE || still_face == MT_NO_FACE)
    return;

  const MtTriangle own = mt_mesh_triangle (search->moving, moving_face);
  const MtTriangle moving = mt_triangle_transform (&own, &search->relative);
  const MtTriangle still = mt_mesh_triangle (search->still, still_face);

  search->visit (search, &moving, &still);
  mt_mesh_pair_update (encounter);
}

MT_INLINE void
mt_walk_leaves (MtMeshPair *encounter, const MtTreeLeaf *moving, const MtTreeLeaf *still,
                MtRankTrianglesFunc rank)
{
  MtPairs pairs;

  mt_pairs_set_moving (&pairs, encounter, moving);

  for (int half = 0; half < 2 && still->faces[2 * (gsize) half] != MT_NO_FACE; half++) {
    mt_pairs_set_still (&pairs, still, half);

    const MtLanes ranks = rank (encounter, &pairs);

    for (MtLaneSet open = mt_lanes_below (ranks, mt_lanes_all (encounter->cutoff)); open;
         open &= mt_lanes_below (ranks, mt_lanes_all (encounter->cutoff))) {
      const int lane = mt_lanes_take_least (&open, &ranks);

      mt_walk_visit (encounter, moving->faces[lane % MT_LEAF_SIZE],
                     still->faces[2 * half + lane / MT_LEAF_SIZE]);
    }
  }
}

MT_INLINE float
mt_walk_size_of (const MtTree *tree, MtTreeSlot slot)
{
  const MtLanes *half = tree->nodes[slot / MT_LANES].half_size;

  return mt_tree_child (tree, slot) < 0
           ? -1
           : half[0][slot % MT_LANES] + half[1][slot % MT_LANES] + half[2][slot % MT_LANES];
}

/* Opens the larger of the two boxes. */
MT_INLINE void
mt_walk_open (const MtMeshPair *encounter, MtCandidate pair, MtAgenda *agenda, gboolean is_heap,
              MtRankBoxesFunc rank)
{
  const int side = mt_walk_size_of (encounter->trees[MT_STILL], pair.slots[MT_STILL]) >
                   mt_walk_size_of (encounter->trees[MT_MOVING], pair.slots[MT_MOVING]);
  const MtTreeSlot other = side ? pair.slots[MT_MOVING] : pair.slots[MT_STILL];
  const gint32 opened =
    mt_tree_child (encounter->trees[side], side ? pair.slots[MT_STILL] : pair.slots[MT_MOVING]);
  const guint floor = agenda->count;
  MtFacing facing;

  mt_facing_init (&facing, encounter, side, opened, other);
  mt_agenda_make_room (agenda);

  const MtLanes ranks = rank (encounter, &facing);

  for (MtLaneSet open =
         mt_lanes_below (ranks, mt_lanes_all (encounter->cutoff)) & mt_tree_node_used (facing.node);
       open;) {
    const int lane = mt_lanes_take (&open);
    const MtTreeSlot slot = (guint) opened * MT_LANES + (guint) lane;

    mt_agenda_push (agenda,
                    (MtCandidate){ ranks[lane], { side ? other : slot, side ? slot : other } },
                    is_heap, floor);
  }
}

/* Turns the stack into a heap of what is still under the cutoff. */
MT_INLINE void
mt_agenda_heapify (MtAgenda *agenda, float cutoff)
{
  const guint count = agenda->count;

  agenda->count = 0;
  for (guint i = 0; i < count; i++)
    if (agenda->items[i].rank < cutoff)
      mt_agenda_push (agenda, agenda->items[i], TRUE, 0);
}

/* Goes depth first. With @best_first, it does so only down to the first pair of leaves, which may
 * give a cutoff that keeps the heap small, and then always takes the lowest rank of all. */
MT_INLINE void
mt_walk (MtSearch *search, gboolean best_first, MtRankBoxesFunc rank_boxes,
         MtRankTrianglesFunc rank_triangles)
{
  MtMeshPair encounter;
  MtAgenda agenda;

  mt_mesh_pair_init (&encounter, search);
  agenda.items = agenda.first_items;
  agenda.room = G_N_ELEMENTS (agenda.first_items);
  agenda.items[0] = (MtCandidate){ -INFINITY, { 0, 0 } };

  gboolean is_heap = FALSE;

  for (agenda.count = 1; agenda.count > 0;) {
    const MtCandidate pair = mt_agenda_pop (&agenda, is_heap);
    const gint32 moving = mt_tree_child (encounter.trees[MT_MOVING], pair.slots[MT_MOVING]);
    const gint32 still = mt_tree_child (encounter.trees[MT_STILL], pair.slots[MT_STILL]);

    if (pair.rank >= encounter.cutoff) {
      agenda.count = is_heap ? 0 : agenda.count;
    } else if (moving >= 0 || still >= 0) {
      mt_walk_open (&encounter, pair, &agenda, is_heap, rank_boxes);
    } else {
      mt_walk_leaves (&encounter, &encounter.trees[MT_MOVING]->leaves[~moving],
                      &encounter.trees[MT_STILL]->leaves[~still], rank_triangles);
      if (best_first && !is_heap)
        mt_agenda_heapify (&agenda, encounter.cutoff);
      is_heap = best_first;
    }
  }

  if (agenda.items != agenda.first_items)
    g_free (agenda.items);
}
