/* giflib writes the file. Not all of its releases choose a palette, so that is done here: the box
 * of colours that errs the most is halved, until there are enough. */
#include "render/gif.h"

#include "base/error.h"

#include <gif_lib.h>

#define N_COLOURS 255
#define UNCHANGED N_COLOURS /* The transparent one. */

/* Colours are counted by six bits of each component. */
#define N_BINS (1U << 18)

typedef struct {
  double weight;
  MtVec3 colour;
} Bin;

typedef struct {
  guint first;
  guint end;
  MtVec3 mean;
  MtVec3 error; /* Along each component. */
} Box;

struct MtGif {
  Bin *bins;
  GifColorType palette[N_COLOURS + 1];
  guint8 *nearest; /* By bin: the number of its colour, from 1, once it is known. */

  GByteArray *bytes;
  GifFileType *file;
  guint8 *shown; /* The colour of each pixel so far. */
};

MtGif *
mt_gif_new (void)
{
  MtGif *self = g_new0 (MtGif, 1);

  self->bins = g_new0 (Bin, N_BINS);
  self->nearest = g_new0 (guint8, N_BINS);
  self->bytes = g_byte_array_new ();
  return self;
}

void
mt_gif_free (MtGif *self)
{
  if (self->file)
    EGifCloseFile (self->file, NULL);

  g_free (self->bins);
  g_free (self->nearest);
  g_byte_array_unref (self->bytes);
  g_free (self->shown);
  g_free (self);
}

static guint
get_bin (guint32 pixel)
{
  return (pixel >> 6 & 0x3F000) | (pixel >> 4 & 0xFC0) | (pixel >> 2 & 0x3F);
}

static MtVec3
get_colour (guint32 pixel)
{
  return mt_vec3 (pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF);
}

static gsize
count_pixels (MtPicture *picture)
{
  return (gsize) cairo_image_surface_get_width (picture) *
         (gsize) cairo_image_surface_get_height (picture);
}

void
mt_gif_learn_colours (MtGif *self, MtPicture *picture)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);

  for (gsize i = count_pixels (picture); i-- > 0;) {
    Bin *bin = &self->bins[get_bin (pixels[i])];

    bin->weight++;
    bin->colour = mt_vec3_mix (bin->colour, get_colour (pixels[i]), 1 / bin->weight);
  }
}

static Box
measure_box (const Bin *bins, guint first, guint end)
{
  Box box = { .first = first, .end = end };
  double weight = 0;

  for (guint i = first; i < end; i++) {
    weight += bins[i].weight;
    box.mean = mt_vec3_mix (box.mean, bins[i].colour, bins[i].weight / weight);
  }

  for (guint i = first; i < end; i++) {
    const MtVec3 off = mt_vec3_sub (bins[i].colour, box.mean);

    box.error = mt_vec3_step (box.error, mt_vec3 (off.x * off.x, off.y * off.y, off.z * off.z),
                              bins[i].weight);
  }

  return box;
}

/* At its mean, across the component that errs the most. Returns the upper half. */
static Box
halve (Bin *bins, Box *box)
{
  const int axis =
    box->error.x == mt_vec3_largest (box->error) ? 0 : 1 + (box->error.z > box->error.y);
  const guint end = box->end;
  guint middle = box->first;

  for (guint i = box->first; i < end; i++) {
    const Bin bin = bins[i];

    if (mt_vec3_get (bin.colour, axis) <= mt_vec3_get (box->mean, axis)) {
      bins[i] = bins[middle];
      bins[middle++] = bin;
    }
  }

  *box = measure_box (bins, box->first, middle);
  return measure_box (bins, middle, end);
}

