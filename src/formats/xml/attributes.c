#include "formats/xml/attributes.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "model/property.h"

/* Enough for a nanometre over a 50 m arm, and few enough to hide the noise of arithmetic. */
#define DECIMALS 9
#define FACTOR_DIGITS 12

gboolean
mt_xml_read_numbers (const xmlNode *element, const char *name, int count, double *values,
                     GError **error)
{
  const char *text = mt_xml_get (element, name);

  if (!text || mt_number_parse_list (text, " \t\r\n", values, count) == count)
    return TRUE;

  if (count == 1)
    return mt_refuse (error, _ ("%s=\"%s\" must be a finite number, written like 1.5."), name,
                      text);

  return mt_refuse (
    error, _ ("%s=\"%s\" must be %d finite numbers, written like 1.5, with spaces between them."),
    name, text, count);
}

gboolean
mt_xml_read_vec3 (const xmlNode *element, const char *name, MtVec3 *value, GError **error)
{
  double values[] = { value->x, value->y, value->z };
  const gboolean read = mt_xml_read_numbers (element, name, 3, values, error);

  *value = mt_vec3 (values[0], values[1], values[2]);
  return read;
}

gboolean
mt_xml_read_placement (const xmlNode *element, MtPlacement *placement, GError **error)
{
  MtVec3 degrees = mt_vec3_scale (placement->rotate, mt_degrees (1));
  const gboolean read = mt_xml_read_vec3 (element, "at", &placement->at, error) &&
                        mt_xml_read_vec3 (element, "rotate", &degrees, error);

  placement->rotate = mt_vec3_scale (degrees, mt_radians (1));
  return read;
}

gboolean
mt_xml_read_word (const xmlNode *element, const char *name, const char *const *words, int *index,
                  GError **error)
{
  const char *text = mt_xml_get (element, name);

  if (!text)
    return TRUE;

  *index = mt_text_index (words, text);
  if (*index >= 0)
    return TRUE;

  g_autofree char *choices = g_strjoinv (", ", (char **) words);

  return mt_refuse (error, _ ("%s=\"%s\" must be one of: %s."), name, text, choices);
}

xmlDoc *
mt_xml_new_document (const char *name)
{
  xmlDoc *document = xmlNewDoc ((const xmlChar *) "1.0");

  xmlDocSetRootElement (document, xmlNewDocNode (document, NULL, (const xmlChar *) name, NULL));
  return document;
}

void
mt_xml_write_numbers (xmlNode *element, const char *name, int count, const double *values,
                      const char *fallback)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            mt_number_rounded (values[i], DECIMALS).text);

  mt_xml_set (element, name, text->str, fallback);
}

void
mt_xml_write_vec3 (xmlNode *element, const char *name, MtVec3 value, const char *fallback)
{
  mt_xml_write_numbers (element, name, 3, (const double[]){ value.x, value.y, value.z }, fallback);
}

void
mt_xml_write_placement (xmlNode *element, MtPlacement placement)
{
  mt_xml_write_vec3 (element, "at", placement.at, "0 0 0");
  mt_xml_write_vec3 (element, "rotate", mt_vec3_scale (placement.rotate, mt_degrees (1)), "0 0 0");
}

void
mt_xml_write_factors (xmlNode *element, const char *name, int count, const double *values,
                      const char *fallback)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            mt_number_significant (values[i], FACTOR_DIGITS).text);

  mt_xml_set (element, name, text->str, fallback);
}

void
mt_xml_write_factor (xmlNode *element, const char *name, double value, const char *fallback)
{
  mt_xml_write_factors (element, name, 1, &value, fallback);
}

void
mt_xml_write_factor_vec3 (xmlNode *element, const char *name, MtVec3 value, const char *fallback)
{
  mt_xml_write_factors (element, name, 3, (const double[]){ value.x, value.y, value.z }, fallback);
}

gboolean
mt_xml_read_primitive (const xmlNode *element, MtShape *shape, GError **error)
{
  MtVec3 numbers = MT_VEC3_ZERO;

  if (mt_shape_kind_count_sizes (shape->kind) == 3)
    return mt_xml_read_vec3 (element, "size", &shape->size, error);
  if (!mt_xml_read_numbers (element, "radius", 1, &numbers.x, error) ||
      !mt_xml_read_numbers (element, "length", 1, &numbers.y, error))
    return FALSE;

  shape->size = mt_shape_size_from_numbers (shape->kind, numbers);
  return TRUE;
}

gboolean
mt_xml_is_true (const xmlNode *element, const char *name)
{
  return g_strcmp0 (mt_xml_get (element, name), "true") == 0 ||
         g_strcmp0 (mt_xml_get (element, name), "1") == 0;
}

char *
mt_xml_read_text (const xmlNode *element, const char *name)
{
  g_autofree char *text =
    mt_text_tidy (mt_xml_get (element, name) ? mt_xml_get (element, name) : "");

  return *text ? g_ref_string_new (text) : NULL;
}

char *
mt_xml_read_foreign (const xmlNode *element, const char *format)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const xmlNode *child = element->children; child; child = child->next) {
    g_autofree char *content =
      mt_xml_is (child, format) ? g_strstrip (mt_xml_get_content (child)) : NULL;

    if (content && *content)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", content);
  }

  return text->len > 0 ? g_ref_string_new (text->str) : NULL;
}

void
mt_xml_write_foreign (xmlNode *element, const char *format, const char *foreign)
{
  if (foreign)
    xmlAddChild (
      mt_xml_add_child (element, format),
      xmlNewCDataBlock (element->doc, (const xmlChar *) foreign, (int) strlen (foreign)));
}

static gboolean
refuse_property (const xmlNode *element, const MtProperty *property, GError **error)
{
  const char *text = mt_xml_get (element, property->name);
  double numbers[3];
  int index;

  if (property->type == MT_PROPERTY_COLOUR)
    return mt_refuse (error, _ ("The colour “%s” must be written like #3584e4."), text);
  if (property->type == MT_PROPERTY_CHOICE)
    return mt_xml_read_word (element, property->name, property->choices, &index, error);

  return mt_xml_read_numbers (element, property->name, property->type == MT_PROPERTY_VECTOR ? 3 : 1,
                              numbers, error) &&
         mt_refuse (error, _ ("%s=\"%s\" must be a finite number, written like 1.5."),
                    property->name, text);
}

gboolean
mt_xml_read_properties (const xmlNode *element, MtOwnerKind kind, gpointer owner, GError **error)
{
  MT_EACH_PROPERTY (property, kind) {
    const char *text = mt_xml_get (element, property->name);

    if (text && !mt_property_parse (property, owner, text, " \t\r\n"))
      return refuse_property (element, property, error);
  }

  return TRUE;
}

void
mt_xml_write_properties (xmlNode *element, MtOwnerKind kind, gconstpointer owner)
{
  MT_EACH_PROPERTY (property, kind) {
    g_autofree char *text =
      mt_property_is_set (property, owner) ? mt_property_format (property, owner) : NULL;

    mt_xml_set (element, property->name, text, NULL);
  }
}
