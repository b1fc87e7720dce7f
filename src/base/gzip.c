#include "base/gzip.h"

#include "base/error.h"

#include <gio/gio.h>

/* NULL if the converter fails. It stops once it has more than @most bytes. */
static GBytes *
convert (GBytes *bytes, gpointer converter, gsize most)
{
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (source, converter);
  g_autoptr (GString) result = g_string_new (NULL);
  char buffer[1 << 15];
  gssize length = 0;

  while (result->len <= most &&
         (length = g_input_stream_read (stream, buffer, sizeof buffer, NULL, NULL)) > 0)
    g_string_append_len (result, buffer, length);

  return length >= 0 ? g_string_free_to_bytes (g_steal_pointer (&result)) : NULL;
}

GBytes *
mt_gzip_pack (GBytes *bytes)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);

  return convert (bytes, gzip, G_MAXSIZE);
}

GBytes *
mt_gzip_unpack (const char *path, GBytes *bytes, guint most, GError **error)
{
  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GBytes) unpacked = convert (bytes, gzip, most);

  if (!unpacked)
    mt_fail_at (error, path, 0, _ ("The compressed file is cut off or damaged."));
  else if (g_bytes_get_size (unpacked) > most)
    mt_fail_at (error, path, 0, _ ("The file is larger than the limit of %u bytes."), most);
  else
    return g_steal_pointer (&unpacked);

  return NULL;
}

GBytes *
mt_zlib_unpack (GBytes *bytes, guint most)
{
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autoptr (GBytes) unpacked = convert (bytes, zlib, most);

  return unpacked && g_bytes_get_size (unpacked) <= most ? g_steal_pointer (&unpacked) : NULL;
}
