/* What ties an MJCF's bodies together beyond the tree: equalities, actuators, contacts and keys. */
#include "formats/mjcf/reading.h"

#include "base/limits.h"
#include "base/number.h"
#include "edit/loop.h"
#include "formats/mjcf/actuator.h"
#include "model/allowed.h"
#include "model/draft.h"
#include "model/foreign-text.h"
#include "model/ids.h"
#include "model/loop.h"
#include "model/part-pair.h"
#include "model/poses.h"

/* Of more bodies than this, not each pair is asked whether its masks let it collide. */
#define MOST_MASKS 500

/* The part on the hinge or slide that the attribute names, or NULL. */
static MtPart *
find_joint (const MtMjcfReading *self, const xmlNode *element, const char *attribute)
{
  const char *name = mt_xml_get (element, attribute);
  const MtPart *part = name ? mt_scene_find_joint (self->xml->draft, name, NULL) : NULL;

  return part && part->joint.mjcf && !part->joint.compound_name
           ? mt_draft_edit_part (self->xml->draft, part->id)
           : NULL;
}

static gboolean
follows (const MtScene *scene, const MtPart *part, const MtPart *leader)
{
  while (part != leader && part->joint.leaders)
    part = mt_scene_get_part (scene, mt_joint_leader (&part->joint, 0).leader);
  return part == leader;
}

static gboolean
is_driven_by_any (const GPtrArray *actuators, const MtPart *part)
{
  for (guint i = 0; i < actuators->len; i++)
    if (mt_mjcf_says (actuators->pdata[i], "joint", part->joint.name))
      return TRUE;

  return FALSE;
}

/* MuJoCo counts both joints from their "ref". Of the two, one that has an actuator leads. */
static gboolean
read_coupling (const MtMjcfReading *self, const xmlNode *element, const GPtrArray *actuators)
{
  MtScene *draft = self->xml->draft;
  MtPart *pair[] = { find_joint (self, element, "joint1"), find_joint (self, element, "joint2") };
  double terms[5] = { 0, 1 };

  if (!mt_xml_is (element, "joint") || !pair[0] || !pair[1] ||
      mt_mjcf_says (element, "active", "false") ||
      !mt_mjcf_read_list (element, "polycoef", 5, terms, NULL) || terms[1] == 0 || terms[2] != 0 ||
      terms[3] != 0 || terms[4] != 0)
    return FALSE;

  const int swaps = is_driven_by_any (actuators, pair[0]) && !is_driven_by_any (actuators, pair[1]);
  const double ratio =
    terms[1] * mt_joint_si_unit (&pair[1]->joint) / mt_joint_si_unit (&pair[0]->joint);
  const double offset = terms[0] / mt_joint_si_unit (&pair[0]->joint) +
                        mt_scene_get_value (draft, pair[0]->id) -
                        ratio * mt_scene_get_value (draft, pair[1]->id);
  const MtCouplingTerm term = { pair[!swaps]->id, swaps ? 1 / ratio : ratio };
  g_autoptr (GArray) leaders = g_array_append_val (g_array_new (FALSE, FALSE, sizeof term), term);

  if (pair[swaps]->joint.leaders || follows (draft, pair[!swaps], pair[swaps]))
    return FALSE;

  mt_joint_set_coupling (&pair[swaps]->joint, leaders, swaps ? -offset / ratio : offset);
  return TRUE;
}

static void
inherit_range (xmlNode *actuator, const MtJoint *joint)
{
  const double share = mt_mjcf_get_number (actuator, "inheritrange", 0, 0);
  const double middle = mt_span_middle (joint->limits) * mt_joint_si_unit (joint);
  const double reach = share * (joint->limits.to * mt_joint_si_unit (joint) - middle);
  const gboolean integrates = mt_mjcf_says (actuator, "dyntype", "integrator");

  if (share > 0) {
    mt_export_set_numbers (actuator, integrates ? "actrange" : "ctrlrange", 2,
                           (const double[]){ middle - reach, middle + reach });
    mt_xml_set (actuator, integrates ? "actlimited" : "ctrllimited", "true", NULL);
  }
}

static void
read_drive (const xmlNode *actuator, MtJoint *joint)
{
  g_autoptr (xmlDoc) own = mt_foreign_parse (joint->mjcf);

  mt_mjcf_read_drive (actuator, xmlFirstElementChild (xmlDocGetRootElement (own)), joint);
}

