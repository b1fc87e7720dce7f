#include "ops/parameter.h"

#include "base/error.h"
#include "base/formula.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "model/compound.h"
#include "model/dimensions.h"
#include "model/poses.h"
#include "model/property.h"

static const struct {
  const char *name;
  const char *form;
  const char *unit;
} types[] = {
  [MT_PARAMETER_SWITCH] = { "switch", NULL, NULL },
  [MT_PARAMETER_TEXT] = { "text", "NAME", NULL },
  [MT_PARAMETER_PART] = { "part", "PART", NULL },
  [MT_PARAMETER_JOINT] = { "joint", "JOINT", NULL },
  [MT_PARAMETER_SETTING] = { "setting", "JOINT=VALUE", NULL },
  [MT_PARAMETER_CHOICE] = { "choice", NULL, NULL },
  [MT_PARAMETER_COLOUR] = { "colour", "#RRGGBB", NULL },
  [MT_PARAMETER_INPUT] = { "input", "FILE", NULL },
  [MT_PARAMETER_OUTPUT] = { "output", "FILE", NULL },
  [MT_PARAMETER_COUNT] = { "count", "N", NULL },
  [MT_PARAMETER_NUMBER] = { "number", "X", NULL },
  [MT_PARAMETER_LENGTH] = { "length", "MM", "mm" },
  [MT_PARAMETER_ANGLE] = { "angle", "DEG", "°" },
  [MT_PARAMETER_POINT] = { "point", "X,Y,Z", "mm" },
  [MT_PARAMETER_DIRECTION] = { "direction", "X,Y,Z", NULL },
  [MT_PARAMETER_ROTATION] = { "rotation", "RX,RY,RZ", "°" },
};

MtParameter
mt_parameter_for_property (const MtProperty *property)
{
  static const MtParameterType kin[] = {
    [MT_PROPERTY_NUMBER] = MT_PARAMETER_NUMBER, [MT_PROPERTY_COUNT] = MT_PARAMETER_COUNT,
    [MT_PROPERTY_VECTOR] = MT_PARAMETER_NUMBER, [MT_PROPERTY_CHOICE] = MT_PARAMETER_CHOICE,
    [MT_PROPERTY_COLOUR] = MT_PARAMETER_COLOUR,
  };

  return (MtParameter){
    .name = property->name,
    .help = property->help,
    .form = property->type == MT_PROPERTY_VECTOR ? "X,Y,Z" : NULL,
    .unit = property->sliding_unit ? NULL : property->unit,
    .also = property->flag || property->type == MT_PROPERTY_COLOUR ? "none" : NULL,
    MT_CHOICES (property->choices),
    /* The model words the range of a number better than an option can. */
    .range = property->type == MT_PROPERTY_COUNT ? property->range : (MtSpan){ 0 },
    .type = g_strcmp0 (property->unit, "mm") == 0 ? MT_PARAMETER_LENGTH : kin[property->type],
  };
}

const char *
mt_parameter_get_type_name (const MtParameter *parameter)
{
  return types[parameter->type].name;
}

const char *
mt_parameter_get_unit (const MtParameter *parameter)
{
  return parameter->unit ? parameter->unit : types[parameter->type].unit;
}

static const char *
get_form (const MtParameter *parameter)
{
  return parameter->form ? parameter->form : types[parameter->type].form;
}

const char **
mt_parameter_list_words (const MtParameter *parameter)
{
  GPtrArray *words = g_ptr_array_new ();

  for (const char *row = parameter->choices.rows; row && *(const char *const *) row;
       row += parameter->choices.stride)
    g_ptr_array_add (words, *(char *const *) row);

  if (parameter->also)
    g_ptr_array_add (words, (gpointer) parameter->also);
  g_ptr_array_add (words, NULL);
  return (const char **) g_ptr_array_free (words, FALSE);
}

char *
mt_parameter_spell (const MtParameter *parameter)
{
  if (parameter->flags & MT_POSITIONAL)
    return g_strdup (parameter->type == MT_PARAMETER_SETTING ? get_form (parameter)
                                                             : parameter->name);
  return g_strconcat (parameter->name[1] ? "--" : "-", parameter->name, NULL);
}

