/* The parameters of operations. A value is text, as it is typed, in millimetres and degrees. */
#pragma once

#include "model/property-table.h"
#include "model/scene.h"

typedef enum {
  MT_PARAMETER_SWITCH,
  MT_PARAMETER_TEXT,
  MT_PARAMETER_PART,
  MT_PARAMETER_JOINT,
  MT_PARAMETER_SETTING, /* JOINT=VALUE. */
  MT_PARAMETER_CHOICE,
  MT_PARAMETER_COLOUR,
  MT_PARAMETER_INPUT, /* A file. */
  MT_PARAMETER_OUTPUT,

  /* As many numbers as the form shows, with commas between them. */
  MT_PARAMETER_COUNT,
  MT_PARAMETER_NUMBER,
  MT_PARAMETER_LENGTH,
  MT_PARAMETER_ANGLE,
  MT_PARAMETER_POINT,
  MT_PARAMETER_DIRECTION,
  MT_PARAMETER_ROTATION,
} MtParameterType;

typedef enum {
  MT_REQUIRED = 1 << 0,
  MT_REPEATED = 1 << 1,
  MT_POSITIONAL = 1 << 2,
  MT_COMPOUND = 1 << 3, /* The joint may be a compound one, for which its last step stands. */
  MT_FORMULAS = 1 << 4, /* Its numbers may be formulas of the scene's dimensions. */
} MtParameterFlags;

/* A table whose rows each start with a word, and that ends with NULL. */
typedef struct {
  gconstpointer rows;
  gsize stride;
} MtChoices;

#define MT_CHOICES(table) .choices = { table, sizeof *(table) }

typedef struct {
  const char *name; /* An option's is in lower case, and an argument's in capitals. */
  const char *help; /* Untranslated. */

  /* These are optional. */
  const char *form; /* How the help spells a value, such as "W,H"; a "|" parts other forms. */
  const char *unit;
  const char *also; /* A word that may stand in place of a value, such as "none". */
  MtChoices choices;
  MtSpan range;

  MtParameterType type;
  MtParameterFlags flags;
} MtParameter;

/* The rows of a list of parameters. After the help, or the flags, other members may be named. */
#define MT_OPTION(word, kind, ...)                                                                 \
  {                                                                                                \
    .name = (word), .type = MT_PARAMETER_##kind, .help = __VA_ARGS__                               \
  }
#define MT_ARGUMENT(word, kind, ...)                                                               \
  {                                                                                                \
    .name = (word), .type = MT_PARAMETER_##kind, .flags = MT_POSITIONAL | __VA_ARGS__              \
  }

/* The start of a range that leaves out zero. */
#define MT_ABOVE_ZERO G_MINDOUBLE

#define MT_MOST_NUMBERS 6

static inline gboolean
mt_parameter_is_numeric (const MtParameter *parameter)
{
  return parameter->type >= MT_PARAMETER_COUNT;
}

MtParameter mt_parameter_for_property (const MtProperty *property);

/* Such as "length". */
const char *mt_parameter_get_type_name (const MtParameter *parameter);

/* NULL if it has none. */
const char *mt_parameter_get_unit (const MtParameter *parameter);

/* The words that it takes, NULL-terminated. Free only the array. */
const char **mt_parameter_list_words (const MtParameter *parameter);

/* "--at", "-o" or "PART". */
char *mt_parameter_spell (const MtParameter *parameter);

/* Its name in Python: "dry_run", "from_" or "part". */
char *mt_parameter_get_keyword (const MtParameter *parameter);

/* "X,Y,Z" or "x|y|z"; NULL for a switch. */
char *mt_parameter_describe_value (const MtParameter *parameter);

/* Refuses what is not of the parameter's type and range, or names nothing in @scene. */
gboolean mt_parameter_check (const MtParameter *parameter, const char *text, const MtScene *scene,
                             GError **error);

/* The rest take a @text that has passed. */

/* Fills up to MT_MOST_NUMBERS, and returns how many; 0 if it holds anything else. */
guint mt_parameter_read_numbers (const char *text, double *numbers);

/* -1 for the word in "also". */
int mt_parameter_read_choice (const MtParameter *parameter, const char *text);

/* The part, or the part that hangs on the joint. */
const MtPart *mt_parameter_read_part (const MtParameter *parameter, const char *text,
                                      const MtScene *scene, GError **error);

/* Appends to @values, unless that is NULL, an MtPoseValue for each axis of the joint. */
gboolean mt_parameter_read_setting (const char *text, const MtScene *scene, GArray *values,
                                    GError **error);
