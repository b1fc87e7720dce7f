#include "formats/jt/bitlength.h"

#define WIDEST 32

/* JT 8: before each value, a prefix may change the width in steps of two bits. */
static void
decode_stepped (MtJtState *state, MtJtBits *code, guint32 *values, guint count)
{
  guint width = 0;

  for (guint i = 0; i < count && !state->is_faulty; i++) {
    if (mt_jt_read_bit (code)) {
      const guint widens = mt_jt_read_bit (code);

      do
        width = widens ? width + 2 : width - 2;
      while (mt_jt_expect (state, width <= WIDEST) && mt_jt_read_bit (code) == widens);
    }
    values[i] = mt_jt_read_signed_bits (code, MIN (width, WIDEST));
  }
}

/* JT 10: four bits at a time from the lowest, each with a bit that says whether more follow. */
static guint32
read_nibbles (MtJtBits *code)
{
  guint32 number = 0;
  guint width = 0;

  do {
    number |= mt_jt_read_bits (code, 4) << width;
    width += 4;
  } while (mt_jt_read_bit (code) && width < WIDEST);

  const guint32 sign = 1U << (width - 1);

  return (number ^ sign) - sign;
}

/* One width, for the range of the values. */
static void
decode_fixed (const MtJtState *state, MtJtBits *code, guint32 *values, guint count)
{
  guint32 ends[2];
  guint widths[2];

  for (int i = 0; i < 2; i++)
    widths[i] = state->version == 9 ? mt_jt_read_bits (code, 6) : 0;
  for (int i = 0; i < 2; i++)
    ends[i] = state->version == 9 ? mt_jt_read_signed_bits (code, widths[i]) : read_nibbles (code);

  const guint width = ends[1] != ends[0] ? g_bit_storage (ends[1] - ends[0]) : 0;

  for (guint i = 0; i < count; i++)
    values[i] = ends[0] + mt_jt_read_bits (code, width);
}

/* Runs of one width about the mean. A change of width goes on while its fields are full. */
static void
decode_runs (MtJtState *state, MtJtBits *code, guint32 *values, guint count)
{
  const guint32 mean = state->version == 9 ? mt_jt_read_bits (code, 32) : read_nibbles (code);
  const guint change_width = state->version == 9 ? mt_jt_read_bits (code, 3) : 4;
  const guint run_width = state->version == 9 ? mt_jt_read_bits (code, 3) : 4;
  const guint32 full = (1U << change_width) / 2;
  guint width = 0;

  for (guint i = 0;
       i < count && mt_jt_expect (state, full > 0 && code->position <= 8 * code->size);) {
    const guint32 change = mt_jt_read_signed_bits (code, change_width);

    width += change;
    if (change == -full || change == full - 1)
      continue;

    const guint end = i + mt_jt_read_bits (code, run_width);

    for (; i < end && mt_jt_expect (state, i < count && width <= WIDEST); i++)
      values[i] = mean + mt_jt_read_signed_bits (code, width);
  }
}

void
mt_jt_decode_bitlength (MtJtState *state, MtJtBits *code, guint32 *values, guint count)
{
  if (state->version == 8)
    decode_stepped (state, code, values, count);
  else if (mt_jt_read_bit (code))
    decode_runs (state, code, values, count);
  else
    decode_fixed (state, code, values, count);

  mt_jt_expect (state, code->position <= 8 * code->size);
}
