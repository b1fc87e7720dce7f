/* Puts back what was kept of a URDF that a robot came from; remainder.h tells its form. */
#pragma once

#include "base/xml.h"

/* An attribute of the first element @tag in @foreign, or NULL. */
char *mt_urdf_get_kept (const char *foreign, const char *tag, const char *attribute);

/* Whether @foreign, which was kept of an element @tag, has any other element. */
gboolean mt_urdf_keeps_elements (const char *foreign, const char *tag);

/* Adds to @element all of the list @kept that it does not say itself. */
void mt_urdf_merge_kept (xmlNode *element, const xmlNode *kept);
