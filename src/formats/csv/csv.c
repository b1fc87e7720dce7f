#include "formats/csv/csv.h"

#include "base/error.h"
#include "base/number.h"

#include <gio/gio.h>
#include <libxml/encoding.h>

#define CHUNK (1U << 16)
#define LONGEST_ROW (1U << 22)

struct MtCsv {
  char *path;
  GInputStream *stream;
  gboolean ended;
  GString *text;
  gsize next; /* Where the next row starts in it. */
  guint row_number;
};

static gboolean
fail_to_read (const MtCsv *csv, const GError *cause, GError **error)
{
  return mt_fail_at (error, csv->path, 0, _ ("The file cannot be read: %s"), cause->message);
}

static GInputStream *
open_as_utf8 (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) raw = g_file_read (file, NULL, error);
  g_autoptr (GInputStream) stream = raw ? g_buffered_input_stream_new (G_INPUT_STREAM (raw)) : NULL;
  gsize length;

  if (!stream ||
      g_buffered_input_stream_fill (G_BUFFERED_INPUT_STREAM (stream), -1, NULL, error) < 0)
    return NULL;

  const guint8 *start =
    g_buffered_input_stream_peek_buffer (G_BUFFERED_INPUT_STREAM (stream), &length);
  const xmlCharEncoding marked = xmlDetectCharEncoding (start, (int) length);

  if (marked != XML_CHAR_ENCODING_UTF16LE && marked != XML_CHAR_ENCODING_UTF16BE)
    return g_steal_pointer (&stream);

  g_autoptr (GCharsetConverter) converter = g_charset_converter_new ("UTF-8", "UTF-16", error);

  return converter ? g_converter_input_stream_new (stream, G_CONVERTER (converter)) : NULL;
}

static gboolean
read_more (MtCsv *csv, GError **error)
{
  const gsize kept = g_string_erase (csv->text, 0, (gssize) csv->next)->len;
  g_autoptr (GError) cause = NULL;
  gsize length;

  csv->next = 0;
  if (kept > LONGEST_ROW)
    return mt_fail_at (error, csv->path, csv->row_number + 1,
                       _ ("The row is longer than the limit of %u bytes. Is a quote left open?"),
                       LONGEST_ROW);

  g_string_set_size (csv->text, kept + CHUNK);
  g_input_stream_read_all (csv->stream, csv->text->str + kept, CHUNK, &length, NULL, &cause);
  g_string_truncate (csv->text, kept + length);
  csv->ended = length < CHUNK;

  if (cause)
    return fail_to_read (csv, cause, error);
  return !memchr (csv->text->str + kept, '\0', length) ||
         mt_fail_at (error, csv->path, 0,
                     _ ("This is binary data, not CSV text. Save the table as CSV."));
}

MtCsv *
mt_csv_open (const char *path, GError **error)
{
  g_autoptr (MtCsv) csv = g_new0 (MtCsv, 1);
  g_autoptr (GError) cause = NULL;

  csv->path = g_strdup (path);
  csv->text = g_string_new (NULL);
  csv->stream = open_as_utf8 (path, &cause);
  if (!(csv->stream ? read_more (csv, error) : fail_to_read (csv, cause, error)))
    return NULL;

  csv->next = g_str_has_prefix (csv->text->str, "\xEF\xBB\xBF") ? 3 : 0;
  return g_steal_pointer (&csv);
}

void
mt_csv_free (MtCsv *csv)
{
  g_free (csv->path);
  g_clear_object (&csv->stream);
  g_string_free (csv->text, TRUE);
  g_free (csv);
}

/* A quote counts only at the start of a cell: elsewhere it may stand for inches. */
static gboolean
opens_cell (const char *row, const char *quote)
{
  while (quote > row && quote[-1] == ' ')
    quote--;

  return quote == row || strchr (",;\t", quote[-1]);
}

/* The quote that ends the cell that @quote opens, or NULL. */
static char *
find_closing (char *quote)
{
  for (quote = strchr (quote + 1, '"'); quote && quote[1] == '"';)
    quote = strchr (quote + 2, '"');

  return quote;
}

/* NULL if the text ends inside quotes. */
static char *
find_row_end (char *row)
{
  char *end = row + strcspn (row, "\r\n\"");

  while (*end == '"') {
    end = opens_cell (row, end) ? find_closing (end) : end;
    if (!end)
      return NULL;
    end += 1 + strcspn (end + 1, "\r\n\"");
  }

  return end;
}

gboolean
mt_csv_read_row (MtCsv *csv, char **row, GError **error)
{
  char *end = find_row_end (csv->text->str + csv->next);

  /* The last character that has been read may be the first half of a line end. */
  while (!csv->ended && (!end || end + 1 >= csv->text->str + csv->text->len)) {
    if (!read_more (csv, error))
      return FALSE;
    end = find_row_end (csv->text->str);
  }

  if (!end)
    return mt_fail_at (error, csv->path, csv->row_number + 1,
                       _ ("The file is cut off inside a string."));

  *row = csv->next < csv->text->len ? csv->text->str + csv->next : NULL;
  csv->next = (gsize) (end - csv->text->str) + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
  csv->row_number++;
  *end = '\0';

  return TRUE;
}

guint
mt_csv_get_row_number (const MtCsv *csv)
{
  return csv->row_number;
}

/* Undoes the doubled quotes in place. What follows the closing quote stays part of the cell. */
static char *
unquote (char *cell, const char *closing, const char *end)
{
  char *to = cell;

  for (const char *from = cell + 1; from < end; from++) {
    if (from != closing)
      *to++ = *from;
    from += *from == '"' && from < closing;
  }

  return to;
}

char *
mt_csv_take_cell (char **rest, char delimiter)
{
  char *cell = *rest;

  while (*cell == ' ')
    cell++;

  char *closing = *cell == '"' ? find_closing (cell) : NULL;
  char *end = closing ? closing : cell;

  while (*end && *end != delimiter)
    end++;

  *rest = *end ? end + 1 : NULL;
  *(closing ? unquote (cell, closing, end) : end) = '\0';
  return g_strstrip (cell);
}

static void
start_cell (GString *table)
{
  if (table->len > 0 && table->str[table->len - 1] != '\n')
    g_string_append_c (table, ',');
}

void
mt_csv_append_text (GString *table, const char *text)
{
  g_autoptr (GString) cell = g_string_new (*text && strchr ("=+-@", *text) ? "'" : "");

  g_string_replace (g_string_append (cell, text), "\"", "\"\"", 0);
  start_cell (table);
  g_string_append_printf (table, strpbrk (text, ",;\"#") ? "\"%s\"" : "%s", cell->str);
}

void
mt_csv_append_number (GString *table, double value)
{
  start_cell (table);
  g_string_append (table, mt_number_rounded (value, 9).text);
}
