#include "model/property.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "model/joint.h"

/* Enough for any measure, and few enough to hide the noise of arithmetic. */
#define DIGITS 12

#define VALUE(type, property, owner) G_STRUCT_MEMBER (type, owner, (property)->offset)

const MtProperty *
mt_property_next (MtOwnerKind kind, const MtProperty *last)
{
  for (const MtProperty *property = last ? last + 1 : mt_properties; property->name; property++)
    if (property->owner == kind)
      return property;

  return NULL;
}

const MtProperty *
mt_property_find (MtOwnerKind kind, const char *name)
{
  MT_EACH_PROPERTY (property, kind)
    if (g_str_equal (property->name, name))
      return property;

  g_assert_not_reached ();
}

/* What one of the user's units is inside. */
static double
get_scale (const MtProperty *property, gconstpointer owner)
{
  return property->is_joint_speed ? mt_joint_type_from_user (((const MtJoint *) owner)->type, 1)
                                  : 1;
}

static int
count_numbers (const MtProperty *property)
{
  return property->type == MT_PROPERTY_VECTOR ? 3 : 1;
}

MtVec3
mt_property_get (const MtProperty *property, gconstpointer owner)
{
  if (property->flag && !G_STRUCT_MEMBER (gboolean, owner, property->flag))
    return mt_vec3 (property->usual, 0, 0);

  switch (property->type) {
  case MT_PROPERTY_NUMBER:
    return mt_vec3 (VALUE (double, property, owner) / get_scale (property, owner), 0, 0);
  case MT_PROPERTY_VECTOR:
    return VALUE (MtVec3, property, owner);
  case MT_PROPERTY_COLOUR:
    return mt_vec3 (VALUE (MtColour, property, owner).alpha, 0, 0);
  default:
    return mt_vec3 (VALUE (guint, property, owner), 0, 0);
  }
}

gboolean
mt_property_is_set (const MtProperty *property, gconstpointer owner)
{
  return property->flag
           ? G_STRUCT_MEMBER (gboolean, owner, property->flag)
           : !mt_vec3_equal (mt_property_get (property, owner), mt_vec3 (property->usual, 0, 0));
}

const char *
mt_property_get_unit (const MtProperty *property, gconstpointer owner)
{
  return property->sliding_unit && ((const MtJoint *) owner)->type == MT_JOINT_PRISMATIC
           ? property->sliding_unit
           : property->unit;
}

char *
mt_property_format (const MtProperty *property, gconstpointer owner)
{
  const MtVec3 value = mt_property_get (property, owner);

  if (property->type == MT_PROPERTY_COLOUR)
    return mt_colour_format (VALUE (MtColour, property, owner));
  if (property->type == MT_PROPERTY_CHOICE)
    return g_strdup (property->choices[(int) value.x]);

  return g_strjoin (" ", mt_number_significant (value.x, DIGITS).text,
                    count_numbers (property) > 1 ? mt_number_significant (value.y, DIGITS).text
                                                 : NULL,
                    mt_number_significant (value.z, DIGITS).text, NULL);
}

gboolean
mt_property_parse (const MtProperty *property, gpointer owner, const char *text,
                   const char *separators)
{
  double numbers[3] = { text || !property->flag ? property->usual : 0 };

  if (property->type == MT_PROPERTY_COLOUR) {
    VALUE (MtColour, property, owner) = (MtColour){ 0 };
    return !text || mt_colour_parse (text, &VALUE (MtColour, property, owner));
  }

  if (text && property->type == MT_PROPERTY_CHOICE)
    numbers[0] = mt_text_index (property->choices, text);
  else if (text && mt_number_parse_list (text, separators, numbers, 3) != count_numbers (property))
    return FALSE;

  if (property->type == MT_PROPERTY_NUMBER)
    VALUE (double, property, owner) = numbers[0] * get_scale (property, owner);
  else if (property->type == MT_PROPERTY_VECTOR)
    VALUE (MtVec3, property, owner) = mt_vec3 (numbers[0], numbers[1], numbers[2]);
  else if (numbers[0] >= 0)
    VALUE (guint, property, owner) =
      (guint) mt_min (numbers[0], property->choices ? G_MAXUINT : property->range.to);
  else
    return FALSE;

  if (property->flag)
    G_STRUCT_MEMBER (gboolean, owner, property->flag) = text != NULL;
  return TRUE;
}

void
mt_properties_reset (MtOwnerKind kind, gpointer owner)
{
  MT_EACH_PROPERTY (property, kind)
    mt_property_parse (property, owner, NULL, NULL);
}

static gboolean
is_in_range (const MtProperty *property, MtVec3 value)
{
  for (int i = 0; i < count_numbers (property); i++)
    if (!(mt_vec3_get (value, i) >= property->range.from &&
          mt_vec3_get (value, i) <= property->range.to))
      return FALSE;

  return TRUE;
}

gboolean
mt_properties_check (MtOwnerKind kind, gconstpointer owner, const char *name, GError **error)
{
  MT_EACH_PROPERTY (property, kind)
    if (property->range.to > property->range.from &&
        !is_in_range (property, mt_property_get (property, owner)))
      /* Translators: a property such as "friction", what has it, and two numbers. */
      return mt_refuse (error, _ ("The %s of “%s” must be between %s and %s."), property->name,
                        name, mt_number (property->range.from).text,
                        mt_number (property->range.to).text);

  return TRUE;
}

gboolean
mt_colour_parse (const char *text, MtColour *colour)
{
  if (!g_regex_match_simple ("^#([0-9a-fA-F]{2}){3,4}$", text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY,
                             0))
    return FALSE;

  const guint64 digits = g_ascii_strtoull (text + 1, NULL, 16);
  const guint64 bits = strlen (text) == strlen ("#rrggbb") ? digits << 8 | 0xFF : digits;

  *colour =
    (MtColour){ (guint8) (bits >> 24), (guint8) (bits >> 16), (guint8) (bits >> 8), (guint8) bits };
  return TRUE;
}

char *
mt_colour_format (MtColour colour)
{
  char *text =
    g_strdup_printf ("#%02x%02x%02x%02x", colour.red, colour.green, colour.blue, colour.alpha);

  if (colour.alpha == 255)
    text[strlen ("#rrggbb")] = '\0';
  return text;
}
