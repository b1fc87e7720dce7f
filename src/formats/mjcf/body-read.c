/* An MJCF's tree of bodies, with their joints and sites. */
#include "formats/mjcf/reading.h"

#include "base/limits.h"
#include "model/compound.h"
#include "model/draft.h"
#include "model/rules.h"

/* NULL past the limit. */
static MtPart *
add_part (const MtMjcfReading *self, const char *name, GError **error)
{
  if (mt_scene_count_parts (self->xml->draft) >= MT_MAX_PARTS) {
    mt_refuse (error, _ ("There are more parts than the limit of %u."), MT_MAX_PARTS);
    return NULL;
  }

  return mt_draft_add_part (self->xml->draft, name);
}

/* The element's own name, or one that is made of @stem and @suffix. */
static const char *
get_name (GHashTable *taken, const xmlNode *element, const char *stem, const char *suffix)
{
  const char *own = mt_xml_get (element, "name");
  g_autofree char *wanted = g_strconcat (stem, suffix, NULL);

  return own && *own ? own : mt_mjcf_take_name (taken, wanted);
}

static void
fix_to (const MtMjcfReading *self, MtPart *part, MtPartId parent)
{
  part->joint =
    (MtJoint){ .name = g_strdup (get_name (self->joint_names, NULL, part->name, "_joint")),
               .parent = parent,
               .axis = { 0, 0, 1 },
               .serial = MT_MOST_STEPS * ++self->xml->n_joints };
}

static void
read_limits (xmlNode *element, MtJoint *joint, double unit)
{
  const MtSpan range = { unit * mt_mjcf_get_number (element, "range", 0, 0),
                         unit * mt_mjcf_get_number (element, "range", 1, 0) };

  if (mt_mjcf_says (element, "limited", "true")) {
    joint->type = unit > 1 ? MT_JOINT_PRISMATIC : MT_JOINT_REVOLUTE;
    joint->limits = range;
  } else {
    joint->type = unit > 1 ? MT_JOINT_PRISMATIC : MT_JOINT_CONTINUOUS;
    joint->limits = unit > 1 ? (MtSpan){ -MT_FREE_TRAVEL, MT_FREE_TRAVEL }
                             : mt_joint_type_default_limits (joint->type);
  }
}

/* The body stands at @frame when the joint is at its "ref". */
static gboolean
read_joint (const MtMjcfReading *self, xmlNode *element, MtPart *part, MtTransform frame,
            GError **error)
{
  static const char *const types[] = { "hinge", "slide", "ball", NULL };
  const gboolean is_ball = mt_mjcf_says (element, "type", "ball");
  const double unit = mt_mjcf_says (element, "type", "slide") ? MT_METRE : 1;
  const double rest = is_ball ? 0 : unit * mt_mjcf_get_number (element, "ref", 0, 0);
  MtJoint *joint = &part->joint;
  int type = 0;

  self->xml->current = element;
  if (!mt_xml_read_word (element, "type", types, &type, error) ||
      !mt_xml_read_vec3 (element, "axis", &joint->axis, error) ||
      !mt_xml_read_numbers (element, "frictionloss", 1, &joint->friction, error) ||
      !mt_xml_read_numbers (element, "damping", 1, &joint->damping, error))
    return FALSE;

  joint->pivot = mt_mjcf_get_frame (element).origin;
  joint->control = MT_CONTROL_NONE;
  read_limits (element, joint, unit);
  mt_part_set_origin (part, mt_transform_compose (frame, mt_joint_motion (joint, -rest)));
  mt_draft_set_value (self->xml->draft, part->id, rest);
  if (!mt_rules_check_part (self->xml->draft, part, error))
    return FALSE;

  if (mt_mjcf_get_number (element, "stiffness", 0, 0) != 0)
    mt_mjcf_note_unheld (self, "stiffness");
  if (!is_ball)
    mt_mjcf_unset_all (element, "range limited");
  mt_mjcf_keep (element, "name type axis pos damping frictionloss", &joint->mjcf);
  g_array_append_val (self->coordinates, part->id);
  if (is_ball)
    mt_draft_unfold (self->xml->draft, part, MT_COMPOUND_BALL);

  self->xml->current = element->parent;
  mt_xml_remove (element);
  return TRUE;
}

static gboolean
is_free_joint (const xmlNode *element)
{
  return mt_xml_is (element, "freejoint") ||
         (mt_xml_is (element, "joint") && mt_mjcf_says (element, "type", "free"));
}

static GPtrArray *
list_joints (const xmlNode *body)
{
  GPtrArray *joints = g_ptr_array_new ();

  for (xmlNode *child = body->children; child; child = child->next)
    if (mt_xml_is (child, "joint") || is_free_joint (child))
      g_ptr_array_add (joints, child);

  return joints;
}

