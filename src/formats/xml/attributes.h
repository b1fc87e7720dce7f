/* The value types of the assembly file, both ways. A reader leaves its result alone if the
 * attribute is not there, and its error names no file. A writer leaves a default out. */
#pragma once

#include "base/xml.h"
#include "model/property-table.h"
#include "model/shape.h"

gboolean mt_xml_read_numbers (const xmlNode *element, const char *name, int count, double *values,
                              GError **error);
gboolean mt_xml_read_vec3 (const xmlNode *element, const char *name, MtVec3 *value, GError **error);

/* "at" and "rotate". */
gboolean mt_xml_read_placement (const xmlNode *element, MtPlacement *placement, GError **error);

/* The sizes of a primitive, as URDF spells them. */
gboolean mt_xml_read_primitive (const xmlNode *element, MtShape *shape, GError **error);

gboolean mt_xml_is_true (const xmlNode *element, const char *name);

/* A printable GRefString, or NULL if the attribute is missing or empty. */
char *mt_xml_read_text (const xmlNode *element, const char *name);

/* The text of the children that are named @format, "urdf" or "mjcf", as a GRefString, or NULL. */
char *mt_xml_read_foreign (const xmlNode *element, const char *format);

/* All that the table of properties has for that kind of owner. */
gboolean mt_xml_read_properties (const xmlNode *element, MtOwnerKind kind, gpointer owner,
                                 GError **error);

/* The value's index in the NULL-terminated @words. */
gboolean mt_xml_read_word (const xmlNode *element, const char *name, const char *const *words,
                           int *index, GError **error);

/* A document with an empty root of that name. */
xmlDoc *mt_xml_new_document (const char *name);

/* @fallback is the default as it would be written, or NULL if there is none. */
void mt_xml_write_numbers (xmlNode *element, const char *name, int count, const double *values,
                           const char *fallback);
void mt_xml_write_vec3 (xmlNode *element, const char *name, MtVec3 value, const char *fallback);
void mt_xml_write_placement (xmlNode *element, MtPlacement placement);

void mt_xml_write_properties (xmlNode *element, MtOwnerKind kind, gconstpointer owner);

/* @foreign may be NULL. */
void mt_xml_write_foreign (xmlNode *element, const char *format, const char *foreign);

/* Factors, masses and the like keep their significant digits, however small they are. */
void mt_xml_write_factors (xmlNode *element, const char *name, int count, const double *values,
                           const char *fallback);
void mt_xml_write_factor (xmlNode *element, const char *name, double value, const char *fallback);
void mt_xml_write_factor_vec3 (xmlNode *element, const char *name, MtVec3 value,
                               const char *fallback);
