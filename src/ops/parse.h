/* Makes a call from the words of a command. */
#pragma once

#include "ops/operation.h"

/* @words is NULL-terminated, and starts with the operation's name. If they @are_typed on the
 * command line, they name the robot's file first, and may hold --json. */
MtCall *mt_call_parse (const char *const *words, gboolean are_typed, GError **error);
