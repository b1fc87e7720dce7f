#include "formats/xacro/evaluate.h"

#include "base/text.h"
#include "formats/xacro/arguments.h"
#include "formats/xacro/functions.h"
#include "formats/xacro/operators.h"
#include "formats/xacro/syntax.h"

typedef struct {
  MtExpansion *expansion;
  MtScope *scope;
} Place;

static MtValue *evaluate (Place place, const MtSyntax *node);

MtValue *
mt_evaluate_binding (MtExpansion *expansion, MtBinding *binding, const char *name)
{
  const xmlNode *current = expansion->current;

  if (!binding->scope)
    return binding->value;
  if (binding->is_busy)
    return mt_expansion_fail (expansion, _ ("The property “%s” is defined by itself."), name);

  binding->is_busy = TRUE;
  expansion->current = binding->element;
  binding->value = mt_scope_read_literal (
    expansion, mt_evaluate_text (expansion, binding->value->text, binding->scope));
  binding->scope = NULL;
  expansion->current = current;
  return binding->value;
}

static gpointer
fail_unknown (Place place, const char *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  GHashTableIter iterator;

  if (g_str_has_prefix (name, "__"))
    return mt_expansion_fail (
      place.expansion, _ ("“%s” is not allowed: Mortise works expressions out, and runs no code."),
      name);

  for (const MtScope *scope = place.scope; scope; scope = scope->parent) {
    g_hash_table_iter_init (&iterator, scope->properties);
    for (gpointer key; g_hash_table_iter_next (&iterator, &key, NULL) && names->len < 1000;)
      g_ptr_array_add (names, key);
  }

  g_autofree char *hint = mt_text_suggest (name, (const char *const *) names->pdata);

  return mt_expansion_fail (place.expansion, _ ("There is no property or function “%s”.%s"), name,
                            hint);
}

static MtValue *
evaluate_name (Place place, const char *name)
{
  MtBinding *binding = mt_scope_find (place.scope, name);
  MtValue *value = binding ? mt_evaluate_binding (place.expansion, binding, name)
                           : mt_function_find (place.expansion, name);

  return value || binding ? value : fail_unknown (place, name);
}

static MtValue *
evaluate_items (Place place, const MtSyntax *node, MtValueType type)
{
  MtValue *list = mt_value_new (place.expansion, type);

  for (guint i = 0; i < node->children->len; i++)
    mt_value_append (place.expansion, list, evaluate (place, mt_syntax_at (node, i)));
  return list;
}

static MtValue *
evaluate_operator (Place place, const MtSyntax *node)
{
  MtValue *a = evaluate (place, mt_syntax_at (node, 0));

  if (!a || node->children->len == 1)
    return a ? mt_operator_apply (place.expansion, node->word, a, NULL) : NULL;
  if (g_str_equal (node->word, "and") || g_str_equal (node->word, "or"))
    return mt_value_is_true (a) == (*node->word == 'o') ? a
                                                        : evaluate (place, mt_syntax_at (node, 1));

  MtValue *b = evaluate (place, mt_syntax_at (node, 1));

  return b ? mt_operator_apply (place.expansion, node->word, a, b) : NULL;
}

static MtValue *
evaluate_comparison (Place place, const MtSyntax *node)
{
  MtValue *a = evaluate (place, mt_syntax_at (node, 0));
  MtValue *truth = NULL;

  for (guint i = 1; a && i < node->children->len && (!truth || mt_value_is_true (truth)); i++) {
    MtValue *b = evaluate (place, mt_syntax_at (mt_syntax_at (node, i), 0));

    truth = b ? mt_operator_apply (place.expansion, mt_syntax_at (node, i)->word, a, b) : NULL;
    a = b;
  }

  return truth;
}

static MtValue *
evaluate_attribute (Place place, const MtValue *object, const char *name)
{
  if (g_str_has_prefix (name, "__") || object->type == MT_VALUE_NAME)
    return evaluate_name ((Place){ place.expansion, NULL }, name);
  if (object->type == MT_VALUE_SCOPE)
    return evaluate_name ((Place){ place.expansion, object->pointer }, name);
  if (object->type == MT_VALUE_DICT)
    return mt_operator_index (place.expansion, object, mt_value_new_text (place.expansion, name));
  return mt_expansion_fail (place.expansion, _ ("The %s has no item %.100s."),
                            mt_value_get_type_name (object), name);
}

