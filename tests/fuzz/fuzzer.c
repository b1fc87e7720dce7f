/* The entry points for libFuzzer. build-aux/fuzz runs it, and names the input's file in
 * MORTISE_FUZZ_NAME. */
#include "fuzz/exercise.h"
#include "fuzz/lab.h"

/* NOLINTBEGIN(misc-use-internal-linkage): libFuzzer has no header for C. */
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t capacity, guint seed);
size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t capacity);
/* NOLINTEND(misc-use-internal-linkage) */

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  const char *name = g_getenv ("MORTISE_FUZZ_NAME");
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  g_assert_nonnull (name);

  /* mt_file_read () refuses an empty file before any reader sees it. */
  if (g_str_has_suffix (name, ".message"))
    mt_fuzz_message (bytes);
  else if (g_str_has_suffix (name, ".mesh"))
    mt_fuzz_packed_mesh (bytes);
  else if (size > 0)
    mt_fuzz_exercise (name, data, size, NULL);
  return 0;
}

static gboolean
is_in_number (guint8 byte)
{
  return g_ascii_isdigit (byte) || byte == '.' || byte == '-';
}

/* Most changes of single bytes only break the syntax, so every other mutation swaps a whole number
 * for one at some limit. */
size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t capacity, guint seed)
{
  static const char *const numbers[] = { "0",          "-1",        "2",     "1e-300", "1e-13",
                                         "1e-9",       "1e-6",      "-1e-6", "1e-3",   "999999",
                                         "1e6",        "1e9",       "-1e9",  "1e18",   "1e308",
                                         "2147483647", "4294967295" };
  const char *number = numbers[seed / 2 % G_N_ELEMENTS (numbers)];
  const size_t length = strlen (number);
  size_t from = seed / 2 / G_N_ELEMENTS (numbers) % MAX (size, 1);

  while (from < size && !is_in_number (data[from]))
    from++;
  if (seed % 2 == 0 || from == size || size + length > capacity)
    return LLVMFuzzerMutate (data, size, capacity);

  size_t to = from;

  while (from > 0 && is_in_number (data[from - 1]))
    from--;
  while (to < size && is_in_number (data[to]))
    to++;

  memmove (data + from + length, data + to, size - to);
  for (size_t i = 0; i < length; i++)
    data[from + i] = (guint8) number[i];
  return size - (to - from) + length;
}
