/* Runs a window's long jobs in a thread, one after the other, with a progress bar and Cancel. */
#pragma once

#include "base/progress.h"

#include <gtk/gtk.h>

#define MT_TYPE_ACTIVITY (mt_activity_get_type ())
G_DECLARE_FINAL_TYPE (MtActivity, mt_activity, MT, ACTIVITY, GtkBox)

typedef struct {
  void (*run) (gpointer data, const MtProgress *progress); /* In the thread. */
  void (*done) (
    gpointer data);    /* In the main loop, unless it was cancelled or the window closed. */
  GDestroyNotify free; /* In the main loop. */
  void (*begin) (gpointer data); /* In the main loop, when its turn has come. May be NULL. */
} MtActivityTask;

/* In the activity of the window of @widget. Takes @data. A job that the "done" of another starts
 * comes next. */
void mt_activity_start (gpointer widget, const char *title, const MtActivityTask *task,
                        gpointer data);
