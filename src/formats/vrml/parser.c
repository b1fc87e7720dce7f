/* Recursive descent. A value's extent can be told from its first token, so no table of field types
 * is needed, and unknown nodes parse like any other. */
#include "formats/vrml/parser.h"

#include "base/limits.h"
#include "formats/format.h"
#include "formats/vrml/fields.h"
#include "formats/vrml/numbers.h"
#include "formats/vrml/prototype.h"

#define LONGEST_QUOTE 40

typedef struct {
  MtVrmlLexer lexer;
  MtVrmlFile *file;
  GHashTable *named; /* The nodes that DEF has named in this scope. */
  GPtrArray
    *scopes;     /* Tables of the PROTOs that are declared: the file's, then each open body's. */
  GString *text; /* Of the latest token taken. */
  MtVrmlExternalFunc find_external;
  gpointer data;
  const MtVrmlNode *open; /* The innermost node that is being read. */
  guint depth;
  GError **error;
} Parser;

static gboolean parse_statement (Parser *parser, MtVrmlNode *owner, MtVrmlField *field);
static gboolean parse_value (Parser *parser, MtVrmlNode *owner, MtVrmlField *field);

static gboolean
at (const Parser *parser, MtVrmlTokenKind kind)
{
  return parser->lexer.token.kind == kind;
}

static gboolean
accept (Parser *parser, MtVrmlTokenKind kind)
{
  if (!at (parser, kind))
    return FALSE;

  mt_vrml_lexer_advance (&parser->lexer);
  return TRUE;
}

static gboolean
accept_word (Parser *parser, const char *word)
{
  return mt_vrml_token_is (&parser->lexer.token, word) && accept (parser, MT_VRML_WORD);
}

static gboolean
fail_unexpected (const Parser *parser, const char *expected)
{
  const MtVrmlToken *token = &parser->lexer.token;
  const char *path = parser->file->path;

  if (token->kind == MT_VRML_BINARY)
    return mt_fail_at (parser->error, path, token->line, _ ("This is binary data, not VRML text."));
  if (token->kind == MT_VRML_UNCLOSED_STRING)
    return mt_fail_at (parser->error, path, token->line,
                       _ ("The file is cut off inside a string."));
  if (token->kind == MT_VRML_END && parser->open)
    return mt_fail_at (parser->error, path, token->line,
                       _ ("The file is cut off inside the %s node from line %u."),
                       parser->open->type, parser->open->line);
  if (token->kind == MT_VRML_END)
    return mt_fail_at (parser->error, path, token->line, _ ("The file is cut off."));

  return mt_fail_at (parser->error, path, token->line, _ ("Expected %s, but found “%.*s”."),
                     expected, (int) MIN (token->length, LONGEST_QUOTE), token->start);
}

static const char *
take_text (Parser *parser)
{
  mt_vrml_token_copy_text (&parser->lexer.token, parser->text);
  mt_vrml_lexer_advance (&parser->lexer);
  return g_string_chunk_insert_const (parser->file->texts, parser->text->str);
}

/* Exporters do write names that are numbers, though the standard forbids it. */
static const char *
expect_name (Parser *parser)
{
  if (at (parser, MT_VRML_WORD) || at (parser, MT_VRML_NUMBER))
    return take_text (parser);

  fail_unexpected (parser, _ ("a name"));
  return NULL;
}

static gboolean
enter (Parser *parser, const MtVrmlNode *node)
{
  parser->open = node;

  return ++parser->depth <= MT_MAX_NESTING ||
         mt_fail_nesting (parser->error, parser->file->path, node->line);
}

static void
leave (Parser *parser, MtVrmlNode *node, const MtVrmlNode *outer)
{
  node->complete = TRUE;
  parser->open = outer;
  parser->depth--;
}

static gboolean
check_room (const Parser *parser, guint count)
{
  return count < MT_MAX_FIELD_ITEMS ||
         mt_fail_at (parser->error, parser->file->path, parser->lexer.token.line,
                     _ ("A node has more fields, or a field more strings, than the limit of %u."),
                     MT_MAX_FIELD_ITEMS);
}