/* All its joints but the last move a plain frame, which is named for the joint. */
static MtPart *
hang_body (const MtMjcfReading *self, const xmlNode *body, const char *name, MtPartId parent,
           GError **error)
{
  g_autoptr (GPtrArray) joints = list_joints (body);
  MtPart *part = NULL;

  for (guint i = 0; i < joints->len; i++) {
    g_autofree char *joint =
      g_strdup (get_name (self->joint_names, joints->pdata[i], name, "_joint"));

    part = add_part (
      self, i + 1 < joints->len ? get_name (self->part_names, NULL, joint, "_frame") : name, error);
    if (!part)
      return NULL;

    part->joint = (MtJoint){ .name = g_steal_pointer (&joint),
                             .parent = parent,
                             .axis = { 0, 0, 1 },
                             .serial = MT_MOST_STEPS * ++self->xml->n_joints,
                             .is_stacked = i > 0 };
    if (!read_joint (self, joints->pdata[i], part,
                     i == 0 ? mt_mjcf_get_frame (body) : MT_TRANSFORM_IDENTITY, error))
      return NULL;
    parent = part->id;
  }

  return part;
}

/* A free body of the world is a root, and so is a fixed one if the world is no part. */
static MtPart *
place_body (const MtMjcfReading *self, const xmlNode *body, MtPartId parent, GError **error)
{
  g_autoptr (GPtrArray) joints = list_joints (body);
  const char *name = get_name (self->part_names, body, "body", "");
  const gboolean is_free =
    joints->len == 1 && is_free_joint (joints->pdata[0]) && mt_xml_is (body->parent, "worldbody");

  for (guint i = 0; i < joints->len; i++) {
    if (!is_free && is_free_joint (joints->pdata[i])) {
      mt_refuse (error, _ ("A free joint must be the only joint of a body of the world."));
      return NULL;
    }
  }

  if (joints->len > 0 && !is_free)
    return hang_body (self, body, name, parent, error);

  MtPart *part = add_part (self, name, error);

  if (!part)
    return NULL;

  mt_part_set_origin (part, mt_mjcf_get_frame (body));
  if (is_free)
    g_array_append_val (self->coordinates, part->id);
  else if (parent != MT_NO_PART)
    fix_to (self, part, parent);
  else
    part->role = MT_ROLE_FIXED;
  return part;
}

/* It keeps its name only if a body has taken that. */
static gboolean
read_site (const MtMjcfReading *self, xmlNode *site, const MtPart *holder, GError **error)
{
  const char *own = mt_xml_get (site, "name");
  const gboolean is_taken = g_hash_table_contains (self->part_names, own);
  g_autofree char *wanted = g_strconcat (own, is_taken ? "_site" : "", NULL);
  MtPart *part = add_part (self, mt_mjcf_take_name (self->part_names, wanted), error);

  if (!part)
    return FALSE;

  fix_to (self, part, holder->id);
  mt_part_set_origin (part, mt_mjcf_get_frame (site));
  part->mass.source = MT_MASS_TYPED;
  mt_mjcf_keep (site, is_taken ? "pos quat" : "pos quat name", &part->mjcf);
  return mt_rules_check_part (self->xml->draft, part, error);
}

static gboolean
is_named_site (const xmlNode *element)
{
  return mt_xml_is (element, "site") && mt_xml_get (element, "name") &&
         *mt_xml_get (element, "name");
}

static gboolean
read_contents (MtMjcfReading *self, xmlNode *body, MtPart *part, GError **error)
{
  for (xmlNode *child = xmlFirstElementChild (body), *next; child; child = next) {
    const gboolean is_sensor = mt_mjcf_read_sensor (self, child, part);
    const gboolean is_frame = !is_sensor && is_named_site (child);

    next = xmlNextElementSibling (child);
    self->xml->current = child;
    if (is_frame && !read_site (self, child, part, error))
      return FALSE;
    if (mt_mjcf_is_one_of (child, "composite flexcomp plugin"))
      mt_mjcf_note_unheld (self, (const char *) child->name);

    self->xml->current = body;
    if (is_frame || is_sensor)
      mt_xml_remove (child);
  }

  return mt_mjcf_read_matter (self, body, part, error);
}

/* The bodies within it are not part of what is kept. */
static void
keep_body (xmlNode *body, MtPart *part)
{
  xmlNode *copy = xmlDocCopyNode (body, body->doc, 2);

  for (xmlNode *child = xmlFirstElementChild (body); child; child = xmlNextElementSibling (child))
    if (!mt_xml_is (child, "body"))
      xmlAddChild (copy, xmlDocCopyNode (child, body->doc, 1));

  mt_mjcf_unset_all (copy, "name pos quat");
  if (copy->properties || copy->children || mt_part_is_root (part))
    mt_mjcf_keep (copy, "", &part->mjcf);
  xmlFreeNode (copy);
}

static gboolean
finish_part (const MtMjcfReading *self, const xmlNode *element, MtPart *part, GError **error)
{
  self->xml->current = element;
  g_hash_table_insert (self->xml->part_elements, GUINT_TO_POINTER (part->id), (gpointer) element);
  return mt_rules_check_part (self->xml->draft, part, error) &&
         mt_xml_finish_part (self->xml, part, error);
}

