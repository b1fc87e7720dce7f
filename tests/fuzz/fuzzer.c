/* The entry point for libFuzzer. build-aux/fuzz runs it, and names the input's file in
 * MORTISE_FUZZ_NAME. */
#include "fuzz/exercise.h"

/* NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it, and has no header for C. */
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  const char *name = g_getenv ("MORTISE_FUZZ_NAME");

  g_assert_nonnull (name);

  /* mt_file_read () refuses an empty file before any reader sees it. */
  if (size > 0)
    mt_fuzz_exercise (name, data, size, NULL);
  return 0;
}