static gboolean
add_string (Parser *parser, MtVrmlField *field)
{
  if (!field->strings)
    field->strings = g_ptr_array_new ();
  if (!check_room (parser, field->strings->len))
    return FALSE;

  g_ptr_array_add (field->strings, (gpointer) take_text (parser));
  return TRUE;
}

/* In VRML 1.0, children stand among the fields, and a word may be a value. */
static gboolean
at_node (const Parser *parser)
{
  MtVrmlLexer ahead = parser->lexer;

  mt_vrml_lexer_advance (&ahead);
  return mt_vrml_token_is (&parser->lexer.token, "DEF") ||
         mt_vrml_token_is (&parser->lexer.token, "USE") || ahead.token.kind == MT_VRML_OPEN_BRACE;
}

/* An enum, or a bit mask such as "(SIDES | TOP)". */
static gboolean
add_words (Parser *parser, MtVrmlField *field)
{
  gboolean in_mask = *parser->lexer.token.start == '(';

  do {
    in_mask = in_mask && !memchr (parser->lexer.token.start, ')', parser->lexer.token.length);
    if (!add_string (parser, field))
      return FALSE;
  } while (in_mask && at (parser, MT_VRML_WORD));

  return TRUE;
}

static gboolean
parse_item (Parser *parser, MtVrmlNode *owner, MtVrmlField *field)
{
  if (field->numbers)
    return fail_unexpected (parser, _ ("a number or “]”"));
  if (mt_vrml_at_numbers (&parser->lexer))
    return mt_vrml_parse_numbers (&parser->lexer, parser->file, field,
                                  mt_vrml_field_is_looks (owner, field), parser->error);

  if (at (parser, MT_VRML_STRING))
    return add_string (parser, field);
  if (parser->file->is_version_1 && at (parser, MT_VRML_WORD) && !at_node (parser))
    return add_words (parser, field);

  return accept_word (parser, "NULL") || parse_statement (parser, owner, field);
}

static gboolean
parse_value (Parser *parser, MtVrmlNode *owner, MtVrmlField *field)
{
  if (!check_room (parser, owner->fields->len - 1))
    return FALSE;

  if (accept_word (parser, "IS")) {
    field->is = expect_name (parser);
    owner->has_is = TRUE;
    return field->is != NULL;
  }

  if (accept (parser, MT_VRML_OPEN_BRACKET)) {
    while (!accept (parser, MT_VRML_CLOSE_BRACKET))
      if (!parse_item (parser, owner, field))
        return FALSE;

    return TRUE;
  }

  return parse_item (parser, owner, field);
}

static gboolean
at_declaration (const Parser *parser)
{
  const MtVrmlToken *token = &parser->lexer.token;

  return mt_vrml_token_is (token, "field") || mt_vrml_token_is (token, "exposedField") ||
         mt_vrml_token_is (token, "eventIn") || mt_vrml_token_is (token, "eventOut");
}

/* "field SFFloat mass 1", in a PROTO's interface or a Script. */
static gboolean
parse_declaration (Parser *parser, MtVrmlNode *node)
{
  const guint line = parser->lexer.token.line;

  if (!at_declaration (parser))
    return fail_unexpected (parser, _ ("a field declaration"));

  const gboolean is_event = g_str_has_prefix (take_text (parser), "event");
  const char *name = expect_name (parser) ? expect_name (parser) : NULL;

  if (!name)
    return FALSE;

  const gboolean has_value = mt_vrml_token_is (&parser->lexer.token, "IS") ||
                             !(is_event || mt_vrml_node_is (node, "EXTERNPROTO"));

  return !has_value || parse_value (parser, node, mt_vrml_node_add_field (node, name, line));
}

/* A PROTO's body is a scope of its own for DEF and PROTO. */
static gboolean
parse_prototype_body (Parser *parser, MtVrmlNode *prototype, MtVrmlField *body)
{
  g_autoptr (GHashTable) inner = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) prototypes = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *outer = parser->named;
  gboolean parsed = accept (parser, MT_VRML_OPEN_BRACE) || fail_unexpected (parser, "“{”");

  parser->named = inner;
  g_ptr_array_add (parser->scopes, prototypes);
  while (parsed && !accept (parser, MT_VRML_CLOSE_BRACE))
    parsed = parse_statement (parser, prototype, body);
  g_ptr_array_remove_index (parser->scopes, parser->scopes->len - 1);
  parser->named = outer;

  return parsed;
}

