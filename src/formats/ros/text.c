/* The texts of a package: templates and YAML. A user's words go in no template. */
#include "base/number.h"
#include "formats/ros/ros-templates.h"
#include "formats/ros/writing.h"

char *
mt_ros_fill (const MtRosWriter *writer, const char *template, const char *const *more)
{
  g_autofree char *path = g_strconcat ("/org/mortise/Mortise/ros/", template, ".in", NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (mt_ros_get_resource (), path, 0, NULL);
  GString *text = g_string_new (g_bytes_get_data (bytes, NULL));

  g_string_replace (text, "@PACKAGE@", writer->package, 0);
  g_string_replace (text, "@URDF@", writer->urdf_file, 0);
  for (; more && *more; more += 2)
    g_string_replace (text, more[0], more[1], 1);

  return g_string_free (text, FALSE);
}

void
mt_ros_offer_template (const MtRosWriter *writer, const char *folder, const char *template)
{
  g_autofree char *relative = g_build_filename (folder, template, NULL);
  g_autofree char *text = mt_ros_fill (writer, template, NULL);

  mt_output_offer_text (writer->output, relative, text);
}

void
mt_ros_offer_xml (const MtRosWriter *writer, const char *relative, xmlDoc *document)
{
  g_autofree char *text = mt_xml_to_text (document);

  mt_output_offer_text (writer->output, relative, text);
}

static void
add_quoted (GString *yaml, const char *text)
{
  g_autoptr (GString) doubled = g_string_new (text);

  g_string_replace (doubled, "'", "''", 0);
  g_string_append_printf (yaml, "'%s'", doubled->str);
}

/* ROS takes a number with no point for a whole one, and refuses it where it wants a double. */
static void
add_double (GString *yaml, double value)
{
  const MtNumberText number = mt_number_rounded (CLAMP (value, -1e5, 1e5), 9);

  g_string_append_printf (yaml, strchr (number.text, '.') ? "%s" : "%s.0", number.text);
}

static void
add_joints (GString *yaml, const GPtrArray *bodies)
{
  g_string_append_c (yaml, '[');
  for (guint i = 0; i < bodies->len; i++)
    add_quoted (g_string_append (yaml, i > 0 ? ", " : ""),
                ((const MtExportBody *) bodies->pdata[i])->joint_name);
  g_string_append_c (yaml, ']');
}

void
mt_yaml_add (GString *yaml, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  for (const char *c = format; *c; c++) {
    if (*c != '%')
      g_string_append_c (yaml, *c);
    else if (*++c == 's')
      g_string_append (yaml, va_arg (arguments, const char *));
    else if (*c == 'q')
      add_quoted (yaml, va_arg (arguments, const char *));
    else if (*c == 'f')
      add_double (yaml, va_arg (arguments, double));
    else
      add_joints (yaml, va_arg (arguments, const GPtrArray *));
  }
  va_end (arguments);
}
