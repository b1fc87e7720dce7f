#include "base/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define SMALLEST_LARGE_BLOCK (4 << 20)

gpointer
mt_memory_prepare (gpointer block, gsize size)
{
  if (!block || size < SMALLEST_LARGE_BLOCK)
    return block;

  /* Advice for only a part of the block's mapping would split that, and realloc would then copy. */
  const gsize lead = (guintptr) block % (gsize) sysconf (_SC_PAGESIZE);

  madvise ((char *) block - lead, lead + malloc_usable_size (block), MADV_HUGEPAGE);
  return block;
}
