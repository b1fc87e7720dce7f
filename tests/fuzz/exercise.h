/* What must hold for any input, shared by the fuzzer and the tests of its findings. */
#pragma once

#include <glib.h>

/* Reads @size bytes as the file at @path, whose extension chooses the reader, and returns whether
 * they were accepted. Asserts that a refusal has an error, and that a robot survives saving. */
gboolean mt_fuzz_exercise (const char *path, const void *data, gsize size, GError **error);
