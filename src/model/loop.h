/* Hinges that close loops beside the tree. The passive joints of a loop follow the others, along
 * the branch that they are on. Their limits only warn. */
#pragma once

#include "model/scene.h"

gboolean mt_loop_joins (const MtLoop *loop, MtPartId a, MtPartId b);

/* MtLoop. */
const GArray *mt_scene_get_loops (const MtScene *scene);

gboolean mt_scene_has_loop (const MtScene *scene, MtPartId a, MtPartId b);

/* The parts (MtPartId) whose moving joints lie on the way from @a to @b, in that order. Sets
 * *@n_rising, unless NULL, to how many of them carry @a. NULL if no way joins the two: they must
 * be in one tree, or in two that stand firm. */
GArray *mt_scene_find_way (const MtScene *scene, MtPartId a, MtPartId b, guint *n_rising);

/* Refuses a part and its own parent, and two that no moving joint lies between. */
gboolean mt_scene_check_closing (const MtScene *scene, MtPartId a, MtPartId b, GError **error);

/* "The loop between “rod” and “piston” is closed.", translated. */
char *mt_scene_describe_closing (const MtScene *scene, MtPartId a, MtPartId b);

/* For drafts. */
gboolean mt_draft_add_loop (MtScene *draft, MtLoop loop, GError **error);

/* Keeps the hinges in their places on a part that grows by @factors. */
void mt_draft_scale_hinges (MtScene *draft, MtPartId id, MtVec3 factors);

/* Gives the draft a list of its own. */
GArray *mt_draft_edit_loops (MtScene *draft);
