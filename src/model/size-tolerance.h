/* How far the diameter of a hole or a shaft may lie from its size. */
#pragma once

#include "math/box.h"

/* All zero is none. */
typedef struct {
  char iso_class[8]; /* Such as "H7"; or empty. */
  MtSpan deviations; /* Without a class: the lower and the upper, in millimetres. */
} MtSizeTolerance;

static inline gboolean
mt_size_tolerance_is_set (const MtSizeTolerance *tolerance)
{
  return *tolerance->iso_class || tolerance->deviations.from != 0 || tolerance->deviations.to != 0;
}

/* Reads a class; a fit such as "H7/g6", of which it takes the hole's half or the shaft's; two
 * deviations, or the two limits themselves, in either order; one deviation both ways; or "none". */
gboolean mt_size_tolerance_parse (const char *text, gboolean is_hole, double diameter,
                                  MtSizeTolerance *tolerance, GError **error);

gboolean mt_size_tolerance_check (const MtSizeTolerance *tolerance, gboolean is_hole,
                                  double diameter, GError **error);

/* NULL if it is not set. */
char *mt_size_tolerance_spell (const MtSizeTolerance *tolerance);

/* The least and the greatest diameter. */
MtSpan mt_size_tolerance_get_limits (const MtSizeTolerance *tolerance, double diameter);
