#include "formats/sdf/values.h"

#include "base/error.h"
#include "base/number.h"
#include "formats/xml/attributes.h"
#include "geometry/mass.h"

xmlNode *
mt_sdf_find (const xmlNode *element, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);

  for (char **name = names; *name; name++)
    element = mt_xml_find_child (element, *name);
  return (xmlNode *) element;
}

char *
mt_sdf_get_text (const xmlNode *element, const char *path)
{
  return g_strstrip (mt_xml_get_content (mt_sdf_find (element, path)));
}

gboolean
mt_sdf_is_true (const xmlNode *element, const char *path)
{
  g_autofree char *text = mt_sdf_get_text (element, path);

  return g_str_equal (text, "1") || g_ascii_strcasecmp (text, "true") == 0;
}

gboolean
mt_sdf_read_numbers (const xmlNode *element, const char *path, int count, double *values,
                     GError **error)
{
  g_autofree char *text = mt_sdf_get_text (element, path);

  if (count == 1 && (g_str_equal (text, "inf") || g_str_equal (text, "-inf")))
    *values = *text == '-' ? -INFINITY : INFINITY;
  else if (*text && mt_number_parse_list (text, " \t\r\n", values, count) != count)
    return mt_refuse (error,
                      ngettext ("<%s> holds “%.100s”, and must hold %d finite number.",
                                "<%s> holds “%.100s”, and must hold %d finite numbers.",
                                (gulong) count),
                      path, text, count);

  return TRUE;
}

gboolean
mt_sdf_read_vec3 (const xmlNode *element, const char *path, MtVec3 *value, GError **error)
{
  double values[] = { value->x, value->y, value->z };
  const gboolean read = mt_sdf_read_numbers (element, path, 3, values, error);

  *value = mt_vec3 (values[0], values[1], values[2]);
  return read;
}

gboolean
mt_sdf_read_pose (const xmlNode *element, MtTransform *frame, GError **error)
{
  const xmlNode *pose = mt_xml_find_child (element, "pose");
  const gboolean is_quaternion = g_strcmp0 (mt_xml_get (pose, "rotation_format"), "quat_xyzw") == 0;
  double numbers[7] = { [6] = 1 };

  if (!mt_sdf_read_numbers (element, "pose", is_quaternion ? 7 : 6, numbers, error))
    return FALSE;

  const MtVec3 turn = { numbers[3], numbers[4], numbers[5] };

  *frame = is_quaternion
             ? mt_transform_from_quaternion ((MtQuaternion){ turn.x, turn.y, turn.z, numbers[6] })
             : mt_transform_from_angles (
                 MT_VEC3_ZERO,
                 mt_vec3_scale (turn, mt_xml_is_true (pose, "degrees") ? mt_radians (1) : 1));
  frame->origin = mt_vec3_scale (mt_vec3 (numbers[0], numbers[1], numbers[2]), MT_METRE);
  return TRUE;
}

void
mt_sdf_set_text (xmlNode *element, const char *path, const char *text)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);

  for (char **name = names; *name; name++)
    element = mt_xml_find_or_add_child (element, *name);
  mt_xml_set_content (element, text);
}

void
mt_sdf_set_pose (xmlNode *element, MtTransform frame)
{
  const MtVec3 both[] = { mt_vec3_scale (frame.origin, 1 / MT_METRE),
                          mt_transform_to_angles (&frame) };
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 6; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            mt_number_rounded (mt_vec3_get (both[i / 3], i % 3), 12).text);

  mt_xml_remove (mt_xml_find_child (element, "pose"));
  mt_sdf_set_text (element, "pose", text->str);
}

void
mt_sdf_set_numbers (xmlNode *element, const char *path, int count, const double *values)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            mt_number_significant (values[i], 12).text);

  mt_sdf_set_text (element, path, text->str);
}

void
mt_sdf_set_number (xmlNode *element, const char *path, double value)
{
  mt_sdf_set_numbers (element, path, 1, &value);
}

void
mt_sdf_set_vec3 (xmlNode *element, const char *path, MtVec3 value)
{
  mt_sdf_set_numbers (element, path, 3, (const double[]){ value.x, value.y, value.z });
}
