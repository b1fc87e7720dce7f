/* Asks for a name, and saves what a panel has found. */
#pragma once

#include "editor/panels/panel.h"

/* It takes @bytes, which are CSV. @name is what the dialog proposes. */
void mt_results_save_table (MtPanel *panel, const char *name, GBytes *bytes);
void mt_results_save_mesh (MtPanel *panel, const char *name, const MtMesh *mesh);

/* Shows @diagrams, which may be NULL, as a figure that can be saved. */
void mt_results_show_plots (MtPanel *panel, GPtrArray *diagrams, const char *title,
                            const char *name);

/* Of the timeline, as the view sees it. */
void mt_results_save_animation (MtPanel *panel, const char *name);

/* @name beside the assembly, for a dialog to start at. */
char *mt_results_get_nearby_file (MtPanel *panel, const char *name);

/* Alone, as STEP or as STL by the name that is chosen. */
void mt_results_save_part (MtPanel *panel, const MtPart *part);
