#include "formats/collada/repair.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/collada/holes.h"
#include "formats/collada/preflight.h"
#include "formats/collada/primitive.h"

typedef struct {
  const char *path;
  GHashTable *named;
  GHashTable *numbers; /* GArray of float, by the element that holds them. */
  gint64 steps;
  GError **error;
} Mending;

/* What is no number is NaN. */
static const GArray *
read_numbers (const Mending *self, const xmlNode *array)
{
  GArray *numbers = g_hash_table_lookup (self->numbers, array);

  if (numbers)
    return numbers;

  g_autofree char *text = mt_xml_get_content (array);

  numbers = g_array_new (FALSE, FALSE, sizeof (float));
  for (const char *at = text + strspn (text, MT_COLLADA_SPACE); *at;
       at += strspn (at, MT_COLLADA_SPACE)) {
    float number;

    if (!mt_number_scan_single (at, &number))
      number = NAN;
    g_array_append_val (numbers, number);
    at += strcspn (at, MT_COLLADA_SPACE);
  }

  g_hash_table_insert (self->numbers, (gpointer) array, numbers);
  return numbers;
}

static const xmlNode *
find_positions (const Mending *self, MtColladaLayout layout)
{
  const xmlNode *vertices = mt_collada_follow (self->named, layout.input, "source");
  const xmlNode *input = vertices ? vertices->children : NULL;

  while (input && !mt_collada_is_input (input, "POSITION"))
    input = input->next;

  return mt_xml_find_child (
    mt_xml_find_child (mt_collada_follow (self->named, input, "source"), "technique_common"),
    "accessor");
}

/* The position (MtVec3) of each corner, or NULL. */
static GArray *
look_up (const Mending *self, MtColladaLayout layout, const GArray *indices)
{
  const xmlNode *accessor = find_positions (self, layout);
  const GArray *numbers = read_numbers (self, mt_collada_follow (self->named, accessor, "source"));
  const guint64 offset = mt_collada_get_whole (accessor, "offset", 0, G_MAXINT);
  const guint64 stride = mt_collada_get_whole (accessor, "stride", 1, G_MAXINT);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = layout.vertex; i < indices->len; i += layout.stride) {
    const guint64 at = offset + stride * g_array_index (indices, guint, i);

    if (at + 3 > numbers->len)
      return NULL;

    const float *p = &g_array_index (numbers, float, at);
    const MtVec3 point = { p[0], p[1], p[2] };

    g_array_append_val (points, point);
  }

  return g_steal_pointer (&points);
}

static gboolean
are_finite (const GArray *points)
{
  for (guint i = 0; i < points->len; i++)
    if (!mt_vec3_is_within (g_array_index (points, MtVec3, i), G_MAXFLOAT))
      return FALSE;

  return TRUE;
}

static void
write_outline (xmlNode *list, const GArray *outline, const GArray *indices, guint stride)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < outline->len; i++)
    for (guint k = 0; k < stride; k++)
      g_string_append_printf (
        text, "%u ",
        g_array_index (indices, guint, g_array_index (outline, guint, i) * stride + k));

  mt_xml_set_content (list, text->str);
}

/* Replaces <ph> by a <p> for each piece that its holes leave. */
static gboolean
join_holes (Mending *self, xmlNode *polygon, MtColladaLayout layout)
{
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (guint));

  mt_collada_read_indices (mt_xml_find_child (polygon, "p"), layout, indices);
  g_array_append_vals (ends, &(guint){ indices->len / layout.stride }, 1);
  for (const xmlNode *child = polygon->children; child; child = child->next) {
    if (mt_xml_is (child, "h")) {
      mt_collada_read_indices (child, layout, indices);
      g_array_append_vals (ends, &(guint){ indices->len / layout.stride }, 1);
    }
  }

  g_autoptr (GArray) points = look_up (self, layout, indices);

  if (!points)
    return mt_fail_at (self->error, self->path, mt_xml_line (polygon),
                       _ ("An index is out of range: a face names a vertex that does not exist."));
  if (!are_finite (points))
    return mt_fail_at (self->error, self->path, mt_xml_line (polygon),
                       _ ("A vertex needs three numbers, none of them NaN or infinite."));

  g_autoptr (GPtrArray) outlines = mt_holes_join (points, ends, &self->steps);

  if (!outlines)
    return mt_fail_at (
      self->error, self->path, mt_xml_line (polygon),
      _ ("Cutting the concave faces into triangles takes more steps than the limit of %u."),
      MT_MAX_CUTTING_STEPS);

  for (guint i = 0; i < outlines->len; i++)
    write_outline (xmlAddPrevSibling (polygon, mt_xml_add_child (polygon->parent, "p")),
                   outlines->pdata[i], indices, layout.stride);

  mt_xml_remove (polygon);
  return TRUE;
}

