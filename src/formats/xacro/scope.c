#include "formats/xacro/scope.h"

#include "base/text.h"

static void
scope_free (MtScope *scope)
{
  g_hash_table_unref (scope->properties);
  g_hash_table_unref (scope->macros);
  g_free (scope);
}

MtScope *
mt_scope_new (MtExpansion *expansion, MtScope *parent)
{
  MtScope *scope = g_new (MtScope, 1);

  *scope = (MtScope){ parent, FALSE, g_hash_table_new (g_str_hash, g_str_equal),
                      g_hash_table_new (g_str_hash, g_str_equal) };
  mt_expansion_spend (expansion, 700 + 20.0 * expansion->depth);
  return mt_expansion_own (expansion, scope, (GDestroyNotify) scope_free);
}

MtValue *
mt_scope_read_literal (MtExpansion *expansion, MtValue *value)
{
  static const char *const truths[] = { "true", "false", "True", "False", NULL };
  const char *text = value && value->type == MT_VALUE_TEXT ? value->text : "";
  const gsize length = strlen (text);
  MtValue *number = mt_expansion_spend (expansion, (double) length)
                      ? mt_value_parse_number (expansion, text)
                      : NULL;

  if (length >= 2 && text[0] == '\'' && text[length - 1] == '\'')
    return mt_value_take_text (expansion, g_strndup (text + 1, length - 2));
  if (mt_text_index (truths, text) >= 0)
    return mt_value_new_bool (expansion, mt_text_index (truths, text) % 2 == 0);
  return number ? number : value;
}

void
mt_scope_set (MtExpansion *expansion, MtScope *scope, const char *name, MtValue *value,
              gboolean is_lazy)
{
  MtBinding *binding = mt_expansion_own (expansion, g_new (MtBinding, 1), g_free);
  MtValue *literal = mt_scope_read_literal (expansion, value);

  *binding =
    (MtBinding){ literal, is_lazy && literal && literal->type == MT_VALUE_TEXT ? scope : NULL,
                 expansion->current, FALSE };
  if (literal)
    g_hash_table_insert (scope->properties, (gpointer) name, binding);
}

MtBinding *
mt_scope_find (const MtScope *scope, const char *name)
{
  MtBinding *binding = NULL;

  for (; scope && !binding; scope = scope->parent)
    binding = g_hash_table_lookup (scope->properties, name);
  return binding;
}

const xmlNode *
mt_scope_find_macro (const MtScope *scope, const char *name)
{
  const xmlNode *macro = NULL;

  for (; scope && !macro; scope = scope->parent)
    macro = g_hash_table_lookup (scope->macros, name);
  return macro;
}