/* The actuators stay, for an export to put back in their order. A joint takes after its first. */
static void
read_drives (const MtMjcfReading *self, const GPtrArray *actuators)
{
  MtScene *draft = self->xml->draft;

  for (guint i = 0; i < self->coordinates->len; i++) {
    MtJoint *joint =
      &mt_draft_edit_part (draft, g_array_index (self->coordinates, MtPartId, i))->joint;
    g_autofree char *key = g_strconcat (joint->name ? joint->name : "", "_speed", NULL);
    xmlNode *speed = g_hash_table_lookup (self->customs, key);

    if (!joint->mjcf || joint->compound_name)
      continue;

    read_drive (NULL, joint);
    joint->speed = mt_max (mt_mjcf_get_number (speed, "data", 0, 0), 0) / mt_joint_si_unit (joint);
    g_hash_table_remove (self->customs, key);
    mt_xml_remove (speed);
  }

  for (guint i = actuators->len; i-- > 0;) {
    MtPart *part = mt_xml_is (actuators->pdata[i], "general")
                     ? find_joint (self, actuators->pdata[i], "joint")
                     : NULL;

    if (part) {
      inherit_range (actuators->pdata[i], &part->joint);
      read_drive (actuators->pdata[i], &part->joint);
    }

    mt_xml_unset (actuators->pdata[i], "inheritrange");
  }
}

static gboolean
read_allowed (const MtMjcfReading *self, GError **error)
{
  g_autoptr (GPtrArray) contacts = mt_mjcf_list_section (self->root, "contact");
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  const MtMjcfMask *masks = (const MtMjcfMask *) self->masks->data;

  for (guint i = 0; i < contacts->len; i++) {
    const char *names[] = { mt_xml_get (contacts->pdata[i], "body1"),
                            mt_xml_get (contacts->pdata[i], "body2") };
    const MtPart *a = names[0] ? mt_scene_find_part (self->xml->draft, names[0], NULL) : NULL;
    const MtPart *b = names[1] ? mt_scene_find_part (self->xml->draft, names[1], NULL) : NULL;

    if (a && b && a != b) {
      g_array_append_vals (pairs, (const MtPartPair[]){ mt_part_pair (a->id, b->id) }, 1);
      mt_xml_remove (contacts->pdata[i]);
    }
  }

  for (guint i = 0; i < self->masks->len && self->masks->len <= MOST_MASKS; i++)
    for (guint k = 0; k < i; k++)
      if (!(masks[i].type & masks[k].affinity) && !(masks[k].type & masks[i].affinity))
        g_array_append_vals (
          pairs, (const MtPartPair[]){ mt_part_pair (masks[i].part, masks[k].part) }, 1);

  return mt_draft_allow (self->xml->draft, pairs, error);
}

static int
count_coordinates (const MtPart *part)
{
  if (mt_part_is_root (part))
    return 7;
  return part->joint.compound_name ? 4 : 1;
}

static void
add_values (const MtScene *scene, const MtPart *part, const double *numbers, GArray *values)
{
  if (!part->joint.compound_name) {
    g_array_append_vals (values,
                         &(MtPoseValue){ part->id, *numbers / mt_joint_si_unit (&part->joint) }, 1);
    return;
  }

  const MtTransform turn = mt_mjcf_rotation_from_quaternion (numbers);

  for (int i = 0; i < 3; i++) {
    g_array_append_vals (
      values, &(MtPoseValue){ part->id, mt_vec3_get (mt_transform_to_angles (&turn), i) }, 1);
    part = mt_scene_get_part (scene, part->joint.parent);
  }
}

/* The key stays too, for where a free robot stands and for its controls. */
static void
read_key (const MtMjcfReading *self, xmlNode *key, GHashTable *names)
{
  MtScene *draft = self->xml->draft;
  const char *text = mt_xml_get (key, "qpos");
  const int most = 7 * (int) self->coordinates->len;
  g_autofree double *numbers = g_new0 (double, most + 1);
  const int count = text ? mt_number_parse_list (text, " \t\r\n", numbers, most) : 0;
  g_autoptr (GRefString) own = mt_xml_read_text (key, "name");
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (MtPoseValue));
  int at = 0;

  for (guint i = 0; i < self->coordinates->len; i++) {
    const MtPart *part = mt_scene_get_part (draft, g_array_index (self->coordinates, MtPartId, i));

    if (at >= count && !part->joint.compound_name)
      numbers[at] = mt_scene_get_value (draft, part->id) * mt_joint_si_unit (&part->joint);
    if (!(fabs (numbers[at]) < MT_MAX_MAGNITUDE / MT_METRE))
      numbers[at] = 0;
    if (mt_part_is_driven (part))
      add_values (draft, part, numbers + at, values);
    at += count_coordinates (part);
  }

  self->xml->current = key;
  if (count < 0 || count > at) {
    mt_xml_warn (self->xml, _ ("Skipped a key whose “qpos” does not fit the joints."));
    return;
  }

  mt_xml_set (key, "name", mt_mjcf_take_name (names, own ? own : "key"), NULL);
  mt_draft_put_pose (draft, mt_xml_get (key, "name"), values);
}

