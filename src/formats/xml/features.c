#include "formats/xml/features.h"

#include "base/error.h"
#include "base/formula.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "formats/xml/attributes.h"
#include "model/dimensions.h"
#include "model/measures.h"
#include "model/screws.h"

/* Its three sizes then share the attribute "size". */
static gboolean
has_extents (MtShapeKind kind)
{
  return mt_shape_kind_find_size (kind, "x") == 0;
}

/* Where there are no dimensions, what is no formula was meant for a number. */
static gboolean
refuse (const xmlNode *element, const char *name, guint count, const GArray *dimensions,
        const GError *cause, GError **error)
{
  g_autoptr (GError) plain = NULL;
  double numbers[4];

  if ((cause && dimensions) || mt_xml_read_numbers (element, name, (int) count, numbers, &plain))
    return mt_refuse (error, "%s=\"%s\": %s", name, mt_xml_get (element, name),
                      cause ? cause->message : "");
  return mt_refuse (error, "%s%s%s", plain->message, cause ? " " : "", cause ? cause->message : "");
}

static gboolean
read_measures (const xmlNode *element, const char *name, MtShape *shape, guint first, guint count,
               const GArray *dimensions, GError **error)
{
  const char *text = mt_xml_get (element, name);
  g_auto (GStrv) texts = text ? mt_formula_split (text, ' ') : NULL;
  g_autoptr (GError) cause = NULL;

  if (!texts)
    return TRUE;
  if (first == MT_MEASURE_ROW && g_strv_length (texts) == 2)
    count = 2;

  return (g_strv_length (texts) == count &&
          mt_shape_type_measures (shape, first, (const char *const *) texts, dimensions, &cause)) ||
         refuse (element, name, count, dimensions, cause, error);
}

static gboolean
read_place (const xmlNode *element, MtShape *shape, const GArray *dimensions, GError **error)
{
  return read_measures (element, "at", shape, MT_MEASURE_AT, 3, dimensions, error) &&
         read_measures (element, "rotate", shape, MT_MEASURE_ROTATE, 3, dimensions, error);
}

static gboolean
read_sizes (const xmlNode *element, MtShape *shape, const GArray *dimensions, GError **error)
{
  if (mt_xml_get (element, "screw") &&
      !mt_shape_set_screw (shape, mt_xml_get (element, "screw"), error))
    return FALSE;
  if (has_extents (shape->kind))
    return read_measures (element, "size", shape, MT_MEASURE_SIZE, 3, dimensions, error);

  for (int i = 0; i < mt_shape_kind_count_sizes (shape->kind); i++)
    if (!read_measures (element, mt_shape_kinds[shape->kind].sizes[i].name, shape,
                        MT_MEASURE_SIZE + i, 1, dimensions, error))
      return FALSE;

  return TRUE;
}

gboolean
mt_xml_read_feature (const xmlNode *element, MtShape *shape, const GArray *dimensions,
                     GError **error)
{
  const char *outline = mt_xml_get (element, "outline");
  const char *tolerance = mt_xml_get (element, "tolerance");
  int edges = MT_CAD_EDGES_NEAREST;

  shape->is_void |= mt_xml_is_true (element, "void");
  shape->is_off = mt_xml_is_true (element, "off");
  if (!read_place (element, shape, dimensions, error) ||
      !mt_xml_read_vec3 (element, "scale", &shape->scale, error) ||
      !read_sizes (element, shape, dimensions, error) ||
      !read_measures (element, "row", shape, MT_MEASURE_ROW, 4, dimensions, error) ||
      !read_measures (element, "circle", shape, MT_MEASURE_CIRCLE, 2, dimensions, error) ||
      !mt_xml_read_word (element, "edges", mt_edges_names, &edges, error))
    return FALSE;

  shape->edges = (MtCadEdges) edges;
  return (!outline || mt_shape_type_outline (shape, outline, dimensions, error)) &&
         (!tolerance ||
          mt_size_tolerance_parse (tolerance, shape->is_void, mt_shape_get_diameter (shape),
                                   &shape->tolerance, error));
}

/* It is left out if it is as in @usual, which may be NULL. */
static void
write_measures (xmlNode *element, const char *name, const MtShape *shape, const MtShape *usual,
                guint first, guint count)
{
  g_autofree char *text = mt_shape_spell_measures (shape, first, count, " ");
  g_autofree char *fallback = usual ? mt_shape_spell_measures (usual, first, count, " ") : NULL;

  mt_xml_set (element, name, text, fallback);
}

