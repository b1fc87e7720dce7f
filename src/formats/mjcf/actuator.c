#include "formats/mjcf/actuator.h"

#include "base/limits.h"
#include "formats/mjcf/values.h"

typedef struct {
  double dynamics[MT_MJCF_MOST_NUMBERS];
  double gain[MT_MJCF_MOST_NUMBERS];
  double bias[MT_MJCF_MOST_NUMBERS];
} Parameters;

gboolean
mt_mjcf_is_actuator (const xmlNode *element)
{
  return mt_mjcf_is_one_of (
    element, "general motor position velocity intvelocity damper cylinder muscle adhesion");
}

static void
set_types (xmlNode *element, const char *dynamics, const char *gain, const char *bias)
{
  mt_xml_set (element, "dyntype", dynamics, NULL);
  mt_xml_set (element, "gaintype", gain, NULL);
  mt_xml_set (element, "biastype", bias, NULL);
}

/* A bias of damping above zero is a ratio to the critical one. */
static void
spell_servo (xmlNode *element, Parameters *values)
{
  const gboolean integrates = mt_xml_is (element, "intvelocity");
  const double lag = mt_mjcf_get_number (element, "timeconst", 0, 0);

  values->gain[0] = mt_mjcf_get_number (element, "kp", 0, values->gain[0]);
  values->bias[1] = -values->gain[0];
  values->bias[2] = mt_mjcf_get_number (element, "dampratio", 0,
                                        -mt_mjcf_get_number (element, "kv", 0, -values->bias[2]));
  values->dynamics[0] = lag > 0 ? lag : values->dynamics[0];

  set_types (element, integrates ? "integrator" : NULL, "fixed", "affine");
  mt_xml_set (element, "dyntype", lag > 0 ? "filterexact" : NULL, NULL);
  mt_xml_set (element, "actlimited", integrates ? "true" : NULL, NULL);
}

static void
spell_muscle (xmlNode *element, Parameters *values)
{
  static const char *const names[] = { "range", "range", "force", "scale", "lmin",
                                       "lmax",  "vmax",  "fpmax", "fvmax" };
  static const double usual[] = { 0.75, 1.05, -1, 200, 0.5, 1.6, 1.5, 1.3, 1.2 };
  const gboolean inherits = mt_mjcf_says (element, "gaintype", "muscle");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    values->bias[i] = values->gain[i] =
      mt_mjcf_get_number (element, names[i], i == 1, inherits ? values->gain[i] : usual[i]);

  values->dynamics[0] =
    mt_mjcf_get_number (element, "timeconst", 0, inherits ? values->dynamics[0] : 0.01);
  values->dynamics[1] =
    mt_mjcf_get_number (element, "timeconst", 1, inherits ? values->dynamics[1] : 0.04);
  values->dynamics[2] = mt_mjcf_get_number (element, "tausmooth", 0, values->dynamics[2]);
  set_types (element, "muscle", "muscle", "muscle");
}

static void
spell_cylinder (xmlNode *element, Parameters *values)
{
  const double diameter = mt_mjcf_get_number (element, "diameter", 0, -1);

  values->dynamics[0] = mt_mjcf_get_number (element, "timeconst", 0, values->dynamics[0]);
  values->gain[0] = diameter >= 0 ? G_PI / 4 * diameter * diameter
                                  : mt_mjcf_get_number (element, "area", 0, values->gain[0]);
  for (int i = 0; i < 3; i++)
    values->bias[i] = mt_mjcf_get_number (element, "bias", i, values->bias[i]);
  set_types (element, "filter", "fixed", "affine");
}

static void
spell_out (xmlNode *element, Parameters *values)
{
  if (mt_mjcf_is_one_of (element, "position intvelocity")) {
    spell_servo (element, values);
  } else if (mt_xml_is (element, "muscle")) {
    spell_muscle (element, values);
  } else if (mt_xml_is (element, "cylinder")) {
    spell_cylinder (element, values);
  } else if (mt_xml_is (element, "velocity")) {
    const double gain = mt_mjcf_get_number (element, "kv", 0, values->gain[0]);

    *values = (Parameters){ { 1 }, { gain }, { 0, 0, -gain } };
    set_types (element, "none", "fixed", "affine");
  } else if (mt_xml_is (element, "damper")) {
    *values = (Parameters){ { 1 },
                            { 0, 0, -mt_mjcf_get_number (element, "kv", 0, -values->gain[2]) },
                            { 0 } };
    set_types (element, "none", "affine", "none");
  } else {
    values->gain[0] =
      mt_xml_is (element, "motor") ? 1 : mt_mjcf_get_number (element, "gain", 0, values->gain[0]);
    set_types (element, "none", "fixed", "none");
  }
}

