#include "editor/widgets/player.h"

#include "editor/panels/panel.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/number-field.h"

struct _MtPlayer {
  GtkBox parent_instance;

  GtkButton *button;
  GtkRange *scale;
  MtNumberField *field;

  MtSpan span;
  double time;
  double pace; /* 1 or -1. */
  gint64 last_frame;
  guint tick;
  gboolean setting;
};

G_DEFINE_FINAL_TYPE (MtPlayer, mt_player, GTK_TYPE_BOX)

enum {
  SOUGHT,
  SETTLED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
show_button (MtPlayer *self)
{
  const char *name = self->tick != 0 ? _ ("Pause") : _ ("Play");

  gtk_button_set_icon_name (self->button, self->tick != 0 ? "media-playback-pause-symbolic"
                                                          : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->button), name);
  mt_accessible_name (GTK_WIDGET (self->button), name);
}

void
mt_player_set_span (MtPlayer *self, MtSpan span)
{
  self->span = span;
  self->setting = TRUE;
  gtk_range_set_range (self->scale, span.from, span.to);
  gtk_range_set_increments (self->scale, (span.to - span.from) / 100, (span.to - span.from) / 10);
  self->setting = FALSE;
  gtk_widget_set_sensitive (GTK_WIDGET (self->button), span.to > span.from);
}

void
mt_player_set_time (MtPlayer *self, double time)
{
  self->time = time;
  self->setting = TRUE;
  gtk_range_set_value (self->scale, time);
  self->setting = FALSE;
  mt_number_field_set_value (self->field, round (time * 100) / 100);
}

double
mt_player_get_time (MtPlayer *self)
{
  return self->time;
}

static void
go_to (MtPlayer *self, double time)
{
  mt_player_set_time (self, time);
  g_signal_emit (self, signals[SOUGHT], 0, time);
}

void
mt_player_seek (MtPlayer *self, double time)
{
  mt_player_pause (self);
  go_to (self, time);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MtPlayer *self = MT_PLAYER (widget);
  const gint64 now = gdk_frame_clock_get_frame_time (clock);
  const double time =
    self->time +
    (self->last_frame > 0 ? self->pace * (double) (now - self->last_frame) / G_USEC_PER_SEC : 0);

  self->last_frame = now;
  go_to (self, CLAMP (time, self->span.from, self->span.to));

  if (time < self->span.from || time > self->span.to)
    mt_player_pause (self);

  return G_SOURCE_CONTINUE;
}

void
mt_player_play (MtPlayer *self, gboolean backwards)
{
  mt_player_pause (self);

  if (backwards ? self->time <= self->span.from : self->time >= self->span.to)
    self->time = backwards ? self->span.to : self->span.from;

  self->time = CLAMP (self->time, self->span.from, self->span.to);
  self->pace = backwards ? -1 : 1;
  self->last_frame = 0;
  self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
  show_button (self);
}

void
mt_player_pause (MtPlayer *self)
{
  if (self->tick == 0)
    return;

  gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
  show_button (self);
  g_signal_emit (self, signals[SETTLED], 0);
}

void
mt_player_clear_marks (MtPlayer *self)
{
  gtk_scale_clear_marks (GTK_SCALE (self->scale));
}

void
mt_player_add_mark (MtPlayer *self, double time)
{
  gtk_scale_add_mark (GTK_SCALE (self->scale), time, GTK_POS_BOTTOM, NULL);
}

static void
on_button (MtPlayer *self)
{
  if (self->tick != 0)
    mt_player_pause (self);
  else
    mt_player_play (self, FALSE);
}

static void
on_slid (MtPlayer *self)
{
  if (!self->setting)
    mt_player_seek (self, gtk_range_get_value (self->scale));
}

static void
mt_player_class_init (MtPlayerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  signals[SOUGHT] = g_signal_new ("sought", MT_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  signals[SETTLED] = g_signal_new ("settled", MT_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("player"));
  gtk_widget_class_bind_template_child (widget_class, MtPlayer, button);
  gtk_widget_class_bind_template_child (widget_class, MtPlayer, scale);
  gtk_widget_class_bind_template_child (widget_class, MtPlayer, field);
  gtk_widget_class_bind_template_callback (widget_class, on_button);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, mt_player_seek);
}

static void
mt_player_init (MtPlayer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_number_field_set_quantity (self->field, MT_QUANTITY_FACTOR);
  g_signal_connect (self, "unmap", G_CALLBACK (mt_player_pause), NULL);
  show_button (self);
}