char *
mt_parameter_get_keyword (const MtParameter *parameter)
{
  static const char *const reserved[] = { "as", "for", "from", "in", "with", NULL };
  g_autofree char *name = g_strdelimit (g_ascii_strdown (parameter->name, -1), "-", '_');

  return g_strconcat (name, g_strv_contains (reserved, name) ? "_" : NULL, NULL);
}

char *
mt_parameter_describe_value (const MtParameter *parameter)
{
  g_autofree const char **words = mt_parameter_list_words (parameter);

  if (get_form (parameter))
    return g_strjoin ("|", get_form (parameter), parameter->also, NULL);
  return *words ? g_strjoinv ("|", (char **) words) : NULL;
}

guint
mt_parameter_read_numbers (const char *text, double *numbers)
{
  g_auto (GStrv) given = g_strsplit (text, ",", -1);
  guint count = 0;

  for (; given[count]; count++)
    if (count == MT_MOST_NUMBERS || !mt_number_parse (given[count], &numbers[count]))
      return 0;

  return count;
}

static int
find_word (const MtParameter *parameter, const char *text)
{
  g_autofree const char **words = mt_parameter_list_words (parameter);
  g_autofree char *lower = g_ascii_strdown (text, -1);

  return mt_text_index (words, lower);
}

int
mt_parameter_read_choice (const MtParameter *parameter, const char *text)
{
  return parameter->also && g_ascii_strcasecmp (text, parameter->also) == 0
           ? -1
           : find_word (parameter, text);
}

/* A limit may be typed as messages print it. */
static double
snap_to_limit (const MtJoint *joint, double value)
{
  const double nearest = mt_joint_clamp (joint, value);

  return mt_joint_type_to_user (joint->type, fabs (value - nearest)) <= 0.5e-4 ? nearest : value;
}

/* A simple joint of that name comes first. */
static MtCompound
find_compound (const MtScene *scene, const char *name)
{
  return mt_scene_find_joint (scene, name, NULL) ? (MtCompound){ 0 }
                                                 : mt_scene_find_compound (scene, name);
}

const MtPart *
mt_parameter_read_part (const MtParameter *parameter, const char *text, const MtScene *scene,
                        GError **error)
{
  const MtCompound compound =
    parameter->flags & MT_COMPOUND ? find_compound (scene, text) : (MtCompound){ 0 };

  if (compound.count > 0)
    return compound.steps[compound.count - 1];
  return (parameter->type == MT_PARAMETER_PART ? mt_scene_find_part
                                               : mt_scene_find_joint) (scene, text, error);
}

gboolean
mt_parameter_read_setting (const char *text, const MtScene *scene, GArray *values, GError **error)
{
  /* A name may hold "=", but a number cannot. */
  const char *equals = strrchr (text, '=');
  g_autofree char *name = g_strndup (text, equals ? (gsize) (equals - text) : 0);
  MtCompound joint = find_compound (scene, name);
  double numbers[MT_MOST_NUMBERS] = { 0 };

  if (equals && joint.count > 0 && mt_parameter_read_numbers (equals + 1, numbers) != joint.count)
    return mt_refuse (
      error, _ ("The joint “%s” takes %u values with commas between, from “%s” to “%s”."), name,
      joint.count, joint.steps[0]->joint.name, joint.steps[joint.count - 1]->joint.name);
  if (joint.count == 0 && (!equals || !mt_number_parse (equals + 1, numbers)))
    return mt_refuse (error, _ ("“%s” is not JOINT=VALUE with a finite number, written like 1.5."),
                      text);
  if (joint.count == 0)
    joint = (MtCompound){ 1, { mt_scene_find_joint (scene, name, error) } };

  for (guint i = 0; values && joint.steps[0] && i < joint.count; i++) {
    const MtJoint *step = &joint.steps[i]->joint;
    const MtPoseValue value = {
      joint.steps[i]->id, snap_to_limit (step, mt_joint_type_from_user (step->type, numbers[i]))
    };

    g_array_append_val (values, value);
  }

  return joint.steps[0] != NULL;
}

static gboolean
form_takes (const char *form, guint count)
{
  for (guint shown = 1;; form++) {
    if ((*form == '|' || !*form) && shown == count)
      return TRUE;
    if (!*form)
      return FALSE;
    shown = *form == '|' ? 1 : shown + (*form == ',');
  }
}

