/* XML that is kept for another tool: a list of elements and comments, as a GRefString or NULL. */
#pragma once

#include "base/xml.h"

/* A document whose root holds that list. It is empty if @foreign is NULL or is not well-formed. */
xmlDoc *mt_foreign_parse (const char *foreign);

/* The same, but then NULL: what is not well-formed is left as it is. */
xmlDoc *mt_foreign_parse_to_edit (const char *foreign);

gboolean mt_foreign_is_well_formed (const char *foreign);

/* Makes the elements and comments in @parent the text of *@foreign. */
void mt_foreign_set (char **foreign, const xmlNode *parent);
