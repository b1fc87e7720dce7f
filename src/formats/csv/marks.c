#include "formats/csv/marks.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#define DIGITS "0123456789"

void
mt_marks_clear (MtMarks *marks)
{
  g_clear_pointer (&marks->doubtful, g_free);
  g_clear_pointer (&marks->unsettled, g_free);
}

/* Whether the mark in @number may only group thousands, as in "1,200" but not in "0,200". */
static gboolean
may_group (const char *number)
{
  const char *start = number + (*number == '-' || *number == '+');
  const gsize length = strspn (start, DIGITS);
  const char *mark = start + length;

  return length >= 1 && length <= 3 && *start != '0' && (*mark == '.' || *mark == ',') &&
         strspn (mark + 1, DIGITS) == 3 && g_ascii_tolower (mark[4]) != 'e';
}

char *
mt_marks_make_plain (MtMarks *marks, const char *cell)
{
  g_autofree char *tidy = mt_text_tidy (cell);
  const char *point = strrchr (tidy, '.');
  const char *comma = strrchr (tidy, ',');
  GString *plain = g_string_new (NULL);

  if (point && comma)
    marks->grouping = *MIN (point, comma);

  const gunichar grouping = (point && comma) || may_group (tidy) ? (gunichar) marks->grouping : 0;

  for (const char *at = tidy; *at; at = g_utf8_next_char (at)) {
    const gunichar c = g_utf8_get_char (at);
    const gboolean before_group = strspn (g_utf8_next_char (at), DIGITS) == 3;

    if (c == 0x2212 || c == 0x2013)
      g_string_append_c (plain, '-');
    else if (!(before_group &&
               (c == grouping || c == '\'' || c == 0x2019 || g_unichar_isspace (c))))
      g_string_append_unichar (plain, g_unichar_isspace (c) ? ' ' : c);
  }

  return g_strstrip (g_string_free (plain, FALSE));
}

void
mt_marks_learn (MtMarks *marks, const char *cell)
{
  const char *mark = strpbrk (cell, ".,");
  double value;
  const char *end = mark ? mt_number_scan (cell, *mark, &value) : NULL;

  if (!end || end <= mark || (*end && *end != ' ' && !g_ascii_isalpha (*end)) || may_group (cell))
    return;

  marks->has_decimal[*mark == ','] = TRUE;
  if (marks->unsettled && *mark == marks->point)
    mt_marks_clear (marks);
}

gboolean
mt_marks_follow (MtMarks *marks, const char *number, gboolean *is_in_doubt, GError **error)
{
  const char *mark = strpbrk (number, ".,");

  *is_in_doubt = FALSE;
  mt_marks_learn (marks, number);
  if (!mark || (marks->pointed && *mark == marks->point))
    return TRUE;

  const gboolean is_doubtful = may_group (number);

  if (marks->doubtful || (marks->pointed && is_doubtful))
    return mt_refuse (
      error,
      _ (
        "“%s” could be read in two ways, since other cells mark decimals with “%c”. Use one mark, and no separator for thousands."),
      marks->doubtful ? marks->doubtful : number, marks->doubtful ? *mark : marks->point);

  *is_in_doubt = is_doubtful && !marks->has_decimal[*mark == ','];
  marks->doubtful = *is_in_doubt ? g_strdup (number) : NULL;
  marks->point = *mark;
  marks->pointed = TRUE;
  return TRUE;
}