static gboolean
check_count (const MtParameter *parameter, const char *text, GError **error)
{
  const MtSpan range = parameter->range.to > 0 ? parameter->range : (MtSpan){ 1, G_MAXINT };
  double value;

  return (mt_number_parse (text, &value) && value >= range.from && value <= range.to &&
          value == floor (value)) ||
         mt_refuse (error, _ ("--%s takes a whole number from %.0f to %.0f, not “%s”."),
                    parameter->name, range.from, range.to, text);
}

static gboolean
check_range (const MtParameter *parameter, double value, const char *text, GError **error)
{
  const MtSpan range = parameter->range;

  if (fabs (value) > MT_MAX_MAGNITUDE && parameter->type != MT_PARAMETER_DIRECTION)
    return mt_refuse (error, _ ("A number for “%s” is beyond the limit of %.0f."), parameter->name,
                      MT_MAX_MAGNITUDE);
  if (range.to <= range.from || (value >= range.from && value <= range.to))
    return TRUE;
  if (range.from == MT_ABOVE_ZERO)
    return mt_refuse (error, _ ("--%s takes a number above zero and up to %.0f, not “%s”."),
                      parameter->name, range.to, text);

  return mt_refuse (error, _ ("--%s takes a number from %.0f to %.0f, not “%s”."), parameter->name,
                    range.from, range.to, text);
}

static gboolean
check_numbers (const MtParameter *parameter, const char *text, GError **error)
{
  double numbers[MT_MOST_NUMBERS];
  const guint count = mt_parameter_read_numbers (text, numbers);

  if (!form_takes (get_form (parameter), count))
    return mt_refuse (
      error, _ ("--%s takes %s in finite numbers such as 1.5, with commas between them, not “%s”."),
      parameter->name, get_form (parameter), text);

  for (guint i = 0; i < count; i++)
    if (!check_range (parameter, numbers[i], text, error))
      return FALSE;

  return TRUE;
}

static gboolean
check_formulas (const MtParameter *parameter, const char *text, const MtScene *scene,
                GError **error)
{
  g_auto (GStrv) formulas = mt_formula_split (text, ',');
  g_autoptr (GError) cause = NULL;
  double value;

  if (!form_takes (get_form (parameter), g_strv_length (formulas)))
    return check_numbers (parameter, text, error);

  for (char **formula = formulas; *formula; formula++)
    if (!mt_dimensions_evaluate (mt_scene_get_dimensions (scene), *formula, &value, &cause))
      return mt_refuse (error, _ ("--%s takes finite numbers, or formulas of dimensions. %s"),
                        parameter->name, cause->message);

  return TRUE;
}

static gboolean
check_choice (const MtParameter *parameter, const char *text, GError **error)
{
  g_autofree const char **words = mt_parameter_list_words (parameter);
  g_autofree char *choices = g_strjoinv (", ", (char **) words);

  return find_word (parameter, text) >= 0 ||
         mt_refuse (error, _ ("--%s takes one of %s, not “%s”."), parameter->name, choices, text);
}

gboolean
mt_parameter_check (const MtParameter *parameter, const char *text, const MtScene *scene,
                    GError **error)
{
  MtColour colour;

  if (g_strcmp0 (text, parameter->also) == 0)
    return TRUE;

  if (parameter->flags & MT_FORMULAS)
    return check_formulas (parameter, text, scene, error);

  switch (parameter->type) {
  case MT_PARAMETER_PART:
  case MT_PARAMETER_JOINT:
    return mt_parameter_read_part (parameter, text, scene, error) != NULL;
  case MT_PARAMETER_SETTING:
    return mt_parameter_read_setting (text, scene, NULL, error);
  case MT_PARAMETER_CHOICE:
    return check_choice (parameter, text, error);
  case MT_PARAMETER_COLOUR:
    return mt_colour_parse (text, &colour) ||
           mt_refuse (error, _ ("The colour “%s” must be written like #3584e4."), text);
  case MT_PARAMETER_COUNT:
    return check_count (parameter, text, error);
  default:
    return !mt_parameter_is_numeric (parameter) || check_numbers (parameter, text, error);
  }
}