static MtValue *
evaluate_index (Place place, const MtSyntax *node)
{
  MtValue *values[4] = { 0 };

  for (guint i = 0; i < node->children->len; i++)
    values[i] = mt_syntax_at (node, i) ? evaluate (place, mt_syntax_at (node, i)) : NULL;

  if (place.expansion->error)
    return NULL;
  return node->children->len == 2 ? mt_operator_index (place.expansion, values[0], values[1])
                                  : mt_operator_slice (place.expansion, values[0], values + 1);
}

static MtValue *
evaluate_alone (MtExpansion *expansion, const char *text)
{
  return mt_evaluate_expression (expansion, text, NULL);
}

static void
evaluate_arguments (Place place, const MtSyntax *node, MtInvocation *call)
{
  for (guint i = 1; i < node->children->len; i++) {
    const MtSyntax *argument = mt_syntax_at (node, i);

    if (argument->kind != MT_SYNTAX_KEYWORD) {
      mt_value_append (place.expansion, call->arguments, evaluate (place, argument));
      continue;
    }

    call->keywords =
      call->keywords ? call->keywords : mt_value_new (place.expansion, MT_VALUE_DICT);
    mt_value_put (place.expansion, call->keywords,
                  mt_value_new_text (place.expansion, argument->word),
                  evaluate (place, mt_syntax_at (argument, 0)));
  }
}

static MtValue *
evaluate_call (Place place, const MtSyntax *node)
{
  const MtSyntax *callee = mt_syntax_at (node, 0);
  const gboolean has_dot = callee->kind == MT_SYNTAX_ATTRIBUTE;
  MtValue *first = evaluate (place, has_dot ? mt_syntax_at (callee, 0) : callee);
  const gboolean is_method =
    first && has_dot && first->type <= MT_VALUE_DICT && !g_str_has_prefix (callee->word, "__");
  const MtValue *function =
    first && has_dot && !is_method ? evaluate_attribute (place, first, callee->word) : first;
  MtInvocation call = { place.expansion, evaluate_alone, callee->word,
                        mt_value_new (place.expansion, MT_VALUE_LIST), NULL };

  if (!function)
    return NULL;
  if (!is_method && function->type != MT_VALUE_NAME)
    return mt_expansion_fail (place.expansion, _ ("“%s” is not a function."),
                              callee->word ? callee->word : mt_value_get_type_name (function));

  if (is_method)
    mt_value_append (place.expansion, call.arguments, first);
  else
    call.name = function->text;

  evaluate_arguments (place, node, &call);
  return is_method ? mt_method_call (&call) : mt_function_call (&call);
}

/* Unlike a property, a loop's variable keeps a text that spells a number. */
static void
bind (Place place, const MtSyntax *names, MtValue *item)
{
  for (guint i = 0; i < names->children->len; i++) {
    MtBinding *binding = mt_expansion_own (place.expansion, g_new0 (MtBinding, 1), g_free);

    binding->value = names->children->len == 1
                       ? item
                       : mt_operator_index (place.expansion, item,
                                            mt_value_new_number (place.expansion, MT_VALUE_INT, i));
    g_hash_table_insert (place.scope->properties, (gpointer) mt_syntax_at (names, i)->word,
                         binding);
  }
}

static MtValue *
evaluate_comprehension (Place place, const MtSyntax *node)
{
  const MtValue *source = evaluate (place, mt_syntax_at (node, 2));
  const GPtrArray *items = source ? mt_value_iterate (place.expansion, source) : NULL;
  const Place inner = { place.expansion, mt_scope_new (place.expansion, place.scope) };
  MtValue *list = mt_value_new (place.expansion, MT_VALUE_LIST);

  for (guint i = 0; items && i < items->len && !place.expansion->error; i++) {
    gboolean is_wanted = TRUE;

    bind (inner, mt_syntax_at (node, 1), items->pdata[i]);
    for (guint k = 3; is_wanted && k < node->children->len; k++) {
      const MtValue *truth = evaluate (inner, mt_syntax_at (node, k));

      is_wanted = truth && mt_value_is_true (truth);
    }

    if (is_wanted)
      mt_value_append (place.expansion, list, evaluate (inner, mt_syntax_at (node, 0)));
  }

  return list;
}

