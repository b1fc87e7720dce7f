/* A part that an arm holds. It is solid, against the exact meshes, and gets as near to the hand as
 * it can. It serves one thread. */
#pragma once

#include "device/virtual-coupling.h"
#include "model/scene.h"

typedef struct {
  MtTransform view; /* The arm's axes, in the world. */
  double scale;     /* Millimetres of the scene for one of the arm. */
  gboolean has_weight;
  gboolean is_pulled; /* Onto the axis of a near slot that it fits. */
} MtHoldOptions;

typedef struct MtGrasp MtGrasp;

/* It is held by its middle, with the handle at @hand. */
MtGrasp *mt_grasp_new (const MtScene *scene, MtPartId id, MtTransform hand, MtHoldOptions options);
void mt_grasp_free (MtGrasp *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtGrasp, mt_grasp_free)

/* The collision step. */
MtHeldState mt_grasp_follow (MtGrasp *self, MtTransform hand);

/* The part's own, in the world. */
MtTransform mt_grasp_get_frame (const MtGrasp *self);
