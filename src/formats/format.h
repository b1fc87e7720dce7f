/* Which format a file has, by its name and by its first bytes. */
#pragma once

#include <glib.h>

typedef enum {
  MT_FORMAT_UNKNOWN,
  MT_FORMAT_VRML,
  MT_FORMAT_GLTF,
  MT_FORMAT_GLB,
  MT_FORMAT_STL,
  MT_FORMAT_OBJ,
  MT_FORMAT_DAE,
  MT_FORMAT_STEP,
  MT_FORMAT_IGES,
  MT_FORMAT_JT,
  MT_FORMAT_PACKED,
  MT_FORMAT_ASSEMBLY,
  MT_FORMAT_ROBOT, /* In the XML of another tool, which its root tells. */
} MtFormat;

/* The extensions of part files, with their dots. NULL-terminated. */
extern const char *const mt_part_extensions[];

/* The same for MT_FORMAT_ROBOT. Such a robot may end in ".xml" too. */
extern const char *const mt_robot_extensions[];

MtFormat mt_format_from_path (const char *path);

gboolean mt_format_is_part (MtFormat format);
gboolean mt_format_is_robot (MtFormat format);

/* Whether it holds exact surfaces rather than triangles. */
gboolean mt_format_is_cad (MtFormat format);

/* Whether @bytes are exactly as long as the binary STL that their header announces. */
gboolean mt_format_is_binary_stl (GBytes *bytes);

/* Little-endian. */
static inline guint32
mt_format_read_uint32 (const char *at)
{
  guint32 value;

  memcpy (&value, at, sizeof value);
  return GUINT32_FROM_LE (value);
}

static inline float
mt_format_float_from_bits (guint32 bits)
{
  const union {
    guint32 bits;
    float value;
  } both = { bits };

  return both.value;
}

static inline float
mt_format_read_float (const char *at)
{
  return mt_format_float_from_bits (mt_format_read_uint32 (at));
}

/* The line of @text that @at lies in, from 1. It takes a pass over the text. */
guint mt_format_find_line (const char *text, const char *at);

/* Refuses a file that is not named as a part, or that plainly holds another format than its name's.
 */
gboolean mt_format_check_part (const char *path, GBytes *bytes, GError **error);

/* Where the text in @bytes starts, after any byte-order mark. */
const char *mt_format_text_start (GBytes *bytes);

/* The JSON of a glTF or GLB file, or NULL if it is cut off. */
const char *mt_format_find_gltf_json (GBytes *bytes, gsize *length);
