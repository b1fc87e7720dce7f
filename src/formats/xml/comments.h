/* Carries the comments of an assembly through its edits. A comment belongs to the element that it
 * stands before, behind on the same line, or last in. It stays with that element through a rename,
 * and goes to the end of the one around it if it is removed. Processing instructions count too. */
#pragma once

#include "base/xml.h"
#include "model/scene.h"

/* @draft is what has been read of @document. */
void mt_xml_read_comments (xmlDoc *document, MtScene *draft);

/* @document is what has been written of @scene. */
void mt_xml_write_comments (xmlDoc *document, const MtScene *scene);
