#include "formats/xml/motion.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "model/ids.h"
#include "model/poses.h"
#include "model/rules.h"
#include "model/scene-timeline.h"
#include "model/timeline.h"

static gboolean
refuse_repeat (const MtPart *part, GError **error)
{
  return mt_refuse (error, _ ("The joint “%s” is set twice."), part->joint.name);
}

static gboolean
is_set (const GArray *values, const MtPart *part)
{
  for (guint i = 0; i < values->len; i++)
    if (g_array_index (values, MtPoseValue, i).part == part->id)
      return TRUE;

  return FALSE;
}

/* A named pose keeps what it was given, whatever limits and couplings have come since. */
static gboolean
read_setting (MtXmlReading *reading, const xmlNode *element, GArray *values, GError **error)
{
  const MtPart *part = mt_xml_find_joint (reading, element, error);
  double value = 0;

  if (!part || !mt_xml_read_numbers (element, "value", 1, &value, error))
    return FALSE;

  if (is_set (values, part))
    return refuse_repeat (part, error);

  const MtPoseValue setting = { part->id, mt_joint_type_from_user (part->joint.type, value) };

  g_array_append_val (values, setting);
  if (mt_xml_get (element->parent, "name") && mt_part_moves (part))
    return TRUE;

  if (part->joint.leaders)
    mt_xml_warn (reading, _ ("The joint “%s” follows others, so its value here is ignored."),
                 part->joint.name);

  return part->joint.leaders || part->joint.passive ||
         mt_joint_check_value (&part->joint, setting.value, error);
}

/* That of a joint which a pose leaves out. */
static double
get_default_value (const MtPart *part)
{
  return mt_part_is_driven (part) ? mt_joint_clamp (&part->joint, 0) : 0;
}

/* They are written down, since the limits that they follow from may change. */
static void
add_default_values (const MtScene *scene, GArray *values)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (get_default_value (part) != 0 && !is_set (values, part))
      g_array_append_vals (values, &(MtPoseValue){ part->id, get_default_value (part) }, 1);
  }
}

static gboolean
follows_unnamed_pose (const xmlNode *element)
{
  for (element = element->prev; element; element = element->prev)
    if (mt_xml_is (element, "pose") && !mt_xml_get (element, "name"))
      return TRUE;

  return FALSE;
}

static gboolean
read_pose (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const char *name = mt_xml_get (element, "name");
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (MtPoseValue));

  if (!name && follows_unnamed_pose (element))
    return mt_refuse (error, _ ("Only one pose can be without a name."));
  if (name && mt_scene_has_pose (reading->draft, name))
    return mt_refuse (error, _ ("There is already a pose named “%s”."), name);
  if (name && !mt_rules_check_name (name, error))
    return FALSE;

  for (xmlNode *child = xmlFirstElementChild ((xmlNode *) element); child;
       child = xmlNextElementSibling (child))
    if (!read_setting (reading, child, values, error))
      return FALSE;

  add_default_values (reading->draft, values);
  if (name)
    mt_draft_put_pose (reading->draft, name, values);
  else
    mt_draft_take_pose (reading->draft, values);
  return TRUE;
}

static gboolean
read_column (MtXmlReading *reading, const xmlNode *element, MtTimeline *timeline, GError **error)
{
  const MtPart *part = mt_xml_find_joint (reading, element, error);

  if (!part)
    return FALSE;
  if (!mt_part_moves (part))
    return mt_refuse (error, _ ("“%s” has no joint that moves."), part->name);
  if (mt_ids_contain (timeline->joints, part->id))
    return refuse_repeat (part, error);

  g_array_append_val (timeline->joints, part->id);
  return TRUE;
}

static const MtPart *
get_column (const MtTimeline *timeline, const MtScene *scene, guint column)
{
  return mt_scene_get_part (scene, g_array_index (timeline->joints, MtPartId, column));
}

static gboolean
read_row (const MtScene *scene, const xmlNode *element, MtTimeline *timeline, GError **error)
{
  const guint count = timeline->joints->len;
  const double last = mt_timeline_get_span (timeline).to;
  g_autofree double *values = g_new0 (double, count + 1);
  double time = 0;

  if (!mt_xml_read_numbers (element, "time", 1, &time, error) ||
      !mt_xml_read_numbers (element, "values", (int) count, values, error))
    return FALSE;
  if (timeline->times->len > 0 && time < last)
    return mt_refuse (error, _ ("The time goes back from %s s to %s s."), mt_number (last).text,
                      mt_number (time).text);

  for (guint i = 0; i < count; i++)
    values[i] = mt_joint_type_from_user (get_column (timeline, scene, i)->joint.type, values[i]);

  g_array_append_val (timeline->times, time);
  g_array_append_vals (timeline->values, values, count);
  return mt_timeline_check_size (timeline, error);
}

