/* A URDF's <joint>, and the ranges in other elements that depend on its limits. */
#include "formats/urdf/joint-write.h"
#include "formats/urdf/frames.h"
#include "formats/urdf/writing.h"
#include "model/foreign.h"

#include "base/limits.h"
#include "base/tolerance.h"
#include "formats/urdf/elements.h"
#include "formats/urdf/kept.h"

/* A bound within this share of the range from a limit moves with that limit. */
#define MARGIN_SHARE 0.1

/* Of the joints that let a loose part move: how far and how fast, in metres, and the share of the
 * part's mass that each frame between them has. */
#define LOOSE_TRAVEL 1000
#define LOOSE_MASS_SHARE 1e-3

static double
get_number (const xmlNode *limit, const char *name)
{
  double value = NAN;

  return mt_urdf_read_limit (limit, name, &value, NULL) ? value : NAN;
}

static MtSpan
get_range (const xmlNode *limit)
{
  return (MtSpan){ mt_xml_get (limit, "lower") ? get_number (limit, "lower") : 0,
                   mt_xml_get (limit, "upper") ? get_number (limit, "upper") : 0 };
}

static gboolean
is_same (double a, double b)
{
  return a == b || fabs (a - b) <= MT_EPSILON * (1 + fabs (b));
}

/* A number that is more than the model holds stands while the model's is still out there. */
static void
set_unless_kept (xmlNode *limit, const xmlNode *kept, const char *name, double value, double most)
{
  const double came = get_number (kept, name);

  if (!is_same (came, value) && !(fabs (came) > most && value * copysign (2, came) >= most))
    mt_export_set_limit (limit, name, value);
}

/* Some files mean "no limits" by a lower one above the upper. Those stand for the default. */
static void
set_range (xmlNode *limit, const xmlNode *kept, const MtJoint *joint)
{
  const MtSpan usual = mt_joint_type_default_limits (joint->type);
  const MtSpan range = mt_servo_get_limits (joint);
  const MtSpan came = get_range (kept);

  if (came.from > came.to && is_same (joint->limits.from, usual.from) &&
      is_same (joint->limits.to, usual.to))
    return;

  set_unless_kept (limit, kept, "lower", range.from, mt_urdf_get_most (joint));
  set_unless_kept (limit, joint->limits.from < joint->limits.to ? kept : NULL, "upper", range.to,
                   mt_urdf_get_most (joint));
}

/* A zero that came with the file stands for unknown, and stays. */
static gboolean
lacks (double value, const xmlNode *kept, const char *name)
{
  return value == 0 && !(get_number (kept, name) <= 0);
}

static gboolean
needs_limit (const MtExportBody *body, const xmlNode *kept)
{
  const MtJoint *joint = &body->part->joint;

  return mt_export_body_has_simple_joint (body) &&
         (kept || joint->type != MT_JOINT_CONTINUOUS || joint->effort > 0 || joint->speed > 0);
}

gboolean
mt_urdf_fills_in_limit (const MtExportBody *body)
{
  const MtJoint *joint = &body->part->joint;
  g_autoptr (xmlDoc) document = mt_foreign_parse (joint->foreign);
  const xmlNode *kept = mt_xml_find_child (xmlDocGetRootElement (document), "limit");

  return needs_limit (body, kept) &&
         (lacks (joint->effort, kept, "effort") || lacks (joint->speed, kept, "velocity"));
}

static void
add_limit (xmlNode *element, const xmlNode *kept, const MtJoint *joint, const MtServo *servo)
{
  xmlNode *limit = mt_xml_add_child (element, "limit");

  if (mt_joint_type_has_limits (joint->type))
    set_range (limit, kept, joint);

  if (lacks (joint->effort, kept, "effort"))
    mt_export_set_number (limit, "effort", servo->effort);
  else if (joint->effort > 0)
    set_unless_kept (limit, kept, "effort", joint->effort, MT_MAX_MAGNITUDE);

  if (lacks (joint->speed, kept, "velocity"))
    mt_export_set_number (limit, "velocity", mt_servo_get_speed (joint));
  else if (joint->speed > 0)
    set_unless_kept (limit, kept, "velocity", joint->speed * mt_joint_si_unit (joint),
                     mt_urdf_get_most (joint));
}

static MtSpan
get_span (const xmlNode *limit, MtBoundsKind kind)
{
  const double most = get_number (limit, kind == MT_BOUNDS_SPEED ? "velocity" : "effort");

  if (kind == MT_BOUNDS_POSITION || kind == MT_BOUNDS_START)
    return limit ? get_range (limit) : (MtSpan){ NAN, NAN };

  return most > 0 ? (MtSpan){ -most, most } : (MtSpan){ NAN, NAN };
}

