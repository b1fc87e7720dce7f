#include "share/replica.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/borrowed-files.h"
#include "formats/xml/assembly.h"
#include "formats/xml/merge.h"
#include "share/travelling.h"

#include <glib/gstdio.h>
#include <utime.h>

MtReplica
mt_replica_new (const char *own_path)
{
  g_autofree char *folder = own_path ? NULL : mt_borrowed_files_get_folder ();

  if (folder)
    mt_borrowed_files_prune ();
  return (MtReplica){ mt_stock_new (),
                      folder ? g_build_filename (folder, "lab.xml", NULL) : g_strdup (own_path),
                      own_path != NULL };
}

void
mt_replica_clear (MtReplica *replica)
{
  mt_stock_free (replica->stock);
  g_free (replica->path);
}

static GBytes *
fetch (MtLine *line, const char *name, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint32 size = 0;

  do {
    mt_line_send (line, MT_MESSAGE_FETCH, g_variant_new ("(su)", name, bytes->len));

    g_auto (MtMessage) message = mt_line_receive_chunk (line);
    g_autoptr (GVariant) chunk = NULL;

    if (message.body)
      g_variant_get (message.body, "(u@ay)", &size, &chunk);
    if (!chunk || g_variant_get_size (chunk) == 0 || size > MT_MAX_PACKED_MESH_BYTES) {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED,
                           _ ("The connection to the host is lost."));
      return NULL;
    }

    g_byte_array_append (bytes, g_variant_get_data (chunk), g_variant_get_size (chunk));
  } while (bytes->len < size);

  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

/* One that is used is made young again now and then, or it would be pruned. */
static gboolean
has_file (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return FALSE;

  if (status.st_mtime < time (NULL) - G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)
    g_utime (path, NULL);
  return TRUE;
}

static gboolean
fetch_missing (const MtReplica *replica, xmlDoc *document, MtLine *line, GError **error)
{
  g_autoptr (GPtrArray) elements = mt_travelling_list_files (document);
  g_autofree char *folder = g_path_get_dirname (replica->path);

  for (guint i = 0; i < elements->len; i++) {
    const char *name = mt_xml_get (elements->pdata[i], "file");

    if (!mt_content_is_name (name) || has_file (folder, name))
      continue;

    g_autoptr (GBytes) bytes = fetch (line, name, error);

    if (!bytes || !mt_stock_receive (replica->stock, name, bytes, folder, error))
      return FALSE;
  }

  return TRUE;
}

MtScene *
mt_replica_read (const MtReplica *replica, GBytes *text, const MtScene *earlier, MtLine *line,
                 GError **error)
{
  g_autoptr (xmlDoc) document = replica->is_own
                                  ? mt_xml_parse (replica->path, text, MT_XML_STRICT, error)
                                  : mt_travelling_parse (text, error);

  return document && (replica->is_own || fetch_missing (replica, document, line, error))
           ? mt_stock_read (replica->stock, replica->path, document, earlier, NULL, error)
           : NULL;
}

static GVariant *
pack (xmlDoc *document)
{
  g_autoptr (GBytes) bytes = mt_xml_to_bytes (document);

  return mt_message_pack_bytes (bytes, 0, G_MAXSIZE);
}

GVariant *
mt_replica_write_change (const MtReplica *replica, const MtScene *before, const MtScene *after,
                         const char *label, GPtrArray *files, GError **error)
{
  g_autoptr (xmlDoc) old = mt_assembly_to_document (before, replica->path);
  g_autoptr (xmlDoc) wanted = mt_assembly_to_document (after, replica->path);

  if (!replica->is_own &&
      (!mt_stock_name_by_content (replica->stock, old, replica->path, error) ||
       !mt_stock_name_by_content (replica->stock, wanted, replica->path, error)))
    return NULL;

  mt_xml_merge_trim (old, wanted);

  g_autoptr (GPtrArray) elements = mt_travelling_list_files (wanted);

  for (guint i = 0; !replica->is_own && i < elements->len; i++) {
    const char *name = mt_xml_get (elements->pdata[i], "file");

    if (mt_content_is_name (name) &&
        !g_ptr_array_find_with_equal_func (files, name, g_str_equal, NULL))
      g_ptr_array_add (files, g_strdup (name));
  }

  return g_variant_new ("(s@ay@ay)", label ? label : "", pack (old), pack (wanted));
}
