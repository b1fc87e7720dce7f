/* The functions of one path. The build defines MT_PATH, and each gets that as a suffix. */
#pragma once

#include "collision/kernel/kernel.h"

#define MT_ON_PATH(name) G_PASTE (G_PASTE (name, _), MT_PATH)

#define mt_tree_build MT_ON_PATH (mt_tree_build)
#define mt_tree_split MT_ON_PATH (mt_tree_split)
#define mt_tree_fit MT_ON_PATH (mt_tree_fit)
#define mt_search_near MT_ON_PATH (mt_search_near)
#define mt_search_closest MT_ON_PATH (mt_search_closest)
#define mt_search_sweep MT_ON_PATH (mt_search_sweep)
#define mt_search_passing MT_ON_PATH (mt_search_passing)
#define mt_search_along MT_ON_PATH (mt_search_along)
#define mt_search_separate MT_ON_PATH (mt_search_separate)

/* What single precision can be off by, as a share of the largest coordinate: 16 roundings. */
#define MT_FLOAT_NOISE 1e-6

/* A face while the tree is built: minus its least x, y and z, then its greatest, so that the
 * maximum of two items is the box of both. Lanes 3 and 7 hold the halves of its number. */
typedef MtLanes MtTreeItem;

typedef struct {
  MtTreeItem box;
  MtTreeItem *items;
  guint count;
} MtTreeRange;

MtTree *mt_tree_build (const MtMesh *mesh);

/* Leaves one part of its items in @range, and returns the other. With @evenly, it takes no notice
 * of where they are. Up to 32 items split into whole leaves. */
MtTreeRange mt_tree_split (MtTreeRange *range, gboolean evenly);

/* Fits the box of @slot, whose child is complete, around the leaves from @first_leaf on. */
void mt_tree_fit (MtTree *tree, MtTreeSlot slot, guint first_leaf);

void mt_search_near (MtSearch *search);
void mt_search_closest (MtSearch *search);
void mt_search_sweep (MtSearch *search);
void mt_search_passing (MtSearch *search);
void mt_search_along (MtRaySearch *search);
MtSeparationVerdict mt_search_separate (MtSeparation *query);
