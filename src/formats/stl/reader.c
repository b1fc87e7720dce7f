/* The normals of facets are not read: they are often wrong, and would hide that a surface is
 * round. */
#include "formats/stl/reader.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/format.h"
#include "formats/names.h"
#include "geometry/builder.h"

#define HEADER_SIZE 84
#define FACET_SIZE 50
#define NORMAL_SIZE 12
#define ATTRIBUTE_SIZE 2

/* Writers round a unit normal to a few digits. */
#define NORMAL_SLACK 0.01

/* The first facet of a text file lies within this many bytes. */
#define OPENING_SIZE 1024

#define GREY ((MtColour){ 204, 204, 204, 255 })

typedef struct {
  const char *path;
  const char *start, *end;
  const char *word; /* The current one, which ends at @next. It is empty at the end. */
  const char *next;
  MtMeshBuilder *builder;
  GArray *corners; /* MtCorner, of the current facet. */
  GError **error;
} Text;

static MtVec3
get_vector (const char *at)
{
  return mt_vec3 (mt_format_read_float (at), mt_format_read_float (at + 4),
                  mt_format_read_float (at + 8));
}

static MtVec3
get_corner (const char *facet, gsize corner)
{
  return get_vector (facet + NORMAL_SIZE + 12 * corner);
}

/* Zeros, a line end, or DOS's end of file. */
static gboolean
is_padding (const char *data, gsize size)
{
  for (gsize i = 0; i < size; i++)
    if ((guchar) data[i] > ' ')
      return FALSE;

  return TRUE;
}

/* Padding, which may follow a signature in text. */
static gboolean
is_trailer (const char *data, gsize size)
{
  gsize i = 0;

  while (i < size && (g_ascii_isprint (data[i]) || g_ascii_isspace (data[i])))
    i++;

  return is_padding (data + i, size - i);
}

/* Tells a facet from other data. Its attribute is that of the facet before it, unless it is a
 * colour; and most writers give a unit normal or none. */
static gboolean
is_facet (const char *facet)
{
  const double length = mt_vec3_length (get_vector (facet));

  for (gsize k = 0; k < 3; k++)
    if (!mt_vec3_is_within (get_corner (facet, k), MT_MAX_MAGNITUDE))
      return FALSE;

  return length == 0 || fabs (length - 1) < NORMAL_SLACK ||
         memcmp (facet + FACET_SIZE - ATTRIBUTE_SIZE, facet - ATTRIBUTE_SIZE, ATTRIBUTE_SIZE) == 0;
}

static gboolean
are_facets (const char *facets, gsize from, gsize to)
{
  while (from < to && is_facet (facets + from * FACET_SIZE))
    from++;

  return from == to;
}

/* A writer that streams its facets may leave their count at zero, or behind. Then only a piece of
 * a facet at the end shows a cut. */
static gboolean
count_facets (const char *path, const char *data, gsize size, gsize *count, MtWarnings *warnings,
              GError **error)
{
  const guint announced = mt_format_read_uint32 (data + HEADER_SIZE - 4);
  const char *facets = data + HEADER_SIZE;
  const gsize length = size - HEADER_SIZE;
  gsize present = length / FACET_SIZE;

  if (announced > present)
    return mt_fail_at (
      error, path, 0,
      _ (
        "The file is cut off or is not STL: its length does not fit the %u triangles that it announces."),
      announced);

  while (present > announced && is_trailer (facets + (present - 1) * FACET_SIZE, FACET_SIZE))
    present--;

  *count = announced == 0 || are_facets (facets, announced, present) ? present : announced;

  const gsize n_spare = length - *count * FACET_SIZE;
  const gboolean ends_well = is_trailer (facets + *count * FACET_SIZE, n_spare);

  if (!ends_well && (announced == 0 || *count > announced))
    return mt_fail_at (error, path, 0, _ ("The file is cut off or is not STL."));
  if (n_spare >= FACET_SIZE && !is_padding (facets + *count * FACET_SIZE, n_spare))
    mt_warn_at (warnings, path, 0,
                _ ("Ignored %zu bytes after the %u triangles that the file announces."), n_spare,
                (guint) *count);

  return TRUE;
}

static gboolean
read_binary (const char *path, GBytes *bytes, MtMeshBuilder *builder, MtWarnings *warnings,
             GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  gsize count = 0;

  if (!count_facets (path, data, size, &count, warnings, error) ||
      !mt_mesh_builder_reserve (builder, count, path, error))
    return FALSE;

  mt_mesh_builder_mark (builder, 0, NULL);
  for (gsize i = 0; i < count; i++) {
    const char *facet = data + HEADER_SIZE + i * FACET_SIZE;
    MtCorner corners[3];

    for (gsize k = 0; k < 3; k++)
      corners[k] =
        (MtCorner){ .vertex = mt_mesh_builder_add_vertex (builder, get_corner (facet, k)),
                    .colour = GREY };
    mt_mesh_builder_add_polygon (builder, corners, 3);
  }

  return TRUE;
}

static inline void
advance (Text *text)
{
  const char *at = text->next;

  while (at < text->end && (guchar) *at <= ' ')
    at++;

  text->word = at;
  while ((guchar) *at > ' ')
    at++;
  text->next = at;
}

/* In either letter case. */
static inline gboolean
starts_with (const Text *text, const char *keyword)
{
  for (const char *at = text->word; *keyword; at++, keyword++)
    if ((*at | 0x20) != *keyword)
      return FALSE;

  return TRUE;
}

static inline gboolean
is_at (const Text *text, const char *keyword)
{
  return (gsize) (text->next - text->word) == strlen (keyword) && starts_with (text, keyword);
}

