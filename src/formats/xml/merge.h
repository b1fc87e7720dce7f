/* Makes a change to an assembly again, in a revision that others have changed too.
 *
 * An element is known by its tag and its name, or that of its joint. Each of its attributes changes
 * on its own. Its children that have no such name, as shapes and slots, change as one list. */
#pragma once

#include "base/xml.h"

/* Changes @now as @before was changed into @after. If @now has another value for something that
 * this would change, it names that, and leaves @now half done. */
gboolean mt_xml_merge (xmlDoc *now, xmlDoc *before, xmlDoc *after, GError **error);

/* Empties the named elements that are the same in both. A merge then comes to the same. */
void mt_xml_merge_trim (xmlDoc *before, xmlDoc *after);

/* Whether the element of that tag and name is the same in both assemblies. */
gboolean mt_xml_have_same (xmlDoc *a, xmlDoc *b, const char *tag, const char *name);
