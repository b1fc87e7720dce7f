/* The positions, speeds and efforts that foreign XML gives a joint. */
#include "model/foreign.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "model/draft.h"
#include "model/scene-private.h"

/* Few enough to hide the noise of arithmetic. */
#define DECIMALS 10

/* A number that is an attribute of an element or else, in ros2_control, a <param> in it. */
typedef struct {
  xmlNode *element;
  const char *name;
} Field;

static gboolean
is_param (Field field)
{
  return mt_xml_is_within (field.element, "ros2_control") &&
         !mt_xml_get (field.element, field.name);
}

static xmlNode *
find_param (Field field)
{
  xmlNode *child = field.element->children;

  while (child && !mt_xml_is_named (child, "param", field.name))
    child = child->next;

  return child;
}

/* NAN if it is not there, or is no number. */
static double
get_field (Field field)
{
  g_autofree char *text = is_param (field) ? mt_xml_get_content (find_param (field))
                                           : g_strdup (mt_xml_get (field.element, field.name));
  char *end = text;
  const double value = text ? g_ascii_strtod (g_strstrip (text), &end) : 0;

  return end != text && !*end ? value : NAN;
}

static void
set_field (Field field, double value)
{
  const double old = get_field (field);
  const MtNumberText number = mt_number_rounded (value, DECIMALS);

  if (value == old || (isnan (value) && isnan (old)))
    return;

  if (!is_param (field)) {
    if (isnan (value))
      mt_xml_unset (field.element, field.name);
    else
      mt_xml_set (field.element, field.name, number.text, NULL);
    return;
  }

  xmlNode *param = find_param (field);

  param = param ? param : mt_xml_add_child (field.element, "param");
  mt_xml_set (param, "name", field.name, NULL);
  mt_xml_set_content (param, number.text);
  if (isnan (value))
    mt_xml_remove (param);
}

/* @element may be NULL. */
static void
map_pair (xmlNode *element, const char *lower, const char *upper, MtBoundsKind kind,
          MtBoundsFunc func, gconstpointer data)
{
  if (!element)
    return;

  const Field fields[] = { { element, lower }, { element, upper } };
  MtSpan bounds = { get_field (fields[0]), get_field (fields[1]) };

  func (kind, &bounds, data);
  set_field (fields[0], bounds.from);
  set_field (fields[1], bounds.to);
}

/* The <joint> of that name in each <ros2_control>. */
static GPtrArray *
list_controlled (const xmlNode *root, const char *name)
{
  GPtrArray *joints = g_ptr_array_new ();

  for (const xmlNode *control = root ? root->children : NULL; control; control = control->next)
    for (xmlNode *child = mt_xml_is (control, "ros2_control") ? control->children : NULL; child;
         child = child->next)
      if (name ? mt_xml_is_named (child, "joint", name) : mt_xml_is (child, "joint"))
        g_ptr_array_add (joints, child);

  return joints;
}

/* The MtBoundsKind of a command or state interface, or -1. */
static int
get_interface_kind (const xmlNode *node)
{
  static const char *const names[] = { "position", "velocity", "effort", NULL };

  return (mt_xml_is (node, "command_interface") || mt_xml_is (node, "state_interface")) &&
             mt_xml_get (node, "name")
           ? mt_text_index (names, mt_xml_get (node, "name"))
           : -1;
}

void
mt_foreign_map_bounds (xmlNode *own, xmlNode *root, const char *name, MtBoundsFunc func,
                       gconstpointer data)
{
  g_autoptr (GPtrArray) joints = list_controlled (root, name);

  map_pair (mt_xml_find_child (own, "safety_controller"), "soft_lower_limit", "soft_upper_limit",
            MT_BOUNDS_POSITION, func, data);

  for (guint i = 0; i < joints->len; i++)
    for (xmlNode *child = ((xmlNode *) joints->pdata[i])->children; child; child = child->next) {
      const int kind = get_interface_kind (child);

      if (kind >= 0)
        map_pair (child, "min", "max", (MtBoundsKind) kind, func, data);
      if (kind == MT_BOUNDS_POSITION)
        map_pair (child, "initial_value", "initial_value", MT_BOUNDS_START, func, data);
    }
}

/* A factor of zero leaves no meaning to any number. */
static double
remap_number (const MtRemap *remap, MtBoundsKind kind, double value)
{
  return remap->factor == 0
           ? NAN
           : remap->factor * value +
               (kind == MT_BOUNDS_POSITION || kind == MT_BOUNDS_START ? remap->offset : 0);
}

/* The ends change places with a flip. So do the edges of a calibration, which rise and fall. */
static void
remap_ends (MtBoundsKind kind, MtSpan *ends, gconstpointer remap)
{
  const double from = remap_number (remap, kind, ends->from);
  const double to = remap_number (remap, kind, ends->to);

  *ends = ((const MtRemap *) remap)->factor < 0 ? (MtSpan){ to, from } : (MtSpan){ from, to };
}

