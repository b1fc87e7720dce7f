#include "base/text.h"

#include "base/error.h"

int
mt_text_index (const char *const *words, const char *word)
{
  for (int i = 0; words[i]; i++)
    if (g_str_equal (words[i], word))
      return i;

  return -1;
}

/* Levenshtein's distance, over bytes and ignoring ASCII case. */
static gsize
edit_distance (const char *a, const char *b)
{
  const gsize length = strlen (b);
  g_autofree gsize *row = g_new0 (gsize, length + 1);

  for (gsize j = 0; j <= length; j++)
    row[j] = j;

  for (; *a; a++) {
    gsize diagonal = row[0]++;

    for (gsize j = 1; j <= length; j++) {
      const gsize replace = diagonal + (g_ascii_tolower (*a) != g_ascii_tolower (b[j - 1]));
      const gsize insert = MIN (row[j], row[j - 1]) + 1;

      diagonal = row[j];
      row[j] = MIN (replace, insert);
    }
  }

  return row[length];
}

char *
mt_text_suggest (const char *typed, const char *const *names)
{
  const char *nearest = NULL;
  gsize least = G_MAXSIZE;

  for (; *names; names++) {
    const gsize distance = edit_distance (typed, *names);

    if (distance < least) {
      least = distance;
      nearest = *names;
    }
  }

  return nearest ? g_strdup_printf (_ (" Did you mean “%s”?"), nearest) : g_strdup ("");
}

static gboolean
is_printable (gunichar c)
{
  return !g_unichar_iscntrl (c) && c != 0xFFFE && c != 0xFFFF;
}

gboolean
mt_text_is_printable (const char *text)
{
  if (!g_utf8_validate (text, -1, NULL))
    return FALSE;

  for (; *text; text = g_utf8_next_char (text))
    if (!is_printable (g_utf8_get_char (text)))
      return FALSE;

  return TRUE;
}

char *
mt_text_decode (const char *bytes)
{
  GString *text = g_string_new (NULL);

  for (const char *end; !g_utf8_validate (bytes, -1, &end); bytes = end + 1)
    g_string_append_unichar (g_string_append_len (text, bytes, end - bytes), (guchar) *end);

  return g_string_free (g_string_append (text, bytes), FALSE);
}

char *
mt_text_tidy (const char *bytes)
{
  g_autofree char *text = mt_text_decode (bytes);
  GString *tidy = g_string_new (NULL);

  for (const char *at = text; *at; at = g_utf8_next_char (at))
    g_string_append_unichar (tidy,
                             is_printable (g_utf8_get_char (at)) ? g_utf8_get_char (at) : ' ');

  return g_strstrip (g_string_free (tidy, FALSE));
}

char *
mt_text_share (char *text)
{
  return text ? g_ref_string_acquire (text) : NULL;
}

char *
mt_text_quote (const char *word)
{
  return g_regex_match_simple ("^[\\w./-]+$", word, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0)
           ? g_strdup (word)
           : g_shell_quote (word);
}
