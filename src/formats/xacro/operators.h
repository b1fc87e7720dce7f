/* Python's operators. */
#pragma once

#include "formats/xacro/value.h"

/* All but "and" and "or". @b is NULL for one that takes a single operand. */
MtValue *mt_operator_apply (MtExpansion *expansion, const char *word, MtValue *a, MtValue *b);

MtValue *mt_operator_index (MtExpansion *expansion, const MtValue *object, const MtValue *index);

/* @parts are the start, the end and the step. Each may be NULL. */
MtValue *mt_operator_slice (MtExpansion *expansion, const MtValue *object, MtValue *const *parts);

/* Below zero if @a is less. */
int mt_operator_compare (MtExpansion *expansion, const MtValue *a, const MtValue *b);