/* A bound that was close to a limit keeps its margin. Any other only has to lie within. */
static double
fit_end (double end, double came, double now, MtSpan old, MtSpan range)
{
  const double old_size = old.to - old.from;

  if (isnan (end) || is_same (came, now))
    return end;
  if (fabs (end - came) <= MARGIN_SHARE * old_size * (1 + MT_EPSILON))
    end = now + (end - came) * mt_min (1, (range.to - range.from) / old_size);

  return CLAMP (end, range.from, range.to);
}

/* @data is the <limit> as it came, which may be NULL, and as it is now. */
static void
fit_bounds (MtBoundsKind kind, MtSpan *bounds, gconstpointer data)
{
  const xmlNode *const *limits = data;
  const MtSpan old = get_span (limits[0], kind);
  const MtSpan range = get_span (limits[1], kind);

  if (!(range.from < range.to) || (is_same (old.from, range.from) && is_same (old.to, range.to)))
    return;

  if (kind == MT_BOUNDS_START) {
    bounds->from = bounds->to = CLAMP (bounds->from, range.from, range.to);
    return;
  }

  *bounds = (MtSpan){ fit_end (bounds->from, old.from, range.from, old, range),
                      fit_end (bounds->to, old.to, range.to, old, range) };
  if (bounds->from >= bounds->to)
    *bounds = range;
}

/* A joint that came without a range has no soft limits either, and urdfdom would take them for
 * zero. */
static void
add_soft_limits (xmlNode *element, const xmlNode *kept_limit)
{
  xmlNode *safety = mt_xml_find_child (element, "safety_controller");
  const MtSpan range = get_range (mt_xml_find_child (element, "limit"));

  if (safety && range.from < range.to && !mt_xml_get (kept_limit, "lower") &&
      !mt_xml_get (kept_limit, "upper") && !mt_xml_get (safety, "soft_lower_limit") &&
      !mt_xml_get (safety, "soft_upper_limit")) {
    mt_export_set_limit (safety, "soft_lower_limit", range.from);
    mt_export_set_limit (safety, "soft_upper_limit", range.to);
  }
}

gboolean
mt_urdf_holds_coupling (const MtExportModel *robot, const MtJoint *joint)
{
  return !joint->leaders || mt_export_model_find_leader (robot, joint, NULL);
}

/* One that was kept whole named no joint that moves, and stands until the joint is coupled. */
static void
add_mimic (const MtUrdfWriter *writer, xmlNode *element, xmlNode *kept, const MtJoint *joint)
{
  if (!joint->leaders || !mt_urdf_holds_coupling (writer->robot, joint)) {
    if (joint->leaders || !mt_xml_get (kept, "joint"))
      mt_xml_remove (kept);
    return;
  }

  double ratio = 1;
  const MtExportBody *leader = mt_export_model_find_leader (writer->robot, joint, &ratio);
  xmlNode *mimic = mt_xml_add_child (element, "mimic");

  mt_xml_set (mimic, "joint", leader->joint_name, NULL);
  mt_export_set_limit (mimic, "multiplier", ratio);
  mt_export_set_limit (mimic, "offset", joint->offset * mt_joint_si_unit (joint));
}

static void
add_axis (xmlNode *element, const xmlNode *kept, MtVec3 axis)
{
  MtVec3 came = MT_VEC3_ZERO;

  mt_xml_read_vec3 (kept, "xyz", &came, NULL);
  mt_export_set_vec3 (mt_xml_add_child (element, "axis"), "xyz",
                      mt_vec3_distance (mt_vec3_normalize (came), mt_vec3_normalize (axis)) <=
                          MT_SAVED_EPSILON
                        ? came
                        : mt_vec3_normalize (axis));
}

static void
add_dynamics (xmlNode *element, const MtJoint *joint)
{
  if (joint->damping > 0)
    mt_export_set_number (mt_xml_find_or_add_child (element, "dynamics"), "damping",
                          joint->damping);
  if (joint->friction > 0)
    mt_export_set_number (mt_xml_find_or_add_child (element, "dynamics"), "friction",
                          joint->friction);
}

static xmlNode *
add_joint_between (const MtUrdfWriter *writer, const char *name, const char *type,
                   const char *parent, const char *child)
{
  xmlNode *joint = mt_xml_add_child (writer->root, "joint");

  mt_xml_set (joint, "name", name, NULL);
  mt_xml_set (joint, "type", type, NULL);
  mt_xml_set (mt_xml_add_child (joint, "parent"), "link", parent, NULL);
  mt_xml_set (mt_xml_add_child (joint, "child"), "link", child, NULL);
  return joint;
}

