/* Where the frames of a URDF lie. */
#pragma once

#include "formats/export/export-model.h"

/* Where the link's origin is in the part's frame: a URDF joint turns about that of its child. */
MtVec3 mt_urdf_get_link_origin (const MtPart *part);

/* The body that all others hang on; or NULL if they hang on a link "world" that is made for that. A
 * free robot has no place in a URDF's world, so the frame of this body is the file's. */
const MtExportBody *mt_urdf_find_root (const MtExportModel *robot);

/* @frame is in that of @holder, which may be NULL. */
void mt_urdf_add_origin (xmlNode *parent, MtTransform frame, const MtPart *holder);