/* A colour counts by the root of its pixels, or the background would take them all. */
static void
choose_palette (MtGif *self)
{
  Box boxes[N_COLOURS];
  guint n_bins = 0;

  for (guint i = 0; i < N_BINS; i++)
    if (self->bins[i].weight > 0)
      self->bins[n_bins++] = (Bin){ sqrt (self->bins[i].weight), self->bins[i].colour };

  boxes[0] = measure_box (self->bins, 0, n_bins);

  for (int count = 1; count < N_COLOURS; count++) {
    Box *worst = boxes;

    for (Box *box = boxes; box < boxes + count; box++)
      worst = mt_vec3_largest (box->error) > mt_vec3_largest (worst->error) ? box : worst;
    boxes[count] = worst->end - worst->first > 1 ? halve (self->bins, worst) : *worst;
  }

  for (int i = 0; i < N_COLOURS; i++)
    self->palette[i] =
      (GifColorType){ (guint8) round (boxes[i].mean.x), (guint8) round (boxes[i].mean.y),
                      (guint8) round (boxes[i].mean.z) };
}

static guint8
find_nearest (MtGif *self, guint32 pixel)
{
  guint8 *known = &self->nearest[get_bin (pixel)];
  double least = *known > 0 ? 0 : INFINITY;

  for (int i = 0; i < N_COLOURS && least > 0; i++) {
    const double distance =
      mt_vec3_distance (get_colour (pixel), mt_vec3 (self->palette[i].Red, self->palette[i].Green,
                                                     self->palette[i].Blue));

    *known = distance < least ? (guint8) (i + 1) : *known;
    least = mt_min (least, distance);
  }

  return (guint8) (*known - 1);
}

static int
append (GifFileType *file, const GifByteType *data, int length)
{
  g_byte_array_append (file->UserData, data, (guint) length);
  return length;
}

static gboolean
begin (MtGif *self, MtPicture *picture)
{
  const ColorMapObject map = { .ColorCount = N_COLOURS + 1,
                               .BitsPerPixel = 8,
                               .Colors = self->palette };
  static const GifByteType for_ever[] = { 1, 0, 0 };

  choose_palette (self);
  self->shown = g_malloc (count_pixels (picture));
  for (gsize i = count_pixels (picture); i-- > 0;)
    self->shown[i] = UNCHANGED;

  self->file = EGifOpen (self->bytes, append, NULL);
  if (!self->file)
    return FALSE;

  EGifSetGifVersion (self->file, true);
  return EGifPutScreenDesc (self->file, cairo_image_surface_get_width (picture),
                            cairo_image_surface_get_height (picture), 8, 0, &map) &&
         EGifPutExtensionLeader (self->file, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock (self->file, 11, "NETSCAPE2.0") &&
         EGifPutExtensionBlock (self->file, sizeof for_ever, for_ever) &&
         EGifPutExtensionTrailer (self->file);
}

gboolean
mt_gif_add (MtGif *self, MtPicture *picture, int hundredths, GError **error)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);
  const gsize count = count_pixels (picture);
  g_autofree guint8 *changes = g_malloc (count);
  const GraphicsControlBlock control = { DISPOSE_DO_NOT, false, hundredths, UNCHANGED };
  const gboolean has_begun = self->shown || begin (self, picture);
  GifByteType extension[4];

  for (gsize i = 0; i < count; i++) {
    const guint8 colour = find_nearest (self, pixels[i]);

    changes[i] = colour == self->shown[i] ? UNCHANGED : colour;
    self->shown[i] = colour;
  }

  return (has_begun &&
          EGifPutExtension (self->file, GRAPHICS_EXT_FUNC_CODE,
                            (int) EGifGCBToExtension (&control, extension), extension) &&
          EGifPutImageDesc (self->file, 0, 0, self->file->SWidth, self->file->SHeight, false,
                            NULL) &&
          EGifPutLine (self->file, changes, (int) count)) ||
         mt_refuse (error, _ ("The picture cannot be encoded: %s"),
                    GifErrorString (self->file ? self->file->Error : E_GIF_ERR_NOT_ENOUGH_MEM));
}

GBytes *
mt_gif_finish (MtGif *self)
{
  EGifCloseFile (g_steal_pointer (&self->file), NULL);
  return g_bytes_new (self->bytes->data, self->bytes->len);
}
