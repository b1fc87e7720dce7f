/* Pairs of parts that may overlap. Nothing adds one but the user. */
#pragma once

#include "model/scene.h"

/* MtPartPair, in rising order. */
const GArray *mt_scene_get_allowed (const MtScene *scene);

gboolean mt_scene_allows (const MtScene *scene, MtPartId a, MtPartId b);

/* For drafts. The first fails on a pair of one part twice. */
gboolean mt_draft_allow (MtScene *draft, const GArray *pairs, GError **error);
void mt_draft_disallow (MtScene *draft, const GArray *pairs);
void mt_draft_forget_allowed (MtScene *draft, MtPartId id);
