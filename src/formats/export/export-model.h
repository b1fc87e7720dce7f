/* A robot as simulators want it: rigid frames, shapes with nothing left to scale or mirror, and a
 * mass on all that moves. The writers for simulators all start from this. */
#pragma once

#include "formats/export/export-types.h"
#include "formats/xml/attributes.h"

/* Borrows @scene. Shapes are left out unless they are asked for. */
MtExportModel *mt_export_model_new (const MtScene *scene, MtExportModelFlags flags);
void mt_export_model_free (MtExportModel *robot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtExportModel, mt_export_model_free)

/* What to call the shape's files. */
char *mt_export_model_name_files (const MtExportBody *body, const MtExportShape *shape);

/* Whether its joint has a single value in a URDF, which planar and floating ones have not. */
static inline gboolean
mt_export_body_has_simple_joint (const MtExportBody *body)
{
  return mt_part_moves (body->part) && body->first == body->part && !body->is_within_joint;
}

static inline const MtExportShape *
mt_export_body_shape_at (const MtExportBody *body, guint index)
{
  return &g_array_index (body->shapes, MtExportShape, index);
}

/* The leader of a joint that follows just one of the robot's, or NULL. Sets the ratio in SI units.
 */
const MtExportBody *mt_export_model_find_leader (const MtExportModel *robot, const MtJoint *joint,
                                                 double *ratio);

/* Metres or radians to one of the joint's own units. */
double mt_joint_si_unit (const MtJoint *joint);

/* Attributes, with 15 significant digits however small the values. Lengths become metres. */
void mt_export_set_numbers (xmlNode *element, const char *name, int count, const double *values);
void mt_export_set_number (xmlNode *element, const char *name, double value);
void mt_export_set_limit (xmlNode *element, const char *name, double value);
void mt_export_set_vec3 (xmlNode *element, const char *name, MtVec3 value);
void mt_export_set_lengths (xmlNode *element, const char *name, MtVec3 value);
void mt_export_set_colour (xmlNode *element, const char *name, MtColour colour);
