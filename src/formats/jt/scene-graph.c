#include "formats/jt/scene-graph.h"

#include "formats/jt/packet.h"

/* The types of elements. */
#define END_OF_ELEMENTS 0xffffffff
#define INSTANCE_NODE 0x10dd102a
#define LOD_NODE 0x10dd102c
#define RANGE_LOD_NODE 0x10dd104c
#define SWITCH_NODE 0x10dd10f3
#define PARTITION_NODE 0x10dd103e
#define PART_NODE 0xce357244
#define META_DATA_NODE 0xce357245
#define POLYLINE_NODE 0x10dd1046
#define POINT_NODE 0x98134716
#define NULL_SHAPE_NODE 0xd239e7b6
#define MATERIAL 0x10dd1030
#define TRANSFORM 0x10dd1083
#define STRING_ATOM 0x10dd106e
#define LATE_LOADED_ATOM 0xe0b05be5

typedef enum {
  BASE_NODE,
  BASE_GROUP,
  BASE_SHAPE,
} BaseType;

#define NODE_IS_IGNORED 0x1
#define ATTRIBUTE_IS_FINAL 0x1
#define ATTRIBUTE_IS_IGNORED 0x4
#define AMBIENT_IS_GREY 0x3

#define FIRST_SHAPE_SEGMENT 6
#define LAST_SHAPE_SEGMENT 16

typedef struct {
  guint32 type;
  guint base_type;
  MtJtCursor data;
} Element;

static const struct {
  const char *name;
  double millimetres;
} units[] = {
  { "micrometers", 1e-3 }, { "millimeters", 1 },  { "centimeters", 10 }, { "decimeters", 100 },
  { "meters", 1e3 },       { "kilometers", 1e6 }, { "mils", 0.0254 },    { "inches", 25.4 },
  { "feet", 304.8 },       { "yards", 914.4 },    { "miles", 1609344 },
};

/* Adds one list of them, and returns the number of its first. */
static guint32
index_elements (MtJtCursor *cursor, GHashTable *elements)
{
  guint32 first = 0;

  for (guint i = 0; !cursor->state->is_faulty; i++) {
    Element element = { .data = mt_jt_take (cursor, mt_jt_read_u32 (cursor)) };

    element.type = mt_jt_read_type (&element.data);
    if (element.type == END_OF_ELEMENTS)
      break;
    element.base_type = mt_jt_read_u8 (&element.data);

    const guint32 number = mt_jt_read_u32 (&element.data);

    first = i == 0 ? number : first;
    g_hash_table_insert (elements, GUINT_TO_POINTER (number), g_memdup2 (&element, sizeof element));
  }

  return first;
}

/* Of no type if there is none. */
static Element
get_element (GHashTable *elements, guint32 number)
{
  const Element *element = g_hash_table_lookup (elements, GUINT_TO_POINTER (number));

  return element ? *element : (Element){ 0 };
}

static MtColour
read_diffuse_colour (MtJtCursor *data)
{
  const gboolean is_short = (mt_jt_read_u16 (data) & AMBIENT_IS_GREY) == AMBIENT_IS_GREY;
  double shares[4];

  mt_jt_take (data, is_short && data->state->version == 8 ? 4 : 16);
  for (int i = 0; i < 4; i++) {
    const double share = mt_jt_read_float (data);

    shares[i] = isfinite (share) ? share : 1;
  }

  return mt_colour_from_shares (shares[0], shares[1], shares[2], shares[3] > 0 ? shares[3] : 1);
}

/* Its rows are the axes and the origin. A mask says which numbers differ from the identity's. */
static MtTransform
read_transform (MtJtCursor *data)
{
  const guint mask = mt_jt_read_u16 (data);
  const gboolean is_double =
    data->state->version > 8 && data->left >= 8 * (gsize) __builtin_popcount (mask);
  MtVec3 rows[4];

  for (guint row = 0; row < 4; row++) {
    double numbers[4] = { row == 0, row == 1, row == 2, row == 3 };

    for (guint column = 0; column < 4; column++)
      if (mask & 0x8000U >> (4 * row + column))
        numbers[column] = is_double ? mt_jt_read_double (data) : mt_jt_read_float (data);
    rows[row] = mt_vec3 (numbers[0], numbers[1], numbers[2]);
  }

  return (MtTransform){ { rows[0], rows[1], rows[2] }, rows[3] };
}

static void
apply_attribute (Element attribute, MtJtNode *node)
{
  MtJtCursor *data = &attribute.data;

  if (attribute.type != MATERIAL && attribute.type != TRANSFORM)
    return;

  mt_jt_skip_version (data);

  const guint flags = mt_jt_read_u8 (data);

  mt_jt_take (data, data->state->version == 10 ? 8 : 4); /* Flags for single fields. */
  mt_jt_skip_version (data);
  if (flags & ATTRIBUTE_IS_IGNORED)
    return;

  if (attribute.type == TRANSFORM) {
    node->transform = mt_transform_compose (node->transform, read_transform (data));
  } else {
    node->colour = read_diffuse_colour (data);
    node->has_colour = TRUE;
    node->is_colour_final = (flags & ATTRIBUTE_IS_FINAL) != 0;
  }
}

static void
keep_child (GArray *children, guint32 index)
{
  if (index < children->len)
    g_array_index (children, guint32, 0) = mt_jt_word (children, index);
  g_array_set_size (children, index < children->len);
}

