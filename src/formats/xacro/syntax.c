/* Precedence climbing. */
#include "formats/xacro/syntax.h"

#include "base/text.h"

typedef struct {
  MtExpansion *expansion;
  const char *text;
  const char *at;
} Parser;

typedef enum {
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_NOT,
  LEVEL_COMPARISON,
  LEVEL_BIT_OR,
  LEVEL_BIT_XOR,
  LEVEL_BIT_AND,
  LEVEL_SHIFT,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_SIGN,
} Level;

/* Of two that start alike, the longer is first. A space stands for any. */
static const struct {
  const char *word;
  Level level;
} operators[] = {
  { "or", LEVEL_OR },
  { "and", LEVEL_AND },
  { "<<", LEVEL_SHIFT },
  { ">>", LEVEL_SHIFT },
  { "==", LEVEL_COMPARISON },
  { "!=", LEVEL_COMPARISON },
  { "<=", LEVEL_COMPARISON },
  { ">=", LEVEL_COMPARISON },
  { "<", LEVEL_COMPARISON },
  { ">", LEVEL_COMPARISON },
  { "not in", LEVEL_COMPARISON },
  { "in", LEVEL_COMPARISON },
  { "is not", LEVEL_COMPARISON },
  { "is", LEVEL_COMPARISON },
  { "|", LEVEL_BIT_OR },
  { "^", LEVEL_BIT_XOR },
  { "&", LEVEL_BIT_AND },
  { "+", LEVEL_SUM },
  { "-", LEVEL_SUM },
  { "*", LEVEL_PRODUCT },
  { "//", LEVEL_PRODUCT },
  { "/", LEVEL_PRODUCT },
  { "%", LEVEL_PRODUCT },
};

static MtSyntax *parse_expression (Parser *self);
static MtSyntax *parse_level (Parser *self, Level level);

static gboolean
is_in_name (char letter)
{
  return g_ascii_isalnum (letter) || letter == '_' || (guchar) letter >= 0x80;
}

static const char *
skip_space (const char *at)
{
  return at + strspn (at, " \t\r\n");
}

/* Where @word ends, if it comes next. */
static const char *
match (const Parser *self, const char *word)
{
  const char *at = skip_space (self->at);

  for (; *word; word++) {
    if (*word == ' ' ? !g_ascii_isspace (*at) : *at != *word)
      return NULL;
    at = *word == ' ' ? skip_space (at) : at + 1;
  }

  return is_in_name (word[-1]) && is_in_name (*at) ? NULL : at;
}

static gboolean
accept (Parser *self, const char *word)
{
  const char *end = self->expansion->error ? NULL : match (self, word);

  self->at = end ? end : self->at;
  return end != NULL;
}

static gpointer
fail (const Parser *self)
{
  g_autofree char *text =
    g_utf8_substring (self->text, 0, MIN (200, g_utf8_strlen (self->text, -1)));

  return mt_expansion_fail (
    self->expansion, _ ("The expression “%s” cannot be read from its character %u on."), text,
    (guint) g_utf8_pointer_to_offset (self->text, skip_space (self->at)) + 1);
}

static void
expect (Parser *self, const char *word)
{
  if (!accept (self, word))
    fail (self);
}

static MtSyntax *
node_new (const Parser *self, MtSyntaxKind kind, const char *word, MtSyntax *first)
{
  MtSyntax *node = mt_expansion_own (self->expansion, g_new (MtSyntax, 1), g_free);

  *node = (MtSyntax){ kind, word, NULL, mt_expansion_new_array (self->expansion) };
  if (first)
    g_ptr_array_add (node->children, first);
  return node;
}

static MtSyntax *
add (MtSyntax *node, MtSyntax *child)
{
  g_ptr_array_add (node->children, child);
  return node;
}

static MtSyntax *
constant_new (const Parser *self, MtValue *value)
{
  MtSyntax *node = node_new (self, MT_SYNTAX_VALUE, NULL, NULL);

  node->value = value;
  return node;
}

