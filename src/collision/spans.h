/* A union of blocked travels, as an array of MtSpan in rising order. */
#pragma once

#include "math/box.h"

/* Merges @span with those that it overlaps by more than the touch tolerance. A span that is only
 * an instant joins one neighbour that it abuts, and never bridges two. */
void mt_spans_add (GArray *spans, MtSpan span);

/* Whether one of @spans holds all of @span. */
gboolean mt_spans_cover (const GArray *spans, MtSpan span);
