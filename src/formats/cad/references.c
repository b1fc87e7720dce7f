#include "formats/cad/references.h"

#include "formats/format.h"

#include <stdlib.h>

/* AP214 and AP242 name a file in one of the first two, and AP203 in the third. */
static gboolean
may_name_a_file (const char *word, gsize length)
{
  static const char *const entities[] = { "APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT",
                                          "DOCUMENT_FILE", "DOCUMENT" };

  for (gsize i = 0; i < G_N_ELEMENTS (entities); i++)
    if (length == strlen (entities[i]) && strncmp (word, entities[i], length) == 0)
      return TRUE;

  return FALSE;
}

/* Past the string that opens at @at. Within one, an apostrophe is doubled. */
static const char *
skip_string (const char *at)
{
  while (*at == '\'') {
    at += 1 + strcspn (at + 1, "'");
    at += *at != '\0';
  }

  return at;
}

static const char *
skip_comment (const char *at)
{
  const char *end = strstr (at + 2, "*/");

  return end ? end + 2 : at + strlen (at);
}

/* Appends the character that @digits hexadecimal digits at *@at stand for, if they are there. */
static gboolean
take_code (GString *name, const char **at, gsize digits)
{
  g_autofree char *code = g_strndup (*at, digits);

  if (strspn (code, "0123456789ABCDEFabcdef") < digits)
    return FALSE;

  g_string_append_unichar (name, (gunichar) strtoul (code, NULL, 16));
  *at += digits;
  return TRUE;
}

/* Decodes one character or escape of ISO 10303-21, and returns what follows it. */
static const char *
decode_next (GString *name, const char *at)
{
  if (g_str_has_prefix (at, "\\X\\")) {
    at += strlen ("\\X\\");
    take_code (name, &at, 2);
    return at;
  }

  if (g_str_has_prefix (at, "\\X2\\") || g_str_has_prefix (at, "\\X4\\")) {
    const gsize digits = at[2] == '2' ? 4 : 8;

    at += strlen ("\\X2\\");
    while (take_code (name, &at, digits))
      continue;
    return at + (g_str_has_prefix (at, "\\X0\\") ? strlen ("\\X0\\") : 0);
  }

  g_string_append_c (name, *at);
  return at + ((*at == '\'' || *at == '\\') && at[1] == *at ? 2 : 1);
}

/* Adds the string between the apostrophes at @start and before @end, if it names a STEP file. */
static void
add_name (GStrvBuilder *names, const char *start, const char *end)
{
  g_autoptr (GString) written = g_string_new (NULL);
  g_autoptr (GString) name = g_string_new (NULL);

  /* A line may break anywhere. */
  for (const char *at = start + 1; at < end - 1; at++)
    if (*at != '\r' && *at != '\n')
      g_string_append_c (written, *at);

  for (const char *at = written->str; *at;)
    at = decode_next (name, at);

  if (mt_format_from_path (name->str) == MT_FORMAT_STEP)
    g_strv_builder_add (names, name->str);
}

GStrv
mt_step_list_references (const char *text)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  gboolean wanted = FALSE;

  for (const char *at = text; *at;) {
    const char *start = at;

    if (*at == '\'') {
      at = skip_string (at);
      if (wanted)
        add_name (names, start, at);
    } else if (at[0] == '/' && at[1] == '*') {
      at = skip_comment (at);
    } else if (g_ascii_isupper (*at)) {
      at += strspn (at, G_CSET_A_2_Z G_CSET_DIGITS "_");
      wanted = may_name_a_file (start, (gsize) (at - start));
    } else {
      at++;
    }
  }

  return g_strv_builder_end (names);
}
