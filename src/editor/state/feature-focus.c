#include "editor/state/feature-focus.h"

void
mt_feature_focus_stop_placing (MtFeatureFocus *focus)
{
  g_clear_pointer (&focus->saved, g_free);
  focus->is_placing = FALSE;
}

void
mt_feature_focus_clear (MtFeatureFocus *focus)
{
  mt_feature_focus_stop_placing (focus);
  focus->part = MT_NO_PART;
}

guint
mt_feature_focus_get_index (const MtFeatureFocus *focus, const MtPart *part)
{
  return focus->part == part->id && focus->index < part->shapes->len ? focus->index
                                                                     : part->shapes->len - 1;
}

const MtShape *
mt_feature_focus_get_shape (const MtFeatureFocus *focus, const MtPart *part)
{
  return part && part->shapes->len > 0
           ? &g_array_index (part->shapes, MtShape, mt_feature_focus_get_index (focus, part))
           : NULL;
}
