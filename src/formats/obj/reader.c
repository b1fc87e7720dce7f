/* One pass collects the vertices and another the faces, since a face may come before them. */
#include "formats/obj/reader.h"

#include "base/limits.h"
#include "formats/format.h"
#include "formats/obj/materials.h"
#include "formats/obj/words.h"
#include "geometry/builder.h"

#define GREY ((MtColour){ 153, 153, 153, 255 })

typedef struct {
  float position[3];
  MtColour colour; /* With an alpha of 0 if it has none. */
  guint32 added;   /* Its number in the builder, from 1, once a face has used it. */
} Vertex;

typedef struct {
  float direction[3];
} Normal;

typedef struct {
  const char *path;
  const char *text;
  MtObjWords words;
  GArray *vertices; /* Vertex. */
  GArray *normals;  /* Normal. */
  MtObjMaterials *materials;

  /* For the second pass. */
  MtMeshBuilder *builder;
  GArray *corners;  /* MtCorner, of the current face. */
  guint n_vertices; /* So far: negative indices count back from here. */
  guint n_normals;
  const MtVec3 *material;
  char *group;
  GHashTable *objects; /* Their names. */

  /* The first of each, or NULL. */
  const char *line_or_point;
  const char *free_form;
  const char *stray_normal;

  GError **error;
} Reading;

static guint
find_line (const Reading *reading, const char *at)
{
  return mt_format_find_line (reading->text, at);
}

static gboolean
fail (const Reading *reading, const char *cause)
{
  return mt_fail_at (reading->error, reading->path, find_line (reading, reading->words.word), "%s",
                     cause);
}

/* OBJ has no end mark, so only a cut within the last statement shows. */
static gboolean
check_last_line (const Reading *reading, gsize size)
{
  const char *last = reading->text + size;

  while (last > reading->text && last[-1] != '\n' && last[-1] != '\r')
    last--;

  return !g_regex_match_simple ("^\\s*(v|vn|f)(\\s+\\S+){0,2}\\s*$|^\\s*f\\s+\\S*\\d\\s.*/$", last,
                                G_REGEX_RAW, 0) ||
         strchr (last, '#') ||
         mt_fail_at (reading->error, reading->path, 0,
                     _ ("The file is cut off in its last line, “%.80s”."), last);
}

/* Three further numbers are a colour, up to 1 or to 255. */
static gboolean
collect_vertex (Reading *reading)
{
  float n[6] = { 0 };
  const guint count = mt_obj_take_numbers (&reading->words, n, G_N_ELEMENTS (n));
  const double full = n[3] > 1.5 || n[4] > 1.5 || n[5] > 1.5 ? 255 : 1;
  Vertex vertex = { .position = { n[0], n[1], n[2] } };

  if (count < 3)
    return fail (reading, _ ("A vertex needs three numbers, none of them NaN or infinite."));
  if (count == G_N_ELEMENTS (n))
    vertex.colour = mt_colour_from_shares (n[3] / full, n[4] / full, n[5] / full, 1);

  g_array_append_val (reading->vertices, vertex);
  return TRUE;
}

static void
collect_normal (Reading *reading)
{
  Normal normal;

  if (mt_obj_take_numbers (&reading->words, normal.direction, 3) < 3)
    normal = (Normal){ 0 };
  g_array_append_val (reading->normals, normal);
}

static gboolean
collect (Reading *reading)
{
  MtObjWords *words = &reading->words;
  guint64 triangles = 0;

  for (*words = (MtObjWords){ .next = reading->text }; mt_obj_next_statement (words);) {
    if (mt_obj_is_at (words, "v")) {
      if (!collect_vertex (reading))
        return FALSE;
    } else if (mt_obj_is_at (words, "vn")) {
      collect_normal (reading);
    } else if (mt_obj_is_at (words, "f")) {
      for (guint count = 1; mt_obj_next_word (words); count++)
        triangles += count > 2;
    } else if (mt_obj_is_at (words, "mtllib")) {
      g_autofree char *names = mt_obj_take_name (words);

      mt_obj_materials_load (reading->materials, reading->path, names);
    }

    if (MAX (reading->vertices->len, reading->normals->len) > 3 * MT_MAX_TRIANGLES)
      return mt_fail_triangle_count (reading->error, reading->path, 0);
  }

  return mt_mesh_builder_reserve (reading->builder, triangles, reading->path, reading->error);
}

/* Reads the index at *@at and moves past it. Returns a place in @list, or -1. */
static gint64
take_index (const char **at, const GArray *list, guint so_far)
{
  const gboolean counts_back = **at == '-';
  gint64 number = 0;

  for (*at += counts_back || **at == '+'; **at >= '0' && **at <= '9'; ++*at)
    number = MIN (10 * number + (**at - '0'), G_MAXINT);

  const gint64 place = counts_back ? so_far - number : number - 1;

  return number > 0 && place >= 0 && place < list->len ? place : -1;
}

static MtColour
choose_colour (MtColour own, const MtVec3 *material)
{
  if (!material)
    return own.alpha > 0 ? own : GREY;
  if (own.alpha == 0)
    return mt_colour_from_shares (material->x, material->y, material->z, 1);

  return mt_colour_from_shares (material->x * own.red / 255, material->y * own.green / 255,
                                material->z * own.blue / 255, 1);
}