void
mt_urdf_add_joint (const MtUrdfWriter *writer, const MtExportBody *body)
{
  const MtExportModel *robot = writer->robot;
  const MtJoint *joint = &body->part->joint;
  const MtExportBody *parent = robot->by_id[body->first->joint.parent];
  g_autoptr (xmlDoc) document = mt_foreign_parse (joint->foreign);
  xmlNode *kept = xmlDocGetRootElement (document);
  const xmlNode *limit = mt_xml_find_child (kept, "limit");
  const char *type = body->first != body->part ? mt_compound_type_names[joint->compound]
                                               : mt_joint_type_names[joint->type];
  xmlNode *element = add_joint_between (writer, body->joint_name, type, parent->name, body->name);
  MtTransform origin = body->first->origin;

  origin.origin = mt_transform_point (&origin, mt_urdf_get_link_origin (body->part));
  mt_urdf_add_origin (element, origin, parent->part);

  if (mt_part_moves (body->part) && !g_str_equal (type, "floating"))
    add_axis (element, mt_xml_find_child (kept, "axis"), joint->axis);
  if (needs_limit (body, limit))
    add_limit (element, limit, joint, &writer->servos[robot->tree->seats[body->part->id].link]);

  add_dynamics (element, joint);
  add_mimic (writer, element, mt_xml_find_child (kept, "mimic"), joint);
  mt_urdf_merge_kept (element, kept);
  mt_foreign_map_bounds (element, writer->kept, body->joint_name, fit_bounds,
                         (const xmlNode *[]){ limit, mt_xml_find_child (element, "limit") });
  add_soft_limits (element, limit);
}

/* A name that is neither a part's nor a joint's. */
static char *
make_up_name (const MtScene *scene, const char *stem, const char *suffix)
{
  GString *name = g_string_append (g_string_new (stem), suffix);

  while (mt_scene_find_part (scene, name->str, NULL) ||
         mt_scene_find_joint (scene, name->str, NULL))
    g_string_append_c (name, '_');

  return g_string_free (name, FALSE);
}

static void
add_frame (const MtUrdfWriter *writer, const char *name, const MtExportBody *like)
{
  const double moment = LOOSE_MASS_SHARE * mt_vec3_largest (like->mass.inertia.moments);
  g_autoptr (MtPart) part = mt_part_new (MT_NO_PART, name);
  g_autoptr (GArray) shapes = g_array_new (FALSE, FALSE, sizeof (MtExportShape));

  mt_urdf_add_link (
    writer,
    &(MtExportBody){
      .part = part,
      .name = part->name,
      .mass = { .mass = mt_max (LOOSE_MASS_SHARE * like->mass.mass, 1e-5),
                .inertia.moments = mt_vec3_scale (MT_VEC3_ONE, mt_max (moment, 1e-5)) },
      .shapes = shapes },
    NULL);
}

/* Gazebo refuses a floating joint and RViz skips it. Three slides and three turns suit both. */
static void
let_float (const MtUrdfWriter *writer, const MtExportBody *body)
{
  static const char *const suffixes[] = { "_x", "_y", "_z", "_yaw", "_pitch", "_roll" };
  g_autofree char *parent = g_strdup ("world");

  for (int i = 0; i < 6; i++) {
    g_autofree char *stem = g_strconcat (body->name, suffixes[i], NULL);
    g_autofree char *name = make_up_name (writer->robot->scene, stem, "");
    char *child =
      i < 5 ? make_up_name (writer->robot->scene, stem, "_frame") : g_strdup (body->name);

    if (i < 5)
      add_frame (writer, child, body);

    xmlNode *joint =
      add_joint_between (writer, name, i < 3 ? "prismatic" : "continuous", parent, child);

    mt_urdf_add_origin (joint, i == 0 ? body->part->origin : MT_TRANSFORM_IDENTITY, NULL);
    add_axis (joint, NULL, mt_vec3_unit (i < 3 ? i : 5 - i));
    if (i < 3) {
      xmlNode *limit = mt_xml_add_child (joint, "limit");

      mt_export_set_number (limit, "lower", -LOOSE_TRAVEL);
      mt_export_set_number (limit, "upper", LOOSE_TRAVEL);
      mt_export_set_number (limit, "effort", 0);
      mt_export_set_number (limit, "velocity", LOOSE_TRAVEL);
    }

    g_free (parent);
    parent = child;
  }
}

void
mt_urdf_hang_on_world (const MtUrdfWriter *writer, const MtExportBody *body)
{
  g_autofree char *name = make_up_name (writer->robot->scene, "world_to_", body->name);

  if (body->part->role == MT_ROLE_FIXED)
    mt_urdf_add_origin (add_joint_between (writer, name, "fixed", "world", body->name),
                        body->part->origin, NULL);
  else
    let_float (writer, body);
}
