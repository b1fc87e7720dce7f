/* Frames as MJCF spells them. */
#pragma once

#include "base/xml.h"
#include "math/transform.h"

/* "pos" and "quat". */
void mt_mjcf_set_frame (xmlNode *element, MtTransform frame);

/* The four numbers of a rotation, w first. */
void mt_mjcf_get_quaternion (const MtTransform *frame, double *numbers);
