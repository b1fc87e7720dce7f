/* What is left of a URDF's element once the model has taken its share. It becomes foreign XML (see
 * model/foreign.h): the comments that stood before the element; an empty element of the same name,
 * with the attributes that are left; and then the children that are. kept.h puts it back. */
#pragma once

#include "base/xml.h"

typedef struct {
  const xmlNode *source;
  xmlNode *copy;
} MtRemainder;

MtRemainder mt_remainder_begin (const xmlNode *element);

/* Takes the @attributes, which are parted by spaces, from the element at @path, such as
 * "inertial/mass" or "". A child of which nothing is left goes too. */
void mt_remainder_take (const MtRemainder *self, const char *path, const char *attributes);

/* Takes a whole child of the copy, with the comments that stand before it. */
void mt_remainder_take_child (xmlNode *child);

/* Sets *@foreign. With @marks, it tells that the element came from a URDF even if nothing is left.
 */
void mt_remainder_end (MtRemainder *self, gboolean marks, char **foreign);
