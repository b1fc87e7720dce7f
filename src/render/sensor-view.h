/* What a sensor sees, and the marks that show where it looks. */
#pragma once

#include "model/scene.h"
#include "render/camera.h"
#include "render/drawing.h"

/* The view of the @camera on @part, so many pixels wide. */
MtCamera mt_sensor_view_get_camera (const MtScene *scene, const MtPart *part,
                                    const MtSensor *camera, double width);

/* The parts as they are, with no marks. The drawing borrows the scene's meshes. */
MtDrawing *mt_sensor_view_draw (const MtScene *scene);

/* Its field of view, about @length long. Of a lidar's, what the robot blocks is red. */
void mt_sensor_view_add_field (MtDrawing *drawing, const MtScene *scene, const MtPart *part,
                               const MtSensor *sensor, double length);
