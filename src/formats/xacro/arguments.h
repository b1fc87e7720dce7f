/* What $(…) stands for: arguments and packages. */
#pragma once

#include "formats/xacro/expansion.h"

/* Takes those of the options. FALSE if one is not NAME=VALUE. */
gboolean mt_arguments_start (MtExpansion *expansion);

/* Returns whether it still needs its default, which may be NULL. */
gboolean mt_argument_declare (MtExpansion *expansion, const char *name, const char *usual);

/* Warns of those that were given, and that the file does not know. */
void mt_arguments_finish (const MtExpansion *expansion);

/* Adds to the failure what they are, if none was given: a default is often only a placeholder. */
void mt_arguments_explain (MtExpansion *expansion);

/* $(@command @name @rest). A package that is missing stays a reference to it. */
const char *mt_argument_substitute (MtExpansion *expansion, const char *command, const char *name,
                                    const char *rest);
