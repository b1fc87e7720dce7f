#include "base/error.h"

GQuark
mt_error_quark (void)
{
  return g_quark_from_static_string ("mt-error");
}

/* Messages quote bytes from files, so they are made valid UTF-8 here, once. */
G_GNUC_PRINTF (3, 0)
static char *
compose (const char *path, guint line, const char *format, va_list arguments)
{
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  g_autoptr (GString) text = g_string_new (path);

  if (path && line > 0)
    g_string_append_printf (text, ":%u", line);
  if (path)
    g_string_append (text, ": ");
  g_string_append (text, cause);

  return g_utf8_make_valid (text->str, -1);
}

gboolean
mt_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = compose (NULL, 0, format, arguments);
  va_end (arguments);

  g_set_error_literal (error, MT_ERROR, MT_ERROR_REFUSED, text);
  return FALSE;
}

gboolean
mt_fail_at (GError **error, const char *path, guint line, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = compose (path, line, format, arguments);
  va_end (arguments);

  g_set_error_literal (error, MT_ERROR, MT_ERROR_CONTENT, text);
  return FALSE;
}

MtWarnings *
mt_warnings_new (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

void
mt_warn_at (MtWarnings *warnings, const char *path, guint line, const char *format, ...)
{
  va_list arguments;

  if (!warnings)
    return;

  va_start (arguments, format);
  g_autofree char *text = compose (path, line, format, arguments);
  va_end (arguments);

  if (!g_ptr_array_find_with_equal_func (warnings, text, g_str_equal, NULL))
    g_ptr_array_add (warnings, g_steal_pointer (&text));
}

char *
mt_warnings_join (const MtWarnings *warnings)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", (const char *) warnings->pdata[i]);

  return g_string_free (text, FALSE);
}
