#include "editor/window/interruption.h"

#include "editor/panels/feature-card.h"
#include "editor/panels/part-panel.h"
#include "editor/panels/shape-panel.h"

static gboolean
are_numbered_alike (const GArray *a, const GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++) {
    const MtShape *shapes[] = { &g_array_index (a, MtShape, i), &g_array_index (b, MtShape, i) };

    if (shapes[0]->kind != shapes[1]->kind || g_strcmp0 (shapes[0]->name, shapes[1]->name) != 0)
      return FALSE;
  }

  return a->len == b->len;
}

/* A field that loses the focus sends its text. The host refuses that, and gives the reason. */
static void
on_coming (GtkWindow *window, const MtScene *scene)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *panel = GTK_IS_TEXT (focus) ? gtk_widget_get_ancestor (focus, MT_TYPE_PANEL) : NULL;
  const MtPart *old = panel ? mt_workbench_get_active (mt_panel_get_workbench (panel)) : NULL;

  if (!old)
    return;

  const MtPart *part = mt_scene_get_part (scene, old->id);
  const gboolean is_about_shape = MT_IS_FEATURE_CARD (panel) || MT_IS_SHAPE_PANEL (panel);

  if (part ? is_about_shape && !are_numbered_alike (old->shapes, part->shapes)
           : is_about_shape || gtk_widget_get_ancestor (focus, MT_TYPE_PART_PANEL))
    gtk_window_set_focus (window, NULL);
}

void
mt_interruption_watch (GtkWindow *window, MtWorkbench *workbench)
{
  g_signal_connect_object (mt_workbench_get_lab (workbench), "coming", G_CALLBACK (on_coming),
                           window, G_CONNECT_SWAPPED);
}
