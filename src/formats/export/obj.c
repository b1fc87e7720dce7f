#include "formats/export/obj.h"

#include "base/memory.h"
#include "base/number.h"
#include "geometry/shading.h"
#include "geometry/topology.h"

/* Places are written to a nanometre, and normals to a twentieth of a degree. */
#define MILLIMETRE_DECIMALS 6
#define NORMAL_DECIMALS 3
#define SPOT_DECIMALS 6

/* In bytes. A face's size includes its share of the vertices. */
#define LONGEST_LINE 128
#define USUAL_FACE_SIZE 80

#define FACES_TO_A_REPORT 100000

typedef struct {
  const MtMesh *mesh;
  const MtTopology *topology;
  const MtShading *shading; /* NULL if there are no normals. */
  double unit;
  int decimals;

  /* The numbers in the file, from 1, of the vertices and the shaded ones that are in it. */
  guint32 *vertex_numbers;
  guint32 *normal_numbers;
  guint32 n_vertices;
  guint32 n_normals;
  guint32 n_spots;

  GString *text;
} Encoder;

/* Writes backwards from @end, with a point before the last @decimals digits, and returns the start.
 * printf would take most of the time. */
static char *
prepend_digits (char *end, guint64 digits, int decimals)
{
  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;

  for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
    if (place == decimals && place > 0)
      *--end = '.';
    *--end = (char) ('0' + digits % 10);
  }

  return end;
}

static void
append_row (GString *text, const char *keyword, MtVec3 row, int decimals)
{
  char line[LONGEST_LINE];
  char *first = line + sizeof line;
  double scale = 1;

  for (int i = 0; i < decimals; i++)
    scale *= 10;

  *--first = '\n';
  for (int i = 2; i >= 0; i--) {
    const gint64 digits = llround (mt_vec3_get (row, i) * scale);

    first = prepend_digits (first, (guint64) ABS (digits), decimals);
    if (digits < 0)
      *--first = '-';
    *--first = ' ';
  }

  g_string_append_len (g_string_append (text, keyword), first, line + sizeof line - first);
}

/* These two return its number in the file, and write it if it is new. */
static guint32
use_vertex (Encoder *self, guint32 face, int corner)
{
  const guint32 vertex = mt_topology_vertex (self->topology, self->mesh, face, corner);

  if (self->vertex_numbers[vertex] == 0) {
    self->vertex_numbers[vertex] = ++self->n_vertices;
    append_row (self->text, "v", mt_vec3_scale (self->mesh->vertices[vertex], 1 / self->unit),
                self->decimals);
  }

  return self->vertex_numbers[vertex];
}

static guint32
use_normal (Encoder *self, guint32 face, int corner)
{
  const guint32 shaded = g_array_index (self->shading->triangles, guint32, 3 * face + corner);
  const float *normal = g_array_index (self->shading->vertices, MtShadedVertex, shaded).normal;

  if (self->normal_numbers[shaded] == 0) {
    self->normal_numbers[shaded] = ++self->n_normals;
    append_row (self->text, "vn", mt_vec3 (normal[0], normal[1], normal[2]), NORMAL_DECIMALS);
  }

  return self->normal_numbers[shaded];
}

/* Each corner has its own. */
static guint32
use_spot (Encoder *self, guint32 face, int corner)
{
  const MtUv spot = g_array_index (self->mesh->maps, MtFaceMap, face).corners[corner];

  append_row (self->text, "vt",
              mt_vec3 (CLAMP (spot.u, -1e6, 1e6), 1 - CLAMP (spot.v, -1e6, 1e6), 0), SPOT_DECIMALS);
  return ++self->n_spots;
}

static void
append_face (Encoder *self, guint32 face, gboolean is_mapped)
{
  char line[LONGEST_LINE];
  char *first = line + sizeof line;

  *--first = '\n';
  for (int corner = 2; corner >= 0; corner--) {
    if (self->shading) {
      first = prepend_digits (first, use_normal (self, face, corner), 0);
      *--first = '/';
    }

    if (is_mapped)
      first = prepend_digits (first, use_spot (self, face, corner), 0);
    if (is_mapped || self->shading)
      *--first = '/';

    first = prepend_digits (first, use_vertex (self, face, corner), 0);
    *--first = ' ';
  }
  *--first = 'f';

  g_string_append_len (self->text, first, line + sizeof line - first);
}

char *
mt_colour_name (MtColour colour)
{
  return g_strdup_printf ("colour_%02x%02x%02x%02x", colour.red, colour.green, colour.blue,
                          colour.alpha);
}

static char *
name_material (const MtObjGroup *group)
{
  g_autofree char *colour = mt_colour_name (group->colour);

  return g_strjoin ("_", colour, group->image_file, NULL);
}

/* It is all one object, as MuJoCo reads only the first. */
GBytes *
mt_obj_encode (const MtMesh *mesh, const MtObjGroup *groups, guint count, MtObjOptions options)
{
  g_autoptr (MtShading) shading = options.library ? mt_shading_new (mesh, FALSE) : NULL;
  g_autofree guint32 *vertex_numbers = g_new0 (guint32, mesh->n_vertices);
  g_autofree guint32 *normal_numbers = g_new0 (guint32, shading ? shading->vertices->len : 1);
  Encoder self = { .mesh = mesh,
                   .topology = mt_mesh_get_topology (mesh),
                   .shading = shading,
                   .unit = options.unit,
                   .decimals = MILLIMETRE_DECIMALS + (int) lround (log10 (options.unit)),
                   .vertex_numbers = vertex_numbers,
                   .normal_numbers = normal_numbers,
                   .text = g_string_sized_new ((gsize) USUAL_FACE_SIZE * mesh->n_faces) };
  guint done = 0;

  mt_memory_prepare (self.text->str, self.text->allocated_len);
  g_string_printf (self.text, "# %s\n", options.comment);
  if (options.library)
    g_string_append_printf (self.text, "mtllib %s\n", options.library);

  for (const MtObjGroup *group = groups; group < groups + count; group++) {
    g_autofree char *material = name_material (group);

    if (options.library)
      g_string_append_printf (self.text, "usemtl %s\n", material);

    for (guint i = 0; i < group->faces->len; i++) {
      append_face (&self, g_array_index (group->faces, guint32, i), group->image != NULL);
      if (++done % FACES_TO_A_REPORT == 0)
        mt_progress_report (options.progress, done, mesh->n_faces);
    }
  }

  return g_string_free_to_bytes (self.text);
}

GBytes *
mt_obj_encode_library (const MtObjGroup *groups, guint count)
{
  GString *text = g_string_new (NULL);

  for (const MtObjGroup *group = groups; group < groups + count; group++) {
    const MtColour colour =
      group->image_file ? (MtColour){ 255, 255, 255, group->colour.alpha } : group->colour;
    const MtVec3 shares =
      mt_vec3_scale (mt_vec3 (colour.red, colour.green, colour.blue), 1 / 255.0);
    g_autofree char *material = name_material (group);

    g_string_append_printf (text, "newmtl %s\n", material);
    append_row (text, "Ka", shares, 3);
    append_row (text, "Kd", shares, 3);
    g_string_append_printf (text, "d %s\n", mt_number_rounded (colour.alpha / 255.0, 3).text);
    if (group->image_file)
      g_string_append_printf (text, "map_Kd %s\n", group->image_file);
  }

  return g_string_free_to_bytes (text);
}
