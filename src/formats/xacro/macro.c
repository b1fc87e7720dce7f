/* Calls a macro: binds its parameters, and expands its body. */
#include "formats/xacro/elements.h"

#include "base/text.h"

#define SPACE " \t\r\n"

typedef struct {
  const char *name;
  const char *usual; /* NULL if it has no default. */
  gboolean inherits; /* It first takes the caller's property of its name. */
} Parameter;

/* A default ends at a space that is neither in quotes nor in ${…} or $(…). */
static const char *
skip_default (const char *at)
{
  while (*at && !strchr (SPACE, *at)) {
    const char *closer = *at == '$' && at[1] == '{'   ? "}"
                         : *at == '$' && at[1] == '(' ? ")"
                                                      : strchr ("'\"", *at);
    const char *end = closer ? strchr (at + 1, *closer) : NULL;

    at = (end ? end : at) + 1;
  }

  return at;
}

static const char *
keep_between (MtExpansion *expansion, const char *start, const char *end)
{
  g_autofree char *text = g_strndup (start, (gsize) (end - start));

  return mt_expansion_keep_text (expansion, text);
}

/* NAME, NAME:=DEFAULT, NAME:=^ or NAME:=^|DEFAULT; the colon may be left out. */
static GArray *
list_parameters (MtExpansion *expansion, const xmlNode *macro)
{
  GArray *parameters = g_array_new (FALSE, FALSE, sizeof (Parameter));
  const char *at = mt_xml_get (macro, "params");

  while (at && *(at += strspn (at, SPACE)) &&
         mt_expansion_spend (expansion, 20.0 * parameters->len)) {
    const char *end = at + MAX (strcspn (at, SPACE ":="), 1);
    Parameter parameter = { keep_between (expansion, at, end), NULL, FALSE };

    at = end + (*end == ':');
    if (*at == '=') {
      parameter.inherits = *++at == '^';
      at += parameter.inherits ? 1 + (at[1] == '|') : 0;
      end = skip_default (at);
      parameter.usual = end > at || !parameter.inherits ? keep_between (expansion, at, end) : NULL;
      at = end;
    }

    g_array_append_val (parameters, parameter);
  }

  return parameters;
}

static void
check_attributes (MtExpansion *expansion, const xmlNode *call, const GArray *parameters,
                  const char *name)
{
  g_autofree const char **names = g_new0 (const char *, parameters->len + 1);

  for (guint i = 0; i < parameters->len; i++)
    names[i] = g_array_index (parameters, Parameter, i).name;

  for (const xmlAttr *attribute = call->properties; attribute && !expansion->error;
       attribute = attribute->next) {
    const char *given = (const char *) attribute->name;

    if (mt_text_index (names, given) < 0 &&
        !(g_str_equal (given, "macro") && g_str_has_suffix ((const char *) call->name, "call"))) {
      g_autofree char *hint = mt_text_suggest (given, names);

      mt_expansion_fail (expansion, _ ("The macro “%s” has no parameter “%s”.%s"), name, given,
                         hint);
    }
  }
}

static MtValue *
find_value (MtExpanding here, const xmlNode *call, const Parameter *parameter)
{
  const char *given = mt_xml_get (call, parameter->name);
  MtBinding *inherited =
    !given && parameter->inherits ? mt_scope_find (here.scope, parameter->name) : NULL;

  if (inherited)
    return mt_evaluate_binding (here.expansion, inherited, parameter->name);
  return given || parameter->usual
           ? mt_evaluate_text (here.expansion, given ? given : parameter->usual, here.scope)
           : NULL;
}

/* Takes the next of *@blocks, or NULL. */
static MtValue *
take_block (MtExpansion *expansion, xmlNode **blocks)
{
  MtValue *value = *blocks ? mt_value_new (expansion, MT_VALUE_BLOCK) : NULL;

  if (value)
    value->pointer = *blocks;
  *blocks = xmlNextElementSibling (*blocks);
  return value;
}

static void
bind_parameters (MtExpanding here, const xmlNode *call, const xmlNode *macro, MtScope *inner)
{
  MtExpansion *expansion = here.expansion;
  const char *name = mt_xml_get (macro, "name");
  g_autoptr (GArray) parameters = list_parameters (expansion, macro);
  xmlNode *holder =
    mt_expansion_own (expansion, xmlNewNode (NULL, call->name), (GDestroyNotify) xmlFreeNode);

  check_attributes (expansion, call, parameters, name);
  mt_xacro_expand_children ((MtExpanding){ expansion, here.scope, holder }, call);
  expansion->current = call;

  xmlNode *blocks = xmlFirstElementChild (holder);

  for (guint i = 0; i < parameters->len && !expansion->error; i++) {
    const Parameter *parameter = &g_array_index (parameters, Parameter, i);
    MtValue *value = *parameter->name == '*' ? take_block (expansion, &blocks)
                                             : find_value (here, call, parameter);

    if (!value)
      mt_expansion_fail (expansion, _ ("The macro “%s” needs a value for “%s”."), name,
                         parameter->name);
    mt_scope_set (expansion, inner, parameter->name, value, FALSE);
  }

  if (blocks)
    mt_expansion_fail (expansion, _ ("The macro “%s” has no parameter “%s”.%s"), name, blocks->name,
                       "");
}

/* Sets *@scope to the namespace that it is in, if any. */
static const xmlNode *
find_macro (MtScope **scope, const char *name)
{
  g_auto (GStrv) steps = g_strsplit (name, ".", -1);
  char **step = steps;

  for (; *step && step[1]; step++) {
    const MtBinding *binding = mt_scope_find (*scope, *step);

    if (!binding || !binding->value || binding->value->type != MT_VALUE_SCOPE)
      return NULL;
    *scope = binding->value->pointer;
  }

  return *step ? mt_scope_find_macro (*scope, *step) : NULL;
}

void
mt_xacro_call_macro (MtExpanding here, const xmlNode *call, const char *name)
{
  MtExpansion *expansion = here.expansion;
  MtScope *outer = here.scope;
  const xmlNode *macro = find_macro (&outer, name);

  if (!macro) {
    mt_expansion_fail (
      expansion, _ ("There is no macro “%s”. The file that defines it may have to be included."),
      name);
    return;
  }

  MtScope *inner = mt_scope_new (expansion, outer);

  bind_parameters (here, call, macro, inner);
  g_ptr_array_add (expansion->calls, (gpointer) call);
  mt_xacro_expand_children ((MtExpanding){ expansion, inner, here.target }, macro);
  g_ptr_array_set_size (expansion->calls, (int) expansion->calls->len - 1);
}
