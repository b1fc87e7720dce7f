#include "editor/widgets/part-chooser.h"

#include "editor/widgets/accessible.h"
#include "model/compare.h"
#include "model/ids.h"

#define LONGEST_UNSEARCHED 40

struct _MtPartChooser {
  AdwBin parent_instance;

  GtkDropDown *drop_down;
  GArray *ids;
  MtScene *listed;
  MtPartId subject;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (MtPartChooser, mt_part_chooser, ADW_TYPE_BIN)

static guint chosen_signal;

static void
list_parts (MtPartChooser *self, const MtScene *scene, MtPartId subject)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  g_array_set_size (self->ids, 0);
  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;

    if (!mt_scene_is_carried_by (scene, part->id, subject)) {
      g_array_append_val (self->ids, part->id);
      gtk_string_list_append (names, part->name);
    }
  }

  mt_scene_advance (&self->listed, mt_scene_ref (scene));
  self->subject = subject;
  gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (names));
  gtk_drop_down_set_enable_search (self->drop_down, self->ids->len > LONGEST_UNSEARCHED);
}

void
mt_part_chooser_show (MtPartChooser *self, const MtScene *scene, MtPartId subject, MtPartId chosen)
{
  self->showing = TRUE;

  if (!self->listed || subject != self->subject ||
      !mt_scene_has_same_structure (scene, self->listed))
    list_parts (self, scene, subject);

  for (guint i = 0; i < self->ids->len; i++)
    if (g_array_index (self->ids, MtPartId, i) == chosen)
      gtk_drop_down_set_selected (self->drop_down, i);

  self->showing = FALSE;
}

MtPartId
mt_part_chooser_get_chosen (MtPartChooser *self)
{
  const guint index = gtk_drop_down_get_selected (self->drop_down);

  return index < self->ids->len ? g_array_index (self->ids, MtPartId, index) : MT_NO_PART;
}

void
mt_part_chooser_set_title (MtPartChooser *self, const char *title)
{
  mt_accessible_name (GTK_WIDGET (self->drop_down), title);
}

static void
on_selected (MtPartChooser *self)
{
  if (!self->showing)
    g_signal_emit (self, chosen_signal, 0);
}

static void
mt_part_chooser_finalize (GObject *object)
{
  MtPartChooser *self = MT_PART_CHOOSER (object);

  g_array_unref (self->ids);
  g_clear_pointer (&self->listed, mt_scene_unref);

  G_OBJECT_CLASS (mt_part_chooser_parent_class)->finalize (object);
}

static void
mt_part_chooser_class_init (MtPartChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_part_chooser_finalize;
  chosen_signal = g_signal_new ("chosen", MT_TYPE_PART_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/mortise/Mortise/part-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, MtPartChooser, drop_down);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
mt_part_chooser_init (MtPartChooser *self)
{
  self->ids = mt_ids_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
