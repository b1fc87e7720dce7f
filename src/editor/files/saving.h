/* The actions "save.*", and the questions that keep work from being lost. */
#pragma once

#include "editor/window/viewport.h"

#define MT_TYPE_SAVING (mt_saving_get_type ())
G_DECLARE_FINAL_TYPE (MtSaving, mt_saving, MT, SAVING, GSimpleActionGroup)

/* It borrows all three, which must outlive it. It emits "may-close" () as below. */
MtSaving *mt_saving_new (GtkWindow *window, MtViewport *viewport);

/* Emits "may-close": at once if all is saved, or once the user has saved or discarded the work. */
void mt_saving_ask_to_close (MtSaving *self);

/* Saves, and calls @then unless that fails or the user gives up. */
typedef void (*MtSavedFunc) (gpointer owner);

void mt_saving_save_then (MtSaving *self, MtSavedFunc then, gpointer owner);

/* The file that a document with no path was made from, or NULL. It lends its name. */
void mt_saving_set_template (MtSaving *self, const char *path);

/* What the window calls the document. */
char *mt_saving_get_title (MtSaving *self);