/* Without its trailing zeros. */
static void
set_list (xmlNode *element, const char *name, const double *values, double usual)
{
  int count = MT_MJCF_MOST_NUMBERS;

  while (count > 1 && values[count - 1] == 0)
    count--;

  mt_xml_unset (element, name);
  if (count > 1 || values[0] != usual)
    mt_export_set_numbers (element, name, count, values);
}

gboolean
mt_mjcf_generalise (xmlNode *element, GError **error)
{
  static const char *const numbers[] = { "kp",         "kv",        "gear",     "ctrlrange",
                                         "forcerange", "dampratio", "timeconst" };
  Parameters values = { { 1 }, { 1 }, { 0 } };
  double unused[MT_MJCF_MOST_NUMBERS];

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (!mt_mjcf_read_list (element, numbers[i], 6, unused, error))
      return FALSE;

  if (!mt_mjcf_read_list (element, "dynprm", MT_MJCF_MOST_NUMBERS, values.dynamics, error) ||
      !mt_mjcf_read_list (element, "gainprm", MT_MJCF_MOST_NUMBERS, values.gain, error) ||
      !mt_mjcf_read_list (element, "biasprm", MT_MJCF_MOST_NUMBERS, values.bias, error))
    return FALSE;

  if (!mt_xml_is (element, "general"))
    spell_out (element, &values);

  set_list (element, "dynprm", values.dynamics, 1);
  set_list (element, "gainprm", values.gain, 1);
  set_list (element, "biasprm", values.bias, 0);
  mt_mjcf_unset_all (
    element,
    "kp kv dampratio timeconst area diameter bias gain tausmooth range force scale lmin lmax vmax fpmax fvmax");
  xmlNodeSetName (element, (const xmlChar *) "general");
  return TRUE;
}

/* The larger end of the range, or INFINITY. */
static double
get_bound (const xmlNode *element, const char *flag, const char *range)
{
  const double bound = mt_max (fabs (mt_mjcf_get_number (element, range, 0, 0)),
                               fabs (mt_mjcf_get_number (element, range, 1, 0)));

  return bound > 0 && !mt_mjcf_says (element, flag, "false") ? bound : INFINITY;
}

void
mt_mjcf_read_drive (const xmlNode *general, const xmlNode *own, MtJoint *joint)
{
  const double gear = mt_mjcf_get_number (general, "gear", 0, 1);
  const double square = mt_mjcf_says (general, "biastype", "affine") ? gear * gear : 0;
  double force = get_bound (general, "forcelimited", "forcerange");

  joint->gear = gear != 1 ? CLAMP (gear, -MT_MAX_MAGNITUDE, MT_MAX_MAGNITUDE) : 0;
  joint->kp = CLAMP (-mt_mjcf_get_number (general, "biasprm", 1, 0) * square, 0, MT_MAX_MAGNITUDE);
  joint->kv = CLAMP (-mt_mjcf_get_number (general, "biasprm", 2, 0) * square, 0, MT_MAX_MAGNITUDE);

  if (joint->kp > 0 || joint->kv > 0) {
    joint->control = joint->kp > 0 && !mt_mjcf_says (general, "dyntype", "integrator")
                       ? MT_CONTROL_POSITION
                       : MT_CONTROL_VELOCITY;
  } else {
    joint->control = general ? MT_CONTROL_EFFORT : MT_CONTROL_NONE;
    if (!mt_xml_get (general, "gaintype") || mt_mjcf_says (general, "gaintype", "fixed"))
      force = fmin (force, fabs (mt_mjcf_get_number (general, "gainprm", 0, 1)) *
                             get_bound (general, "ctrllimited", "ctrlrange"));
  }

  joint->effort =
    fmin (force * fabs (gear), get_bound (own, "actuatorfrclimited", "actuatorfrcrange"));
  if (joint->effort > MT_MAX_MAGNITUDE)
    joint->effort = 0;
}
