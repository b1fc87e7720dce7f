/* Frames as MJCF spells them. */
#pragma once

#include "base/xml.h"
#include "model/scene.h"

/* "pos" and "quat". */
void mt_mjcf_set_frame (xmlNode *element, MtTransform frame);

/* The four numbers of a rotation, w first. */
void mt_mjcf_get_quaternion (const MtTransform *frame, double *numbers);

/* Those two attributes, which must be well-formed. */
MtTransform mt_mjcf_get_frame (const xmlNode *element);

/* @numbers are a quaternion of any length, w first. */
MtTransform mt_mjcf_rotation_from_quaternion (const double *numbers);

/* The shortest turn that takes z to @direction. */
MtTransform mt_mjcf_turn_z_to (MtVec3 direction);

/* The quaternion of the ball joint that the part hangs on. */
void mt_mjcf_get_ball_turn (const MtScene *scene, MtPartId id, double *numbers);

/* From a sensor's frame to that of a camera, which looks along -z with y up. */
#define MT_MJCF_CAMERA ((MtTransform){ .axes = { { 0, -1, 0 }, { 0, 0, 1 }, { -1, 0, 0 } } })
