/* A PNG or JPEG picture that a surface is painted with. It is immutable and reference-counted, and
 * is only decoded to be drawn or converted. Thread-safe. */
#pragma once

#include <glib.h>

typedef struct {
  GBytes *bytes; /* As in its file. */
  gboolean is_png;
} MtImage;

/* Both return NULL for any other format, and the second for a file that cannot be read. */
MtImage *mt_image_new (GBytes *bytes);
MtImage *mt_image_load (const char *path);

/* These two take NULL. */
MtImage *mt_image_ref (const MtImage *image);
void mt_image_unref (MtImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtImage, mt_image_unref)

/* NULL if it is damaged, or larger than MT_MAX_IMAGE_SIDE. */
GBytes *mt_image_to_png (const MtImage *image);

/* The same. Red, green and blue, row by row from the top, scaled down to at most @most a side. */
GBytes *mt_image_decode (const MtImage *image, int most, int *width, int *height);
