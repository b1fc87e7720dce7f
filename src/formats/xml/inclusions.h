/* The <include> elements of an assembly; see model/inclusion.h. */
#pragma once

#include "formats/xml/reading.h"

gboolean mt_xml_read_inclusion (MtXmlReading *reading, const xmlNode *element, GError **error);

/* @path is that of the assembly. */
void mt_xml_write_inclusions (xmlNode *root, const MtScene *scene, const char *path);
