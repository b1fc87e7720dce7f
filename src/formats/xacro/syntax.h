/* Python's expressions as trees. There are no statements, no lambdas and no braces: in xacro, the
 * first "}" ends an expression. */
#pragma once

#include "formats/xacro/value.h"

typedef enum {
  MT_SYNTAX_VALUE,
  MT_SYNTAX_NAME,
  MT_SYNTAX_LIST,
  MT_SYNTAX_TUPLE,
  MT_SYNTAX_OPERATOR,   /* Of one operand or two. */
  MT_SYNTAX_COMPARISON, /* An operand, and then an operator with one operand for each further one.
                         */
  MT_SYNTAX_CHOICE,     /* A if B else C. */
  MT_SYNTAX_ATTRIBUTE,
  MT_SYNTAX_INDEX,         /* The object, and an index or the three parts of a slice. */
  MT_SYNTAX_CALL,          /* The function, and then the arguments. */
  MT_SYNTAX_KEYWORD,       /* An argument with a name. */
  MT_SYNTAX_COMPREHENSION, /* A for B in C, and then any conditions. */
} MtSyntaxKind;

typedef struct {
  MtSyntaxKind kind;
  const char *word; /* A name or an operator. */
  MtValue *value;
  GPtrArray *children; /* MtSyntax. What a slice leaves out is NULL. */
} MtSyntax;

const MtSyntax *mt_syntax_parse (MtExpansion *expansion, const char *text);

static inline const MtSyntax *
mt_syntax_at (const MtSyntax *node, guint index)
{
  return node->children->pdata[index];
}
