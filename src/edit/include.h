/* The edits that bring one robot into another. They work as those of edit/part.h do. */
#pragma once

#include "model/inclusion.h"

/* Adds all of @guest, loose, with its root at the origin, and sets *@root to that. @inclusion has
 * no links yet, and becomes the scene's. */
MtScene *mt_edit_include (const MtScene *scene, const MtScene *guest, MtInclusion *inclusion,
                          MtPartId *root, GError **error);

/* Takes in a newer @guest for the one that came with @old. What the user has not changed follows
 * the file. What both have changed stays the user's, and is named in @revision as unmatched. */
MtScene *mt_edit_update_inclusion (const MtScene *scene, const MtInclusion *old,
                                   const MtScene *guest, MtInclusion *inclusion,
                                   MtRevision *revision, GError **error);
