/* Finds a command, parses its words, and explains it. */
#pragma once

#include "cli/command.h"

/* The error suggests the nearest name. */
const MtCommand *mt_usage_find_command (const char *name, GError **error);

/* Fills the call's arguments and options from the NULL-terminated @words. */
gboolean mt_usage_parse (const MtCommand *command, char *const *words, MtCall *call,
                         GError **error);

/* The help for @command, or with NULL for the whole program. */
void mt_usage_explain (const MtCommand *command, GString *text);