static const char *
parse_name (Parser *self)
{
  static const char *const keywords[] = { "and", "else",   "for", "if", "in",
                                          "is",  "lambda", "not", "or", NULL };
  const char *start = skip_space (self->at);
  const char *end = start;

  while (is_in_name (*end))
    end++;

  g_autofree char *name = g_strndup (start, (gsize) (end - start));

  if (end == start || mt_text_index (keywords, name) >= 0)
    return fail (self);

  self->at = end;
  return mt_expansion_keep_text (self->expansion, name);
}

static MtSyntax *
parse_text (Parser *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (self->at = skip_space (self->at); *self->at == '\'' || *self->at == '"';
       self->at = skip_space (self->at + 1)) {
    const char quote = *self->at++;

    for (; *self->at != quote; self->at++) {
      const gboolean is_escape =
        *self->at == '\\' && self->at[1] && strchr ("\\'\"nt", self->at[1]);

      if (!*self->at)
        return fail (self);

      self->at += is_escape;
      g_string_append_c (text, is_escape && *self->at == 'n'   ? '\n'
                               : is_escape && *self->at == 't' ? '\t'
                                                               : *self->at);
    }
  }

  return constant_new (self, mt_value_new_text (self->expansion, text->str));
}

static MtSyntax *
parse_number (Parser *self)
{
  const char *start = skip_space (self->at);
  char *end;
  const double number = g_ascii_strtod (start, &end);
  const gboolean is_whole =
    strspn (start, "0123456789") == (gsize) (end - start) || start[1] == 'x';

  self->at = end;
  return constant_new (
    self, mt_value_new_number (self->expansion, is_whole ? MT_VALUE_INT : MT_VALUE_FLOAT, number));
}

/* After "for". */
static MtSyntax *
parse_comprehension (Parser *self, MtSyntax *item)
{
  MtSyntax *names = node_new (self, MT_SYNTAX_TUPLE, NULL, NULL);
  MtSyntax *node = add (node_new (self, MT_SYNTAX_COMPREHENSION, NULL, item), names);

  do
    add (names, node_new (self, MT_SYNTAX_NAME, parse_name (self), NULL));
  while (accept (self, ","));

  expect (self, "in");
  do
    add (node, parse_level (self, LEVEL_OR));
  while (accept (self, "if"));

  return node;
}

static MtSyntax *
parse_item (Parser *self, gboolean is_argument)
{
  MtSyntax *item = parse_expression (self);

  if (item && is_argument && item->kind == MT_SYNTAX_NAME && accept (self, "="))
    return node_new (self, MT_SYNTAX_KEYWORD, item->word, parse_expression (self));
  return accept (self, "for") ? parse_comprehension (self, item) : item;
}

/* Adds them to @node, up to the bracket @end. Returns whether there was a comma. */
static gboolean
parse_items (Parser *self, MtSyntax *node, const char *end)
{
  gboolean has_comma = FALSE;

  while (!self->expansion->error && !accept (self, end)) {
    add (node, parse_item (self, node->kind == MT_SYNTAX_CALL));
    if (!match (self, end)) {
      expect (self, ",");
      has_comma = TRUE;
    }
  }

  return has_comma;
}

static MtSyntax *
parse_brackets (Parser *self, MtSyntaxKind kind, const char *end)
{
  MtSyntax *node = node_new (self, kind, NULL, NULL);
  MtSyntax *only =
    !parse_items (self, node, end) && node->children->len == 1 ? node->children->pdata[0] : NULL;

  return only && (kind == MT_SYNTAX_TUPLE || only->kind == MT_SYNTAX_COMPREHENSION) ? only : node;
}

static MtSyntax *
parse_atom (Parser *self)
{
  const char *next = skip_space (self->at);

  if (accept (self, "("))
    return parse_brackets (self, MT_SYNTAX_TUPLE, ")");
  if (accept (self, "["))
    return parse_brackets (self, MT_SYNTAX_LIST, "]");
  if (*next == '\'' || *next == '"')
    return parse_text (self);
  if (g_ascii_isdigit (*next) || (*next == '.' && g_ascii_isdigit (next[1])))
    return parse_number (self);
  if (accept (self, "None"))
    return constant_new (self, mt_value_new (self->expansion, MT_VALUE_NONE));
  if (accept (self, "True") || accept (self, "False"))
    return constant_new (self, mt_value_new_bool (self->expansion, *next == 'T'));
  return node_new (self, MT_SYNTAX_NAME, parse_name (self), NULL);
}

