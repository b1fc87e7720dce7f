/* What the tests and the benchmark of labs share. */
#pragma once

#include "ops/lab-calls.h"

/* Saves the planetary sample of that @name as @path. */
void mt_test_copy_planetary (const char *name, const char *path);

/* The newest of that kind to the assembly at @path. */
MtInvitation mt_test_get_invitation (const char *path, MtRight right, guint group);

MtGuest *mt_test_join (const MtInvitation *invitation, const char *name);

/* Sends a command as a shell would split it. Returns why it was refused or had no for an answer, or
 * NULL. */
char *mt_test_send (MtGuest *guest, const char *command);
