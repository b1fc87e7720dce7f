/* YAML 1.1 as PyYAML reads it, with xacro's tags for units. */
#pragma once

#include "formats/xacro/value.h"

typedef MtValue *(*MtEvaluateFunc) (MtExpansion *expansion, const char *text);

/* @evaluate is for the expressions that follow those tags. */
MtValue *mt_yaml_load (MtExpansion *expansion, const char *path, MtEvaluateFunc evaluate);
