/* Hashes that are summed, to compare sets of vertices or edges without a search. Two sets that
 * differ have the same sum by a chance of 1 in 2^64. */
#pragma once

#include <glib.h>

/* The last step of SplitMix64: each bit of the result depends on every bit given. */
static inline guint64
mt_hash_mix (guint64 bits)
{
  bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT (0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT (0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

/* What an edge adds to a sum, and its reverse takes away. */
static inline guint64
mt_hash_edge (guint64 from, guint64 to)
{
  return mt_hash_mix (from << 32 | to) - mt_hash_mix (to << 32 | from);
}
