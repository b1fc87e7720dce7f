/* The plate that joins two bolt patterns. */
#pragma once

#include "mating/flange.h"

typedef struct {
  const char *name;
  double thickness; /* Or 0, for one that suits the screws. */
} MtAdapterOptions;

/* Works as the edits of edit/part.h do. It adds the plate as the scene's last part, fixed on the
 * flange
 * @lower, and moves the part of @upper onto it with all that is fixed to that. Both have holes.
 *
 * The plate is bolted down first, through counterbores. For the upper part it is tapped; or if that
 * is threaded itself, counterbored from below. */
MtScene *mt_edit_add_adapter (const MtScene *scene, const MtFlange *lower, const MtFlange *upper,
                              MtAdapterOptions options, GError **error);
