/* Gazebo's <sensor>, which stands in SDF and in a URDF's <gazebo>. */
#pragma once

#include "base/xml.h"
#include "model/sensor.h"

/* FALSE if it is of another type, or cannot be read; @sensor is to be cleared all the same. */
gboolean mt_sdf_read_sensor (const xmlNode *element, MtSensor *sensor);

/* Changes in @element only what differs from @sensor. It may be empty. */
void mt_sdf_write_sensor (xmlNode *element, const MtSensor *sensor);
