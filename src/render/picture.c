#include "render/picture.h"

#include "base/error.h"
#include "render/gl.h"
#include "render/offscreen.h"
#include "render/stereo.h"

cairo_status_t
mt_picture_append (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
mt_picture_to_png (MtPicture *picture, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  const cairo_status_t status =
    cairo_surface_write_to_png_stream (picture, mt_picture_append, bytes);

  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));

  mt_refuse (error, _ ("The picture cannot be encoded: %s"), cairo_status_to_string (status));
  return NULL;
}

/* @pixels are RGBA, with the bottom row first. */
static MtPicture *
picture_new (const guint8 *pixels, int width, int height)
{
  MtPicture *picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  guint32 *words = (guint32 *) cairo_image_surface_get_data (picture);

  for (gsize y = (gsize) height; words && y-- > 0;)
    for (gsize x = 0; x < (gsize) width; x++, pixels += 4)
      words[y * (gsize) width + x] = (guint32) (pixels[0] << 16 | pixels[1] << 8 | pixels[2]);

  cairo_surface_mark_dirty (picture);
  return picture;
}

MtPicture *
mt_picture_take (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera, int scale,
                 GError **error)
{
  const int width = (int) camera->width * scale * mt_stereo_count_views (camera);
  const int height = (int) camera->height * scale;
  GLint largest;

  glGetIntegerv (GL_MAX_RENDERBUFFER_SIZE, &largest);
  if (MAX (width, height) > largest) {
    mt_refuse (error, _ ("The graphics driver draws at most %d pixels a side."), largest);
    return NULL;
  }

  const gsize count = (gsize) width * (gsize) height;
  g_autofree guint8 *pixels = g_malloc0_n (count, 4);
  MtGlTarget target = { 0 };

  mt_gl_target_bind (&target, width, height, 0);
  mt_renderer_draw (renderer, drawing, camera, scale);
  glReadPixels (0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  mt_gl_target_clear (&target);

  return picture_new (pixels, width, height);
}

MtPicture *
mt_picture_take_offscreen (const MtDrawing *drawing, const MtCamera *camera, GError **error)
{
  g_autoptr (MtOffscreen) context = mt_offscreen_new (error);
  g_autoptr (MtRenderer) renderer = context ? mt_renderer_new (error) : NULL;

  return renderer ? mt_picture_take (renderer, drawing, camera, 1, error) : NULL;
}
