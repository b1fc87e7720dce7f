#include "formats/export/drive.h"

#include "model/control.h"

#define PARALLEL 0.999
#define SAME_SIZE 0.02

/* Where the middle of its tread lies along the world's direction @left. */
static double
find_place (const MtExportModel *robot, const MtExportBody *wheel, MtVec3 left)
{
  MtSpan span = MT_SPAN_EMPTY;

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtMesh *mesh = mt_part_get_weighed_mesh (body->part);
    const MtTransform frame = mt_scene_get_frame (robot->scene, body->part->id);
    const MtJointLine axle = mt_scene_get_joint_line (robot->scene, wheel->part->id);
    const double tread = 0.9 * mt_scene_get_wheel_radius (robot->scene, wheel->part);

    if (robot->tree->seats[body->part->id].link != robot->tree->seats[wheel->part->id].link)
      continue;

    for (guint i = 0; mesh && i < mesh->n_vertices; i++) {
      const MtVec3 point = mt_transform_point (&frame, mesh->vertices[i]);

      if (mt_vec3_length (mt_vec3_cross (mt_vec3_sub (point, axle.pivot), axle.axis)) > tread)
        span = mt_span_include (span, mt_vec3_dot (point, left));
    }
  }

  return mt_span_middle (span);
}

/* NULL unless they all hang on one root, alike. */
static GPtrArray *
list_wheels (const MtExportModel *robot, const MtExportBody **base)
{
  const MtScene *scene = robot->scene;
  const MtKinematicTree *tree = robot->tree;
  g_autoptr (GPtrArray) wheels = g_ptr_array_new ();

  for (MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const double radius = mt_scene_get_wheel_radius (scene, body->part);

    if (radius == 0 || body->control != MT_CONTROL_VELOCITY)
      continue;

    const MtLink *carrier = &tree->links[tree->links[tree->seats[body->part->id].link].parent];
    const MtPart *first = wheels->len > 0 ? ((MtExportBody *) wheels->pdata[0])->part : body->part;

    if (carrier->parent != MT_NO_LINK || (*base && (*base)->part != carrier->part) ||
        fabs (radius / mt_scene_get_wheel_radius (scene, first) - 1) > SAME_SIZE ||
        fabs (mt_vec3_dot (mt_scene_get_joint_line (scene, first->id).axis,
                           mt_scene_get_joint_line (scene, body->part->id).axis)) < PARALLEL)
      return NULL;

    *base = robot->by_id[carrier->part->id];
    g_ptr_array_add (wheels, body);
  }

  return wheels->len > 1 ? g_steal_pointer (&wheels) : NULL;
}

/* A wheel that turns about the direction to the left rolls forward. */
static gboolean
sort_wheels (MtDifferentialDrive *drive, const MtExportModel *robot, const GPtrArray *wheels,
             MtVec3 left)
{
  g_autofree double *places = g_new0 (double, wheels->len);
  double middle = 0;

  for (guint i = 0; i < wheels->len; i++) {
    places[i] = find_place (robot, wheels->pdata[i], left);
    middle += places[i] / wheels->len;
  }

  for (guint i = 0; i < wheels->len; i++) {
    const MtPart *part = ((MtExportBody *) wheels->pdata[i])->part;
    const int side = places[i] < middle;
    const int sense =
      mt_vec3_dot (mt_scene_get_joint_line (robot->scene, part->id).axis, left) > 0 ? 1 : -1;

    if (drive->senses[side] == -sense)
      return FALSE;

    drive->senses[side] = sense;
    drive->track += 2 * fabs (places[i] - middle) / wheels->len / MT_METRE;
    drive->radius += mt_scene_get_wheel_radius (robot->scene, part) / wheels->len / MT_METRE;
    g_ptr_array_add (drive->wheels[side], wheels->pdata[i]);
  }

  return drive->wheels[0]->len == drive->wheels[1]->len && drive->track > 0.1 * drive->radius;
}

MtDifferentialDrive
mt_differential_drive_measure (const MtExportModel *robot)
{
  MtDifferentialDrive drive = { .wheels = { g_ptr_array_new (), g_ptr_array_new () } };
  const MtExportBody *base = NULL;
  g_autoptr (GPtrArray) wheels = list_wheels (robot, &base);

  if (!wheels || !base)
    return drive;

  const MtVec3 axle =
    mt_scene_get_joint_line (robot->scene, ((MtExportBody *) wheels->pdata[0])->part->id).axis;
  const MtTransform frame = mt_scene_get_frame (robot->scene, base->part->id);
  const double along_x =
    mt_vec3_dot (mt_vec3_cross (axle, mt_vec3_unit (MT_AXIS_Z)), frame.axes[MT_AXIS_X]);

  drive.is_along_x = fabs (along_x) > PARALLEL && frame.axes[MT_AXIS_Z].z > PARALLEL;
  drive.base = sort_wheels (&drive, robot, wheels, mt_vec3_scale (axle, along_x < -0.5 ? -1 : 1))
                 ? base
                 : NULL;
  return drive;
}

void
mt_differential_drive_clear (MtDifferentialDrive *drive)
{
  g_clear_pointer (&drive->wheels[0], g_ptr_array_unref);
  g_clear_pointer (&drive->wheels[1], g_ptr_array_unref);
}

gboolean
mt_differential_drive_has (const MtDifferentialDrive *drive, const MtExportBody *body)
{
  return drive->base && (g_ptr_array_find (drive->wheels[0], body, NULL) ||
                         g_ptr_array_find (drive->wheels[1], body, NULL));
}
