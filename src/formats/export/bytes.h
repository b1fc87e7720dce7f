/* Numbers for binary files, which are little-endian. */
#pragma once

#include "math/vec3.h"

static inline void
mt_bytes_append_uint32 (GByteArray *bytes, guint32 value)
{
  const guint32 stored = GUINT32_TO_LE (value);

  g_byte_array_append (bytes, (const guint8 *) &stored, sizeof stored);
}

/* In single precision. */
static inline void
mt_bytes_append_floats (GByteArray *bytes, MtVec3 v)
{
  for (int i = 0; i < 3; i++) {
    const union {
      float value;
      guint32 bits;
    } number = { (float) mt_vec3_get (v, i) };

    mt_bytes_append_uint32 (bytes, number.bits);
  }
}
