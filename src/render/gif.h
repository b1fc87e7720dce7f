/* Writes pictures of one size as an animated GIF that loops. */
#pragma once

#include "render/picture.h"

typedef struct MtGif MtGif;

MtGif *mt_gif_new (void);
void mt_gif_free (MtGif *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtGif, mt_gif_free)

/* Its palette suits the pictures that it is shown before the first is added: at least one. */
void mt_gif_learn_colours (MtGif *self, MtPicture *picture);

/* It stays for so many hundredths of a second. */
gboolean mt_gif_add (MtGif *self, MtPicture *picture, int hundredths, GError **error);

/* After at least one has been added. */
GBytes *mt_gif_finish (MtGif *self);
