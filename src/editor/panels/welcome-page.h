/* What an empty window shows: how to start, the samples and the recent files. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_WELCOME_PAGE (mt_welcome_page_get_type ())
G_DECLARE_FINAL_TYPE (MtWelcomePage, mt_welcome_page, MT, WELCOME_PAGE, MtPanel)