static MtValue *
evaluate_within (Place place, const MtSyntax *node)
{
  const MtValue *first = NULL;

  switch (node->kind) {
  case MT_SYNTAX_VALUE:
    return node->value;
  case MT_SYNTAX_NAME:
    return evaluate_name (place, node->word);
  case MT_SYNTAX_LIST:
    return evaluate_items (place, node, MT_VALUE_LIST);
  case MT_SYNTAX_TUPLE:
    return evaluate_items (place, node, MT_VALUE_TUPLE);
  case MT_SYNTAX_OPERATOR:
    return evaluate_operator (place, node);
  case MT_SYNTAX_COMPARISON:
    return evaluate_comparison (place, node);
  case MT_SYNTAX_CHOICE:
    first = evaluate (place, mt_syntax_at (node, 1));
    return first ? evaluate (place, mt_syntax_at (node, mt_value_is_true (first) ? 0 : 2)) : NULL;
  case MT_SYNTAX_ATTRIBUTE:
    first = evaluate (place, mt_syntax_at (node, 0));
    return first ? evaluate_attribute (place, first, node->word) : NULL;
  case MT_SYNTAX_INDEX:
    return evaluate_index (place, node);
  case MT_SYNTAX_CALL:
    return evaluate_call (place, node);
  default:
    return evaluate_comprehension (place, node);
  }
}

static MtValue *
evaluate (Place place, const MtSyntax *node)
{
  if (!mt_expansion_enter (place.expansion))
    return NULL;

  MtValue *value = evaluate_within (place, node);

  mt_expansion_leave (place.expansion);
  return place.expansion->error ? NULL : value;
}

MtValue *
mt_evaluate_expression (MtExpansion *expansion, const char *text, MtScope *scope)
{
  const MtSyntax *node = mt_syntax_parse (expansion, text);

  return node ? evaluate ((Place){ expansion, scope }, node) : NULL;
}

static MtValue *
substitute (Place place, const char *text)
{
  g_autofree char *command = g_strstrip (g_strdup (text));
  char *words[] = { command, NULL, NULL };

  for (int i = 1; i < 3; i++) {
    char *end = words[i - 1] + strcspn (words[i - 1], " ");

    words[i] = end + strspn (end, " ");
    if (g_str_has_prefix (command, "eval "))
      return mt_evaluate_expression (place.expansion, words[1], place.scope);
    *end = '\0';
  }

  const char *value = mt_argument_substitute (place.expansion, command, words[1], words[2]);

  return value ? mt_value_new_text (place.expansion, value) : NULL;
}

/* The next piece of a text, from *@at on. Several dollars before a bracket are one fewer, as text.
 */
static MtValue *
evaluate_piece (Place place, const char **at)
{
  const char *start = *at;
  const gsize n_dollars = strspn (start, "$");
  const gboolean opens = n_dollars > 0 && (start[n_dollars] == '{' || start[n_dollars] == '(');

  if (!opens || n_dollars > 1) {
    *at += n_dollars + (opens ? 1 : strcspn (start + n_dollars, "$"));
    return mt_value_take_text (place.expansion,
                               g_strndup (start + opens, (gsize) (*at - start - opens)));
  }

  const gboolean is_whole_eval =
    g_str_has_prefix (start, "$(eval ") && g_str_has_suffix (start, ")");
  const char *end =
    is_whole_eval ? strrchr (start, ')') : strchr (start, start[1] == '{' ? '}' : ')');

  if (!end)
    return mt_expansion_fail (place.expansion, _ ("The bracket of “%.60s” is not closed."), start);

  g_autofree char *inside = g_strndup (start + 2, (gsize) (end - start - 2));
  const char *text = mt_evaluate_to_text (place.expansion, inside, place.scope);

  *at = end + 1;
  return start[1] == '{' ? mt_evaluate_expression (place.expansion, text, place.scope)
                         : substitute (place, text);
}

MtValue *
mt_evaluate_text (MtExpansion *expansion, const char *text, MtScope *scope)
{
  if (!mt_expansion_enter (expansion))
    return NULL;

  g_autoptr (GString) joined = g_string_new (NULL);
  const char *at = text;
  MtValue *piece = evaluate_piece ((Place){ expansion, scope }, &at);
  const gboolean is_alone = !*at;

  while (piece && !is_alone) {
    const char *own = mt_value_to_text (expansion, piece);

    if (mt_expansion_spend (expansion, (double) strlen (own)))
      g_string_append (joined, own);
    piece = *at && !expansion->error ? evaluate_piece ((Place){ expansion, scope }, &at) : NULL;
  }

  mt_expansion_leave (expansion);
  if (expansion->error)
    return NULL;
  return is_alone ? piece : mt_value_new_text (expansion, joined->str);
}

const char *
mt_evaluate_to_text (MtExpansion *expansion, const char *text, MtScope *scope)
{
  if (!strchr (text, '$'))
    return text;

  const MtValue *value = mt_evaluate_text (expansion, text, scope);

  return value ? mt_value_to_text (expansion, value) : "";
}
