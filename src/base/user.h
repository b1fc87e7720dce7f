/* The person who runs the program. */
#pragma once

#include <glib.h>

#define MT_MAX_NAME_LENGTH 40U

/* MORTISE_NAME, or else the account's full name or its login; as mt_user_tidy_name () leaves it. */
char *mt_user_get_name (void);

/* Printable, not empty, and of at most MT_MAX_NAME_LENGTH characters. */
char *mt_user_tidy_name (const char *name);
