/* How MJCF holds sensors. An IMU and a force sensor are a site with two of MuJoCo's own on it, and
 * a lidar is a fan of sites with a rangefinder on each. What MJCF has no attribute for stands in a
 * custom <numeric>: the type, and then the sensor's properties in the order of their table. */
#pragma once

/* After the name of the sensor. */
#define MT_MJCF_FIGURES "_sensor"
#define MT_MJCF_RAY "-ray-"
