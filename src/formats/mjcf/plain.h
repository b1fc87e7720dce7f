/* Rewrites an MJCF so that each element says all about itself, in one way. Errors name no file. */
#pragma once

#include "formats/xml/reading.h"

typedef struct {
  MtXmlReading *reading;
  xmlNode *root;
  xmlNode *compiler; /* One, with the attributes of all. */
  double spent;      /* Towards MT_MAX_EXPANSION_BYTES. */
} MtMjcfRewriting;

/* Counts what a copy of @element would take, with or without the
 * elements within. */
gboolean mt_mjcf_spend (MtMjcfRewriting *self, const xmlNode *element, gboolean is_deep,
                        GError **error);

/* The steps, in their order. */

/* Also finds the compiler. */
gboolean mt_mjcf_expand_includes (MtMjcfRewriting *self, GError **error);

/* Each actuator becomes a <general>, and whatever may be limited says whether it is. */
gboolean mt_mjcf_apply_defaults (MtMjcfRewriting *self, GError **error);

/* Leaves "pos" and "quat" for each place and radians for each angle, and no <frame> or <replicate>.
 */
gboolean mt_mjcf_resolve_places (MtMjcfRewriting *self, GError **error);
