/* Works out expressions, and the texts that hold them. */
#pragma once

#include "formats/xacro/scope.h"

/* @scope may be NULL. */
MtValue *mt_evaluate_expression (MtExpansion *expansion, const char *text, MtScope *scope);

/* With its ${…} and $(…) replaced. If one of those is all of it, the value keeps its type. */
MtValue *mt_evaluate_text (MtExpansion *expansion, const char *text, MtScope *scope);

/* That as text. Never NULL. */
const char *mt_evaluate_to_text (MtExpansion *expansion, const char *text, MtScope *scope);

MtValue *mt_evaluate_binding (MtExpansion *expansion, MtBinding *binding, const char *name);
