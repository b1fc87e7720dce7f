/* A configuration of RViz whose camera suits the robot. */
#include "formats/ros/writing.h"

#include "base/number.h"
#include "formats/urdf/frames.h"

/* The camera stands back by so many times the robot's size. */
#define VIEW_DISTANCE 1.8

char *
mt_ros_write_rviz (const MtRosWriter *writer, const char *display)
{
  const MtExportModel *robot = writer->robot;
  const MtExportBody *root = mt_urdf_find_root (robot);
  const MtTransform into_root =
    mt_transform_invert (root ? root->part->origin : MT_TRANSFORM_IDENTITY);
  g_autoptr (GString) frame = g_string_new (NULL);
  MtBox box = MT_BOX_EMPTY;

  mt_yaml_add (frame, "%q", writer->root);
  for (guint i = 0; i < robot->n_bodies; i++)
    box = mt_box_join (box, mt_scene_get_bounds (robot->scene, robot->bodies[i].part->id));

  const double size = mt_max (mt_box_diagonal (box), 10) / MT_METRE;
  const MtVec3 middle =
    mt_vec3_scale (mt_transform_point (&into_root, mt_box_centre (box)), 1 / MT_METRE);
  g_autofree char *point = g_strdup_printf ("{X: %s, Y: %s, Z: %s}", mt_number (middle.x).text,
                                            mt_number (middle.y).text, mt_number (middle.z).text);

  return mt_ros_fill (
    writer, "display.rviz",
    (const char *const[]){ "@CELL@", mt_number (pow (10, round (log10 (size / 4)))).text,
                           "@DISTANCE@", mt_number (VIEW_DISTANCE * size).text, "@MIDDLE@", point,
                           "@DISPLAY@", display, "@FRAME@", frame->str, NULL });
}
