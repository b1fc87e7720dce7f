#include "base/xml-repair.h"

#define SPACE " \t\r\n"
#define NAME "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:"

typedef struct {
  const char *at;
  GString *repaired;
  gboolean is_utf8;
} Repair;

static gboolean
starts (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

/* Takes all up to the end of the next @mark, or of the text. */
static char *
take_through (Repair *self, const char *mark)
{
  const char *start = self->at;
  const char *found = strstr (start, mark);

  self->at = found ? found + strlen (mark) : start + strlen (start);
  return g_strndup (start, (gsize) (self->at - start));
}

static void
copy_through (Repair *self, const char *mark)
{
  g_autofree char *piece = take_through (self, mark);

  g_string_append (self->repaired, piece);
}

static void
keep_lines_of (Repair *self, const char *dropped)
{
  for (const char *c = strchr (dropped, '\n'); c; c = strchr (c + 1, '\n'))
    g_string_append_c (self->repaired, '\n');
}

/* All that matters of a declaration is an encoding other than Unicode's. */
static void
repair_declaration (Repair *self)
{
  g_autofree char *declaration = take_through (self, "?>");

  keep_lines_of (self, declaration);
  if (self->is_utf8 && g_regex_match_simple ("encoding\\s*=\\s*.(?!utf)", declaration,
                                             G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
    g_string_prepend (self->repaired, g_strdelimit (declaration, SPACE, ' '));
    self->is_utf8 = FALSE;
  }
}

static void
repair_comment (Repair *self)
{
  g_string_append (self->repaired, "<!--");
  self->at += strlen ("<!--");

  g_autofree char *rest = take_through (self, "-->");
  g_autofree char *valid = self->is_utf8 ? g_utf8_make_valid (rest, -1) : g_strdup (rest);

  for (char *c = valid; c[0] && c[1]; c++)
    if ((c[0] == '-' && c[1] == '-' && c[2] != '>') ||
        (g_ascii_iscntrl (*c) && !strchr (SPACE, *c)))
      *c = ' ';

  g_string_append (self->repaired, valid);
}

static gboolean
is_bare_doctype (const char *text)
{
  if (!starts (text, "<!DOCTYPE"))
    return FALSE;

  text += strlen ("<!DOCTYPE");
  text += strspn (text, SPACE);
  text += strspn (text, NAME);
  return text[strspn (text, SPACE)] == '>';
}

static gboolean
is_reference (const char *text)
{
  static const char *const entities[] = { "&amp;", "&lt;", "&gt;", "&quot;", "&apos;" };

  for (gsize i = 0; i < G_N_ELEMENTS (entities); i++)
    if (starts (text, entities[i]))
      return TRUE;

  return text[1] == '#' && text[2 + strspn (text + 2, "x0123456789abcdefABCDEF")] == ';';
}

/* Copies text up to the character @end. */
static void
repair_text (Repair *self, char end)
{
  for (; *self->at && *self->at != end; self->at++) {
    if (*self->at == '<')
      g_string_append (self->repaired, "&lt;");
    else if (*self->at == '&' && !is_reference (self->at))
      g_string_append (self->repaired, "&amp;");
    else
      g_string_append_c (self->repaired, *self->at);
  }
}

static void
repair_tag (Repair *self)
{
  while (*self->at && *self->at != '>') {
    const char c = *self->at++;

    g_string_append_c (self->repaired, c);
    if (c != '"' && c != '\'')
      continue;

    repair_text (self, c);
    if (*self->at)
      g_string_append_c (g_string_append_c (self->repaired, *self->at++), ' ');
  }
}

GString *
mt_xml_repair (const char *text)
{
  Repair self = { starts (text, "\xEF\xBB\xBF") ? text + 3 : text, g_string_new (NULL), TRUE };

  while (*self.at) {
    if (starts (self.at, "<?xml") && g_ascii_isspace (self.at[strlen ("<?xml")])) {
      repair_declaration (&self);
    } else if (starts (self.at, "<?")) {
      copy_through (&self, "?>");
    } else if (starts (self.at, "<!--")) {
      repair_comment (&self);
    } else if (starts (self.at, "<![CDATA[")) {
      copy_through (&self, "]]>");
    } else if (is_bare_doctype (self.at)) {
      g_autofree char *doctype = take_through (&self, ">");

      keep_lines_of (&self, doctype);
    } else if (*self.at == '<') {
      repair_tag (&self);
    } else {
      repair_text (&self, '<');
    }
  }

  return self.repaired;
}