gboolean
mt_mjcf_read_mechanism (MtMjcfReading *self, GError **error)
{
  g_autoptr (GPtrArray) equalities = mt_mjcf_list_section (self->root, "equality");
  g_autoptr (GPtrArray) actuators = mt_mjcf_list_section (self->root, "actuator");
  g_autoptr (GPtrArray) keys = mt_mjcf_list_section (self->root, "keyframe");
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if ((double) keys->len * self->coordinates->len > MT_MAX_TIMELINE_VALUES ||
      MAX (MAX (equalities->len, actuators->len), keys->len) > MT_MAX_PARTS)
    return mt_refuse (error,
                      _ ("There are more equalities, actuators or keys than the limit of %u."),
                      MT_MAX_PARTS);

  for (guint i = 0; i < equalities->len; i++)
    if (read_coupling (self, equalities->pdata[i], actuators))
      mt_xml_remove (equalities->pdata[i]);
  for (guint i = 0; i < keys->len; i++)
    read_key (self, keys->pdata[i], names);

  self->xml->current = self->root;
  read_drives (self, actuators);
  return read_allowed (self, error);
}

/* A <connect> is a ball joint. It acts as a hinge where all the joints of its loop keep to one
 * plane. Returns the normal of that, or zero. */
static MtVec3
find_plane (const MtScene *scene, const GArray *way)
{
  MtVec3 normal = MT_VEC3_ZERO;

  for (guint i = 0; i < way->len; i++)
    if (mt_joint_type_turns (
          mt_scene_get_part (scene, g_array_index (way, MtPartId, i))->joint.type))
      normal = mt_scene_get_joint_line (scene, g_array_index (way, MtPartId, i)).axis;

  for (guint i = 0; i < way->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (way, MtPartId, i));
    const MtVec3 axis = mt_scene_get_joint_line (scene, part->id).axis;

    if ((mt_joint_type_turns (part->joint.type) ? mt_vec3_length (mt_vec3_cross (axis, normal))
                                                : fabs (mt_vec3_dot (axis, normal))) > 1e-9)
      return MT_VEC3_ZERO;
  }

  return normal;
}

/* The joints that have actuators drive it. */
static MtScene *
close_loop (const MtScene *scene, const xmlNode *connect)
{
  const char *names[] = { mt_xml_get (connect, "body1"), mt_xml_get (connect, "body2") };
  const MtPart *a = names[0] ? mt_scene_find_part (scene, names[0], NULL) : NULL;
  const MtPart *b = mt_scene_find_part (scene, names[1] ? names[1] : "world", NULL);
  g_autoptr (GArray) way = a && b ? mt_scene_find_way (scene, a->id, b->id, NULL) : NULL;
  g_autoptr (GArray) drivers = mt_ids_new ();
  MtVec3 anchor = MT_VEC3_ZERO;

  if (!way || mt_mjcf_says (connect, "active", "false") ||
      !mt_xml_read_vec3 (connect, "anchor", &anchor, NULL))
    return NULL;

  const MtTransform frame = mt_scene_get_frame (scene, a->id);
  const MtJointLine line = { mt_transform_point (&frame, mt_vec3_scale (anchor, MT_METRE)),
                             find_plane (scene, way) };

  if (mt_vec3_equal (line.axis, MT_VEC3_ZERO))
    return NULL;
  if (mt_scene_has_loop (scene, a->id, b->id))
    return mt_scene_ref (scene);

  for (guint i = 0; i < way->len; i++)
    if (mt_scene_get_part (scene, g_array_index (way, MtPartId, i))->joint.control !=
        MT_CONTROL_NONE)
      g_array_append_val (drivers, g_array_index (way, MtPartId, i));

  return mt_edit_close (scene, a->id, b->id, line, drivers, NULL);
}

MtScene *
mt_mjcf_close_loops (const MtMjcfReading *self, const MtScene *scene)
{
  g_autoptr (GPtrArray) equalities = mt_mjcf_list_section (self->root, "equality");
  MtScene *closed = mt_scene_ref (scene);

  for (guint i = 0, tried = 0; i < equalities->len && tried < MT_MAX_IMPORTED_LOOPS; i++) {
    if (!mt_xml_is (equalities->pdata[i], "connect"))
      continue;

    tried++;
    if (mt_scene_advance (&closed, close_loop (closed, equalities->pdata[i])))
      mt_xml_remove (equalities->pdata[i]);
  }

  return closed;
}
