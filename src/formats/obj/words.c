#include "formats/obj/words.h"

#include "base/number.h"

static inline gboolean
ends_line (char c)
{
  return c == '\n' || c == '\r' || c == '\0';
}

/* Where the next line starts if a backslash at @at continues this one, or NULL. */
static const char *
follow_backslash (const char *at)
{
  at += 1 + strspn (at + 1, " \t");
  if (!ends_line (*at))
    return NULL;

  return at + (*at != '\0') + (at[0] == '\r' && at[1] == '\n');
}

gboolean
mt_obj_next_word (MtObjWords *words)
{
  const char *at = words->next;

  while ((guchar) *at <= ' ' ? !ends_line (*at) : *at == '\\' && follow_backslash (at))
    at = *at == '\\' ? follow_backslash (at) : at + 1;

  words->word = at;
  while ((guchar) *at > ' ' && *at != '#' && !(*at == '\\' && follow_backslash (at)))
    at++;
  words->next = at;

  return at > words->word;
}

gboolean
mt_obj_next_statement (MtObjWords *words)
{
  if (!words->word && mt_obj_next_word (words))
    return TRUE;

  do {
    words->next += strcspn (words->next, "\r\n");
    if (!*words->next)
      return FALSE;
    words->next++;
  } while (!mt_obj_next_word (words));

  return TRUE;
}

gboolean
mt_obj_is_at (const MtObjWords *words, const char *keyword)
{
  const char *at = words->word;

  while (*keyword && (*at | 0x20) == (*keyword | 0x20)) {
    at++;
    keyword++;
  }

  return !*keyword && at == words->next;
}

guint
mt_obj_take_numbers (MtObjWords *words, float *numbers, guint room)
{
  guint count = 0;
  float number;

  while (count < room && mt_obj_next_word (words) &&
         mt_number_scan_single (words->word, &number) == words->next)
    numbers[count++] = number;

  return count;
}

char *
mt_obj_take_name (MtObjWords *words)
{
  words->word = words->next;
  words->next += strcspn (words->next, "\r\n");

  return g_strstrip (g_strndup (words->word, (gsize) (words->next - words->word)));
}