static void
read_group (Element *element, MtJtNode *node)
{
  MtJtCursor *data = &element->data;

  mt_jt_skip_version (data);
  g_array_unref (node->children);
  node->children = mt_jt_read_words (data);

  if (element->type == LOD_NODE || element->type == RANGE_LOD_NODE) {
    node->kind = MT_JT_LEVELS;
  } else if (element->type == SWITCH_NODE) {
    mt_jt_skip_version (data);
    keep_child (node->children, mt_jt_read_u32 (data));
  } else if (element->type == PARTITION_NODE) {
    mt_jt_take (data, data->state->version == 10 ? 5 : 4);
    node->file = mt_jt_read_text (data);
  } else if (element->type == PART_NODE || element->type == META_DATA_NODE) {
    node->kind = element->type == PART_NODE ? MT_JT_PART : MT_JT_ASSEMBLY;
  }
}

static MtJtNode *
read_node (Element element, GHashTable *elements)
{
  MtJtNode *node = g_new (MtJtNode, 1);

  *node = (MtJtNode){ MT_JT_GROUP, g_array_new (FALSE, FALSE, sizeof (guint32)),
                      .transform = MT_TRANSFORM_IDENTITY };
  mt_jt_skip_version (&element.data);
  if (mt_jt_read_u32 (&element.data) & NODE_IS_IGNORED)
    return node;

  g_autoptr (GArray) attributes = mt_jt_read_words (&element.data);

  for (guint i = 0; i < attributes->len; i++)
    apply_attribute (get_element (elements, mt_jt_word (attributes, i)), node);

  if (element.base_type == BASE_GROUP) {
    read_group (&element, node);
  } else if (element.type == INSTANCE_NODE) {
    mt_jt_skip_version (&element.data);
    g_array_append_vals (node->children, &(guint32){ mt_jt_read_u32 (&element.data) }, 1);
  } else if (element.base_type == BASE_SHAPE && element.type != NULL_SHAPE_NODE) {
    node->kind =
      element.type == POLYLINE_NODE || element.type == POINT_NODE ? MT_JT_LINES : MT_JT_SHAPE;
  }

  return node;
}

static void
node_free (gpointer data)
{
  MtJtNode *node = data;

  g_array_unref (node->children);
  g_free (node->name);
  g_free (node->file);
  g_free (node);
}

static MtJtCursor *
open_atom (Element *atom)
{
  mt_jt_skip_version (&atom->data);
  mt_jt_take (&atom->data, 4);
  mt_jt_skip_version (&atom->data);
  return &atom->data;
}

/* Empty if it is no string. One atom may serve any number of properties. */
static char *
read_string (Element atom)
{
  return atom.type == STRING_ATOM && mt_jt_spend (atom.data.state, atom.data.left / 8)
           ? mt_jt_read_text (open_atom (&atom))
           : g_strdup ("");
}

/* "cover_SOLIDS.part;30;0:" has a kind, a version and an instance after the name. */
static char *
trim_name (const char *name)
{
  g_auto (GStrv) pieces = g_regex_split_simple (
    "(_SOLID)?(_SOLIDS)?(\\.part|\\.asm)?(;-?\\d+;-?\\d+:.*)?$", name, G_REGEX_DOTALL, 0);

  return pieces[0] && *pieces[0] ? g_strdup (pieces[0]) : NULL;
}

static void
apply_property (const char *key, Element value, MtJtNode *node)
{
  if (value.type == LATE_LOADED_ATOM) {
    const MtJtGuid segment = mt_jt_read_guid (open_atom (&value));
    const guint32 type = mt_jt_read_u32 (&value.data);

    if (type >= FIRST_SHAPE_SEGMENT && type <= LAST_SHAPE_SEGMENT) {
      node->segment = segment;
      node->has_segment = TRUE;
    }
  } else if (g_str_equal (key, "JT_PROP_NAME")) {
    g_autofree char *name = read_string (value);

    g_free (node->name);
    node->name = trim_name (name);
  } else if (g_str_has_prefix (key, "JT_PROP_MEASUREMENT_UNITS")) {
    g_autofree char *name = read_string (value);

    for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
      if (g_ascii_strcasecmp (g_strstrip (name), units[i].name) == 0)
        node->unit = units[i].millimetres;
  }
}

static void
read_properties (MtJtCursor *cursor, GHashTable *atoms, GHashTable *nodes)
{
  mt_jt_take (cursor, 2);
  for (guint32 left = mt_jt_read_u32 (cursor); left > 0 && !cursor->state->is_faulty; left--) {
    MtJtNode *node = g_hash_table_lookup (nodes, GUINT_TO_POINTER (mt_jt_read_u32 (cursor)));
    guint32 number;

    while ((number = mt_jt_read_u32 (cursor)) != 0) {
      g_autofree char *key = read_string (get_element (atoms, number));
      const Element value = get_element (atoms, mt_jt_read_u32 (cursor));

      if (node)
        apply_property (key, value, node);
    }
  }
}

MtJtGraph
mt_jt_read_graph (MtJtCursor *cursor)
{
  g_autoptr (GHashTable) elements = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) atoms = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const MtJtGraph graph = { g_hash_table_new_full (NULL, NULL, NULL, node_free),
                            index_elements (cursor, elements) };
  GHashTableIter all;
  gpointer number;
  gpointer element;

  index_elements (cursor, atoms);
  g_hash_table_iter_init (&all, elements);
  while (g_hash_table_iter_next (&all, &number, &element))
    if (((const Element *) element)->base_type <= BASE_SHAPE)
      g_hash_table_insert (graph.nodes, number, read_node (*(const Element *) element, elements));

  read_properties (cursor, atoms, graph.nodes);
  return graph;
}

void
mt_jt_graph_clear (MtJtGraph *graph)
{
  g_clear_pointer (&graph->nodes, g_hash_table_unref);
}
