#include "formats/collada/mend.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/collada/holes.h"
#include "formats/collada/preflight.h"

#define SPACE " \t\r\n"

/* No primitive has anything like as many inputs. */
#define MOST_OFFSET 1000

/* How the indices of a primitive are laid out. */
typedef struct {
  guint stride;
  guint vertex; /* The place of the position's index, within each corner. */
  const xmlNode *input;
} Layout;

typedef struct {
  const char *path;
  GHashTable *named;
  GHashTable *numbers; /* GArray of float, by the element that holds them. */
  gint64 steps;
  GError **error;
} Mending;

static guint
get_whole (const xmlNode *element, const char *name, guint fallback, guint most)
{
  const char *text = mt_xml_get (element, name);

  return text ? (guint) MIN (g_ascii_strtoull (text, NULL, 10), most) : fallback;
}

static gboolean
is_input (const xmlNode *element, const char *semantic)
{
  return mt_xml_is (element, "input") && g_strcmp0 (mt_xml_get (element, "semantic"), semantic) == 0;
}

static Layout
read_layout (const xmlNode *primitive)
{
  Layout layout = { .stride = 1 };

  for (const xmlNode *child = primitive->children; child; child = child->next) {
    const guint offset = mt_xml_is (child, "input") ? get_whole (child, "offset", 0, MOST_OFFSET) : 0;

    layout.stride = MAX (layout.stride, offset + 1);
    if (is_input (child, "VERTEX")) {
      layout.vertex = offset;
      layout.input = child;
    }
  }

  return layout;
}

/* Appends those of whole corners to @indices (guint). What is no index becomes one out of range. */
static void
read_indices (const xmlNode *list, Layout layout, GArray *indices)
{
  g_autofree char *text = mt_xml_get_content (list);

  for (const char *at = text + strspn (text, SPACE); *at; at += strspn (at, SPACE)) {
    const gsize length = strcspn (at, SPACE);
    const guint64 number = strspn (at, "0123456789") == length ? g_ascii_strtoull (at, NULL, 10) : G_MAXINT;
    const guint index = (guint) MIN (number, G_MAXINT);

    g_array_append_val (indices, index);
    at += length;
  }

  g_array_set_size (indices, indices->len - indices->len % layout.stride);
}

/* What is no number is NaN. */
static const GArray *
read_numbers (const Mending *self, const xmlNode *array)
{
  GArray *numbers = g_hash_table_lookup (self->numbers, array);

  if (numbers)
    return numbers;

  g_autofree char *text = mt_xml_get_content (array);

  numbers = g_array_new (FALSE, FALSE, sizeof (float));
  for (const char *at = text + strspn (text, SPACE); *at; at += strspn (at, SPACE)) {
    float number;

    if (!mt_number_scan_single (at, &number))
      number = NAN;
    g_array_append_val (numbers, number);
    at += strcspn (at, SPACE);
  }

  g_hash_table_insert (self->numbers, (gpointer) array, numbers);
  return numbers;
}

static const xmlNode *
find_positions (const Mending *self, Layout layout)
{
  const xmlNode *vertices = mt_collada_follow (self->named, layout.input, "source");
  const xmlNode *input = vertices ? vertices->children : NULL;

  while (input && !is_input (input, "POSITION"))
    input = input->next;

  return mt_xml_find_child (
    mt_xml_find_child (mt_collada_follow (self->named, input, "source"), "technique_common"),
    "accessor");
}