static gboolean
parse_prototype (Parser *parser)
{
  const MtVrmlNode *outer = parser->open;
  const guint line = parser->lexer.token.line;
  MtVrmlNode *prototype = mt_vrml_file_add_node (parser->file, take_text (parser), line);
  const char *name = enter (parser, prototype) ? expect_name (parser) : NULL;

  if (!name || !(accept (parser, MT_VRML_OPEN_BRACKET) || fail_unexpected (parser, "“[”")))
    return FALSE;

  while (!accept (parser, MT_VRML_CLOSE_BRACKET))
    if (!parse_declaration (parser, prototype))
      return FALSE;

  MtVrmlField *body = mt_vrml_node_add_field (prototype, "", parser->lexer.token.line);

  if (!(mt_vrml_node_is (prototype, "PROTO") ? parse_prototype_body
                                             : parse_value) (parser, prototype, body))
    return FALSE;

  const MtVrmlNode *external = mt_vrml_node_is (prototype, "EXTERNPROTO")
                                 ? parser->find_external (prototype, parser->data)
                                 : NULL;

  if (!outer && !parser->file->first_prototype && mt_vrml_node_is (prototype, "PROTO"))
    parser->file->first_prototype = prototype;
  g_hash_table_insert (g_ptr_array_index (parser->scopes, parser->scopes->len - 1), (gpointer) name,
                       (gpointer) (external ? external : prototype));
  leave (parser, prototype, outer);
  return TRUE;
}

static gboolean
at_prototype_or_route (const Parser *parser)
{
  const MtVrmlToken *token = &parser->lexer.token;

  return mt_vrml_token_is (token, "PROTO") || mt_vrml_token_is (token, "EXTERNPROTO") ||
         mt_vrml_token_is (token, "ROUTE");
}

static gboolean
parse_prototype_or_route (Parser *parser)
{
  if (!accept_word (parser, "ROUTE"))
    return parse_prototype (parser);

  while (!accept_word (parser, "TO"))
    if (!expect_name (parser))
      return FALSE;

  return expect_name (parser) != NULL;
}

static MtVrmlField *
children_of (MtVrmlNode *node)
{
  const MtVrmlField *children = mt_vrml_node_get_field (node, "children");

  return children ? (MtVrmlField *) children
                  : mt_vrml_node_add_field (node, "children", node->line);
}

static gboolean
parse_member (Parser *parser, MtVrmlNode *node)
{
  const guint line = parser->lexer.token.line;

  if (at_prototype_or_route (parser))
    return parse_prototype_or_route (parser);
  if (at_declaration (parser))
    return parse_declaration (parser, node);
  if (parser->file->is_version_1 && at_node (parser))
    return parse_statement (parser, node, children_of (node));
  if (!at (parser, MT_VRML_WORD))
    return fail_unexpected (parser, _ ("a field name or “}”"));

  return parse_value (parser, node, mt_vrml_node_add_field (node, take_text (parser), line));
}

static gboolean
parse_use (Parser *parser, MtVrmlNode *owner, MtVrmlField *field)
{
  const guint line = parser->lexer.token.line;
  const char *name = expect_name (parser);
  MtVrmlNode *node = g_hash_table_lookup (parser->named, name);

  if (!name)
    return FALSE;
  if (!node)
    return mt_vrml_field_is_looks (owner, field) ||
           mt_fail_at (parser->error, parser->file->path, line,
                       _ ("USE names “%s”, but no DEF before it does."), name);
  if (node->complete)
    return mt_vrml_node_add_child (owner, field, node, parser->error);

  /* Only a Script may refer to a node that it is part of. */
  return mt_vrml_node_is (owner, "Script") ||
         mt_fail_at (parser->error, parser->file->path, line, _ ("The node “%s” includes itself."),
                     name);
}

