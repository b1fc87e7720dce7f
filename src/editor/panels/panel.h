/* A piece of the window that shows the workbench, which its "workbench" property names. */
#pragma once

#include "base/error.h"
#include "editor/state/workbench.h"

#include <adwaita.h>

#define MT_TYPE_PANEL (mt_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (MtPanel, mt_panel, MT, PANEL, AdwBin)

/* What must be selected before a panel can start as a task. */
typedef enum {
  MT_NEEDS_NOTHING,
  MT_NEEDS_PART,
  MT_NEEDS_PARTNER, /* And there must be another for it. */
} MtPanelNeeds;

/* Each function is optional, and is called only while the panel is on screen. */
struct _MtPanelClass {
  AdwBinClass parent_class;

  MtPanelNeeds needs;
  const char *tool; /* The viewport's during the task, if that needs nothing; NULL for Select. */

  /* When the workbench changes, and when the panel appears. */
  void (*refresh) (MtPanel *self);

  /* The workbench's signals "draw" and "picked". */
  void (*draw) (MtPanel *self, MtDrawing *drawing);
  gboolean (*picked) (MtPanel *self, const MtPick *pick);
};

MtWorkbench *mt_panel_get_workbench (gpointer panel);

const char *mt_panel_get_tool (gpointer panel);

/* Whether the panel's widgets are being set from the workbench, and not by the user. */
gboolean mt_panel_is_refreshing (gpointer panel);

/* A button that is pressed by key acts a moment later, when its panel may have gone. */
gboolean mt_panel_is_shown (gpointer panel);

void mt_panel_refresh (gpointer panel);

/* Puts a new panel of @type into @bin, on the same workbench. */
void mt_panel_nest (gpointer panel, AdwBin *bin, GType type);

/* Where the keyboard goes when the panel is called up. */
void mt_panel_set_first_focus (gpointer panel, GtkWidget *widget);
void mt_panel_take_focus (gpointer panel);

/* Makes whatever is being typed in the window of @widget count, as if the user had left the field.
 */
void mt_confirm_typing (gpointer widget);

#define MT_TEMPLATE(name) ("/org/mortise/Mortise/" name ".ui")
