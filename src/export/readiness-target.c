/* The findings about SDF and USD. */
#include "export/readiness-format.h"

#include "export/readiness-words.h"
#include "formats/export/export-model.h"
#include "formats/sdf/writer.h"
#include "model/loop.h"

static gboolean
follows_a_sum (const MtExportModel *robot, const MtExportBody *body)
{
  return body->part->joint.leaders &&
         !mt_export_model_find_leader (robot, &body->part->joint, NULL);
}

static void
check_couplings (GArray *findings, const MtExportModel *robot)
{
  mt_findings_list_joints (
    findings, robot, follows_a_sum, mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE),
    _ ("A joint can mimic only one other of the robot, so these will be free: %s."));
}

static gboolean
is_renamed (const MtExportModel *robot, const MtExportBody *body)
{
  return !g_str_equal (body->joint_name, body->part->joint.name);
}

static gboolean
is_shifted (const MtExportModel *robot, const MtExportBody *body)
{
  return mt_sdf_get_written_value (robot->scene, body->part) != 0;
}

void
mt_findings_check_sdf (GArray *findings, const MtExportModel *robot)
{
  const MtFinding whole = mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE);

  check_couplings (findings, robot);
  mt_findings_list_joints (
    findings, robot, is_renamed, mt_finding_about (MT_FINDING_RENAMED, NULL, MT_FIX_NONE),
    _ ("Gazebo refuses a joint that is named as a link, so these get new names: %s."));
  mt_findings_list_joints (
    findings, robot, is_shifted, mt_finding_about (MT_FINDING_FILLED_IN, NULL, MT_FIX_NONE),
    _ ("A loop is written closed, so these joints count from where they stand now: %s."));
  mt_findings_list_joints (
    findings, robot, mt_sdf_fills_in_effort,
    mt_finding_about (MT_FINDING_FILLED_IN, NULL, MT_FIX_NONE),
    _ ("Gazebo's servos need an effort. These joints get one that suits their load: %s."));
  if (mt_scene_get_loops (robot->scene)->len > 0)
    mt_findings_add (
      findings, whole, "%s",
      _ ("SDF holds the loops, but Gazebo's engines leave them open. MuJoCo closes them."));

  mt_findings_note_foreign (
    findings, robot,
    _ ("Of the elements kept from a URDF, only sensors and Gazebo's own systems are written."));
  mt_findings_list_unheld (findings, robot, "SDF",
                           MT_HOLDS_FLOOR | MT_HOLDS_ALLOWED | MT_HOLDS_FRICTION);
}

static gboolean
has_friction (const MtExportModel *robot, const MtExportBody *body)
{
  return body->part->joint.friction > 0;
}

static gboolean
follows_endlessly (const MtExportModel *robot, const MtExportBody *body)
{
  return body->part->joint.type == MT_JOINT_CONTINUOUS &&
         mt_export_model_find_leader (robot, &body->part->joint, NULL);
}

void
mt_findings_check_usd (GArray *findings, const MtExportModel *robot)
{
  const MtFinding whole = mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE);

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    for (guint i = 0; i < mt_part_count_sensors (body->part); i++)
      if (!mt_sensor_is_camera (mt_part_get_sensor (body->part, i)))
        mt_findings_add (findings, mt_finding_about (MT_FINDING_LEFT_OUT, body->part, MT_FIX_NONE),
                         _ ("USD has no sensors but cameras, so “%s” is left out."),
                         mt_part_get_sensor (body->part, i)->name);

  check_couplings (findings, robot);
  mt_findings_list_joints (findings, robot, has_friction, whole,
                           _ ("USD has no place for the friction of these joints: %s."));
  mt_findings_list_joints (findings, robot, follows_endlessly, whole,
                           _ ("PhysX couples only joints that have limits. Give these some: %s."));
  mt_findings_note_foreign (findings, robot, _ ("The elements kept from a URDF are left out."));
  mt_findings_list_unheld (findings, robot, "USD",
                           MT_HOLDS_ALLOWED | MT_HOLDS_FRICTION | MT_HOLDS_GAINS);
}