void
mt_xml_write_feature (xmlNode *element, const MtShape *shape)
{
  g_auto (MtShape) usual = mt_shape_get_standard (shape);
  g_autofree char *outline = mt_shape_spell_outline (shape);
  g_autofree char *tolerance = mt_size_tolerance_spell (&shape->tolerance);

  mt_xml_set (element, "screw", shape->screw, NULL);
  mt_xml_set (element, "outline", outline, NULL);
  if (has_extents (shape->kind))
    write_measures (element, "size", shape, &usual, MT_MEASURE_SIZE, 3);
  for (int i = 0; !has_extents (shape->kind) && i < mt_shape_kind_count_sizes (shape->kind); i++)
    write_measures (element, mt_shape_kinds[shape->kind].sizes[i].name, shape,
                    shape->screw || mt_shape_kinds[shape->kind].sizes[i].is_optional ? &usual
                                                                                     : NULL,
                    MT_MEASURE_SIZE + i, 1);

  mt_xml_set (element, "tolerance", tolerance, NULL);
  mt_xml_set (element, "edges", mt_edges_names[shape->edges], mt_edges_names[MT_CAD_EDGES_NEAREST]);
  write_measures (element, "at", shape, &usual, MT_MEASURE_AT, 3);
  write_measures (element, "rotate", shape, &usual, MT_MEASURE_ROTATE, 3);
  mt_xml_write_factor_vec3 (element, "scale", shape->scale, "1 1 1");
  write_measures (element, "row", shape, &usual, MT_MEASURE_ROW, shape->row[2] > 0 ? 4 : 2);
  write_measures (element, "circle", shape, &usual, MT_MEASURE_CIRCLE, 2);
  mt_xml_set (element, "void", shape->is_void && !usual.is_void ? "true" : NULL, NULL);
  mt_xml_set (element, "off", shape->is_off ? "true" : NULL, NULL);
}

gboolean
mt_xml_read_origin (const xmlNode *element, MtPart *part, const GArray *dimensions, GError **error)
{
  g_auto (MtShape) origin = { 0 };

  if (!read_place (element, &origin, dimensions, error))
    return FALSE;

  mt_part_set_placement (part, origin.placement);
  part->joint.formulas = g_steal_pointer (&origin.formulas);
  return TRUE;
}

void
mt_xml_write_origin (xmlNode *element, const MtPart *part)
{
  g_autofree char *at = mt_part_spell_origin (part, MT_MEASURE_AT, 3, " ");
  g_autofree char *rotate = mt_part_spell_origin (part, MT_MEASURE_ROTATE, 3, " ");

  mt_xml_set (element, "at", at, "0 0 0");
  mt_xml_set (element, "rotate", rotate, "0 0 0");
}

GArray *
mt_xml_read_dimensions (const xmlNode *root, const xmlNode **culprit, GError **error)
{
  g_autoptr (GArray) dimensions = mt_dimensions_copy (NULL);
  g_autoptr (GPtrArray) elements = g_ptr_array_new ();
  guint index;

  for (xmlNode *child = root->children; child; child = child->next) {
    if (!mt_xml_is (child, "dimension"))
      continue;

    const char *name = mt_xml_get (child, "name");

    g_ptr_array_add (elements, child);
    if (mt_dimensions_find (dimensions, name, NULL)
          ? !mt_refuse (error, _ ("There are two dimensions named “%s”."), name)
          : !mt_dimensions_put (dimensions, name, mt_xml_get (child, "value"), error)) {
      *culprit = child;
      return NULL;
    }
  }

  if (mt_dimensions_solve (dimensions, &index, error))
    return g_steal_pointer (&dimensions);

  *culprit = elements->pdata[index];
  return NULL;
}

void
mt_xml_write_dimensions (xmlNode *root, const GArray *dimensions)
{
  for (guint i = 0; i < mt_dimensions_count (dimensions); i++) {
    const MtDimension *dimension = &g_array_index (dimensions, MtDimension, i);

    mt_xml_set (mt_xml_add_named (root, "dimension", dimension->name), "value", dimension->formula,
                NULL);
  }
}

GArray *
mt_xml_read_placed_for (const xmlNode *root, const GArray *dimensions)
{
  const xmlNode *element = mt_xml_find_child (root, "placed-for");
  g_auto (GStrv) words =
    g_strsplit_set (element ? mt_xml_get (element, "dimensions") : "", " \t\n", -1);
  g_autoptr (GArray) former = mt_dimensions_copy (dimensions);
  gboolean differs = FALSE;
  guint culprit;

  for (char **word = words; *word; word++) {
    g_auto (GStrv) sides = g_strsplit (*word, "=", 2);
    const MtDimension *known =
      g_strv_length (sides) == 2 ? mt_dimensions_find (dimensions, sides[0], NULL) : NULL;
    double value;

    if (known && mt_number_parse (sides[1], &value)) {
      differs |= fabs (value - known->value) > MT_SAVED_EPSILON;
      mt_dimensions_put (former, sides[0], sides[1], NULL);
    }
  }

  return differs && mt_dimensions_solve (former, &culprit, NULL) ? g_steal_pointer (&former) : NULL;
}

static gboolean
has_driven_shape (const MtScene *scene)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    for (guint k = 0; k < mt_scene_part_at (scene, i)->shapes->len; k++)
      if (g_array_index (mt_scene_part_at (scene, i)->shapes, MtShape, k).formulas)
        return TRUE;

  return FALSE;
}

void
mt_xml_write_placed_for (xmlNode *root, const MtScene *scene)
{
  const GArray *dimensions = mt_scene_get_dimensions (scene);
  g_autoptr (GString) words = g_string_new (NULL);

  for (guint i = 0; i < mt_dimensions_count (dimensions); i++)
    g_string_append_printf (words, "%s%s=%s", i > 0 ? " " : "",
                            g_array_index (dimensions, MtDimension, i).name,
                            mt_number (g_array_index (dimensions, MtDimension, i).value).text);
  if (words->len > 0 && has_driven_shape (scene))
    mt_xml_set (mt_xml_add_child (root, "placed-for"), "dimensions", words->str, NULL);
}
