#include "export/readiness-words.h"

#include "formats/urdf/kept.h"
#include "model/allowed.h"
#include "model/kept-mjcf.h"
#include "model/poses.h"
#include "model/scene-timeline.h"

void
mt_findings_list_joints (GArray *findings, const MtExportModel *robot, MtBodyTest test,
                         MtFinding finding, const char *format)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (body->joint_name && test (robot, body))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", body->joint_name);

  if (names->len > 0)
    mt_findings_add (findings, finding, format, names->str);
}

void
mt_findings_list_unheld (GArray *findings, const MtExportModel *robot, const char *name,
                         MtHolds holds)
{
  const MtScene *scene = robot->scene;
  const char *unheld[8] = { NULL };
  gboolean has_friction = FALSE;
  gboolean has_gains = FALSE;
  guint count = 0;

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    has_friction |= body->part->has_friction;
    has_gains |=
      body->part->joint.kp > 0 || body->part->joint.kv > 0 || body->part->joint.gear != 0;
  }

  if (mt_scene_get_settings (scene).has_floor && !(holds & MT_HOLDS_FLOOR))
    unheld[count++] = _ ("the floor");
  if (mt_scene_get_allowed (scene)->len > 0 && !(holds & MT_HOLDS_ALLOWED))
    unheld[count++] = _ ("allowed pairs");
  if (mt_scene_count_poses (scene) > 0 && !(holds & MT_HOLDS_POSES))
    unheld[count++] = _ ("named poses");
  if (mt_scene_get_timeline (scene)->times->len > 0)
    unheld[count++] = _ ("the timeline");
  if (mt_scene_get_mjcf (scene))
    unheld[count++] = _ ("what was kept from an MJCF");
  if (has_friction && !(holds & MT_HOLDS_FRICTION))
    unheld[count++] = _ ("friction");
  if (has_gains && !(holds & MT_HOLDS_GAINS))
    unheld[count++] = _ ("gains and gear ratios");

  g_autofree char *list = g_strjoinv (", ", (char **) unheld);

  if (count > 0)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE),
                     _ ("%s has no place for: %s."), name, list);
}

void
mt_findings_note_foreign (GArray *findings, const MtExportModel *robot, const char *text)
{
  gboolean has_foreign = mt_urdf_keeps_elements (mt_scene_get_foreign (robot->scene), "robot");

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    has_foreign |= mt_urdf_keeps_elements (body->part->foreign, "link") ||
                   mt_urdf_keeps_elements (body->part->joint.foreign, "joint");

  if (has_foreign)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE), "%s",
                     text);
}
