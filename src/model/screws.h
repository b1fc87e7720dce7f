/* The holes for metric screws. A name is a size such as "M5", for the usual clearance; or that with
 * "-close", "-loose", or "-tap" for the hole in which its thread is cut. */
#pragma once

#include "model/shape.h"

typedef enum {
  MT_SCREW_NORMAL,
  MT_SCREW_CLOSE,
  MT_SCREW_LOOSE,
  MT_SCREW_TAP,
  MT_N_SCREW_FITS,
} MtScrewFit;

typedef struct {
  const char *name;
  double thread;
  double holes[MT_N_SCREW_FITS];
  double counterbore;
  double counterbore_depth;
  double countersink;
} MtScrew;

/* By rising size. It ends with an empty row. */
extern const MtScrew mt_screws[];

/* By its size alone, in either case. */
const MtScrew *mt_screw_find (const char *name, GError **error);

/* From a whole name, and back. */
const MtScrew *mt_screw_parse (const char *name, MtScrewFit *fit, GError **error);
char *mt_screw_spell (const MtScrew *screw, MtScrewFit fit);

/* Gives a hole, a counterbore or a countersink the sizes for that screw, but for its depth. */
gboolean mt_shape_set_screw (MtShape *shape, const char *name, GError **error);

/* The shape as its screw alone would make it; with none, one with every default. */
MtShape mt_shape_get_standard (const MtShape *shape);

/* The screw that a hole is most likely meant for, or NULL. A blind one is taken to be threaded. */
const MtScrew *mt_screw_for_hole (double diameter, gboolean is_blind);
