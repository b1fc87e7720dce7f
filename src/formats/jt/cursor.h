/* Reads the numbers of a JT file. A fault is kept in the file's state, and from then on every
 * number is 0, so that a reader need only check before it relies on one. */
#pragma once

#include <glib.h>

typedef struct {
  guint version; /* 8, 9 or 10. */
  gboolean is_big_endian;

  /* The values that may yet be decoded. A few bytes can stand for any number of them. */
  guint64 budget;

  gboolean is_faulty;
  char unread[64]; /* What the fault is, if it is something that Mortise does not read. */
} MtJtState;

typedef struct {
  MtJtState *state;
  const guint8 *at;
  gsize left;
} MtJtCursor;

typedef struct {
  guint8 bytes[16];
} MtJtGuid;

MtJtCursor mt_jt_cursor (MtJtState *state, GBytes *bytes);

/* Notes damage unless @condition holds. Returns whether all is still well. */
static inline gboolean
mt_jt_expect (MtJtState *state, gboolean condition)
{
  state->is_faulty |= !condition;
  return condition && !state->is_faulty;
}

/* Takes from the budget. */
gboolean mt_jt_spend (MtJtState *state, guint64 count);

/* Notes the fault that the file needs @kind number @number, such as a codec. */
void mt_jt_decline (MtJtState *state, const char *kind, guint number);

/* Passes over so many bytes, and returns a cursor of just those. */
MtJtCursor mt_jt_take (MtJtCursor *cursor, guint64 size);

guint8 mt_jt_read_u8 (MtJtCursor *cursor);
guint16 mt_jt_read_u16 (MtJtCursor *cursor);
guint32 mt_jt_read_u32 (MtJtCursor *cursor);
guint64 mt_jt_read_u64 (MtJtCursor *cursor);
float mt_jt_read_float (MtJtCursor *cursor);
double mt_jt_read_double (MtJtCursor *cursor);
MtJtGuid mt_jt_read_guid (MtJtCursor *cursor);

/* The first word of a GUID, which tells the types of elements apart. */
guint32 mt_jt_read_type (MtJtCursor *cursor);

/* A count and as many words; and the same of UTF-16, as UTF-8. */
GArray *mt_jt_read_words (MtJtCursor *cursor);
char *mt_jt_read_text (MtJtCursor *cursor);

/* Each part of an element starts with a version of its own, except in JT 8. */
void mt_jt_skip_version (MtJtCursor *cursor);

/* Bits, the highest first. Past the end they are 0. */
typedef struct {
  const guint8 *data;
  gsize size;
  gsize swap; /* 3 if the bytes of each word are stored in reverse. */
  guint64 position;
} MtJtBits;

/* Passes over the words that hold so many bits. */
MtJtBits mt_jt_take_code (MtJtCursor *cursor, guint32 n_bits);

static inline guint
mt_jt_read_bit (MtJtBits *bits)
{
  const guint64 at = bits->position++;

  return at / 8 < bits->size ? bits->data[(at / 8) ^ bits->swap] >> (7 - at % 8) & 1U : 0;
}

/* Of a field wider than 32 bits, only the last 32 count. */
guint32 mt_jt_read_bits (MtJtBits *bits, guint width);
guint32 mt_jt_read_signed_bits (MtJtBits *bits, guint width);
