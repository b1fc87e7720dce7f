/* The editor as a whole: its settings, its windows, and the files that it is asked to open. */
#pragma once

#include <adwaita.h>

#define MT_TYPE_APPLICATION (mt_application_get_type ())
G_DECLARE_FINAL_TYPE (MtApplication, mt_application, MT, APPLICATION, AdwApplication)

/* Fails if the program's data is not installed. */
MtApplication *mt_application_new (GError **error);
