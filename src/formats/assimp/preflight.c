#include "formats/assimp/preflight.h"

/* The last line that is not blank, stripped. */
static char *
last_line (const char *text, gsize size)
{
  while (size > 0 && (guchar) text[size - 1] <= ' ')
    size--;

  gsize start = size;

  while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
    start--;

  return g_strchug (g_strndup (text + start, size - start));
}

static gboolean
check_stl (const char *path, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *text = mt_format_text_start (bytes);

  if (mt_format_is_binary_stl (bytes))
    return mt_format_read_uint32 (data + 80) > 0 ||
           mt_fail_at (error, path, 0, _ ("The file holds no triangles."));

  if (memchr (data, '\0', size) && size >= 84)
    return mt_fail_at (
      error, path, 0,
      _ (
        "The file is cut off or is not STL: its length does not fit the %u triangles that it announces."),
      mt_format_read_uint32 (data + 80));
  if (strncmp (text + strspn (text, " \t\r\n"), "solid", strlen ("solid")) != 0)
    return mt_fail_at (error, path, 0, _ ("The file is cut off or is not STL."));

  g_autofree char *last = last_line (data, size);

  return strstr (last, "endsolid") ||
         mt_fail_at (error, path, 0, _ ("The file is cut off: “endsolid” is missing."));
}

static guint
count_words (const char *line)
{
  guint count = 0;

  for (line += strspn (line, " \t"); *line && !strchr ("\r\n#", *line);
       line += strspn (line, " \t")) {
    line += strcspn (line, " \t\r\n");
    count += line[-1] == '\\' ? 3 : 1;
  }

  return count;
}

/* assimp skips a vertex with too few numbers, which shifts every index after it. A backslash
 * continues the line, and so may stand for them all. */
static gboolean
check_obj_vertices (const char *path, const char *text, GError **error)
{
  for (guint line = 1; text; line++) {
    if (text[0] == 'v' && (text[1] == ' ' || text[1] == '\t') && count_words (text + 1) < 3)
      return mt_fail_at (error, path, line, _ ("A vertex needs three numbers."));

    text = strchr (text, '\n');
    text = text ? text + 1 : NULL;
  }

  return TRUE;
}

/* OBJ has no end mark, so only a cut within the last statement shows. */
static gboolean
check_obj (const char *path, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *last = last_line (data, size);

  if (memchr (data, '\0', size))
    return mt_fail_at (error, path, 0, _ ("This is binary data, not OBJ text."));
  if (g_regex_match_simple ("^(v|vn|f)(\\s+\\S+){0,2}$|^f\\s.*/$", last, G_REGEX_RAW, 0))
    return mt_fail_at (error, path, 0, _ ("The file is cut off in its last line, “%s”."), last);

  return check_obj_vertices (path, data, error);
}

gboolean
mt_preflight (const char *path, MtFormat format, GBytes *bytes, MtPartFile *file,
              MtWarnings *warnings, GError **error)
{
  if (format == MT_FORMAT_STL)
    return check_stl (path, bytes, error);
  if (format == MT_FORMAT_OBJ)
    return check_obj (path, bytes, error);
  if (format == MT_FORMAT_DAE)
    return mt_preflight_collada (path, bytes, file, error);

  file->unit = 1000;
  file->up = MT_AXIS_Y;
  return mt_preflight_gltf (path, format, bytes, warnings, error);
}
