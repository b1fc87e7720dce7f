/* A button that plays and pauses, a slider, and a field for the time. It emits "sought" (double)
 * when the user or the playing sets the time, and "settled" () when that ends. */
#pragma once

#include "math/box.h"

#include <gtk/gtk.h>

#define MT_TYPE_PLAYER (mt_player_get_type ())
G_DECLARE_FINAL_TYPE (MtPlayer, mt_player, MT, PLAYER, GtkBox)

/* In seconds. A typed time may lie outside the span. */
void mt_player_set_span (MtPlayer *self, MtSpan span);
void mt_player_set_time (MtPlayer *self, double time);
double mt_player_get_time (MtPlayer *self);

/* Sets the time as the user would. */
void mt_player_seek (MtPlayer *self, double time);

/* Towards the end, or @backwards. From that end, it starts again at the other. */
void mt_player_play (MtPlayer *self, gboolean backwards);
void mt_player_pause (MtPlayer *self);

void mt_player_clear_marks (MtPlayer *self);
void mt_player_add_mark (MtPlayer *self, double time);
