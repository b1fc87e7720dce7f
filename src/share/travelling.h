/* An assembly as it travels in a lab: see stock.h. */
#pragma once

#include "base/xml.h"

/* These stand for files that the sender could not read. */
#define MT_MISSING_MESH "missing.mtmesh"
#define MT_MISSING_TEXTURE "missing.png"

/* The name of a packed mesh, or of a PNG or JPEG picture. */
char *mt_content_get_name (GBytes *bytes);

/* Whether @name has that form, and so is no path. */
gboolean mt_content_is_name (const char *name);

/* The <mesh> and <texture> elements, and any other with a file. */
GPtrArray *mt_travelling_list_files (xmlDoc *document);

/* Whether it only means something beside the host's own files. */
gboolean mt_travelling_stays_at_home (const xmlNode *element);

/* Takes out all such. */
void mt_travelling_strip (xmlDoc *document);

/* Parses one that has come. Refuses it if it names any path. A NUL follows @bytes. */
xmlDoc *mt_travelling_parse (GBytes *bytes, GError **error);

/* Exporters hand on what is kept for other tools, and simulators read the files that it names. So
 * this refuses any such XML in @document that may name one, unless @known has it already. */
gboolean mt_travelling_check_foreign (xmlDoc *document, xmlDoc *known, GError **error);
