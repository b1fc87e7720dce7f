/* Arithmetic on named numbers, such as "upper_arm/2 - 20". It has + - * / ^, brackets, pi, and
 * sqrt, abs, min, max, floor, ceil, round, sin, cos, tan, asin, acos and atan, in degrees. */
#pragma once

#include <glib.h>

#define MT_MAX_FORMULA_LENGTH 1000U

typedef gboolean (*MtLookUpFunc) (const char *name, gpointer data, double *value, GError **error);

/* The result is finite. */
gboolean mt_formula_evaluate (const char *text, MtLookUpFunc look_up, gpointer data, double *value,
                              GError **error);

/* A letter or "_" and then those or digits, and none of the words above. */
gboolean mt_formula_is_name (const char *text);

gboolean mt_formula_mentions (const char *text, const char *name);

/* The formulas of a list. With a @separator of ' ', space next to an operator parts nothing, except
 * before a sign that has none after it: "a - 1 -2" is two. */
GStrv mt_formula_split (const char *text, char separator);

/* Without space, so that it can stand in any list. */
char *mt_formula_tidy (const char *text);

/* Adds @factor times @formula to the @sum, which may be empty. */
void mt_formula_add_term (GString *sum, double factor, const char *formula);

/* Any constant that the formula ends in takes the @amount up. */
char *mt_formula_shift (const char *formula, double amount);
