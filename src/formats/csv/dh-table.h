/* A Denavit-Hartenberg table as people write it: in a CSV file, typed, or pasted from a spreadsheet
 * or a book. docs/guide/dh-tables.md lists the forms. */
#pragma once

#include "base/error.h"
#include "edit/dh-arm.h"

/* Each gives at least one MtDhJoint, and sets *@is_modified if the header is Craig's. */
GArray *mt_dh_table_load (const char *path, gboolean *is_modified, MtWarnings *warnings,
                          GError **error);
GArray *mt_dh_table_parse (const char *text, gboolean *is_modified, MtWarnings *warnings,
                           GError **error);

/* In columns, with a header. */
char *mt_dh_table_to_text (const GArray *joints);
