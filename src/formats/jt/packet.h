/* JT's compressed data packets, in which a shape keeps each of its lists of 32-bit numbers. */
#pragma once

#include "formats/jt/cursor.h"

/* From the fifth on, a value is stored as its difference from what this predicts. */
typedef enum {
  MT_JT_PREDICT_NOTHING,
  MT_JT_PREDICT_LAG,    /* The one before. */
  MT_JT_PREDICT_STRIDE, /* The same step again. */
  MT_JT_PREDICT_STRIP,  /* The indices of a strip, which take turns. */
} MtJtPredictor;

/* guint32. After a fault they mean nothing. */
GArray *mt_jt_read_packet (MtJtCursor *cursor, MtJtPredictor predictor);

void mt_jt_skip_packets (MtJtCursor *cursor, guint count);

static inline guint32
mt_jt_word (const GArray *words, guint index)
{
  return g_array_index (words, guint32, index);
}
