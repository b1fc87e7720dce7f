/* The values of Python that xacro's expressions work with. The expansion owns them. */
#pragma once

#include "formats/xacro/expansion.h"

typedef enum {
  MT_VALUE_NONE,
  MT_VALUE_BOOL,
  MT_VALUE_INT,
  MT_VALUE_FLOAT,
  MT_VALUE_TEXT,
  MT_VALUE_LIST,
  MT_VALUE_TUPLE,
  MT_VALUE_DICT,
  MT_VALUE_NAME,  /* Of a function or a module. */
  MT_VALUE_SCOPE, /* The namespace of an included file. */
  MT_VALUE_BLOCK, /* An element. */
} MtValueType;

typedef struct {
  MtValueType type;
  double number;
  const char *text;
  GPtrArray *items; /* MtValue. Of a dict, its keys in order. */
  gpointer pointer; /* A dict's table, a scope or an element. */
} MtValue;

MtValue *mt_value_new (MtExpansion *expansion, MtValueType type);
MtValue *mt_value_new_number (MtExpansion *expansion, MtValueType type, double number);
MtValue *mt_value_new_bool (MtExpansion *expansion, gboolean truth);
MtValue *mt_value_new_text (MtExpansion *expansion, const char *text);

/* Frees @text. */
MtValue *mt_value_take_text (MtExpansion *expansion, char *text);

static inline gboolean
mt_value_is_number (const MtValue *value)
{
  return value->type >= MT_VALUE_BOOL && value->type <= MT_VALUE_FLOAT;
}

static inline gboolean
mt_value_is_sequence (const MtValue *value)
{
  return value->type == MT_VALUE_LIST || value->type == MT_VALUE_TUPLE;
}

static inline MtValue *
mt_value_at (const MtValue *value, guint index)
{
  return value->items->pdata[index];
}

/* As Python calls it. */
const char *mt_value_get_type_name (const MtValue *value);

gboolean mt_value_is_true (const MtValue *value);
gboolean mt_value_equal (MtExpansion *expansion, const MtValue *a, const MtValue *b);

/* As str () and as repr () write it. Never NULL. */
const char *mt_value_to_text (MtExpansion *expansion, const MtValue *value);
const char *mt_value_spell (MtExpansion *expansion, const MtValue *value);

/* NULL, with no failure, unless all of @text is a number as int () or float () reads it. */
MtValue *mt_value_parse_number (MtExpansion *expansion, const char *text);

void mt_value_append (MtExpansion *expansion, const MtValue *list, MtValue *item);

/* What a loop over it gives: items, keys or characters. */
const GPtrArray *mt_value_iterate (MtExpansion *expansion, const MtValue *value);

/* NULL, with no failure, if the dict has no such key. */
MtValue *mt_value_look_up (MtExpansion *expansion, const MtValue *dict, const MtValue *key);
void mt_value_put (MtExpansion *expansion, const MtValue *dict, MtValue *key, MtValue *item);
