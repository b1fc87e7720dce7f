/* GtkBuilder finds a type by its name only once that has been registered. */
#pragma once

/* All that the templates name. */
void mt_template_types_register (void);
