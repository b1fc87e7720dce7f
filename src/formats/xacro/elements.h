/* What the expansion of elements and that of macros share. */
#pragma once

#include "formats/xacro/evaluate.h"

/* Where elements are read, and where they go. */
typedef struct {
  MtExpansion *expansion;
  MtScope *scope;
  xmlNode *target;
} MtExpanding;

void mt_xacro_expand_children (MtExpanding here, const xmlNode *parent);

/* @name may go through namespaces. */
void mt_xacro_call_macro (MtExpanding here, const xmlNode *call, const char *name);
