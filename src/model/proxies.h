/* Light shapes that collide in place of a part's own. A proxy weighs nothing. A shape that is
 * replaced stays in the part, and weighs as before, but does not collide. */
#pragma once

#include "model/part.h"

/* Whether any shape is replaced, if only by nothing. */
gboolean mt_part_is_simplified (const MtPart *part);

/* Whether any shape's looks are. */
gboolean mt_part_is_decimated (const MtPart *part);

/* These change a draft's part, which must then be baked. */

/* Replaces the shapes that collide, or else those that are seen, by copies of @proxies. */
void mt_part_put_proxies (MtPart *part, const GArray *proxies);

/* Lets its own shapes collide again, as it must once one of them has changed. */
void mt_part_drop_proxies (MtPart *part);
