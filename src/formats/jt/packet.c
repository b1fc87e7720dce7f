#include "formats/jt/packet.h"

#include "base/limits.h"
#include "formats/jt/bitlength.h"
#include "formats/jt/entropy.h"

#define DEEPEST 8
#define WINDOW_SIZE 16

typedef enum {
  CODEC_NULL,
  CODEC_BITLENGTH,
  CODEC_HUFFMAN,
  CODEC_ARITHMETIC,
  CODEC_CHOPPER,
  CODEC_MOVE_TO_FRONT,
} Codec;

static GArray *read_residuals (MtJtCursor *cursor, guint depth);

/* Zeros; none after a fault. */
static GArray *
make_values (MtJtState *state, guint32 count)
{
  const gboolean fits =
    mt_jt_expect (state, count <= 3 * MT_MAX_TRIANGLES) && mt_jt_spend (state, count);

  return g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), fits ? count : 0);
}

static void
decode (MtJtState *state, Codec codec, MtJtModel *model, MtJtBits code, GArray *values)
{
  guint32 *words = (guint32 *) values->data;

  if (state->is_faulty || values->len == 0)
    return;

  if (codec == CODEC_BITLENGTH)
    mt_jt_decode_bitlength (state, &code, words, values->len);
  else if (code.size == 0 && model->rare && model->rare->len == values->len)
    memcpy (words, model->rare->data, values->len * sizeof *words);
  else if (codec == CODEC_HUFFMAN)
    mt_jt_decode_huffman (state, model, &code, words, values->len);
  else
    mt_jt_decode_arithmetic (state, model, &code, words, values->len);
}

/* JT 8 has the model first, and the count with the code. */
static GArray *
read_early_packet (MtJtCursor *cursor, guint depth)
{
  const Codec codec = mt_jt_read_u8 (cursor);
  g_auto (MtJtModel) model = { 0 };

  if (codec == CODEC_NULL)
    return mt_jt_read_words (cursor);

  if (codec > CODEC_ARITHMETIC) {
    mt_jt_decline (cursor->state, "codec", codec);
  } else if (codec != CODEC_BITLENGTH) {
    model = mt_jt_read_model (cursor);
    model.rare = mt_jt_read_u32 (cursor) > 0 ? read_residuals (cursor, depth + 1) : NULL;
  }

  const guint32 n_bits = mt_jt_read_u32 (cursor);
  GArray *values = make_values (cursor->state, mt_jt_read_u32 (cursor));

  mt_jt_take (cursor, model.tables[1] ? 4 : 0);

  MtJtCursor words = mt_jt_take (cursor, 4 * (guint64) mt_jt_read_u32 (cursor));

  decode (cursor->state, codec, &model, mt_jt_take_code (&words, n_bits), values);
  return values;
}

/* The high bits and the low ones are packets of their own. */
static void
read_chopped (MtJtCursor *cursor, guint depth, GArray *values)
{
  const guint n_high = mt_jt_read_u8 (cursor);
  const gboolean is_whole = n_high == 0 && cursor->state->version == 9;
  const guint32 bias = is_whole ? 0 : mt_jt_read_u32 (cursor);
  const guint n_low = is_whole ? 0 : mt_jt_read_u8 (cursor) - n_high;
  g_autoptr (GArray) high = read_residuals (cursor, depth + 1);
  g_autoptr (GArray) low = is_whole ? g_array_ref (high) : read_residuals (cursor, depth + 1);

  if (!mt_jt_expect (cursor->state,
                     high->len == values->len && low->len == values->len && n_low <= 32))
    return;

  for (guint i = 0; i < values->len; i++)
    g_array_index (values, guint32, i) =
      bias + (guint32) ((guint64) mt_jt_word (high, i) << n_low | mt_jt_word (low, i));
}

/* Each value is a place among the latest ones, or else -1 for the next new one. */
static void
read_moved_to_front (MtJtCursor *cursor, guint depth, GArray *values)
{
  g_autoptr (GArray) fresh = read_residuals (cursor, depth + 1);
  g_autoptr (GArray) places = read_residuals (cursor, depth + 1);
  guint32 window[WINDOW_SIZE] = { 0 };
  guint n_taken = 0;

  for (guint i = 0; i < values->len && mt_jt_expect (cursor->state, i < places->len); i++) {
    const guint32 place = mt_jt_word (places, i);

    if (!mt_jt_expect (cursor->state,
                       place < WINDOW_SIZE || (place == G_MAXUINT32 && n_taken < fresh->len)))
      return;

    const guint32 value = place < WINDOW_SIZE ? window[place] : mt_jt_word (fresh, n_taken++);

    memmove (window + 1, window, MIN (place, WINDOW_SIZE - 1) * sizeof *window);
    window[0] = g_array_index (values, guint32, i) = value;
  }
}

static void
read_plain (MtJtCursor *cursor, GArray *values)
{
  MtJtCursor words = mt_jt_take (cursor, mt_jt_read_u32 (cursor));

  for (guint i = 0; i < values->len && !cursor->state->is_faulty; i++)
    g_array_index (values, guint32, i) = mt_jt_read_u32 (&words);
}

static void
read_coded (MtJtCursor *cursor, guint depth, Codec codec, GArray *values)
{
  const MtJtBits code = mt_jt_take_code (cursor, mt_jt_read_u32 (cursor));
  g_auto (MtJtModel) model = { 0 };

  if (codec == CODEC_ARITHMETIC) {
    model = mt_jt_read_model (cursor);
    if (model.has_escape || cursor->state->version == 9)
      model.rare = read_residuals (cursor, depth + 1);
  }

  decode (cursor->state, codec, &model, code, values);
}

static GArray *
read_residuals (MtJtCursor *cursor, guint depth)
{
  if (mt_jt_expect (cursor->state, depth <= DEEPEST) && cursor->state->version == 8)
    return read_early_packet (cursor, depth);

  GArray *values = make_values (cursor->state, mt_jt_read_u32 (cursor));

  if (values->len == 0)
    return values;

  const Codec codec = mt_jt_read_u8 (cursor);

  if (codec == CODEC_NULL)
    read_plain (cursor, values);
  else if (codec == CODEC_BITLENGTH || codec == CODEC_ARITHMETIC)
    read_coded (cursor, depth, codec, values);
  else if (codec == CODEC_CHOPPER)
    read_chopped (cursor, depth, values);
  else if (codec == CODEC_MOVE_TO_FRONT)
    read_moved_to_front (cursor, depth, values);
  else
    mt_jt_decline (cursor->state, "codec", codec);
  return values;
}

/* From the four values before @next. */
static guint32
predict (const guint32 *next, MtJtPredictor predictor)
{
  const gint32 stride = (gint32) (next[-2] - next[-4]);

  if (predictor == MT_JT_PREDICT_STRIP)
    return next[-2] + (guint32) (stride > -8 && stride < 8 ? stride : 2);
  return predictor == MT_JT_PREDICT_STRIDE ? 2 * next[-1] - next[-2] : next[-1];
}

GArray *
mt_jt_read_packet (MtJtCursor *cursor, MtJtPredictor predictor)
{
  GArray *values = read_residuals (cursor, 0);

  for (guint i = 4; predictor != MT_JT_PREDICT_NOTHING && i < values->len; i++)
    g_array_index (values, guint32, i) += predict (&g_array_index (values, guint32, i), predictor);
  return values;
}

void
mt_jt_skip_packets (MtJtCursor *cursor, guint count)
{
  while (count-- > 0)
    g_array_unref (read_residuals (cursor, 0));
}
