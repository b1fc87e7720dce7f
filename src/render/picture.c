#include "render/picture.h"

#include "base/error.h"
#include "render/gl.h"
#include "render/offscreen.h"

#include <png.h>

/* @pixels are RGB, with the bottom row first. */
static GBytes *
encode (const guint8 *pixels, int width, int height, GError **error)
{
  png_image image = { .version = PNG_IMAGE_VERSION,
                      .width = (png_uint_32) width,
                      .height = (png_uint_32) height,
                      .format = PNG_FORMAT_RGB };
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX (image);
  g_autofree guint8 *data = g_malloc (size);

  if (png_image_write_to_memory (&image, data, &size, FALSE, pixels, -3 * width, NULL))
    return g_bytes_new (data, size);

  mt_refuse (error, _ ("The picture cannot be encoded: %s"), image.message);
  return NULL;
}

GBytes *
mt_picture_take (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera, int scale,
                 GError **error)
{
  const int width = (int) camera->width * scale;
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

  /* OpenGL ES cannot be asked to leave the alpha out. */
  for (gsize i = 0; i < count; i++)
    memmove (pixels + 3 * i, pixels + 4 * i, 3);

  return encode (pixels, width, height, error);
}

GBytes *
mt_picture_take_offscreen (const MtDrawing *drawing, const MtCamera *camera, GError **error)
{
  g_autoptr (MtOffscreen) context = mt_offscreen_new (error);
  g_autoptr (MtRenderer) renderer = context ? mt_renderer_new (error) : NULL;

  return renderer ? mt_picture_take (renderer, drawing, camera, 1, error) : NULL;
}
