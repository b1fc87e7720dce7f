/* Numbers as text, the same in every locale. */
#pragma once

#include <glib.h>

/* Returned by value, so that mt_number (x).text can be a printf argument. */
typedef struct {
  char text[64];
} MtNumberText;

/* Rounds to @decimals places, at most 12, and drops trailing zeros and the sign of zero. */
MtNumberText mt_number_rounded (double value, int decimals);

/* For people: to a ten-thousandth. */
MtNumberText mt_number (double value);

/* Keeps @digits significant digits, however small the value. */
MtNumberText mt_number_significant (double value, int digits);

/* Reads finite numbers separated by any run of the characters in @separators.
 * Returns how many there were, or -1 for more than @capacity or for anything else in the text. */
int mt_number_parse_list (const char *text, const char *separators, double *values, int capacity);

/* Reads one finite number, with optional space around it. */
gboolean mt_number_parse (const char *text, double *value);

/* Reads the decimal number that @text starts with, such as "-1.5e3", rounded exactly as by strtod
 * and several times as fast. @point is the decimal mark, '.' or ','. Returns where the number ends,
 * or NULL if there is none: space, "nan" and "inf" are none. One that is too large is infinite. */
const char *mt_number_scan (const char *text, char point, double *value);

/* The same for the text of a mesh, with either mark. Its writer most likely had single precision,
 * and digits beyond that would open seams. */
const char *mt_number_scan_single (const char *text, float *value);
