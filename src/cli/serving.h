/* Keeps a host running until the program is signalled. */
#pragma once

#include "share/host.h"

/* With @shows_table, it prints the table of an exercise whenever that changes. */
void mt_serving_run (MtHost *host, gboolean shows_table);