/* @at is the slash after the vertex in "vertex/texture/normal". */
static void
read_normal (Reading *reading, const char *at, MtCorner *corner)
{
  const char *end = reading->words.next;
  const char *slash = memchr (at + 1, '/', (gsize) (end - at - 1));

  if (!slash || slash + 1 == end)
    return;

  at = slash + 1;

  const gint64 place = take_index (&at, reading->normals, reading->n_normals);

  for (int i = 0; place >= 0 && i < 3; i++)
    corner->normal[i] = g_array_index (reading->normals, Normal, place).direction[i];
  if (place < 0 && !reading->stray_normal)
    reading->stray_normal = at;
}

static gboolean
read_corner (Reading *reading)
{
  const char *at = reading->words.word;
  const gint64 place = take_index (&at, reading->vertices, reading->n_vertices);

  if (at != reading->words.next && *at != '/')
    return fail (reading, _ ("An index is not a whole number."));
  if (place < 0)
    return fail (reading,
                 _ ("An index is out of range: a face names a vertex that does not exist."));

  Vertex *vertex = &g_array_index (reading->vertices, Vertex, place);
  const float *p = vertex->position;

  if (vertex->added == 0)
    vertex->added = 1 + mt_mesh_builder_add_vertex (reading->builder, mt_vec3 (p[0], p[1], p[2]));

  MtCorner corner = { .vertex = vertex->added - 1,
                      .colour = choose_colour (vertex->colour, reading->material) };

  if (*at == '/')
    read_normal (reading, at, &corner);

  g_array_append_val (reading->corners, corner);
  return TRUE;
}

static gboolean
read_face (Reading *reading)
{
  g_array_set_size (reading->corners, 0);
  while (mt_obj_next_word (&reading->words))
    if (!read_corner (reading))
      return FALSE;

  if (reading->corners->len < 3 && !reading->line_or_point)
    reading->line_or_point = reading->words.word;

  mt_mesh_builder_add_polygon (reading->builder, (const MtCorner *) reading->corners->data,
                               reading->corners->len);
  return TRUE;
}

/* Converters write placeholders such as "<STL_BINARY>". */
static void
mark (const Reading *reading, const char *name)
{
  mt_mesh_builder_mark (reading->builder, 0, *name && *name != '<' ? name : NULL);
}

static void
start_group (Reading *reading)
{
  char *name = mt_obj_take_name (&reading->words);

  if (g_strcmp0 (name, reading->group) != 0)
    mark (reading, name);

  g_free (reading->group);
  reading->group = name;
}

/* Saved assemblies name bodies by these rules: an object goes by its first word, and one whose word
 * has been used continues the body before it. */
static void
start_object (Reading *reading)
{
  char *name = mt_obj_take_name (&reading->words);

  name[strcspn (name, " \t")] = '\0';
  if (g_hash_table_add (reading->objects, name))
    mark (reading, name);
}

static void
read_other_statement (Reading *reading)
{
  MtObjWords *words = &reading->words;

  if (mt_obj_is_at (words, "o")) {
    start_object (reading);
  } else if (mt_obj_is_at (words, "g")) {
    start_group (reading);
  } else if (mt_obj_is_at (words, "usemtl")) {
    g_autofree char *name = mt_obj_take_name (words);

    reading->material = mt_obj_materials_find (reading->materials, name);
  } else if (!reading->free_form && mt_obj_is_at (words, "surf")) {
    reading->free_form = words->word;
  } else if (!reading->line_or_point && (mt_obj_is_at (words, "l") || mt_obj_is_at (words, "p") ||
                                         mt_obj_is_at (words, "curv"))) {
    reading->line_or_point = words->word;
  }
}

static gboolean
add_faces (Reading *reading)
{
  MtObjWords *words = &reading->words;

  mt_mesh_builder_mark (reading->builder, 0, NULL);
  for (*words = (MtObjWords){ .next = reading->text }; mt_obj_next_statement (words);) {
    if (mt_obj_is_at (words, "v"))
      reading->n_vertices++;
    else if (mt_obj_is_at (words, "vn"))
      reading->n_normals++;
    else if (!mt_obj_is_at (words, "f"))
      read_other_statement (reading);
    else if (!read_face (reading))
      return FALSE;
  }

  return TRUE;
}

static void
warn (const Reading *reading, const char *at, const char *text, MtWarnings *warnings)
{
  if (at)
    mt_warn_at (warnings, reading->path, find_line (reading, at), "%s", text);
}

gboolean
mt_obj_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
             GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));
  g_autoptr (GArray) normals = g_array_new (FALSE, FALSE, sizeof (Normal));
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtCorner));
  g_autoptr (MtObjMaterials) materials = mt_obj_materials_new ();
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (GHashTable) objects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reading reading = { .path = path,
                      .text = mt_format_text_start (bytes),
                      .vertices = vertices,
                      .normals = normals,
                      .materials = materials,
                      .builder = builder,
                      .corners = corners,
                      .objects = objects,
                      .error = error };

  /* Some writers store the NUL that ends their string. */
  if (strlen (data) + 1 < size)
    return mt_fail_at (error, path, 0, _ ("This is binary data, not OBJ text."));

  const gboolean read =
    check_last_line (&reading, strlen (reading.text)) && collect (&reading) && add_faces (&reading);

  g_free (reading.group);
  if (!read)
    return FALSE;

  warn (&reading, reading.line_or_point, _ ("Skipped lines and points: they have no surface."),
        warnings);
  warn (&reading, reading.free_form,
        _ ("Skipped free-form surfaces. Export them as polygons, or as STEP."), warnings);
  warn (&reading, reading.stray_normal, _ ("Ignored normals that do not match the faces."),
        warnings);

  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}
