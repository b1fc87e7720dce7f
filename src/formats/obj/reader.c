/* One pass collects the vertices, and finds the runs of faces. Another reads those, object by
 * object. Saved assemblies depend on which faces go to which name, so the rules are assimp's. */
#include "formats/obj/reader.h"

#include "base/limits.h"
#include "formats/format.h"
#include "formats/names.h"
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

/* Statements whose faces have one object and one material. */
typedef struct {
  guint object;         /* Its place in the list of names. */
  const char *material; /* Or NULL. */
  MtObjWords start;     /* At its first face. */
  guint n_faces;
  guint n_vertices; /* Before that. */
  guint n_normals;
  guint n_uvs;
} Run;

typedef struct {
  const char *path;
  const char *text;
  MtObjWords words;
  GArray *vertices; /* Vertex. */
  GArray *normals;  /* Normal. */
  GArray *uvs;      /* MtUv. */
  MtObjMaterials *materials;
  GArray *runs;        /* Run. The last is the current one. */
  GStringChunk *names; /* Of all kinds. */
  GPtrArray *objects;  /* The names of objects and groups, in order. */
  GHashTable *places;  /* The first place of each name in that list, from 1. */
  guint object;        /* That of the next run. */
  const char *group;
  const char *last_material; /* Of the libraries. */

  /* For the second pass. */
  MtMeshBuilder *builder;
  GArray *corners;  /* MtCorner, of the current face. */
  guint n_vertices; /* So far: negative indices count back from here. */
  guint n_normals;
  guint n_uvs;
  GArray *spots; /* MtUv, of those corners that have one. */
  const MtVec3 *material;

  gboolean has_lines;

  /* The first of each, or NULL. */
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

static gboolean
fail_in_vertex (const Reading *reading)
{
  return fail (reading, _ ("A vertex needs three numbers, none of them NaN or infinite."));
}

static gboolean
has_three_words (MtObjWords words)
{
  guint count = 0;

  while (count < 3 && mt_obj_next_word (&words))
    count++;

  return count == 3;
}

/* One further number is a weight, and three are a colour, up to 1 or to 255. A vertex that is no
 * number does no harm until a face uses it. */
static gboolean
collect_vertex (Reading *reading)
{
  const MtObjWords start = reading->words;
  float n[6] = { 0 };
  const guint count = mt_obj_take_numbers (&reading->words, n, G_N_ELEMENTS (n));
  const double full = n[3] > 1.5 || n[4] > 1.5 || n[5] > 1.5 ? 255 : 1;
  const float weight = count == 4 && n[3] != 0 ? n[3] : 1;
  Vertex vertex = { .position = { count < 3 ? NAN : n[0] / weight, n[1] / weight, n[2] / weight } };

  if (count < 3 && !has_three_words (start))
    return fail_in_vertex (reading);
  if (count == G_N_ELEMENTS (n))
    vertex.colour = mt_colour_from_shares (n[3] / full, n[4] / full, n[5] / full, 1);

  g_array_append_val (reading->vertices, vertex);
  return TRUE;
}

/* Goes back to the vertex at @place, for its line. */
static gboolean
refuse_vertex (Reading *reading, gint64 place)
{
  reading->words = (MtObjWords){ .next = reading->text };
  while (place >= 0 && mt_obj_next_statement (&reading->words))
    place -= mt_obj_is_at (&reading->words, "v");

  return fail_in_vertex (reading);
}

static void
collect_normal (Reading *reading)
{
  Normal normal;

  if (mt_obj_take_numbers (&reading->words, normal.direction, 3) < 3)
    normal = (Normal){ 0 };
  g_array_append_val (reading->normals, normal);
}

static void
collect_uv (Reading *reading)
{
  float numbers[2] = { 0 };

  mt_obj_take_numbers (&reading->words, numbers, 2);
  g_array_append_vals (reading->uvs, &(MtUv){ numbers[0], 1 - numbers[1] }, 1);
}

static const char *
take_name (Reading *reading, const char *ends)
{
  g_autofree char *name = mt_obj_take_name (&reading->words);

  name[strcspn (name, ends)] = '\0';
  return g_string_chunk_insert_const (reading->names, name);
}

static Run *
get_run (const Reading *reading)
{
  return &g_array_index (reading->runs, Run, reading->runs->len - 1);
}

static void
start_run (Reading *reading)
{
  const Run run = { .object = reading->object, .material = get_run (reading)->material };

  g_array_set_size (reading->runs, reading->runs->len - (get_run (reading)->n_faces == 0));
  g_array_append_val (reading->runs, run);
}

static void
add_object (Reading *reading, const char *name)
{
  reading->object = reading->objects->len;
  g_ptr_array_add (reading->objects, (gpointer) name);
  if (!g_hash_table_contains (reading->places, name))
    g_hash_table_insert (reading->places, (gpointer) name, GUINT_TO_POINTER (reading->object + 1));

  start_run (reading);
}

static void
start_group (Reading *reading)
{
  const char *name = take_name (reading, "");

  if (!g_str_equal (name, reading->group))
    add_object (reading, name);
  reading->group = name;
}

/* An object goes by its first word. If an object or a group has had that, the current run goes on,
 * and only the next material returns to that one. */
static void
start_object (Reading *reading)
{
  const char *name = take_name (reading, " \t");
  const guint place = GPOINTER_TO_UINT (g_hash_table_lookup (reading->places, name));

  if (*name && place > 0)
    reading->object = place - 1;
  else if (*name)
    add_object (reading, name);
}

/* Faces that have no material yet get this one too. */
static void
use_material (Reading *reading)
{
  const char *name = take_name (reading, "");
  const Run *run = get_run (reading);

  if (!*name)
    return;
  if (run->n_faces > 0 && run->material && !g_str_equal (name, run->material))
    start_run (reading);

  get_run (reading)->material = name;
}

/* Until another is named, the last material of a library is in use. */
static void
load_materials (Reading *reading)
{
  const char *last =
    mt_obj_materials_load (reading->materials, reading->path, take_name (reading, ""));

  if (last != reading->last_material)
    get_run (reading)->material = last;
  reading->last_material = last;
}

/* Returns the number of its triangles. */
static guint64
collect_face (Reading *reading)
{
  guint64 corners = 0;

  if (reading->objects->len == 0)
    add_object (reading, "defaultobject");

  Run *run = get_run (reading);

  if (run->n_faces++ == 0) {
    run->start = reading->words;
    run->n_vertices = reading->vertices->len;
    run->n_normals = reading->normals->len;
    run->n_uvs = reading->uvs->len;
  }

  while (mt_obj_next_word (&reading->words))
    corners++;

  return MAX (corners, 2) - 2;
}

static void
collect_other (Reading *reading)
{
  const MtObjWords *words = &reading->words;

  if (mt_obj_is_at (words, "o"))
    start_object (reading);
  else if (mt_obj_is_at (words, "g"))
    start_group (reading);
  else if (mt_obj_is_at (words, "usemtl"))
    use_material (reading);
  else if (mt_obj_is_at (words, "mtllib"))
    load_materials (reading);
  else if (!reading->free_form && mt_obj_is_at (words, "surf"))
    reading->free_form = words->word;
  else if (mt_obj_is_at (words, "l") || mt_obj_is_at (words, "p") || mt_obj_is_at (words, "curv"))
    reading->has_lines = TRUE;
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
    } else if (mt_obj_is_at (words, "vt")) {
      collect_uv (reading);
    } else if (mt_obj_is_at (words, "f")) {
      triangles += collect_face (reading);
    } else {
      collect_other (reading);
    }

    if (MAX (reading->vertices->len, MAX (reading->normals->len, reading->uvs->len)) >
        3 * MT_MAX_TRIANGLES)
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

/* The same. */
static void
read_uv (const Reading *reading, const char *at)
{
  at++;

  const gint64 place = take_index (&at, reading->uvs, reading->n_uvs);

  if (place >= 0)
    g_array_append_val (reading->spots, g_array_index (reading->uvs, MtUv, place));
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

  if (isnan (p[0]))
    return refuse_vertex (reading, place);
  if (vertex->added == 0)
    vertex->added = 1 + mt_mesh_builder_add_vertex (reading->builder, mt_vec3 (p[0], p[1], p[2]));

  MtCorner corner = { .vertex = vertex->added - 1,
                      .colour = choose_colour (vertex->colour, reading->material) };

  if (*at == '/') {
    read_uv (reading, at);
    read_normal (reading, at, &corner);
  }

  g_array_append_val (reading->corners, corner);
  return TRUE;
}

static gboolean
read_face (Reading *reading)
{
  g_array_set_size (reading->corners, 0);
  if (reading->spots->len > 0)
    g_array_set_size (reading->spots, 0);
  while (mt_obj_next_word (&reading->words))
    if (!read_corner (reading))
      return FALSE;

  reading->has_lines |= reading->corners->len < 3;
  mt_mesh_builder_add_mapped_polygon (
    reading->builder, (const MtCorner *) reading->corners->data,
    reading->spots->len == reading->corners->len ? (const MtUv *) reading->spots->data : NULL,
    reading->corners->len);
  return TRUE;
}

static gboolean
add_run (Reading *reading, const Run *run)
{
  MtObjWords *words = &reading->words;

  *words = run->start;
  reading->n_vertices = run->n_vertices;
  reading->n_normals = run->n_normals;
  reading->n_uvs = run->n_uvs;
  mt_mesh_builder_set_image (
    reading->builder,
    run->material ? mt_obj_materials_find_image (reading->materials, run->material) : NULL);
  reading->material =
    run->material ? mt_obj_materials_find (reading->materials, run->material) : NULL;

  for (guint left = run->n_faces; left > 0; mt_obj_next_statement (words)) {
    if (mt_obj_is_at (words, "f")) {
      left--;
      if (!read_face (reading))
        return FALSE;
    } else {
      reading->n_vertices += mt_obj_is_at (words, "v");
      reading->n_normals += mt_obj_is_at (words, "vn");
      reading->n_uvs += mt_obj_is_at (words, "vt");
    }
  }

  return TRUE;
}

static int
compare_objects (gconstpointer a, gconstpointer b)
{
  return (int) ((const Run *) a)->object - (int) ((const Run *) b)->object;
}

static gboolean
add_faces (Reading *reading)
{
  const Run *before = NULL;

  g_array_sort (reading->runs, compare_objects);
  for (guint i = 0; i < reading->runs->len; i++) {
    const Run *run = &g_array_index (reading->runs, Run, i);

    if (run->n_faces == 0)
      continue;
    if (!before || before->object != run->object)
      mt_mesh_builder_mark (reading->builder, 0,
                            mt_filter_made_up_name (reading->objects->pdata[run->object]));
    if (!add_run (reading, run))
      return FALSE;
    before = run;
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
  g_autoptr (GArray) uvs = g_array_new (FALSE, FALSE, sizeof (MtUv));
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (MtUv));
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtCorner));
  g_autoptr (MtObjMaterials) materials = mt_obj_materials_new ();
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (GArray) runs = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Run)), 1);
  g_autoptr (GStringChunk) names = g_string_chunk_new (256);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  Reading reading = { .path = path,
                      .text = mt_format_text_start (bytes),
                      .vertices = vertices,
                      .normals = normals,
                      .uvs = uvs,
                      .spots = spots,
                      .materials = materials,
                      .builder = builder,
                      .corners = corners,
                      .runs = runs,
                      .names = names,
                      .objects = objects,
                      .places = places,
                      .group = "",
                      .error = error };

  /* Some writers store the NUL that ends their string. */
  if (strlen (data) + 1 < size)
    return mt_fail_at (error, path, 0, _ ("This is binary data, not OBJ text."));

  if (!check_last_line (&reading, strlen (reading.text)) || !collect (&reading) ||
      !add_faces (&reading))
    return FALSE;

  file->has_lines = reading.has_lines;
  warn (&reading, reading.free_form,
        _ ("Skipped free-form surfaces. Export them as polygons, or as STEP."), warnings);
  warn (&reading, reading.stray_normal, _ ("Ignored normals that do not match the faces."),
        warnings);

  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}
