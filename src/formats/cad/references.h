/* The other files that a STEP assembly takes its components from. */
#pragma once

#include <glib.h>

/* Their names as the file gives them, in UTF-8, perhaps with repeats. @text is the whole file. */
GStrv mt_step_list_references (const char *text);
