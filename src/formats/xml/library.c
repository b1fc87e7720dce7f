#include "formats/xml/library.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "formats/xml/attributes.h"
#include "formats/xml/features.h"
#include "formats/xml/schema.h"
#include "model/rules.h"

#include <errno.h>
#include <glib/gstdio.h>

#define EXTENSION ".xml"

char *
mt_library_get_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "mortise", "features", NULL);
}

/* Any name stays within the folder. */
static char *
get_path (const char *name)
{
  g_autofree char *folder = mt_library_get_folder ();
  g_autofree char *stem = g_uri_escape_string (name, " ()+,", TRUE);

  return g_strconcat (folder, G_DIR_SEPARATOR_S, stem, EXTENSION, NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

GStrv
mt_library_list (void)
{
  g_autofree char *path = mt_library_get_folder ();
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  GPtrArray *names = g_ptr_array_new ();

  for (const char *file = folder ? g_dir_read_name (folder) : NULL; file;
       file = g_dir_read_name (folder)) {
    g_autofree char *name =
      g_str_has_suffix (file, EXTENSION)
        ? g_uri_unescape_segment (file, file + strlen (file) - strlen (EXTENSION), NULL)
        : NULL;

    if (name && mt_rules_check_name (name, NULL))
      g_ptr_array_add (names, g_steal_pointer (&name));
  }

  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static gboolean
write_shapes (xmlNode *part, const GArray *shapes, GError **error)
{
  const MtTransform back =
    mt_transform_invert (mt_placement_to_frame (g_array_index (shapes, MtShape, 0).placement));

  for (guint i = 0; i < shapes->len; i++) {
    MtShape shape = g_array_index (shapes, MtShape, i);

    if (mt_shape_kind_is_imported (shape.kind))
      return mt_refuse (error,
                        _ ("A mesh cannot go into the library. Name the features that can."));

    shape.formulas = NULL;
    shape.placement = mt_placement_from_frame (
      mt_transform_compose (back, mt_placement_to_frame (shape.placement)));
    mt_xml_write_feature (mt_xml_add_child (part, mt_shape_kind_names[shape.kind]), &shape);
  }

  return TRUE;
}

gboolean
mt_library_save (const char *name, const GArray *shapes, gboolean replace, GError **error)
{
  g_autofree char *folder = mt_library_get_folder ();
  g_autofree char *path = get_path (name);
  g_autoptr (xmlDoc) document = mt_xml_new_document ("assembly");
  xmlNode *root = xmlDocGetRootElement (document);

  if (!mt_rules_check_name (name, error))
    return FALSE;
  if (!replace && g_file_test (path, G_FILE_TEST_EXISTS))
    return mt_refuse (error, _ ("The library has a feature “%s” already."), name);

  mt_xml_set (root, "version", G_STRINGIFY (MT_FORMAT_VERSION), NULL);
  if (!write_shapes (mt_xml_add_named (root, "part", name), shapes, error))
    return FALSE;

  g_autoptr (GBytes) bytes = mt_xml_to_bytes (document);

  g_mkdir_with_parents (folder, 0700);
  return mt_file_write (path, bytes, error);
}

static gboolean
check_known (const char *name, const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  g_auto (GStrv) names = mt_library_list ();
  g_autofree char *hint = mt_text_suggest (name, (const char *const *) names);

  return mt_refuse (error, _ ("The library has no feature “%s”.%s"), name, hint);
}

static gboolean
read_shapes (const xmlNode *part, GArray *shapes, const char *path, GError **error)
{
  for (xmlNode *child = xmlFirstElementChild ((xmlNode *) part); child;
       child = xmlNextElementSibling (child)) {
    const int kind = mt_text_index (mt_shape_kind_names, (const char *) child->name);
    g_autoptr (GError) cause = NULL;

    if (kind < 0 || mt_shape_kind_is_imported ((MtShapeKind) kind))
      return mt_fail_at (error, path, mt_xml_line (child), _ ("A <%s> cannot be in the library."),
                         (const char *) child->name);
    if (!mt_xml_read_feature (child, mt_shapes_add (shapes, (MtShapeKind) kind), NULL, &cause))
      return mt_fail_at (error, path, mt_xml_line (child), "%s", cause->message);
  }

  return shapes->len > 0 || mt_fail_at (error, path, 0, _ ("The file lists no features."));
}

GArray *
mt_library_load (const char *name, GError **error)
{
  g_autofree char *path = get_path (name);
  g_autoptr (GBytes) bytes = check_known (name, path, error) ? mt_file_read (path, error) : NULL;
  g_autoptr (xmlDoc) document = bytes ? mt_xml_parse (path, bytes, MT_XML_STRICT, error) : NULL;
  g_autoptr (MtWarnings) problems = mt_warnings_new ();
  g_autoptr (GArray) shapes = mt_shapes_new ();

  if (!document)
    return NULL;
  if (mt_schema_check (document, path, problems) != MT_SCHEMA_VALID) {
    mt_refuse (error, "%s", (const char *) problems->pdata[0]);
    return NULL;
  }

  return read_shapes (mt_xml_find_child (xmlDocGetRootElement (document), "part"), shapes, path,
                      error)
           ? g_steal_pointer (&shapes)
           : NULL;
}

gboolean
mt_library_forget (const char *name, GError **error)
{
  g_autofree char *path = get_path (name);

  return check_known (name, path, error) &&
         (g_unlink (path) == 0 || mt_fail_at (error, path, 0, "%s", g_strerror (errno)));
}
