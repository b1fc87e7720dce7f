/* The elements of an assembly for slots, paths and loops, both ways. */
#pragma once

#include "formats/xml/reading.h"

/* The <slot> children of a <part>, once all parts have been read. */
gboolean mt_xml_read_slots (MtXmlReading *reading, const xmlNode *element, GError **error);
void mt_xml_write_slots (xmlNode *element, const MtScene *scene, const MtPart *part);

gboolean mt_xml_read_path (const xmlNode *element, MtPart *part, GError **error);
void mt_xml_write_path (xmlNode *element, const MtPart *part);

/* Once all joints have been read. */
gboolean mt_xml_read_loop (MtXmlReading *reading, const xmlNode *element, GError **error);
void mt_xml_write_loops (xmlNode *root, const MtScene *scene);
