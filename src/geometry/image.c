#include "geometry/image.h"

#include "base/file.h"
#include "base/limits.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

MtImage *
mt_image_new (GBytes *bytes)
{
  gsize size = 0;
  const char *data = bytes ? g_bytes_get_data (bytes, &size) : NULL;
  const gboolean is_png = size > 4 && memcmp (data, "\x89PNG", 4) == 0;

  if (!is_png && !(size > 3 && memcmp (data, "\xff\xd8\xff", 3) == 0))
    return NULL;

  MtImage *image = g_atomic_rc_box_new (MtImage);

  *image = (MtImage){ g_bytes_ref (bytes), is_png };
  return image;
}

MtImage *
mt_image_load (const char *path)
{
  g_autoptr (GBytes) bytes = path ? mt_file_read_within (path, MT_MAX_IMAGE_BYTES, NULL) : NULL;

  return mt_image_new (bytes);
}

MtImage *
mt_image_ref (const MtImage *image)
{
  return image ? g_atomic_rc_box_acquire ((MtImage *) image) : NULL;
}

static void
clear_image (gpointer data)
{
  g_bytes_unref (((MtImage *) data)->bytes);
}

void
mt_image_unref (MtImage *image)
{
  if (image)
    g_atomic_rc_box_release_full (image, clear_image);
}

/* A size of zero stops the loader before it has taken any memory. */
static void
choose_size (GdkPixbufLoader *loader, int width, int height, gpointer data)
{
  const int most = GPOINTER_TO_INT (data);

  if (MAX (width, height) > MT_MAX_IMAGE_SIDE)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
  else if (MAX (width, height) > most)
    gdk_pixbuf_loader_set_size (loader, MIN (width, most), MIN (height, most));
}

static GdkPixbuf *
load (const MtImage *image, int most)
{
  g_autoptr (GdkPixbufLoader) loader =
    gdk_pixbuf_loader_new_with_type (image->is_png ? "png" : "jpeg", NULL);

  if (!loader)
    return NULL;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (choose_size), GINT_TO_POINTER (most));

  const gboolean is_read = gdk_pixbuf_loader_write_bytes (loader, image->bytes, NULL) &&
                           gdk_pixbuf_loader_close (loader, NULL);

  return is_read && gdk_pixbuf_loader_get_pixbuf (loader)
           ? g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader))
           : NULL;
}

GBytes *
mt_image_to_png (const MtImage *image)
{
  if (image->is_png)
    return g_bytes_ref (image->bytes);

  g_autoptr (GdkPixbuf) pixels = load (image, MT_MAX_IMAGE_SIDE);
  char *data;
  gsize size;

  return pixels && gdk_pixbuf_save_to_buffer (pixels, &data, &size, "png", NULL, NULL)
           ? g_bytes_new_take (data, size)
           : NULL;
}

GBytes *
mt_image_decode (const MtImage *image, int most, int *width, int *height)
{
  g_autoptr (GdkPixbuf) pixels = load (image, most);

  if (!pixels)
    return NULL;

  const gsize channels = (gsize) gdk_pixbuf_get_n_channels (pixels);
  GByteArray *rows = g_byte_array_new ();

  *width = gdk_pixbuf_get_width (pixels);
  *height = gdk_pixbuf_get_height (pixels);
  g_byte_array_set_size (rows, 3 * (guint) *width * (guint) *height);

  for (gsize y = 0, at = 0; y < (gsize) *height; y++) {
    const guint8 *row =
      gdk_pixbuf_read_pixels (pixels) + y * (gsize) gdk_pixbuf_get_rowstride (pixels);

    for (gsize x = 0; x < 3 * (gsize) *width; x++)
      rows->data[at++] = row[x / 3 * channels + x % 3];
  }

  return g_byte_array_free_to_bytes (rows);
}
