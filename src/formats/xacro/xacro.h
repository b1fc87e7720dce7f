/* Expands xacro, the macro language of ROS, with no ROS and no Python: docs/reference/xacro.md says
 * what it knows. Thread-safe. */
#pragma once

#include "base/error.h"
#include "base/xml.h"
#include "formats/open-options.h"

/* Whether it has xacro's elements, or a substitution in a link or a joint. */
gboolean mt_xacro_is_in (xmlDoc *document);

/* A document of its own, whose elements know the files and lines that they came from. */
xmlDoc *mt_xacro_expand (const char *path, xmlDoc *document, MtOpenOptions options,
                         MtWarnings *warnings, GError **error);
