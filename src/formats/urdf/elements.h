/* The pieces of the URDF reader. Errors name no file. */
#pragma once

#include "formats/urdf/urdf.h"
#include "formats/xml/reading.h"

/* The attribute, which must be there. */
const char *mt_urdf_require (const xmlNode *element, const char *name, GError **error);

/* The element's <origin>, if it has one. */
gboolean mt_urdf_read_origin (MtXmlReading *reading, const xmlNode *element, MtPlacement *placement,
                              GError **error);

/* The child elements that are not named in the NULL-terminated @known, as a GRefString of XML; or
 * NULL if there are none. */
char *mt_urdf_keep_unknown (const xmlNode *element, const char *const *known);

gboolean mt_urdf_read_link (MtXmlReading *reading, const xmlNode *element, GError **error);
gboolean mt_urdf_read_joint (MtXmlReading *reading, const xmlNode *element, GError **error);

/* These take a <joint> once all have been read, and their names are known. */
gboolean mt_urdf_unfold_joint (MtXmlReading *reading, const xmlNode *element, GError **error);
gboolean mt_urdf_read_mimic (MtXmlReading *reading, const xmlNode *element, GError **error);
