#include "document/script.h"

#include "base/number.h"

/* More than a file keeps, and few enough to hide the noise of arithmetic. */
#define DIGITS 13
#define DECIMALS 11

MtScript *
mt_script_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
}

static void
append_vec3 (GString *word, MtVec3 v)
{
  g_string_append_printf (word, "%s,%s,%s", mt_number_rounded (v.x, DECIMALS).text,
                          mt_number_rounded (v.y, DECIMALS).text,
                          mt_number_rounded (v.z, DECIMALS).text);
}

static char *
fill_in (const char *format, const MtScene *scene, va_list *arguments)
{
  GString *word = g_string_new (NULL);

  for (; *format; format++) {
    switch (*format == '%' ? *++format : '\0') {
    case 's':
      g_string_append (word, va_arg (*arguments, const char *));
      break;
    case 'u':
      g_string_append_printf (word, "%u", va_arg (*arguments, guint));
      break;
    case 'f':
      g_string_append (word, mt_number_significant (va_arg (*arguments, double), DIGITS).text);
      break;
    case 'V':
      append_vec3 (word, va_arg (*arguments, MtVec3));
      break;
    case 'R':
      append_vec3 (word, mt_vec3_scale (va_arg (*arguments, MtVec3), mt_degrees (1)));
      break;
    case 'P':
      g_string_append (word, mt_scene_get_part (scene, va_arg (*arguments, MtPartId))->name);
      break;
    case 'J':
      g_string_append (word, mt_scene_get_part (scene, va_arg (*arguments, MtPartId))->joint.name);
      break;
    default:
      g_string_append_c (word, *format);
    }
  }

  return g_string_free (word, FALSE);
}

/* Takes @command, and returns it with the words of @formats. */
static GStrv
add_words (GStrv command, const MtScene *scene, char **formats, va_list given)
{
  GPtrArray *words = g_ptr_array_new_null_terminated (g_strv_length (command) + 1, NULL, TRUE);
  guint divider;
  va_list arguments;

  for (char **word = command; *word; word++)
    g_ptr_array_add (words, *word);
  g_free (command);
  g_ptr_array_find_with_equal_func (words, "--", g_str_equal, &divider);

  va_copy (arguments, given);
  for (; *formats; formats++) {
    const GArray *ids = g_str_equal (*formats, "%L") ? va_arg (arguments, const GArray *) : NULL;

    for (guint i = 0; ids && i < ids->len; i++)
      g_ptr_array_add (
        words, g_strdup (mt_scene_get_part (scene, g_array_index (ids, MtPartId, i))->name));
    if (!ids)
      g_ptr_array_insert (words, **formats == '-' ? (int) divider++ : -1,
                          fill_in (*formats, scene, &arguments));
  }
  va_end (arguments);

  return (GStrv) g_ptr_array_free (words, FALSE);
}

void
mt_script_add_valist (MtScript *script, const MtScene *scene, const char *format, va_list arguments)
{
  g_auto (GStrv) formats = g_strsplit (format, " ", -1);
  GStrv command = g_strdupv ((char *[]){ formats[0], (char *) "--", NULL });

  g_ptr_array_add (script, add_words (command, scene, formats + 1, arguments));
}

void
mt_script_add (MtScript *script, const MtScene *scene, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  mt_script_add_valist (script, scene, format, arguments);
  va_end (arguments);
}

void
mt_script_extend_valist (MtScript *script, const MtScene *scene, const char *format,
                         va_list arguments)
{
  g_auto (GStrv) formats = g_strsplit (format, " ", -1);
  gpointer *last = &script->pdata[script->len - 1];

  *last = add_words (*last, scene, formats, arguments);
}

void
mt_script_extend (MtScript *script, const MtScene *scene, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  mt_script_extend_valist (script, scene, format, arguments);
  va_end (arguments);
}

/* A value is what follows a word's last "=". */
static gboolean
differ_only_in_values (char **a, char **b)
{
  for (; *a && *b; a++, b++) {
    const char *equals = strrchr (*a, '=');

    if (equals ? strncmp (*a, *b, (gsize) (equals - *a) + 1) != 0 : !g_str_equal (*a, *b))
      return FALSE;
  }

  return !*a && !*b;
}

void
mt_script_join (MtScript *script, const MtScript *more, gboolean may_replace)
{
  gboolean replaces = may_replace && script->len >= more->len;

  for (guint i = 0; replaces && i < more->len; i++)
    replaces = differ_only_in_values (script->pdata[script->len - more->len + i], more->pdata[i]);

  if (replaces)
    g_ptr_array_set_size (script, (int) (script->len - more->len));
  for (guint i = 0; i < more->len; i++)
    g_ptr_array_add (script, g_strdupv (more->pdata[i]));
}
