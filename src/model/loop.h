/* Hinges that close loops beside the tree. The passive joints of a loop follow the others, along
 * the branch that they are on. Their limits only warn. */
#pragma once

#include "model/scene.h"

typedef struct {
  MtPartId parts[2];
  MtJointLine lines[2]; /* The hinge, in each part's frame. */
} MtLoop;

/* MtLoop. */
const GArray *mt_scene_get_loops (const MtScene *scene);

gboolean mt_scene_has_loop (const MtScene *scene, MtPartId a, MtPartId b);

/* The parts (MtPartId) whose moving joints lie on the way from @a to @b, in that order. Sets
 * *@n_rising, unless NULL, to how many of them carry @a. NULL if no way joins the two: they must
 * be in one tree, or in two that stand firm. */
GArray *mt_scene_find_way (const MtScene *scene, MtPartId a, MtPartId b, guint *n_rising);

/* A warning if a hinge joins the two and no joint can move its loop, translated; or else NULL. */
char *mt_scene_describe_lock (const MtScene *scene, MtPartId a, MtPartId b);

/* Refuses a part and its own parent, and two that no moving joint lies between. */
gboolean mt_scene_check_closing (const MtScene *scene, MtPartId a, MtPartId b, GError **error);

/* "The loop between “rod” and “piston” is closed.", translated. */
char *mt_scene_describe_closing (const MtScene *scene, MtPartId a, MtPartId b);

/* The edits work as those of edit.h do. */

/* Joins two parts, where they stand, by a hinge on @line. The joints between them turn passive, but
 * for @drivers (MtPartId) or, if there are none, the one that was made first. */
MtScene *mt_edit_close (const MtScene *scene, MtPartId a, MtPartId b, MtJointLine line,
                        const GArray *drivers, GError **error);

/* The same for a hinge whose two axes may still lie apart: the passive joints move until they meet.
 * The axes may point either way, and the pivots lie anywhere on them. */
MtScene *mt_edit_pull_closed (const MtScene *scene, MtLoop loop, const GArray *drivers,
                              GError **error);

/* Takes away the hinges between two parts. Joints that are in no other loop can be set again. */
MtScene *mt_edit_open_loop (const MtScene *scene, MtPartId a, MtPartId b, GError **error);

/* As mt_edit_drive (), but a linkage that cannot get there goes as far as it can. */
MtScene *mt_edit_drive_towards (const MtScene *scene, MtPartId id, double value, GError **error);

/* For drafts. */
gboolean mt_draft_add_loop (MtScene *draft, MtLoop loop, GError **error);

/* Keeps the hinges in their places on a part that grows by @factors. */
void mt_draft_scale_hinges (MtScene *draft, MtPartId id, MtVec3 factors);

/* Drops the loops that edits have cut, and frees the passive joints that are in none. An
 * edited joint turns passive if its loop is locked and has another driver. */
void mt_draft_prune_loops (MtScene *draft);
