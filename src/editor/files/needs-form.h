/* Asks for what a robot's file needs: the values of its arguments, and where its packages are. */
#pragma once

#include "document/load.h"

#include <adwaita.h>

/* @options are borrowed. They are all that the user has given so far. */
typedef void (*MtNeedsFunc) (gpointer owner, const char *const *paths, MtLoadFlags flags,
                             MtOpenOptions options);

/* What was loaded, and with what. */
typedef struct {
  const char *const *paths;
  MtLoadFlags flags;
  MtOpenOptions given;
  const MtLoad *load;
} MtNeedsQuestion;

/* @owner is a GObject. Nothing is called if the user cancels, or if it is gone by then. */
void mt_needs_form_ask (GtkWindow *parent, MtNeedsQuestion question, MtNeedsFunc answered,
                        gpointer owner);