static gboolean
read_timeline (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  g_autoptr (MtTimeline) timeline = mt_timeline_new ();

  if (element != mt_xml_find_child (element->parent, "timeline"))
    return mt_refuse (error, _ ("There can be only one timeline."));

  for (xmlNode *child = xmlFirstElementChild ((xmlNode *) element); child;
       child = xmlNextElementSibling (child)) {
    reading->current = child;
    if (!(mt_xml_is (child, "column") ? read_column (reading, child, timeline, error)
                                      : read_row (reading->draft, child, timeline, error)))
      return FALSE;
  }

  mt_draft_set_timeline (reading->draft, timeline);
  return TRUE;
}

gboolean
mt_xml_read_motion (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  return mt_xml_read_each (reading, root, "pose", read_pose, error) &&
         mt_xml_read_each (reading, root, "timeline", read_timeline, error);
}

static void
write_setting (xmlNode *pose, const MtJoint *joint, double value)
{
  xmlNode *element = mt_xml_add_child (pose, "set");

  mt_xml_set (element, "joint", joint->name, NULL);
  mt_xml_write_numbers (element, "value", 1,
                        &(const double){ mt_joint_type_to_user (joint->type, value) }, NULL);
}

/* By half of the last decimal that is saved. */
static gboolean
differs (const MtJoint *joint, double value, double other)
{
  return fabs (mt_joint_type_to_user (joint->type, value - other)) >= MT_EPSILON / 2;
}

/* It is left out if every joint is at rest. */
static void
write_present_pose (xmlNode *root, const MtScene *scene)
{
  xmlNode *pose = NULL;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtJoint *joint = &part->joint;
    const double value = mt_scene_get_value (scene, part->id);

    if ((mt_part_is_driven (part) || joint->passive) &&
        differs (joint, value, get_default_value (part))) {
      pose = pose ? pose : mt_xml_add_child (root, "pose");
      write_setting (pose, joint, value);
    }
  }
}

static void
write_named_pose (xmlNode *root, const MtScene *scene, const char *name)
{
  xmlNode *pose = mt_xml_add_child (root, "pose");

  mt_xml_set (pose, "name", name, NULL);
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const double value = mt_scene_get_pose_value (scene, name, part);

    if (mt_part_moves (part) && differs (&part->joint, value, get_default_value (part)))
      write_setting (pose, &part->joint, value);
  }
}

static void
write_timeline (xmlNode *root, const MtScene *scene, const MtTimeline *timeline)
{
  xmlNode *element = mt_xml_add_child (root, "timeline");
  g_autofree guint *columns = g_new0 (guint, timeline->joints->len + 1);
  g_autofree double *values = g_new0 (double, timeline->joints->len + 1);
  guint count = 0;

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part = get_column (timeline, scene, i);

    if (part && mt_part_moves (part)) {
      mt_xml_set (mt_xml_add_child (element, "column"), "joint", part->joint.name, NULL);
      columns[count++] = i;
    }
  }

  if (count == 0)
    mt_xml_remove (element);

  for (guint row = 0; count > 0 && row < timeline->times->len; row++) {
    xmlNode *child = mt_xml_add_child (element, "row");

    for (guint i = 0; i < count; i++)
      values[i] = mt_joint_type_to_user (get_column (timeline, scene, columns[i])->joint.type,
                                         mt_timeline_get_value (timeline, row, columns[i]));

    mt_xml_write_numbers (child, "time", 1, &g_array_index (timeline->times, double, row), NULL);
    mt_xml_write_numbers (child, "values", (int) count, values, NULL);
  }
}

void
mt_xml_write_motion (xmlNode *root, const MtScene *scene)
{
  write_present_pose (root, scene);
  for (guint i = 0; i < mt_scene_count_poses (scene); i++)
    write_named_pose (root, scene, mt_scene_pose_name (scene, i));

  if (mt_scene_get_timeline (scene)->times->len > 0)
    write_timeline (root, scene, mt_scene_get_timeline (scene));
}
