/* Mating by touch: a part is carried under the pointer, with all that hangs together with it, and
 * is offered the fits of the part that it is laid on. */
#pragma once

#include "mating/mate.h"

/* A plain value, which borrows its scene. */
typedef struct {
  const MtScene *start;
  MtPartId held;
  MtVec3 grip;  /* Where it was taken hold of. */
  MtVec3 point; /* Where that is now. */
  MtPartId touched;

  MtMateKind kind;
  guint choice; /* Counts round and round the fits, from the nearest. */
  MtMateOptions options;
} MtDragMate;

typedef struct {
  MtScene *mated;
  MtFit fit;
  guint n_fits;
  MtMatePlace place;
} MtDragMateOffer;

/* Lays the grip on what @ray meets, the mouths of holes included, passing through the parts in
 * @hidden (MtPartId). A part stays touched while the ray meets nothing but its box. */
void mt_drag_mate_follow (MtDragMate *drag, MtRay ray, const GArray *hidden);

/* The scene with the held part where it has been carried. */
MtScene *mt_drag_mate_carry (const MtDragMate *drag, GError **error);

/* Fills @offer for a part that is touched, or says why nothing fits. If the other part is the one
 * to move, the held one stays where it came from. Thread-safe. */
gboolean mt_drag_mate_offer (const MtDragMate *drag, MtDragMateOffer *offer, GError **error);
