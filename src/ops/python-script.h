/* A document's history as a Python program. */
#pragma once

#include "document/document.h"

/* The program makes the current revision anew, and saves it as replayed.xml. It fails if there is
 * no file left to start from. */
char *mt_python_script_write (MtDocument *document, GError **error);