static const MtVrmlNode *
find_prototype (const Parser *parser, const char *type)
{
  const MtVrmlNode *found = NULL;

  for (guint i = parser->scopes->len; !found && i-- > 0;)
    found = g_hash_table_lookup (g_ptr_array_index (parser->scopes, i), type);

  return found;
}

static gboolean
parse_node (Parser *parser, MtVrmlNode *owner, MtVrmlField *field, const char *name)
{
  const MtVrmlNode *outer = parser->open;
  const guint line = parser->lexer.token.line;

  if (!at (parser, MT_VRML_WORD))
    return fail_unexpected (parser, _ ("a node or a value"));

  MtVrmlNode *node = mt_vrml_file_add_node (parser->file, take_text (parser), line);

  if (at (parser, MT_VRML_END) || at (parser, MT_VRML_BINARY))
    return fail_unexpected (parser, "“{”");
  if (!accept (parser, MT_VRML_OPEN_BRACE))
    return mt_fail_at (parser->error, parser->file->path, line,
                       _ ("“%.*s” is neither a value nor the start of a VRML node."), LONGEST_QUOTE,
                       node->type);

  node->prototype = find_prototype (parser, node->type);
  node->name = name;
  if (name)
    g_hash_table_insert (parser->named, (gpointer) name, node);
  if (!enter (parser, node))
    return FALSE;

  while (!accept (parser, MT_VRML_CLOSE_BRACE))
    if (!parse_member (parser, node))
      return FALSE;

  leave (parser, node, outer);
  if (mt_vrml_node_is (node->prototype, "PROTO") &&
      !mt_vrml_expand (parser->file, node, node->prototype, parser->error))
    return FALSE;

  return mt_vrml_node_add_child (owner, field, node, parser->error);
}

/* Adds to @field the node that the statement makes, if it makes one. */
static gboolean
parse_statement (Parser *parser, MtVrmlNode *owner, MtVrmlField *field)
{
  if (at_prototype_or_route (parser))
    return parse_prototype_or_route (parser);
  if (accept_word (parser, "USE"))
    return parse_use (parser, owner, field);
  if (!accept_word (parser, "DEF"))
    return parse_node (parser, owner, field, NULL);

  const char *name = expect_name (parser);

  return name && parse_node (parser, owner, field, name);
}

MtVrmlFile *
mt_vrml_parse (const char *path, GBytes *bytes, MtVrmlExternalFunc find_external, gpointer data,
               MtWarnings *warnings, GError **error)
{
  g_autoptr (MtVrmlFile) file = mt_vrml_file_new (path);

  /* Names are interned in the file's texts, so they compare as pointers. */
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();
  g_autoptr (GString) token_text = g_string_new (NULL);

  Parser parser = { .file = file,
                    .named = named,
                    .scopes = scopes,
                    .text = token_text,
                    .find_external = find_external,
                    .data = data,
                    .error = error };
  MtVrmlField *children = mt_vrml_node_add_field (file->root, "children", 1);
  const char *text = mt_format_text_start (bytes);

  g_ptr_array_add (scopes, file->prototypes);
  file->is_version_1 = strncmp (text, "#VRML V1", strlen ("#VRML V1")) == 0;
  mt_vrml_lexer_start (&parser.lexer, text,
                       (const char *) g_bytes_get_data (bytes, NULL) + g_bytes_get_size (bytes));

  /* So many nodes would fill the memory before the parser had counted them. */
  if (mt_vrml_lexer_has_more_braces (&parser.lexer, MT_MAX_INSTANCES)) {
    mt_fail_node_count (error, path, 0, MT_MAX_INSTANCES);
    return NULL;
  }

  while (!at (&parser, MT_VRML_END))
    if (!parse_statement (&parser, file->root, children))
      return NULL;

  if (strncmp (text, "#VRML", strlen ("#VRML")) != 0)
    mt_warn_at (warnings, path, 1,
                _ ("The header line “#VRML V2.0 utf8” is missing. Read as VRML97."));

  return g_steal_pointer (&file);
}
