/* The poses of an export, as MuJoCo's keys. */
#include "formats/mjcf/sections.h"

#include "base/number.h"
#include "edit/pose.h"
#include "formats/mjcf/frames.h"
#include "model/kept-mjcf.h"
#include "model/poses.h"

static GArray *
read_all (const xmlNode *element, const char *name)
{
  const char *text = mt_xml_get (element, name) ? mt_xml_get (element, name) : "";
  const guint most = (guint) strlen (text) / 2 + 1;
  GArray *numbers = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (double)), most);
  const int count = mt_number_parse_list (text, " \t\r\n", (double *) numbers->data, (int) most);

  return g_array_set_size (numbers, (guint) MAX (count, 0));
}

/* The bodies of the export model are in MuJoCo's own order. A free one stands as in @kept, unless
 * that is NULL. */
static GArray *
list_positions (const MtMjcfWriter *writer, const MtScene *posed, const double *kept)
{
  const MtExportModel *robot = writer->robot;
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (double));

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtPart *part = body->part;
    const MtPart *ball = mt_mjcf_find_ball (robot, body);
    const MtVec3 at = mt_vec3_scale (part->origin.origin, 1 / MT_METRE);
    double place[7] = { at.x, at.y, at.z };

    if (mt_part_is_root (part) && part->role == MT_ROLE_FLOATING) {
      mt_mjcf_get_quaternion (&part->origin, place + 3);
      g_array_append_vals (positions, kept ? kept + positions->len : place, G_N_ELEMENTS (place));
    } else if (ball == part) {
      mt_mjcf_get_ball_turn (posed, part->id, place);
      g_array_append_vals (positions, place, 4);
    } else if (mt_part_moves (part) && !ball) {
      place[0] = mt_scene_get_value (posed, part->id) * mt_joint_si_unit (&part->joint);
      g_array_append_vals (positions, place, 1);
    }
  }

  return positions;
}

/* What makes a servo hold its joint there. */
static double
find_control (const xmlNode *actuator, const MtScene *posed)
{
  const char *name = mt_xml_get (actuator, "joint");
  const MtPart *part = name ? mt_scene_find_joint (posed, name, NULL) : NULL;
  const double gain = mt_mjcf_get_number (actuator, "gainprm", 0, 1);

  if (!part || gain == 0 || !mt_mjcf_says (actuator, "biastype", "affine") ||
      mt_mjcf_says (actuator, "dyntype", "integrator"))
    return 0;

  return -mt_mjcf_get_number (actuator, "biasprm", 1, 0) *
         mt_mjcf_get_number (actuator, "gear", 0, 1) / gain * mt_scene_get_value (posed, part->id) *
         mt_joint_si_unit (&part->joint);
}

static gboolean
is_alike (const GArray *a, const GArray *b)
{
  for (guint i = 0; i < a->len; i++)
    if (fabs (g_array_index (a, double, i) - g_array_index (b, double, i)) > 1e-3)
      return FALSE;

  return TRUE;
}

/* The key that the pose came from, which may be NULL, adds its controls while the two agree. */
static void
add_key (const MtMjcfWriter *writer, const MtScene *posed, const char *name, const xmlNode *kept)
{
  g_autoptr (GPtrArray) actuators = mt_mjcf_list_section (writer->root, "actuator");
  g_autoptr (GArray) kept_positions = read_all (kept, "qpos");
  g_autoptr (GArray) kept_controls = read_all (kept, "ctrl");
  g_autoptr (GArray) own = list_positions (writer, posed, NULL);
  const gboolean fits = own->len > 0 && kept_positions->len == own->len;
  g_autoptr (GArray) positions =
    fits ? list_positions (writer, posed, (const double *) kept_positions->data)
         : g_array_ref (own);
  g_autofree double *controls = g_new0 (double, actuators->len + 1);

  if (positions->len == 0 || (actuators->len == 0 && !mt_scene_get_mjcf (posed)))
    return;

  xmlNode *key = mt_mjcf_add_to_section (writer, "keyframe", "key");
  const gboolean has_controls =
    fits && kept_controls->len == actuators->len && is_alike (positions, kept_positions);

  for (guint i = 0; i < actuators->len; i++)
    controls[i] = has_controls ? g_array_index (kept_controls, double, i)
                               : find_control (actuators->pdata[i], posed);

  mt_xml_set (key, "name", name, NULL);
  mt_export_set_numbers (key, "qpos", (int) positions->len, (const double *) positions->data);
  if (actuators->len > 0)
    mt_export_set_numbers (key, "ctrl", (int) actuators->len, controls);
}

/* These bring joints of their own. */
static gboolean
has_soft_bodies (xmlNode *root)
{
  for (xmlNode *element = root; element; element = mt_xml_next_element (element))
    if (mt_mjcf_is_one_of (element, "composite flexcomp"))
      return TRUE;

  return FALSE;
}

/* The saved pose comes first, unless the keys of an MJCF are to keep their numbers. */
void
mt_mjcf_add_keys (const MtMjcfWriter *writer)
{
  const MtScene *scene = writer->robot->scene;
  const char *saved = mt_scene_has_pose (scene, "saved") ? NULL : "saved";
  g_autoptr (GPtrArray) kept = mt_mjcf_list_section (writer->kept, "keyframe");

  if (has_soft_bodies (writer->root))
    return;
  if (kept->len == 0)
    add_key (writer, scene, saved, NULL);

  for (guint i = 0; i < mt_scene_count_poses (scene); i++) {
    const char *name = mt_scene_pose_name (scene, i);
    g_autoptr (MtScene) posed = mt_edit_take_pose (scene, name, NULL);
    const xmlNode *key = NULL;

    for (guint k = 0; k < kept->len; k++)
      key = mt_xml_is_named (kept->pdata[k], "key", name) ? kept->pdata[k] : key;
    if (posed)
      add_key (writer, posed, name, key);
  }

  if (kept->len > 0 && saved)
    add_key (writer, scene, saved, NULL);
}
