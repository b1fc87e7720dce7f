#include "formats/xml/reading.h"

#include "base/limits.h"
#include "edit/seal.h"
#include "formats/revise.h"
#include "model/draft.h"

static void
warn_of_missing_shapes (MtXmlReading *reading, const MtScene *scene)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    reading->current = g_hash_table_lookup (reading->part_elements, GUINT_TO_POINTER (part->id));
    if (part->failure && reading->current)
      mt_xml_warn (reading, "%s", part->failure);
    for (guint k = 0; k < part->shapes->len; k++) {
      const MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      if (shape->problem && reading->current)
        mt_xml_warn (reading, _ ("The mesh of “%s” is missing. %s"),
                     mt_part_name_shape (part, shape), shape->problem);
    }
  }
}

MtScene *
mt_xml_read_robot (MtXmlReading settings, xmlDoc *document, const char *part_name,
                   MtXmlElementFunc read, GError **error)
{
  g_autoptr (MtCancelScope) scope = mt_progress_enter (settings.progress);
  g_autoptr (MtScene) draft = mt_draft_new ();
  g_autoptr (MtMeshFiles) files = mt_mesh_files_new (settings.progress, settings.warnings);
  g_autoptr (MtSources) sources = mt_sources_new ();
  g_autoptr (GHashTable) part_elements = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) textures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GError) cause = NULL;
  MtXmlReading reading = settings;
  g_autoptr (MtScene) saved = NULL;

  reading.draft = draft;
  reading.files = settings.files ? settings.files : files;
  reading.sources = sources;
  reading.textures = textures;
  reading.part_elements = part_elements;
  reading.current = xmlDocGetRootElement (document);
  for (const xmlNode *child = reading.current->children; child; child = child->next)
    reading.n_parts += mt_xml_is (child, part_name);

  if (reading.n_parts > MT_MAX_PARTS)
    mt_refuse (&cause, _ ("There are more parts than the limit of %u."), MT_MAX_PARTS);
  else if (read (&reading, reading.current, &cause))
    mt_draft_set_textures (draft, textures);

  if (reading.earlier)
    mt_draft_skip_ids (draft, mt_scene_get_last_id (reading.earlier));
  if (!cause)
    saved = mt_draft_seal (draft, &cause);

  MtScene *scene = saved ? mt_revise_stale_files (saved, reading.files, &cause) : NULL;

  if (scene)
    warn_of_missing_shapes (&reading, scene);
  else
    mt_fail_at (error, mt_xml_get_file (reading.current, reading.path),
                mt_xml_line (reading.current), "%s", cause->message);
  return scene;
}

gboolean
mt_xml_read_each (MtXmlReading *reading, const xmlNode *parent, const char *name,
                  MtXmlElementFunc read, GError **error)
{
  for (const xmlNode *child = parent->children; child; child = child->next) {
    if (mt_xml_is (child, name)) {
      reading->current = child;
      if (!read (reading, child, error))
        return FALSE;
    }
  }

  return TRUE;
}

const MtPart *
mt_xml_find_joint (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  reading->current = element;
  return mt_scene_find_joint (reading->draft, mt_xml_get (element, "joint"), error);
}

void
mt_xml_warn (const MtXmlReading *reading, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  mt_warn_at (reading->warnings, mt_xml_get_file (reading->current, reading->path),
              mt_xml_line (reading->current), "%s", text);
}

const char *
mt_xml_add_texture (const MtXmlReading *reading, const char *path)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);
  char *name = g_strndup (digest, 12);

  g_hash_table_replace (reading->textures, name, g_strdup (path));
  return name;
}

void
mt_xml_cover_shape (const MtXmlReading *reading, const char *path, MtShape *shape)
{
  shape->image = mt_mesh_files_get_image (reading->files, path);
  if (shape->image)
    shape->texture = g_ref_string_new (mt_xml_add_texture (reading, path));
}

MtPart *
mt_xml_begin_part (MtXmlReading *reading, const xmlNode *element, const char *name)
{
  if (reading->ids)
    mt_draft_skip_ids (reading->draft, reading->ids[mt_scene_count_parts (reading->draft)] - 1);

  MtPart *part = mt_draft_add_part (reading->draft, name);

  g_hash_table_insert (reading->part_elements, GUINT_TO_POINTER (part->id), (gpointer) element);
  return part;
}

gboolean
mt_xml_finish_part (MtXmlReading *reading, MtPart *part, GError **error)
{
  if (!mt_progress_report (reading->progress, mt_scene_count_parts (reading->draft),
                           reading->n_parts))
    return mt_refuse (error, _ ("Loading was cancelled."));

  reading->current = g_hash_table_lookup (reading->part_elements, GUINT_TO_POINTER (part->id));
  return mt_draft_bake_again (
    reading->draft, part, reading->earlier ? mt_scene_get_part (reading->earlier, part->id) : NULL,
    error);
}
