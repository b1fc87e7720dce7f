#include "formats/xacro/functions.h"

gboolean
mt_invocation_check (const MtInvocation *call, const char *types)
{
  const guint count = call->arguments->items->len;
  gboolean fits = count >= strcspn (types, "|") && !call->keywords;

  for (guint i = 0; fits && i < count; i++, types++) {
    const MtValue *value = mt_invocation_get (call, i);

    types += *types == '|';
    fits = *types == '*' || (*types == 'n' && mt_value_is_number (value)) ||
           (*types == 's' && value->type == MT_VALUE_TEXT);
  }

  if (!fits)
    mt_expansion_fail (call->expansion, _ ("“%s” does not take %.200s."), call->name,
                       mt_value_spell (call->expansion, call->arguments));
  return fits && !call->expansion->error;
}
