/* A sensor on a part. It looks along the x axis of its placement, with z up. */
#pragma once

#include "model/shape.h"

#define MT_MAX_SENSOR_SIDE 20000U
#define MT_MAX_SENSORS 1000U /* On one part. */

typedef enum {
  MT_SENSOR_CAMERA,
  MT_SENSOR_DEPTH,
  MT_SENSOR_LIDAR,
  MT_SENSOR_IMU,
  MT_SENSOR_FORCE, /* What the part's joint carries. */
} MtSensorType;

extern const char *const mt_sensor_type_names[];

typedef struct {
  char *name; /* A GRefString. */
  MtSensorType type;
  MtPlacement placement;
  double rate;

  /* Of one that sees. The fields of view are in degrees; a camera's vertical one is not used. */
  double fov;
  double vertical_fov;
  guint width;
  guint height;
  double near;
  double far;

  char *mjcf; /* See kept-mjcf.h. */
} MtSensor;

/* With the figures of a common one of its type. */
MtSensor mt_sensor_new (const char *name, MtSensorType type);
MtSensor mt_sensor_copy (const MtSensor *sensor);
void mt_sensor_clear (MtSensor *sensor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtSensor, mt_sensor_clear)

static inline gboolean
mt_sensor_is_camera (const MtSensor *sensor)
{
  return sensor->type <= MT_SENSOR_DEPTH;
}

static inline gboolean
mt_sensor_sees (const MtSensor *sensor)
{
  return sensor->type <= MT_SENSOR_LIDAR;
}

/* Whether the row of the table of properties with that @name means anything to it. */
gboolean mt_sensor_has_property (const MtSensor *sensor, const char *name);

/* In degrees. A camera's follows from the shape of its picture. */
double mt_sensor_get_vertical_fov (const MtSensor *sensor);

/* The unit direction, in its own frame, of a lidar's ray. */
MtVec3 mt_sensor_get_ray (const MtSensor *sensor, guint column, guint row);
