#include "base/xml-repair.h"

#include "base/text.h"

#define SPACE " \t\r\n"
#define NAME "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:"

typedef struct {
  const char *at;
  GString *repaired;
  gboolean is_utf8;
  int depth;      /* Of the open elements. Once negative, it stays so. */
  gsize root_end; /* In @repaired, or 0. */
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

/* All that matters of a declaration is an encoding other than Unicode's. ASCII is seldom meant
 * strictly. */
static void
repair_declaration (Repair *self)
{
  g_autofree char *declaration = take_through (self, "?>");

  keep_lines_of (self, declaration);
  if (self->is_utf8 && g_regex_match_simple ("encoding\\s*=\\s*.(?!utf|(us-?)?ascii)", declaration,
                                             G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
    g_string_prepend (self->repaired, g_strdelimit (declaration, SPACE, ' '));
    self->root_end += self->root_end > 0 ? strlen (declaration) : 0;
    self->is_utf8 = FALSE;
  }
}

static void
repair_comment (Repair *self)
{
  g_string_append (self->repaired, "<!--");
  self->at += strlen ("<!--");

  g_autofree char *rest = take_through (self, "-->");

  for (char *c = rest; c[0] && c[1]; c++)
    if ((c[0] == '-' && c[1] == '-' && c[2] != '>') ||
        (g_ascii_iscntrl (*c) && !strchr (SPACE, *c)))
      *c = ' ';

  g_string_append (self->repaired, rest);
}

/* The length of a DOCTYPE at @text that declares nothing itself, or 0. */
static gsize
measure_bare_doctype (const char *text)
{
  const char *at = text;

  if (!starts (text, "<!DOCTYPE"))
    return 0;

  for (at += strlen ("<!");; at++) {
    at += strspn (at, SPACE NAME);
    if (*at != '"' && *at != '\'')
      break;

    at = strchr (at + 1, *at);
    if (!at)
      return 0;
  }

  return *at == '>' ? (gsize) (at + 1 - text) : 0;
}

static void
drop_doctype (Repair *self)
{
  g_autofree char *doctype = g_strndup (self->at, measure_bare_doctype (self->at));

  keep_lines_of (self, doctype);
  self->at += strlen (doctype);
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

/* Takes a tag, and notes where the root ends. */
static void
follow_tag (Repair *self)
{
  const char kind = self->at[1];

  repair_tag (self);
  if (!*self->at) {
    self->depth = -1;
    return;
  }

  const gboolean is_empty = self->at[-1] == '/';

  g_string_append_c (self->repaired, *self->at++);
  if (kind == '!' || self->depth < 0)
    return;

  self->depth += kind == '/' ? -1 : !is_empty;
  if (self->depth == 0 && self->root_end == 0)
    self->root_end = self->repaired->len;
}

char *
mt_xml_repair (const char *text)
{
  g_autoptr (GString) repaired = g_string_new (NULL);
  Repair self = { .at = starts (text, "\xEF\xBB\xBF") ? text + 3 : text,
                  .repaired = repaired,
                  .is_utf8 = TRUE };

  while (*self.at) {
    if (starts (self.at, "<?xml") && g_ascii_isspace (self.at[strlen ("<?xml")])) {
      repair_declaration (&self);
    } else if (starts (self.at, "<?")) {
      copy_through (&self, "?>");
    } else if (starts (self.at, "<!--")) {
      repair_comment (&self);
    } else if (starts (self.at, "<![CDATA[")) {
      copy_through (&self, "]]>");
    } else if (measure_bare_doctype (self.at) > 0) {
      drop_doctype (&self);
    } else if (*self.at == '<') {
      follow_tag (&self);
    } else {
      repair_text (&self, '<');
    }
  }

  /* Tags that do not pair up may mean that the root has ended too soon, so they stay an error. */
  if (self.depth == 0 && self.root_end > 0)
    g_string_truncate (repaired, self.root_end);

  return self.is_utf8 ? mt_text_decode (repaired->str) : g_strdup (repaired->str);
}
