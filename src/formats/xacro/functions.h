/* The functions and methods that expressions may call. None of them touches anything outside the
 * expansion, except that load_yaml reads a file. */
#pragma once

#include "formats/xacro/yaml.h"

typedef struct {
  MtExpansion *expansion;
  MtEvaluateFunc evaluate;
  const char *name;
  const MtValue *arguments; /* A list. A method's object is the first. */
  const MtValue *keywords;  /* A dict, or NULL. */
} MtInvocation;

/* A function, a constant or a module, such as "pi" or "xacro"; or NULL with no failure. All modules
 * hold the same names.
 */
MtValue *mt_function_find (MtExpansion *expansion, const char *name);

MtValue *mt_function_call (const MtInvocation *call);
MtValue *mt_method_call (const MtInvocation *call);

/* Fails unless the arguments fit @types, which has a letter for each: n for a number, s for a text,
 * and * for anything. Those after "|" may be left out. */
gboolean mt_invocation_check (const MtInvocation *call, const char *types);

/* NULL if it is left out. */
static inline MtValue *
mt_invocation_get (const MtInvocation *call, guint index)
{
  return index < call->arguments->items->len ? mt_value_at (call->arguments, index) : NULL;
}