/* After "[". */
static MtSyntax *
parse_index (Parser *self, MtSyntax *object)
{
  MtSyntax *node = node_new (self, MT_SYNTAX_INDEX, NULL, object);

  do
    add (node, match (self, ":") || (node->children->len > 1 && match (self, "]"))
                 ? NULL
                 : parse_expression (self));
  while (node->children->len < 4 && accept (self, ":"));

  if (node->children->len == 3)
    add (node, NULL);
  expect (self, "]");
  return node;
}

static MtSyntax *
parse_power (Parser *self)
{
  MtSyntax *node = parse_atom (self);

  while (TRUE) {
    if (accept (self, ".")) {
      node = node_new (self, MT_SYNTAX_ATTRIBUTE, parse_name (self), node);
    } else if (accept (self, "[")) {
      node = parse_index (self, node);
    } else if (accept (self, "(")) {
      node = node_new (self, MT_SYNTAX_CALL, NULL, node);
      parse_items (self, node, ")");
    } else {
      break;
    }
  }

  return accept (self, "**")
           ? add (node_new (self, MT_SYNTAX_OPERATOR, "**", node), parse_level (self, LEVEL_SIGN))
           : node;
}

static MtSyntax *
parse_operand (Parser *self, Level level)
{
  if (level <= LEVEL_NOT && accept (self, "not"))
    return node_new (self, MT_SYNTAX_OPERATOR, "not", parse_level (self, LEVEL_NOT));
  if (accept (self, "-"))
    return node_new (self, MT_SYNTAX_OPERATOR, "-", parse_level (self, LEVEL_SIGN));
  if (accept (self, "+"))
    return node_new (self, MT_SYNTAX_OPERATOR, "+", parse_level (self, LEVEL_SIGN));
  return parse_power (self);
}

/* Its place in the table, or -1. */
static int
accept_operator (Parser *self, Level least)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (operators); i++)
    if (match (self, operators[i].word))
      return operators[i].level >= least && accept (self, operators[i].word) ? i : -1;

  return -1;
}

/* As far as its operators bind at least as tightly as @level. */
static MtSyntax *
parse_level (Parser *self, Level level)
{
  if (!mt_expansion_enter (self->expansion))
    return NULL;

  MtSyntax *node = parse_operand (self, level);
  const MtSyntax *chain = NULL;

  for (int i; (i = accept_operator (self, level)) >= 0;) {
    MtSyntax *right = parse_level (self, (Level) (operators[i].level + 1));

    if (operators[i].level != LEVEL_COMPARISON) {
      node = add (node_new (self, MT_SYNTAX_OPERATOR, operators[i].word, node), right);
      continue;
    }

    node = chain && node == chain ? node : node_new (self, MT_SYNTAX_COMPARISON, NULL, node);
    chain = add (node, node_new (self, MT_SYNTAX_OPERATOR, operators[i].word, right));
  }

  mt_expansion_leave (self->expansion);
  return node;
}

static MtSyntax *
parse_expression (Parser *self)
{
  if (!mt_expansion_enter (self->expansion))
    return NULL;

  MtSyntax *node = parse_level (self, LEVEL_OR);

  if (accept (self, "if")) {
    node = add (node_new (self, MT_SYNTAX_CHOICE, NULL, node), parse_level (self, LEVEL_OR));
    expect (self, "else");
    add (node, parse_expression (self));
  }

  mt_expansion_leave (self->expansion);
  return node;
}

const MtSyntax *
mt_syntax_parse (MtExpansion *expansion, const char *text)
{
  Parser self = { expansion, text, text };
  MtSyntax *node = g_hash_table_lookup (expansion->expressions, text);

  if (node)
    return node;

  node = parse_expression (&self);
  if (match (&self, ",")) {
    node = node_new (&self, MT_SYNTAX_TUPLE, NULL, node);
    while (accept (&self, ",") && *skip_space (self.at))
      add (node, parse_expression (&self));
  }

  if (*skip_space (self.at) || expansion->error)
    return fail (&self);

  g_hash_table_insert (expansion->expressions, (gpointer) mt_expansion_keep_text (expansion, text),
                       node);
  return node;
}