/* A joint that starts or stops turning without end has no use for its old range. */
static void
remap_bounds (MtBoundsKind kind, MtSpan *bounds, gconstpointer remap)
{
  remap_ends (kind, bounds, remap);
  if (((const MtRemap *) remap)->wraps && kind == MT_BOUNDS_POSITION)
    *bounds = (MtSpan){ NAN, NAN };
}

static void
remap_field (Field field, MtBoundsKind kind, const MtRemap *remap)
{
  if (field.element)
    set_field (field, remap_number (remap, kind, get_field (field)));
}

/* The speed and effort that the joint starts with, where its spring rests, and the ratios of
 * ros2_control's own mimics. */
static void
remap_in_robot (xmlNode *root, const char *name, const MtRemap *remap)
{
  g_autoptr (GPtrArray) joints = list_controlled (root, NULL);

  for (guint i = 0; i < joints->len; i++) {
    xmlNode *joint = joints->pdata[i];
    const gboolean is_own = mt_xml_is_named (joint, "joint", name);
    const Field ratio = { joint, "multiplier" };
    g_autofree char *leader = mt_xml_get_content (find_param ((Field){ joint, "mimic" }));

    if (*g_strstrip (leader) && remap->factor < 0 && (is_own || g_str_equal (leader, name)))
      set_field (ratio, isnan (get_field (ratio)) ? -1 : -get_field (ratio));

    for (xmlNode *child = is_own ? joint->children : NULL; child; child = child->next)
      if (get_interface_kind (child) > MT_BOUNDS_POSITION)
        remap_field ((Field){ child, "initial_value" }, (MtBoundsKind) get_interface_kind (child),
                     remap);
  }

  for (const xmlNode *child = root->children; child; child = child->next) {
    xmlNode *spring = g_strcmp0 (mt_foreign_get_subject (child), name) == 0
                        ? mt_xml_find_child (child, "springReference")
                        : NULL;
    g_autofree char *text = mt_xml_get_content (spring);
    double rest;

    if (remap->factor != 0 && mt_number_parse (text, &rest))
      mt_xml_set_content (
        spring, mt_number_rounded (remap_number (remap, MT_BOUNDS_POSITION, rest), DECIMALS).text);
  }
}

void
mt_draft_remap_foreign (MtScene *draft, MtPartId id, MtRemap remap)
{
  MtJoint *joint = &mt_draft_edit_part (draft, id)->joint;

  if (!joint->name || (remap.factor == 1 && remap.offset == 0 && !remap.wraps))
    return;

  g_autoptr (xmlDoc) own_document = mt_foreign_parse_to_edit (joint->foreign);
  g_autoptr (xmlDoc) robot_document = mt_foreign_parse_to_edit (draft->foreign);
  xmlNode *own = xmlDocGetRootElement (own_document);
  xmlNode *root = xmlDocGetRootElement (robot_document);
  xmlNode *calibration = mt_xml_find_child (own, "calibration");

  remap.offset /= joint->type == MT_JOINT_PRISMATIC ? MT_METRE : 1;
  mt_foreign_map_bounds (own, root, joint->name, remap_bounds, &remap);
  map_pair (mt_xml_find_child (own, "limit"), "lower", "upper", MT_BOUNDS_POSITION, remap_bounds,
            &remap);
  map_pair (calibration, "rising", "falling", MT_BOUNDS_POSITION, remap_ends, &remap);
  remap_field ((Field){ calibration, "reference_position" }, MT_BOUNDS_POSITION, &remap);

  if (own)
    mt_foreign_set (&joint->foreign, own);
  if (root) {
    remap_in_robot (root, joint->name, &remap);
    mt_foreign_set (&draft->foreign, root);
  }
}

void
mt_joint_adopt_dynamics (MtJoint *joint)
{
  g_autoptr (xmlDoc) document =
    joint->type != MT_JOINT_FIXED ? mt_foreign_parse_to_edit (joint->foreign) : NULL;
  xmlNode *dynamics = mt_xml_find_child (xmlDocGetRootElement (document), "dynamics");
  const Field fields[] = { { dynamics, "damping" }, { dynamics, "friction" } };
  double *values[] = { &joint->damping, &joint->friction };

  /* That of a compound joint is for more than this one's axis. */
  if (!dynamics || joint->compound_name)
    return;

  /* A zero stays, as all that tells of the element. */
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++) {
    if (get_field (fields[i]) > 0 && get_field (fields[i]) <= MT_MAX_MAGNITUDE) {
      *values[i] = get_field (fields[i]);
      set_field (fields[i], NAN);
    }
  }

  if (!dynamics->properties && !dynamics->children)
    mt_xml_remove (dynamics);
  mt_foreign_set (&joint->foreign, xmlDocGetRootElement (document));
}
