/* Which free poses a robot loses to its proxies, in a sample. */
#pragma once

#include "model/scene.h"

typedef struct MtLostPoses MtLostPoses;

/* In @exact, the parts' own shapes collide. */
MtLostPoses *mt_lost_poses_new (const MtScene *exact);
void mt_lost_poses_free (MtLostPoses *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtLostPoses, mt_lost_poses_free)

/* Those of @suspects (MtPartId) that must come closer in @simplified. There are none if nothing new
 * collides in the saved pose, and few of the free poses are lost. */
GArray *mt_lost_poses_blame (const MtLostPoses *self, const MtScene *simplified,
                             const GArray *suspects);
