/* The actuators of an export. Those that came with an MJCF stay as they were, in their order, for
 * as long as their joints say the same. */
#include "formats/mjcf/sections.h"

#include "formats/mjcf/actuator.h"
#include "model/foreign-text.h"

static void
limit (xmlNode *actuator, const char *flag, const char *name, MtSpan range)
{
  if (range.to <= range.from)
    return;

  mt_xml_set (actuator, flag, "true", NULL);
  mt_export_set_numbers (actuator, name, 2, (const double[]){ range.from, range.to });
}

/* The servo's damping is the drive's and not the joint's, so that the effort bounds it. Whatever
 * the gear, a servo is told the joint's own position or speed. */
static void
describe (xmlNode *actuator, const MtJoint *joint, MtControl control, const MtServo *servo)
{
  const gboolean holds_position = control == MT_CONTROL_POSITION;
  const double speed = joint->speed * mt_joint_si_unit (joint);
  const double gear = joint->gear != 0 ? joint->gear : 1;
  const double force = joint->effort / fabs (gear);

  mt_xml_set (actuator, "joint", joint->name, NULL);
  if (gear != 1)
    mt_export_set_number (actuator, "gear", gear);

  if (control != MT_CONTROL_EFFORT) {
    mt_xml_set (actuator, "biastype", "affine", NULL);
    mt_export_set_number (actuator, "gainprm",
                          (holds_position ? servo->stiffness : servo->damping) / gear);
    mt_export_set_numbers (actuator, "biasprm", 3,
                           (const double[]){ 0,
                                             holds_position ? -servo->stiffness / gear / gear : 0,
                                             -servo->damping / gear / gear });
  }

  if (holds_position && mt_joint_type_has_limits (joint->type))
    limit (actuator, "ctrllimited", "ctrlrange", mt_servo_get_limits (joint));
  if (control == MT_CONTROL_VELOCITY)
    limit (actuator, "ctrllimited", "ctrlrange", (MtSpan){ -speed, speed });
  limit (actuator, "forcelimited", "forcerange", (MtSpan){ -force, force });
}

static gboolean
is_same (double a, double b)
{
  return fabs (a - b) <= 1e-9 * fabs (b);
}

static gboolean
still_fits (const xmlNode *kept, const MtExportBody *body)
{
  const MtJoint *joint = &body->part->joint;
  g_autoptr (xmlDoc) own = mt_foreign_parse (joint->mjcf);
  MtJoint was = { 0 };

  mt_mjcf_read_drive (kept, xmlFirstElementChild (xmlDocGetRootElement (own)), &was);
  return was.control == body->control && is_same (was.kp, joint->kp) &&
         is_same (was.kv, joint->kv) && is_same (was.gear, joint->gear) &&
         is_same (was.effort, joint->effort);
}

/* @kept may be NULL. A new one takes its name and its place. */
static void
add_actuator (const MtMjcfWriter *writer, const MtExportBody *body, xmlNode *kept)
{
  const MtPart *part = body->part;

  if (kept && still_fits (kept, body))
    return;

  if (body->control != MT_CONTROL_NONE) {
    xmlNode *actuator = kept ? xmlAddNextSibling (kept, mt_xml_add_child (kept->parent, "general"))
                             : mt_mjcf_add_to_section (writer, "actuator", "general");

    mt_xml_set (actuator, "name", kept ? mt_xml_get (kept, "name") : part->joint.name, NULL);
    describe (actuator, &part->joint, body->control,
              &writer->servos[writer->robot->tree->seats[part->id].link]);
    g_hash_table_add (writer->driven, (gpointer) body);
  }

  mt_xml_remove (kept);
}

void
mt_mjcf_add_actuators (const MtMjcfWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  g_autoptr (GPtrArray) kept = mt_mjcf_list_section (writer->kept, "actuator");
  g_autoptr (GHashTable) first = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = kept->len; i-- > 0;)
    if (mt_xml_is (kept->pdata[i], "general") && mt_xml_get (kept->pdata[i], "joint"))
      g_hash_table_insert (first, g_strdup (mt_xml_get (kept->pdata[i], "joint")), kept->pdata[i]);

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (mt_part_is_driven (body->part))
      add_actuator (writer, body, g_hash_table_lookup (first, body->part->joint.name));
}
