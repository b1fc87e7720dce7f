/* Runs any operation of the table, from a form that is made of its parameters. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_COMMAND_PANEL (mt_command_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtCommandPanel, mt_command_panel, MT, COMMAND_PANEL, MtPanel)
