/* Whether loops can move, and which of their joints must be passive for that. */
#pragma once

#include "model/scene.h"

/* A warning if a hinge joins the two and no joint can move its loop, translated; or else NULL. */
char *mt_scene_describe_lock (const MtScene *scene, MtPartId a, MtPartId b);

/* Drops the loops that edits have cut, and frees the passive joints that are in none. An
 * edited joint turns passive if its loop is locked and has another driver. */
void mt_draft_prune_loops (MtScene *draft);
