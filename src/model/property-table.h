/* The table of properties; see property.h. */
#pragma once

#include "math/box.h"

#include <glib.h>

typedef enum {
  MT_OWNER_NONE,
  MT_OWNER_ASSEMBLY,
  MT_OWNER_PART,
  MT_OWNER_JOINT,
  MT_OWNER_SHAPE,
  MT_OWNER_SENSOR,
} MtOwnerKind;

typedef enum {
  MT_PROPERTY_NUMBER, /* A double. */
  MT_PROPERTY_COUNT,  /* A guint. */
  MT_PROPERTY_VECTOR, /* An MtVec3. */
  MT_PROPERTY_CHOICE, /* An enum. */
  MT_PROPERTY_COLOUR, /* An MtColour, which is not set while its alpha is zero. */
} MtPropertyType;

typedef struct {
  const char *name;  /* Of the attribute, the option and the JSON key. */
  const char *label; /* This, the help and the choices' labels are untranslated. */
  const char *help;

  gsize offset; /* In the owner. */
  gsize flag;   /* The offset of a gboolean that says whether it is set, or 0 if it always is. */

  double usual; /* The default, which is not saved unless there is a flag. */
  MtSpan range;
  const char *const *choices;
  const char *const *choice_labels;

  const char *unit;
  const char *sliding_unit; /* Of a prismatic joint, if that differs. */

  MtOwnerKind owner;
  MtPropertyType type;
  gboolean is_joint_speed; /* It is kept in radians a second, and shown in degrees. */
  gboolean has_own_widget; /* The editor gives it no plain row. */
} MtProperty;

/* It ends with an empty row. */
extern const MtProperty mt_properties[];
