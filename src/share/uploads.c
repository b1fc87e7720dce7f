#include "share/uploads.h"

#include "base/error.h"
#include "base/file.h"
#include "formats/borrowed-files.h"
#include "share/limits.h"
#include "share/message.h"
#include "share/travelling.h"

#include <gio/gio.h>

gsize
mt_uploads_measure (const char *path)
{
  g_autofree char *name = mt_path_with_extension (path, MT_KEPT_FILES_EXTENSION);
  g_autoptr (GFile) folder = g_file_new_for_path (name);
  guint64 size = 0;

  g_file_measure_disk_usage (folder, G_FILE_MEASURE_NONE, NULL, NULL, NULL, &size, NULL, NULL,
                             NULL);
  return size;
}

static gboolean
begin (MtUpload *upload, const char *name, gsize size, gsize *total, GError **error)
{
  mt_upload_clear (upload, total);
  if (!mt_content_is_name (name))
    return mt_refuse (error, _ ("No path can be named in a lab."));
  if (size > MT_MAX_UPLOAD_BYTES)
    return mt_refuse (error, _ ("The file is larger than the limit of %u bytes."),
                      MT_MAX_UPLOAD_BYTES);
  if (*total + mt_upload_get_charge (size) > MT_MAX_UPLOADS_BYTES)
    return mt_refuse (error, _ ("Guests have brought as many files as the limit of %u bytes."),
                      MT_MAX_UPLOADS_BYTES);

  *upload = (MtUpload){ g_byte_array_new (), size };
  *total += mt_upload_get_charge (size);
  return TRUE;
}

gboolean
mt_upload_take (MtUpload *upload, GVariant *body, gsize *total, GVariant **whole, GError **error)
{
  g_autoptr (GVariant) chunk = NULL;
  const char *name;
  guint32 size;
  guint32 offset;

  g_variant_get (body, "(&suu@ay)", &name, &size, &offset, &chunk);
  if (offset == 0 && !begin (upload, name, size, total, error))
    return FALSE;
  if (!upload->bytes || offset != upload->bytes->len ||
      offset + g_variant_get_size (chunk) > upload->size)
    return mt_refuse (error, _ ("The host did not understand a message."));

  g_byte_array_append (upload->bytes, g_variant_get_data (chunk), g_variant_get_size (chunk));
  if (upload->bytes->len == upload->size) {
    g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (g_steal_pointer (&upload->bytes));

    *whole = g_variant_ref_sink (g_variant_new ("(suu@ay)", name, (guint32) upload->size, 0,
                                                mt_message_pack_bytes (bytes, 0, G_MAXSIZE)));
  }

  return TRUE;
}

void
mt_upload_clear (MtUpload *upload, gsize *total)
{
  if (upload->bytes)
    *total -= mt_upload_get_charge (upload->size);
  g_clear_pointer (&upload->bytes, g_byte_array_unref);
}
