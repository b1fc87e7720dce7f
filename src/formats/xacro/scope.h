/* The properties and the macros that a place in the file sees. */
#pragma once

#include "formats/xacro/value.h"

typedef struct MtScope MtScope;

struct MtScope {
  MtScope *parent;
  gboolean is_namespace;
  GHashTable *properties; /* MtBinding, by name. Those of blocks start with "*" or "**". */
  GHashTable *macros;     /* Their elements, by name. */
};

typedef struct {
  MtValue *value;
  MtScope *scope;         /* Unless NULL, the value is a text that is yet to be evaluated there. */
  const xmlNode *element; /* That of the property. */
  gboolean is_busy;
} MtBinding;

MtScope *mt_scope_new (MtExpansion *expansion, MtScope *parent);

/* A text that spells a number or a truth becomes that. @name must last. */
void mt_scope_set (MtExpansion *expansion, MtScope *scope, const char *name, MtValue *value,
                   gboolean is_lazy);

/* Both look outward, and return NULL with no failure. @scope may be NULL. */
MtBinding *mt_scope_find (const MtScope *scope, const char *name);
const xmlNode *mt_scope_find_macro (const MtScope *scope, const char *name);

MtValue *mt_scope_read_literal (MtExpansion *expansion, MtValue *value);
