/* The elements of an assembly for poses and the timeline, both ways. */
#pragma once

#include "formats/xml/reading.h"

/* Once all joints and couplings have been read. */
gboolean mt_xml_read_motion (MtXmlReading *reading, const xmlNode *root, GError **error);

void mt_xml_write_motion (xmlNode *root, const MtScene *scene);
