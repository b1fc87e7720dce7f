/* The plain properties of an assembly, a part, a joint and a shape. From its row in the table, each
 * is read, written, checked, set by an operation, and shown in the editor.
 *
 * An owner is the MtSettings, MtPart, MtJoint or MtShape that holds the value. */
#pragma once

#include "geometry/mesh.h"
#include "model/property-table.h"

/* The next of that kind of owner; the first after NULL; and NULL after the last. */
const MtProperty *mt_property_next (MtOwnerKind kind, const MtProperty *last);

/* There must be one of that name. */
const MtProperty *mt_property_find (MtOwnerKind kind, const char *name);

#define MT_EACH_PROPERTY(property, kind)                                                           \
  for (const MtProperty *(property) = mt_property_next (kind, NULL); (property);                   \
       (property) = mt_property_next (kind, property))

/* Whether it differs from its default, or has been set to that. */
gboolean mt_property_is_set (const MtProperty *property, gconstpointer owner);

/* In the user's units. A number, a count or the index of a choice is x. */
MtVec3 mt_property_get (const MtProperty *property, gconstpointer owner);

const char *mt_property_get_unit (const MtProperty *property, gconstpointer owner);

/* As the assembly file spells it. */
char *mt_property_format (const MtProperty *property, gconstpointer owner);

/* Reads that, with any of @separators between numbers. NULL brings back the default. FALSE if it is
 * not such a text; the range is left to mt_properties_check (). */
gboolean mt_property_parse (const MtProperty *property, gpointer owner, const char *text,
                            const char *separators);

void mt_properties_reset (MtOwnerKind kind, gpointer owner);

/* Refuses a value that is out of its range. The error calls the owner @name. */
gboolean mt_properties_check (MtOwnerKind kind, gconstpointer owner, const char *name,
                              GError **error);

/* Reads #rrggbb or #rrggbbaa. */
gboolean mt_colour_parse (const char *text, MtColour *colour);
char *mt_colour_format (MtColour colour);
