#include "editor/panels/toasts.h"

#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/question.h"

/* About as fast as people read. */
#define CHARACTERS_A_SECOND 14

struct _MtToasts {
  MtPanel parent_instance;

  AdwToast *message;
  gconstpointer undoable; /* The step that the message offers to undo. */

  AdwToast *offer;
  GHashTable *stale; /* The paths that the offer is about. */
};

G_DEFINE_FINAL_TYPE (MtToasts, mt_toasts, MT_TYPE_PANEL)

static void
fix_names (MtToasts *self)
{
  GtkWidget *overlay = adw_bin_get_child (ADW_BIN (self));

  for (GtkWidget *child = overlay ? gtk_widget_get_first_child (overlay) : NULL; child;
       child = gtk_widget_get_next_sibling (child))
    if (child != adw_toast_overlay_get_child (ADW_TOAST_OVERLAY (overlay)))
      mt_accessible_fix_names (child);
}

static void
show (MtToasts *self, AdwToast *toast)
{
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (adw_bin_get_child (ADW_BIN (self))),
                               g_object_ref (toast));
  fix_names (self);

  /* One that has waited is shown when this one goes. */
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (fix_names), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
dismiss (AdwToast **toast)
{
  g_autoptr (AdwToast) shown = g_steal_pointer (toast);

  if (shown)
    adw_toast_dismiss (shown);
}

static void
on_dismissed (MtToasts *self, AdwToast *toast)
{
  if (toast == self->message)
    g_clear_object (&self->message);

  if (toast == self->offer) {
    g_clear_object (&self->offer);
    g_hash_table_remove_all (self->stale);
  }
}

/* A label of our own wraps, and takes no text for markup. */
static AdwToast *
toast_new (MtToasts *self, const char *text)
{
  AdwToast *toast = adw_toast_new ("");

  adw_toast_set_custom_title (toast, g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE,
                                                   "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                                   "max-width-chars", 52, "margin-top", 4,
                                                   "margin-bottom", 4, "xalign", 0.0F, NULL));
  adw_toast_set_timeout (toast, 3 + (guint) g_utf8_strlen (text, -1) / CHARACTERS_A_SECOND);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_dismissed), self, G_CONNECT_SWAPPED);

  return toast;
}

static void
show_details (GtkWidget *widget, const char *action, GVariant *text)
{
  mt_question_show (GTK_WINDOW (gtk_widget_get_root (widget)), _ ("Messages"),
                    g_variant_get_string (text, NULL));
}

/* The first line, without the folders of its absolute paths. A path in a command stays whole. */
static char *
abridge (const char *text)
{
  g_autoptr (GRegex) folders =
    g_regex_new ("(?<![^\\s“„])/(?!\\s)([^/:“”]+(?<!\\s)/)+", 0, 0, NULL);
  g_autofree char *first = g_utf8_make_valid (text, (gssize) strcspn (text, "\n"));

  return g_regex_replace_literal (folders, first, -1, 0, "", 0, NULL);
}

/* What is left out of the toast is behind a button. */
static void
on_message (MtToasts *self, const char *text, gboolean with_undo)
{
  g_autofree char *brief = abridge (text);

  dismiss (&self->message);
  self->message = toast_new (self, brief);
  self->undoable = with_undo ? mt_workbench_get_last_step (mt_panel_get_workbench (self)) : NULL;
  adw_toast_set_priority (self->message, ADW_TOAST_PRIORITY_HIGH);

  if (with_undo) {
    adw_toast_set_button_label (self->message, _ ("Undo"));
    adw_toast_set_action_name (self->message, "edit.undo");
  } else if (!g_str_equal (brief, text)) {
    adw_toast_set_button_label (self->message, _ ("More"));
    adw_toast_set_action_target (self->message, "s", text);
    adw_toast_set_action_name (self->message, "toast.details");
  }

  show (self, self->message);
}

void
mt_toasts_offer_reload (MtToasts *self, const char *const *paths)
{
  g_autofree char *name = g_filename_display_basename (*paths);

  dismiss (&self->offer);
  for (; *paths; paths++)
    g_hash_table_add (self->stale, g_strdup (*paths));

  guint count;
  g_autofree gpointer *all = g_hash_table_get_keys_as_array (self->stale, &count);
  g_autofree char *text =
    count == 1 ? g_strdup_printf (_ ("“%s” has changed on disk"), name)
               : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u part file has changed on disk",
                                               "%u part files have changed on disk", count),
                                  count);

  self->offer = toast_new (self, text);
  adw_toast_set_timeout (self->offer, 0);
  adw_toast_set_button_label (self->offer, _ ("Reload"));
  adw_toast_set_action_target (self->offer, "^aay", all);
  adw_toast_set_action_name (self->offer, "open.reload");
  show (self, self->offer);
}

/* After another edit, Undo would no longer undo what the message is about. */
static void
refresh (MtPanel *panel)
{
  MtToasts *self = MT_TOASTS (panel);

  if (self->undoable &&
      self->undoable != mt_workbench_get_last_step (mt_panel_get_workbench (self)))
    dismiss (&self->message);
}

static void
mt_toasts_constructed (GObject *object)
{
  MtToasts *self = MT_TOASTS (object);

  G_OBJECT_CLASS (mt_toasts_parent_class)->constructed (object);
  g_signal_connect_object (mt_panel_get_workbench (self), "message", G_CALLBACK (on_message), self,
                           G_CONNECT_SWAPPED);
}

static void
mt_toasts_finalize (GObject *object)
{
  MtToasts *self = MT_TOASTS (object);

  g_clear_object (&self->message);
  g_clear_object (&self->offer);
  g_hash_table_unref (self->stale);

  G_OBJECT_CLASS (mt_toasts_parent_class)->finalize (object);
}

static void
mt_toasts_class_init (MtToastsClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = mt_toasts_constructed;
  G_OBJECT_CLASS (klass)->finalize = mt_toasts_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "toast.details", "s", show_details);
}

static void
mt_toasts_init (MtToasts *self)
{
  self->stale = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}