/* The position (MtVec3) of each corner, or NULL. */
static GArray *
look_up (const Mending *self, Layout layout, const GArray *indices)
{
  const xmlNode *accessor = find_positions (self, layout);
  const GArray *numbers = read_numbers (self, mt_collada_follow (self->named, accessor, "source"));
  const guint64 offset = get_whole (accessor, "offset", 0, G_MAXINT);
  const guint64 stride = get_whole (accessor, "stride", 1, G_MAXINT);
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

/* Turns <ph> into <p>. */
static gboolean
join_holes (Mending *self, xmlNode *polygon, Layout layout)
{
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GString) text = g_string_new (NULL);

  read_indices (mt_xml_find_child (polygon, "p"), layout, indices);
  g_array_append_vals (ends, &(guint){ indices->len / layout.stride }, 1);
  for (const xmlNode *child = polygon->children; child; child = child->next) {
    if (mt_xml_is (child, "h")) {
      read_indices (child, layout, indices);
      g_array_append_vals (ends, &(guint){ indices->len / layout.stride }, 1);
    }
  }

  g_autoptr (GArray) points = look_up (self, layout, indices);
  g_autoptr (GArray) outline = points ? mt_holes_join (points, ends, &self->steps) : NULL;

  if (!points)
    return mt_fail_at (self->error, self->path, mt_xml_line (polygon),
                       _ ("An index is out of range: a face names a vertex that does not exist."));
  if (!outline)
    return mt_fail_at (
      self->error, self->path, mt_xml_line (polygon),
      _ ("Cutting the concave faces into triangles takes more steps than the limit of %u."),
      MT_MAX_CUTTING_STEPS);

  for (guint i = 0; i < outline->len; i++)
    for (guint k = 0; k < layout.stride; k++)
      g_string_append_printf (
        text, "%u ",
        g_array_index (indices, guint, g_array_index (outline, guint, i) * layout.stride + k));

  xmlNodeSetName (polygon, (const xmlChar *) "p");
  mt_xml_set_content (polygon, text->str);
  return TRUE;
}

static gboolean
mend_polygons (Mending *self, xmlNode *polygons)
{
  const Layout layout = read_layout (polygons);

  for (xmlNode *child = polygons->children; child; child = child->next)
    if (mt_xml_is (child, "ph") && !join_holes (self, child, layout))
      return FALSE;

  return TRUE;
}

/* Returns how many triangles it has appended to @text. */
static guint
list_triangles (const xmlNode *list, Layout layout, gboolean is_fan, GString *text)
{
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
  guint count = 0;

  read_indices (list, layout, indices);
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
  const Layout layout = read_layout (primitive);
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

gboolean
mt_collada_mend_polygons (const char *path, xmlNode *root, GError **error)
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
    else if (mt_xml_is (element, "polygons") && !mend_polygons (&self, element))
      return FALSE;
  }

  return TRUE;
}

static void
keep_only_positions (xmlNode *primitive)
{
  const Layout layout = read_layout (primitive);

  for (xmlNode *child = primitive->children; child; child = child->next) {
    if (is_input (child, "VERTEX"))
      mt_xml_set (child, "offset", "0", NULL);
    if (!mt_xml_is (child, "p") || layout.stride == 1)
      continue;

    g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
    g_autoptr (GString) text = g_string_new (NULL);

    read_indices (child, layout, indices);
    for (guint i = layout.vertex; i < indices->len; i += layout.stride)
      g_string_append_printf (text, "%u ", g_array_index (indices, guint, i));
    mt_xml_set_content (child, text->str);
  }
}

/* @wanted holds the ids of the sources of positions. */
static gboolean
is_looks (const xmlNode *element, GHashTable *wanted)
{
  static const char *const names[] = {
    "bind_material",     "extra",           "instance_camera", "instance_light",
    "library_animation_clips", "library_animations", "library_cameras", "library_effects",
    "library_images",    "library_lights",  "library_materials", NULL,
  };
  const char *id = mt_xml_get (element, "id");

  if (mt_xml_is (element, "input"))
    return !is_input (element, "VERTEX") && !is_input (element, "POSITION") &&
           mt_xml_is (element->parent->parent, "mesh");
  if (mt_xml_is (element, "source"))
    return mt_xml_is (element->parent, "mesh") && !(id && g_hash_table_contains (wanted, id));

  return g_strv_contains (names, (const char *) element->name);
}

void
mt_collada_drop_looks (xmlNode *root)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    const char *source = is_input (element, "POSITION") ? mt_xml_get (element, "source") : NULL;

    if (source)
      g_hash_table_add (wanted, g_strdup (source + (*source == '#')));
    if (mt_xml_is (element->parent, "mesh"))
      keep_only_positions (element);
  }

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    for (xmlNode *child = xmlFirstElementChild (element), *next; child; child = next) {
      next = xmlNextElementSibling (child);
      if (is_looks (child, wanted))
        mt_xml_remove (child);
    }
  }
}
