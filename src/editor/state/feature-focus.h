/* Which feature is being worked on, as the Features page and its tool in the view both need to
 * know. */
#pragma once

#include "model/part.h"

typedef struct {
  MtPartId part;
  guint index; /* Among that part's shapes. */

  /* What the next click places: one from the user's library, or else one of that kind. */
  gboolean is_placing;
  char *saved;
  MtShapeKind kind;
  gboolean is_void;
} MtFeatureFocus;

void mt_feature_focus_clear (MtFeatureFocus *focus);
void mt_feature_focus_stop_placing (MtFeatureFocus *focus);

/* The index of the feature, if @part is the active one and has any: its last, until one is chosen.
 */
guint mt_feature_focus_get_index (const MtFeatureFocus *focus, const MtPart *part);

/* NULL if @part is, or has no shapes. */
const MtShape *mt_feature_focus_get_shape (const MtFeatureFocus *focus, const MtPart *part);
