/* OpenHRP's Humanoid, Joint and Segment. They are drawn as their PROTOs say or, without those, as
 * the Transform and the Group that they stand for; and on the way the robot's links are noted. */
#include "formats/vrml/walk.h"

#include "base/limits.h"
#include "base/text.h"

static const char *
get_string (const MtVrmlNode *node, const char *name)
{
  const MtVrmlField *field = mt_vrml_node_get_field (node, name);

  return field && field->strings && field->strings->len > 0 ? g_ptr_array_index (field->strings, 0)
                                                            : NULL;
}

static char *
get_name (const MtVrmlNode *node)
{
  const char *name = node->name ? node->name : get_string (node, "name");

  return name ? mt_text_tidy (name) : NULL;
}

/* The frame that is left when a transform's scale and shear are taken out. */
static MtTransform
make_rigid (MtTransform transform)
{
  const MtVec3 z = mt_vec3_normalize (transform.axes[2]);
  const MtVec3 y = mt_vec3_normalize (mt_vec3_cross (z, transform.axes[0]));

  return (MtTransform){ { mt_vec3_cross (y, z), y, z }, transform.origin };
}

/* Older models name one of the three axes. */
static gboolean
read_axis (const MtVrmlNode *node, MtVec3 *axis, GError **error)
{
  static const char *const names[] = { "X", "Y", "Z", NULL };
  const char *word = get_string (node, "jointAxis");
  const int index = word ? mt_text_index (names, word) : -1;

  *axis = mt_vec3_unit (index < 0 ? MT_AXIS_Z : index);
  return index >= 0 || mt_vrml_node_get_vec3 (node, "jointAxis", axis, error);
}

static gboolean
read_motion (const MtVrmlNode *node, MtLinkDescription *link, MtWarnings *warnings, GError **error)
{
  const char *type = get_string (node, "jointType");
  MtVrmlList lower;
  MtVrmlList upper;
  MtVrmlList speed;

  if (!read_axis (node, &link->axis, error) ||
      !mt_vrml_node_get_list (node, "llimit", 1, &lower, error) ||
      !mt_vrml_node_get_list (node, "ulimit", 1, &upper, error) ||
      !mt_vrml_node_get_list (node, "uvlimit", 1, &speed, error))
    return FALSE;

  link->has_limits = lower.count > 0 && upper.count > 0;
  if (link->has_limits)
    link->limits = (MtSpan){ *lower.values, *upper.values };
  link->speed = speed.count > 0 ? fabs (*speed.values) : 0;

  link->is_free = g_strcmp0 (type, "free") == 0;
  if (g_strcmp0 (type, "rotate") == 0)
    link->type = link->has_limits ? MT_JOINT_REVOLUTE : MT_JOINT_CONTINUOUS;
  if (g_strcmp0 (type, "slide") == 0)
    link->type = MT_JOINT_PRISMATIC;
  if (type && *type && link->type == MT_JOINT_FIXED && !link->is_free &&
      !g_str_equal (type, "fixed"))
    mt_warn_at (warnings, node->file->path, node->line,
                _ ("Mortise has no joint of the type “%.40s”. It is taken as fixed."), type);

  return TRUE;
}

static gboolean
begin_link (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  MtLinkDescription link = { .line = node->line, .parent = walk->link };
  MtVec3 centre = MT_VEC3_ZERO;

  if (walk->links->len == MT_MAX_BODIES)
    return mt_fail_at (walk->error, node->file->path, node->line,
                       _ ("There are more joints than the limit of %u."), MT_MAX_BODIES);
  if (!mt_vrml_walk_apply_transform (walk, node, "scale", &transform) ||
      !mt_vrml_node_get_vec3 (node, "center", &centre, walk->error) ||
      !read_motion (node, &link, walk->warnings, walk->error))
    return FALSE;

  link.joint_name = get_name (node);
  link.frame = make_rigid (transform);
  link.pivot = mt_transform_local_point (&link.frame, mt_transform_point (&transform, centre));
  link.axis = mt_transform_local_direction (
    &link.frame, mt_vec3_normalize (mt_transform_direction (&transform, link.axis)));

  walk->link = g_array_append_val (walk->links, link)->len;
  return TRUE;
}

static gboolean
add_segment (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  MtLinkDescription *link = &g_array_index (walk->links, MtLinkDescription, walk->link - 1);
  const MtTransform in_link =
    mt_transform_compose (mt_transform_invert (link->frame), make_rigid (transform));
  MtMass mass = { 0 };
  MtVrmlList matrix;

  if (!mt_vrml_node_get_numbers (node, "mass", 1, &mass.mass, walk->error) ||
      !mt_vrml_node_get_vec3 (node, "centerOfMass", &mass.centre, walk->error) ||
      !mt_vrml_node_get_list (node, "momentsOfInertia", 9, &matrix, walk->error))
    return FALSE;

  if (matrix.count > 0) {
    const double *m = matrix.values;

    mass.inertia = (MtTensor){ { m[0], m[4], m[8] }, { m[1], m[2], m[5] } };
  }

  link->mass = mt_mass_join (link->mass, mt_mass_move (mass, &in_link));
  if (!link->name)
    link->name = get_name (node);
  return TRUE;
}

static gboolean
draw (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  if (node->expansion)
    return mt_vrml_walk_node (walk, node->expansion, transform);

  return mt_vrml_walk_apply_transform (walk, node, "scale", &transform) &&
         mt_vrml_walk_children (
           walk, node, mt_vrml_node_is (node, "Humanoid") ? "humanoidBody" : "children", transform);
}

gboolean
mt_vrml_walk_humanoid (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  const guint outer = walk->link;

  if (mt_vrml_node_is (node, "Joint") && !begin_link (walk, node, transform))
    return FALSE;
  if (mt_vrml_node_is (node, "Segment") && walk->link > 0 && !add_segment (walk, node, transform))
    return FALSE;

  const gboolean drawn = draw (walk, node, transform);

  walk->link = outer;
  return drawn;
}
