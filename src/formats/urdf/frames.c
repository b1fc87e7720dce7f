#include "formats/urdf/frames.h"

#include "base/tolerance.h"

MtVec3
mt_urdf_get_link_origin (const MtPart *part)
{
  const MtVec3 axis = mt_vec3_normalize (part->joint.axis);
  const MtVec3 off_axis = mt_vec3_cross (part->joint.pivot, axis);

  return mt_joint_type_turns (part->joint.type) && mt_vec3_length (off_axis) > MT_EPSILON
           ? part->joint.pivot
           : MT_VEC3_ZERO;
}

void
mt_urdf_add_origin (xmlNode *parent, MtTransform frame, const MtPart *holder)
{
  xmlNode *origin = mt_xml_add_child (parent, "origin");

  mt_export_set_lengths (origin, "xyz",
                         holder ? mt_vec3_sub (frame.origin, mt_urdf_get_link_origin (holder))
                                : frame.origin);
  mt_export_set_vec3 (origin, "rpy", mt_transform_to_angles (&frame));
}

const MtExportBody *
mt_urdf_find_root (const MtExportModel *robot)
{
  const MtPart *first = robot->bodies[0].part;
  guint n_roots = 0;

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    if (body->is_world)
      return body;
    n_roots += mt_part_is_root (body->part);
  }

  return n_roots == 1 && (first->role == MT_ROLE_FLOATING ||
                          mt_transform_is_near (&first->origin, &MT_TRANSFORM_IDENTITY, MT_EPSILON))
           ? &robot->bodies[0]
           : NULL;
}
