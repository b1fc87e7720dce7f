/* What --help says. */
#pragma once

#include "ops/operation.h"

/* For @operation, or with NULL for the whole program. */
void mt_help_explain (const MtOperation *operation, GString *text);
