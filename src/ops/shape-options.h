/* The options of "shape" that describe one. */
#pragma once

#include "ops/call.h"

#define MT_SHAPE_OPTIONS                                                                           \
  "size at rotate up void solid off on row circle outline screw depth tolerance edges name"

/* Overrides in @shape what they give. One that @is_new needs its sizes. */
gboolean mt_call_get_shape (const MtCall *call, MtShape *shape, gboolean is_new, GError **error);

/* Lists the part's, also under the keys "part" and "shapes". */
void mt_call_say_shapes (MtCall *call, const MtPart *part);
