#include "formats/jt/cursor.h"

#include "formats/format.h"

MtJtCursor
mt_jt_cursor (MtJtState *state, GBytes *bytes)
{
  return (MtJtCursor){ state, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

gboolean
mt_jt_spend (MtJtState *state, guint64 count)
{
  if (!mt_jt_expect (state, count <= state->budget))
    return FALSE;

  state->budget -= count;
  return TRUE;
}

void
mt_jt_decline (MtJtState *state, const char *kind, guint number)
{
  if (!state->is_faulty)
    g_snprintf (state->unread, sizeof state->unread, number > 255 ? "%s %08x" : "%s %u", kind,
                number);
  state->is_faulty = TRUE;
}

MtJtCursor
mt_jt_take (MtJtCursor *cursor, guint64 size)
{
  const MtJtCursor taken = { cursor->state, cursor->at,
                             mt_jt_expect (cursor->state, size <= cursor->left) ? size : 0 };

  if (taken.left > 0)
    cursor->at += taken.left;
  cursor->left -= taken.left;
  return taken;
}

static guint64
read_number (MtJtCursor *cursor, gsize size)
{
  const MtJtCursor bytes = mt_jt_take (cursor, size);
  guint64 number = 0;

  for (gsize i = 0; i < bytes.left; i++)
    number = number << 8 | bytes.at[cursor->state->is_big_endian ? i : size - 1 - i];
  return number;
}

guint8
mt_jt_read_u8 (MtJtCursor *cursor)
{
  return (guint8) read_number (cursor, 1);
}

guint16
mt_jt_read_u16 (MtJtCursor *cursor)
{
  return (guint16) read_number (cursor, 2);
}

guint32
mt_jt_read_u32 (MtJtCursor *cursor)
{
  return (guint32) read_number (cursor, 4);
}

guint64
mt_jt_read_u64 (MtJtCursor *cursor)
{
  return read_number (cursor, 8);
}

float
mt_jt_read_float (MtJtCursor *cursor)
{
  return mt_format_float_from_bits (mt_jt_read_u32 (cursor));
}

double
mt_jt_read_double (MtJtCursor *cursor)
{
  const union {
    guint64 bits;
    double value;
  } both = { mt_jt_read_u64 (cursor) };

  return both.value;
}

MtJtGuid
mt_jt_read_guid (MtJtCursor *cursor)
{
  MtJtGuid guid;

  for (gsize i = 0; i < sizeof guid.bytes; i++)
    guid.bytes[i] = mt_jt_read_u8 (cursor);
  return guid;
}

guint32
mt_jt_read_type (MtJtCursor *cursor)
{
  MtJtCursor guid = mt_jt_take (cursor, sizeof (MtJtGuid));

  return mt_jt_read_u32 (&guid);
}

GArray *
mt_jt_read_words (MtJtCursor *cursor)
{
  MtJtCursor words = mt_jt_take (cursor, 4 * (guint64) mt_jt_read_u32 (cursor));
  GArray *list = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_array_set_size (list, (guint) (words.left / 4));
  for (guint i = 0; i < list->len; i++)
    g_array_index (list, guint32, i) = mt_jt_read_u32 (&words);
  return list;
}

char *
mt_jt_read_text (MtJtCursor *cursor)
{
  MtJtCursor text = mt_jt_take (cursor, 2 * (guint64) mt_jt_read_u32 (cursor));
  const gsize length = text.left / 2;
  g_autofree gunichar2 *units = g_new0 (gunichar2, length + 1);

  for (gsize i = 0; i < length; i++)
    units[i] = mt_jt_read_u16 (&text);

  char *converted = g_utf16_to_utf8 (units, -1, NULL, NULL, NULL);

  return converted ? converted : g_strdup ("");
}

void
mt_jt_skip_version (MtJtCursor *cursor)
{
  if (cursor->state->version > 8)
    mt_jt_take (cursor, cursor->state->version == 9 ? 2 : 1);
}

MtJtBits
mt_jt_take_code (MtJtCursor *cursor, guint32 n_bits)
{
  const MtJtCursor words = mt_jt_take (cursor, ((guint64) n_bits + 31) / 32 * 4);

  return (MtJtBits){ words.at, words.left, cursor->state->is_big_endian ? 0 : 3, 0 };
}

guint32
mt_jt_read_bits (MtJtBits *bits, guint width)
{
  guint32 field = 0;

  while (width-- > 0)
    field = field << 1 | mt_jt_read_bit (bits);
  return field;
}

guint32
mt_jt_read_signed_bits (MtJtBits *bits, guint width)
{
  const guint32 sign = width > 0 && width < 32 ? 1U << (width - 1) : 0;

  return (mt_jt_read_bits (bits, width) ^ sign) - sign;
}
