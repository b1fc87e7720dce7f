#include "collision/spans.h"

#include "base/tolerance.h"

/* The first span that does not end before @travel. */
static guint
find (const GArray *spans, double travel)
{
  guint low = 0;
  guint high = spans->len;

  while (low < high) {
    const guint middle = (low + high) / 2;

    if (g_array_index (spans, MtSpan, middle).to < travel)
      low = middle + 1;
    else
      high = middle;
  }

  return low;
}

static gboolean
should_merge (MtSpan a, MtSpan b)
{
  const double overlap = mt_min (a.to, b.to) - mt_max (a.from, b.from);
  const double shorter = mt_min (a.to - a.from, b.to - b.from);

  return overlap > MT_TOUCH_TOLERANCE ||
         (shorter <= MT_TOUCH_TOLERANCE && overlap >= -MT_TOUCH_TOLERANCE);
}

void
mt_spans_add (GArray *spans, MtSpan span)
{
  guint index = find (spans, span.from - MT_TOUCH_TOLERANCE);

  while (index < spans->len) {
    const MtSpan other = g_array_index (spans, MtSpan, index);

    if (should_merge (span, other)) {
      span = mt_span_include (mt_span_include (span, other.from), other.to);
      g_array_remove_index (spans, index);
    } else if (other.from < span.from) {
      index++;
    } else {
      break;
    }
  }

  g_array_insert_val (spans, index, span);
}

gboolean
mt_spans_cover (const GArray *spans, MtSpan span)
{
  const guint index = find (spans, span.to);

  return index < spans->len && g_array_index (spans, MtSpan, index).from <= span.from;
}
