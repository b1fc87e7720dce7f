#include "editor/panels/panel.h"

typedef struct {
  MtWorkbench *workbench;
  GtkWidget *first_focus;
  gboolean refreshing;
  gboolean outdated; /* The workbench changed again during the refresh. */
} MtPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (MtPanel, mt_panel, ADW_TYPE_BIN)

enum {
  PROP_WORKBENCH = 1,
};

static MtPanelPrivate *
private_of (gpointer panel)
{
  return mt_panel_get_instance_private (MT_PANEL (panel));
}

MtWorkbench *
mt_panel_get_workbench (gpointer panel)
{
  return private_of (panel)->workbench;
}

const char *
mt_panel_get_tool (gpointer panel)
{
  const char *tool = MT_PANEL_GET_CLASS (panel)->tool;

  return tool ? tool : "select";
}

gboolean
mt_panel_is_shown (gpointer panel)
{
  return gtk_widget_get_mapped (panel);
}

gboolean
mt_panel_is_refreshing (gpointer panel)
{
  return private_of (panel)->refreshing || !mt_panel_is_shown (panel);
}

void
mt_panel_refresh (gpointer panel)
{
  MtPanelPrivate *priv = private_of (panel);

  priv->outdated = TRUE;
  if (mt_panel_is_refreshing (panel) || !MT_PANEL_GET_CLASS (panel)->refresh)
    return;

  priv->refreshing = TRUE;
  while (priv->outdated && mt_panel_is_shown (panel)) {
    priv->outdated = FALSE;
    MT_PANEL_GET_CLASS (panel)->refresh (panel);
  }
  priv->refreshing = FALSE;
}

void
mt_panel_nest (gpointer panel, AdwBin *bin, GType type)
{
  adw_bin_set_child (bin, g_object_new (type, "workbench", mt_panel_get_workbench (panel), NULL));
}

void
mt_panel_set_first_focus (gpointer panel, GtkWidget *widget)
{
  private_of (panel)->first_focus = widget;
}

void
mt_panel_take_focus (gpointer panel)
{
  gtk_widget_grab_focus (private_of (panel)->first_focus);
}

void
mt_confirm_typing (gpointer widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = gtk_root_get_focus (root);

  if (!GTK_IS_TEXT (focus))
    return;

  g_autoptr (GtkWidget) field = g_object_ref (focus);

  gtk_root_set_focus (root, NULL);
  if (gtk_widget_get_mapped (field))
    gtk_text_grab_focus_without_selecting (GTK_TEXT (field));
}

static void
on_draw (MtPanel *self, MtDrawing *drawing)
{
  if (mt_panel_is_shown (self) && MT_PANEL_GET_CLASS (self)->draw)
    MT_PANEL_GET_CLASS (self)->draw (self, drawing);
}

static gboolean
on_picked (MtPanel *self, const MtPick *pick)
{
  return mt_panel_is_shown (self) && MT_PANEL_GET_CLASS (self)->picked &&
         MT_PANEL_GET_CLASS (self)->picked (self, pick);
}

static void
mt_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (mt_panel_parent_class)->map (widget);
  mt_panel_refresh (widget);
}

static void
mt_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MtWorkbench *workbench = g_value_dup_object (value);

  private_of (object)->workbench = workbench;
  g_signal_connect_object (workbench, "changed", G_CALLBACK (mt_panel_refresh), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "draw", G_CALLBACK (on_draw), object, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "picked", G_CALLBACK (on_picked), object, G_CONNECT_SWAPPED);
}

static void
mt_panel_finalize (GObject *object)
{
  g_clear_object (&private_of (object)->workbench);

  G_OBJECT_CLASS (mt_panel_parent_class)->finalize (object);
}

static void
mt_panel_class_init (MtPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = mt_panel_set_property;
  object_class->finalize = mt_panel_finalize;
  GTK_WIDGET_CLASS (klass)->map = mt_panel_map;

  g_object_class_install_property (
    object_class, PROP_WORKBENCH,
    g_param_spec_object ("workbench", NULL, NULL, MT_TYPE_WORKBENCH,
                         G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
mt_panel_init (MtPanel *self)
{
}
