#include "formats/format.h"

#include "base/error.h"
#include "base/file.h"

#define GLB_JSON_START 20

const char *const mt_part_extensions[] = { ".wrl", ".vrml", ".wrz",    ".gz",   ".gltf", ".glb",
                                           ".stl", ".obj",  ".dae",    ".step", ".stp",  ".iges",
                                           ".igs", ".jt",   ".mtmesh", NULL };

const char *const mt_robot_extensions[] = { ".urdf", ".xacro", ".mjcf", ".sdf", ".world", NULL };

static const MtFormat part_formats[] = {
  MT_FORMAT_VRML, MT_FORMAT_VRML, MT_FORMAT_VRML, MT_FORMAT_VRML, MT_FORMAT_GLTF,
  MT_FORMAT_GLB,  MT_FORMAT_STL,  MT_FORMAT_OBJ,  MT_FORMAT_DAE,  MT_FORMAT_STEP,
  MT_FORMAT_STEP, MT_FORMAT_IGES, MT_FORMAT_IGES, MT_FORMAT_JT,   MT_FORMAT_PACKED,
};

static const char *const format_names[] = {
  [MT_FORMAT_VRML] = "VRML",     [MT_FORMAT_GLTF] = "glTF", [MT_FORMAT_GLB] = "GLB",
  [MT_FORMAT_STL] = "STL",       [MT_FORMAT_OBJ] = "OBJ",   [MT_FORMAT_DAE] = "COLLADA",
  [MT_FORMAT_STEP] = "STEP",     [MT_FORMAT_IGES] = "IGES", [MT_FORMAT_JT] = "JT",
  [MT_FORMAT_PACKED] = "MtMesh",
};

typedef struct {
  const char *start;
  const char *name;
  MtFormat format; /* The part format that may start so, if any. */
} Signature;

static const Signature signatures[] = {
  { "#VRML", "VRML", MT_FORMAT_VRML },
  { "glTF", "GLB", MT_FORMAT_GLB },
  { "{", "glTF (JSON)", MT_FORMAT_GLTF },
  { "solid", "STL", MT_FORMAT_STL },
  { "<", "XML", MT_FORMAT_DAE },
  { "#X3D", "X3D", MT_FORMAT_UNKNOWN },
  { "#Inventor", "Open Inventor", MT_FORMAT_UNKNOWN },
  { "ISO-10303", "STEP", MT_FORMAT_STEP },
  { "\x1f\x8b", "gzip", MT_FORMAT_VRML },
  { "MtMesh", "MtMesh", MT_FORMAT_PACKED },
  { "PK\x03\x04", "ZIP", MT_FORMAT_UNKNOWN },
  { "\x89PNG", "PNG", MT_FORMAT_UNKNOWN },
  { "version https://git-lfs", "Git LFS", MT_FORMAT_UNKNOWN },
};

MtFormat
mt_format_from_path (const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (part_formats); i++)
    if (mt_path_has_extension (path, mt_part_extensions[i]))
      return part_formats[i];

  for (const char *const *extension = mt_robot_extensions; *extension; extension++)
    if (mt_path_has_extension (path, *extension))
      return MT_FORMAT_ROBOT;

  return mt_path_has_extension (path, ".xml") ? MT_FORMAT_ASSEMBLY : MT_FORMAT_UNKNOWN;
}

gboolean
mt_format_is_part (MtFormat format)
{
  return format != MT_FORMAT_UNKNOWN && !mt_format_is_robot (format);
}

gboolean
mt_format_is_robot (MtFormat format)
{
  return format == MT_FORMAT_ASSEMBLY || format == MT_FORMAT_ROBOT;
}

gboolean
mt_format_is_cad (MtFormat format)
{
  return format == MT_FORMAT_STEP || format == MT_FORMAT_IGES;
}

guint
mt_format_find_line (const char *text, const char *at)
{
  guint line = 1;

  for (; text < at; text++)
    line += *text == '\n' || (*text == '\r' && text[1] != '\n');

  return line;
}

gboolean
mt_format_is_binary_stl (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size >= 84 && size == 84 + 50 * (guint64) mt_format_read_uint32 (data + 80);
}

const char *
mt_format_text_start (GBytes *bytes)
{
  const char *text = g_bytes_get_data (bytes, NULL);

  return strncmp (text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

const char *
mt_format_find_gltf_json (GBytes *bytes, gsize *length)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  *length = 0;
  if (strncmp (data, "glTF", 4) != 0) {
    *length = strlen (mt_format_text_start (bytes));
    return mt_format_text_start (bytes);
  }

  if (size < GLB_JSON_START || mt_format_read_uint32 (data + 8) > size ||
      mt_format_read_uint32 (data + 12) > size - GLB_JSON_START)
    return NULL;

  *length = mt_format_read_uint32 (data + 12);
  return data + GLB_JSON_START;
}

static const Signature *
recognise (GBytes *bytes)
{
  static const Signature binary_stl = { "", "STL", MT_FORMAT_STL };
  const char *text = mt_format_text_start (bytes);

  /* The header of a binary STL is free text, and may look like anything. */
  if (mt_format_is_binary_stl (bytes))
    return &binary_stl;

  text += strspn (text, " \t\r\n");
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (strncmp (text, signatures[i].start, strlen (signatures[i].start)) == 0)
      return &signatures[i];

  return NULL;
}

/* Whether what looks like the start of a text format is followed by a count of facets. */
static gboolean
is_stl_header (const Signature *found, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return strchr ("#<{I", *found->start) && size >= 84 && data[83] == '\0';
}

gboolean
mt_format_check_part (const char *path, GBytes *bytes, GError **error)
{
  const MtFormat format = mt_format_from_path (path);
  const Signature *found = recognise (bytes);

  if (format == MT_FORMAT_ROBOT)
    return mt_fail_at (error, path, 0, _ ("This is a whole robot, not a part file."));

  if (!mt_format_is_part (format)) {
    g_autofree char *known = g_strjoinv (" ", (char **) mt_part_extensions);

    return mt_fail_at (error, path, 0, _ ("This is not named as a part file. Mortise reads %s."),
                       known);
  }

  if (found && found->format != format &&
      !(format == MT_FORMAT_STL && is_stl_header (found, bytes)))
    return mt_fail_at (error, path, 0, _ ("The file is named as %s but holds %s data."),
                       format_names[format], found->name);

  return TRUE;
}
