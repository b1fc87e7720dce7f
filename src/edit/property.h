/* Sets a row of the table of properties. It works as the edits of edit/part.h do. */
#pragma once

#include "model/property-table.h"
#include "model/scene.h"

/* What has properties. */
typedef struct {
  MtOwnerKind kind;
  MtPartId part; /* Of all but the assembly; for a joint, the part that hangs on it. */
  guint index;   /* Of a shape or a sensor. */
} MtOwner;

/* @text is as mt_property_parse () takes it, with commas. */
MtScene *mt_edit_set_property (const MtScene *scene, MtOwner owner, const MtProperty *property,
                               const char *text, GError **error);

/* For the functions of model/property.h. It is borrowed from the scene. */
gconstpointer mt_owner_find (const MtScene *scene, MtOwner owner);