static gboolean
is_followed_by (Text text, const char *keyword)
{
  advance (&text);
  return is_at (&text, keyword);
}

static gboolean
fail_cut (const Text *text)
{
  return mt_fail_at (text->error, text->path, 0, _ ("The file is cut off: “endsolid” is missing."));
}

/* A fault in the last word is a cut. */
static gboolean
fail (const Text *text, const char *cause)
{
  if (text->next == text->end)
    return fail_cut (text);

  return mt_fail_at (text->error, text->path, mt_format_find_line (text->start, text->word), "%s",
                     cause);
}

/* Words of a name may look like the start of a facet, but no vertex follows them. */
static gboolean
starts_facet (Text text)
{
  if (!is_at (&text, "facet") || !is_followed_by (text, "normal"))
    return FALSE;

  do
    advance (&text);
  while (text.word < text.end && !is_at (&text, "vertex") && !is_at (&text, "facet"));

  return is_at (&text, "vertex");
}

/* Passes the rest of the line, unless the whole file is on it. Returns the first word. */
static char *
take_name (Text *text)
{
  char *name = NULL;

  for (Text ahead = *text;; *text = ahead) {
    advance (&ahead);

    const gsize gap = (gsize) (ahead.word - text->next);

    if (ahead.word == ahead.end || memchr (text->next, '\n', gap) ||
        memchr (text->next, '\r', gap) || starts_facet (ahead))
      return name;

    if (!name)
      name = g_strndup (ahead.word, (gsize) (ahead.next - ahead.word));
  }
}

static gboolean
read_vertex (Text *text)
{
  float position[3];

  for (int i = 0; i < 3; i++) {
    advance (text);
    if (mt_number_scan_single (text->word, &position[i]) != text->next)
      return fail (text, _ ("A vertex needs three numbers, none of them NaN or infinite."));
  }

  const MtCorner corner = {
    .vertex =
      mt_mesh_builder_add_vertex (text->builder, mt_vec3 (position[0], position[1], position[2])),
    .colour = GREY,
  };

  g_array_append_val (text->corners, corner);
  return TRUE;
}

/* Whatever stands before the first vertex is the normal, in any spelling. */
static gboolean
read_facet (Text *text)
{
  g_array_set_size (text->corners, 0);

  do
    advance (text);
  while (text->word < text->end && !is_at (text, "vertex") && !starts_with (text, "end"));

  for (; is_at (text, "vertex") && !mt_mesh_builder_is_full (text->builder); advance (text))
    if (!read_vertex (text))
      return FALSE;

  if (mt_mesh_builder_is_full (text->builder))
    return mt_fail_triangle_count (text->error, text->path, 0);
  if (text->corners->len < 3 || !starts_with (text, "end"))
    return fail (text, _ ("A facet needs three vertices, and then “endloop”."));

  mt_mesh_builder_add_polygon (text->builder, (const MtCorner *) text->corners->data,
                               text->corners->len);
  return TRUE;
}

static gboolean
starts_line (const Text *text)
{
  const char *at = text->word;

  while (at > text->start && (at[-1] == ' ' || at[-1] == '\t'))
    at--;

  return at == text->start || at[-1] == '\n' || at[-1] == '\r';
}

/* Takes "end solid" as one word, and its like. Returns whether a solid ends. */
static gboolean
take_end (Text *text)
{
  if (is_at (text, "end") && (is_followed_by (*text, "facet") || is_followed_by (*text, "solid"))) {
    advance (text);
    return is_at (text, "solid");
  }

  return starts_with (text, "endsolid");
}

static gboolean
read_solids (Text *text)
{
  gboolean is_open = FALSE;
  gboolean has_solid = FALSE;

  for (advance (text); text->word < text->end; advance (text)) {
    if (is_at (text, "facet")) {
      is_open = TRUE;
      if (!read_facet (text))
        return FALSE;
    }

    if (starts_with (text, "end") && take_end (text)) {
      g_free (take_name (text));
      is_open = FALSE;
      has_solid = TRUE;
    } else if (starts_with (text, "solid") && starts_line (text)) {
      g_autofree char *name = take_name (text);

      /* Saved assemblies know a solid that has no end as one body with the next. */
      if (!is_open)
        mt_mesh_builder_mark (text->builder, 0, mt_filter_made_up_name (name));
      is_open = TRUE;
    } else if (is_open && is_at (text, "vertex")) {
      return fail (text, _ ("A vertex stands outside any facet."));
    }
  }

  if (is_open)
    return fail_cut (text);
  return has_solid ||
         mt_fail_at (text->error, text->path, 0, _ ("The file is cut off or is not STL."));
}

static gboolean
read_text (const char *path, GBytes *bytes, MtMeshBuilder *builder, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtCorner));
  Text text = { .path = path,
                .start = mt_format_text_start (bytes),
                .end = data + size,
                .next = mt_format_text_start (bytes),
                .builder = builder,
                .corners = corners,
                .error = error };

  return read_solids (&text);
}

/* The header of a binary file may start with "solid", and a text file may pad its name with
 * zeros. */
static gboolean
is_binary (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const gsize opening = MIN (size, OPENING_SIZE);
  g_autoptr (GRegex) facet =
    g_regex_new ("loop\\s+vertex\\s", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

  return mt_format_is_binary_stl (bytes) ||
         (size >= HEADER_SIZE && memchr (data, '\0', opening) &&
          !g_regex_match_full (facet, data, (gssize) opening, 0, 0, NULL, NULL));
}

gboolean
mt_stl_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
             GError **error)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  if (!(is_binary (bytes) ? read_binary (path, bytes, builder, warnings, error)
                          : read_text (path, bytes, builder, error)))
    return FALSE;

  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}
