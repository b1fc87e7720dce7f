#include "base/user.h"

#include "base/text.h"

char *
mt_user_get_name (void)
{
  const char *chosen = g_getenv ("MORTISE_NAME");
  const char *full = g_get_real_name ();

  if (chosen && *chosen)
    return mt_user_tidy_name (chosen);
  return mt_user_tidy_name (*full && !g_str_equal (full, "Unknown") ? full : g_get_user_name ());
}

char *
mt_user_tidy_name (const char *name)
{
  g_autofree char *tidy = mt_text_tidy (name);

  return *tidy ? g_strchomp (
                   g_utf8_substring (tidy, 0, MIN (g_utf8_strlen (tidy, -1), MT_MAX_NAME_LENGTH)))
               : g_strdup ("?");
}
