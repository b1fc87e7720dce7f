/* What the tree lists, in order: each part under the one that it hangs on, and bodies that do not
 * move in the groups of their product tree. An included robot is a group too, and the frames
 * within a compound joint are left out. Loose parts come last. */
#pragma once

#include "model/scene.h"

typedef struct MtTreeEntry MtTreeEntry;

struct MtTreeEntry {
  MtPartId id; /* MT_NO_PART for a group. */

  /* Of a group: its path, after a word that tells it from the same group under another part. */
  char *key;
  char *name;

  GArray *parts; /* MtPartId: the part itself, or all in the group. */
  const MtTreeEntry *parent;
  guint depth;
  gboolean has_children;
  gboolean is_loose;
  gboolean is_robot; /* The group of an included one, which starts unfolded. */
};

/* Of MtTreeEntry. */
GPtrArray *mt_tree_outline_new (const MtScene *scene);