/* assimp aborts unless the count is right. */
static gboolean
mend_polygons (Mending *self, xmlNode *polygons)
{
  const MtColladaLayout layout = mt_collada_read_layout (polygons);
  guint count = 0;

  for (xmlNode *child = polygons->children, *next; child; child = next) {
    next = child->next;
    if (mt_xml_is (child, "ph") && !join_holes (self, child, layout))
      return FALSE;
  }

  for (const xmlNode *child = polygons->children; child; child = child->next)
    count += mt_xml_is (child, "p");

  mt_xml_set (polygons, "count", mt_number (count).text, NULL);
  return TRUE;
}

/* Moves all the indices into the first <p>, which it returns; or NULL. */
static xmlNode *
merge_lists (xmlNode *primitive)
{
  xmlNode *first = mt_xml_find_child (primitive, "p");
  g_autoptr (GString) more = g_string_new (NULL);

  for (xmlNode *child = first ? first->next : NULL, *next; child; child = next) {
    next = child->next;
    if (mt_xml_is (child, "p")) {
      g_autofree char *text = mt_xml_get_content (child);

      g_string_append (g_string_append_c (more, ' '), text);
      mt_xml_remove (child);
    }
  }

  if (more->len > 0)
    xmlNodeAddContent (first, (const xmlChar *) more->str);
  return first;
}

static guint
count_words (const xmlNode *list)
{
  g_autofree char *text = mt_xml_get_content (list);
  guint count = 0;

  for (const char *at = text; *at; at++)
    count += (guchar) at[0] > ' ' && (guchar) at[1] <= ' ';

  return count;
}

/* A count that is too low or missing would lose faces. One that is too high stays an error. */
static void
mend_count (xmlNode *primitive)
{
  const xmlNode *list = merge_lists (primitive);
  const guint count = mt_xml_is (primitive, "polylist")
                        ? count_words (mt_xml_find_child (primitive, "vcount"))
                        : count_words (list) / (3 * mt_collada_read_layout (primitive).stride);

  if (count > mt_collada_get_whole (primitive, "count", 0, G_MAXINT))
    mt_xml_set (primitive, "count", mt_number (count).text, NULL);
}

/* Returns how many triangles it has appended to @text. */
static guint
list_triangles (const xmlNode *list, MtColladaLayout layout, gboolean is_fan, GString *text)
{
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
  guint count = 0;

  mt_collada_read_indices (list, layout, indices);
  for (; count + 2 < indices->len / layout.stride; count++) {
    const guint odd = !is_fan && count % 2 == 1;
    const guint corners[] = { is_fan ? 0 : count + odd, count + 1 - odd, count + 2 };

    for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
      for (guint k = 0; k < layout.stride; k++)
        g_string_append_printf (text, "%u ",
                                g_array_index (indices, guint, corners[i] * layout.stride + k));
  }

  return count;
}

/* assimp takes a fan for a polygon, and loses faces where there are several strips. */
static void
turn_into_triangles (xmlNode *primitive)
{
  const MtColladaLayout layout = mt_collada_read_layout (primitive);
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = 0;

  for (xmlNode *child = primitive->children, *next; child; child = next) {
    next = child->next;
    if (mt_xml_is (child, "p")) {
      count += list_triangles (child, layout, mt_xml_is (primitive, "trifans"), text);
      mt_xml_remove (child);
    }
  }

  xmlNodeSetName (primitive, (const xmlChar *) "triangles");
  mt_xml_set (primitive, "count", mt_number (count).text, NULL);
  mt_xml_set_content (mt_xml_add_child (primitive, "p"), text->str);
}

/* The lists of indices are freed as they are replaced, so nothing in one may be looked up. */
static gboolean
is_outside_lists (const xmlNode *element)
{
  while (element && !mt_xml_is (element, "p") && !mt_xml_is (element, "ph"))
    element = element->parent;

  return !element;
}

/* Elsewhere, as in <extra>, <polygons> means what some program wants it to. */
static gboolean
is_in_mesh (const xmlNode *element)
{
  while (element && !mt_xml_is (element, "mesh"))
    element = element->parent;

  return element != NULL;
}

gboolean
mt_collada_repair_polygons (const char *path, xmlNode *root, GError **error)
{
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) numbers =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  Mending self = { path, named, numbers, MT_MAX_CUTTING_STEPS, error };

  for (xmlNode *element = root; element; element = mt_xml_next_element (element))
    if (mt_xml_get (element, "id") && is_outside_lists (element))
      g_hash_table_insert (named, (gpointer) mt_xml_get (element, "id"), element);

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    if (mt_xml_is (element, "tristrips") || mt_xml_is (element, "trifans"))
      turn_into_triangles (element);
    else if (mt_xml_is (element, "triangles") || mt_xml_is (element, "polylist"))
      mend_count (element);
    else if (mt_xml_is (element, "polygons") && is_in_mesh (element) &&
             !mend_polygons (&self, element))
      return FALSE;
  }

  return TRUE;
}