/* Lists the bodies, parents first, and sets their names and those of their joints aside. */
static GPtrArray *
list_bodies (const MtMjcfReading *self)
{
  GPtrArray *bodies = g_ptr_array_new ();

  g_hash_table_insert (self->part_names, g_strdup ("world"), NULL);
  for (xmlNode *element = xmlFirstElementChild (self->root); element;
       element = mt_mjcf_is_one_of (element, "worldbody body") ? mt_xml_next_element (element)
                                                               : mt_mjcf_skip (element)) {
    const gboolean is_body = mt_xml_is (element, "body") && element->parent != self->root;

    if (is_body)
      g_ptr_array_add (bodies, element);
    if (mt_xml_get (element, "name") && (is_body || mt_mjcf_is_one_of (element, "joint freejoint")))
      g_hash_table_insert (is_body ? self->part_names : self->joint_names,
                           g_strdup (mt_xml_get (element, "name")), NULL);
  }

  return bodies;
}

static gboolean
needs_world (const xmlNode *world)
{
  for (const xmlNode *child = world->children; child; child = child->next) {
    const xmlNode *joint = mt_xml_is (child, "body") ? mt_xml_find_child (child, "joint") : NULL;

    if ((joint && !is_free_joint (joint)) || is_named_site (child) ||
        (mt_xml_is (child, "geom") && !mt_mjcf_says (child, "type", "plane") &&
         !mt_mjcf_says (child, "type", "hfield")))
      return TRUE;
  }

  return FALSE;
}

/* The first level plane is the floor. */
static void
read_floor (const MtMjcfReading *self, xmlNode *world)
{
  MtSettings settings = mt_scene_get_settings (self->xml->draft);

  for (xmlNode *child = world->children; child && !settings.has_floor; child = child->next) {
    if (mt_xml_is (child, "geom") && mt_mjcf_says (child, "type", "plane") &&
        mt_mjcf_get_frame (child).axes[MT_AXIS_Z].z > 1 - 1e-12) {
      settings.has_floor = TRUE;
      settings.floor = mt_mjcf_get_frame (child).origin.z;
      mt_xml_set (child, MT_MJCF_FLOOR_MARK, "true", NULL);
    }
  }

  mt_draft_set_settings (self->xml->draft, settings);
}

/* Each included file may have its own. */
static xmlNode *
join_worlds (xmlNode *root)
{
  xmlNode *world = mt_xml_find_or_add_child (root, "worldbody");

  for (xmlNode *other = world->next; other; other = other->next) {
    for (xmlNode *child;
         mt_xml_is (other, "worldbody") && (child = xmlFirstElementChild (other));) {
      xmlUnlinkNode (child);
      xmlAddChild (world, child);
    }
  }

  return world;
}

static void
scale_masses (const MtMjcfReading *self)
{
  const double wanted = mt_mjcf_get_number (self->compiler, "settotalmass", 0, 0);
  MtScene *draft = self->xml->draft;
  double total = 0;

  for (guint i = 0; i < mt_scene_count_parts (draft); i++)
    total += mt_scene_part_at (draft, i)->mass.given.mass;

  for (guint i = 0; wanted > 0 && total > 0 && i < mt_scene_count_parts (draft); i++) {
    MtPart *part = mt_draft_edit_part (draft, mt_scene_part_at (draft, i)->id);

    part->mass.given = mt_mass_scale (part->mass.given, wanted / total);
  }
}

gboolean
mt_mjcf_read_bodies (MtMjcfReading *self, GError **error)
{
  xmlNode *world = join_worlds (self->root);
  g_autoptr (GPtrArray) bodies = list_bodies (self);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);

  self->xml->n_parts = bodies->len;
  read_floor (self, world);
  if (needs_world (world)) {
    MtPart *part = mt_draft_add_part (self->xml->draft, "world");

    part->role = MT_ROLE_FIXED;
    g_hash_table_insert (ids, world, GUINT_TO_POINTER (part->id));
    if (!read_contents (self, world, part, error) || !finish_part (self, world, part, error))
      return FALSE;
  } else if (bodies->len == 0) {
    return mt_refuse (error, _ ("The model has no bodies. Open the file that includes this one."));
  }

  for (guint i = 0; i < bodies->len; i++) {
    xmlNode *body = bodies->pdata[i];

    self->xml->current = body;

    MtPart *part =
      place_body (self, body, GPOINTER_TO_UINT (g_hash_table_lookup (ids, body->parent)), error);

    if (!part || !read_contents (self, body, part, error) || !finish_part (self, body, part, error))
      return FALSE;

    g_hash_table_insert (ids, body, GUINT_TO_POINTER (part->id));
    keep_body (body, part);
  }

  scale_masses (self);
  return TRUE;
}
