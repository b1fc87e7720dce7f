/* JSON as text. */
#pragma once

#include <json-glib/json-glib.h>

/* As json_to_string (), which in json-glib 1.6 writes 1e-08 as "1e-08.0". */
char *mt_json_to_text (JsonObject *object, gboolean pretty);
