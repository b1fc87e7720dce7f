/* The <exercise> of an assembly. */
#pragma once

#include "formats/xml/reading.h"

gboolean mt_xml_read_exercise (MtXmlReading *reading, const xmlNode *element, GError **error);
void mt_xml_write_exercise (xmlNode *root, const MtScene *scene);
