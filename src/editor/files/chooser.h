/* The file dialogs. */
#pragma once

#include "export/exporters.h"

#include <gtk/gtk.h>

typedef enum {
  MT_CHOOSE_TO_OPEN, /* Assemblies and parts. */
  MT_CHOOSE_PARTS,
  MT_CHOOSE_ONE_PART,
  MT_CHOOSE_ONE_ROBOT,
  MT_CHOOSE_PACKAGE,
  MT_CHOOSE_ASSEMBLY_NAME,
  MT_CHOOSE_FOLDER_NAME,
  MT_CHOOSE_PICTURE_NAME,
  MT_CHOOSE_FIGURE_NAME,
  MT_CHOOSE_ANIMATION_NAME,
  MT_CHOOSE_TABLE,
  MT_CHOOSE_TABLE_NAME,
  MT_CHOOSE_MESH_NAME,
  MT_CHOOSE_SOLID_NAME,
  MT_CHOOSE_ANY,
  MT_CHOOSE_ANY_NAME,
} MtChoice;

/* @paths is NULL-terminated, and is empty if the user cancelled. */
typedef void (*MtChosenFunc) (gpointer owner, const char *const *paths);

/* Starts beside the file @near, unless that is NULL, and proposes its name for what is to be saved.
 * @owner is a GObject; if it is gone by then, @chosen is not called. */
void mt_choose_files (GtkWindow *parent, MtChoice choice, const char *near, MtChosenFunc chosen,
                      gpointer owner);

void mt_choose_export_name (GtkWindow *parent, const MtExporter *exporter, const char *near,
                            MtChosenFunc chosen, gpointer owner);
