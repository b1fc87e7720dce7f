/* An assembly in a headset. The frames and the hands each have a thread, so neither waits for the
 * owner, who every so often takes the news, runs its script, and then says how things stand. */
#pragma once

#include "immersive/handling.h"
#include "render/drawing.h"

typedef struct MtImmersion MtImmersion;

typedef struct {
  MtHandled handled;
  MtScript *script; /* For the start of that; or NULL. */
  guint n_undos;    /* Presses of that button since the last news. */

  gboolean has_begun; /* The headset has been opened. */
  gboolean is_over;
  GError *error; /* Why, unless the wearer has left. */
} MtImmersionNews;

void mt_immersion_news_clear (MtImmersionNews *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtImmersionNews, mt_immersion_news_clear)

/* It returns at once. A failure comes as news. */
MtImmersion *mt_immersion_new (void);
void mt_immersion_free (MtImmersion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtImmersion, mt_immersion_free)

/* The news then go on until it is over, so that what the hands hold is kept. */
void mt_immersion_end (MtImmersion *self);

MtImmersionNews mt_immersion_take_news (MtImmersion *self);

/* Takes @drawing, and keeps its meshes alive. */
void mt_immersion_show (MtImmersion *self, MtDrawing *drawing);

void mt_immersion_set_terms (MtImmersion *self, const MtHandlingTerms *terms);
