/* The table of operations. */
#pragma once

#include "ops/operation.h"

/* All of them, and then an empty one. Their parameters include those that come from the table of
 * properties, and --dry-run. Thread-safe. */
const MtOperation *mt_operations_get (void);

/* The error suggests the nearest name. */
const MtOperation *mt_operation_find (const char *name, GError **error);
