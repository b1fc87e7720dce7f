/* The attributes that make a shape a feature, and the dimensions that their formulas follow. They
 * work as those of attributes.h do. */
#pragma once

#include "base/xml.h"
#include "model/part.h"
#include "model/scene.h"

/* Its place, its scale, its sizes and all that goes with those; nothing of a file or of points. */
gboolean mt_xml_read_feature (const xmlNode *element, MtShape *shape, const GArray *dimensions,
                              GError **error);
void mt_xml_write_feature (xmlNode *element, const MtShape *shape);

/* The "at" and "rotate" of the part's joint. */
gboolean mt_xml_read_origin (const xmlNode *element, MtPart *part, const GArray *dimensions,
                             GError **error);
void mt_xml_write_origin (xmlNode *element, const MtPart *part);

/* Solved. On failure *@culprit is the element at fault. */
GArray *mt_xml_read_dimensions (const xmlNode *root, const xmlNode **culprit, GError **error);
void mt_xml_write_dimensions (xmlNode *root, const GArray *dimensions);

/* The @dimensions as they were when the file was saved; NULL unless they have been edited since. */
GArray *mt_xml_read_placed_for (const xmlNode *root, const GArray *dimensions);
void mt_xml_write_placed_for (xmlNode *root, const MtScene *scene);
