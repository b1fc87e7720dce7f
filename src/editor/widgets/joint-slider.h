/* A slider, a number and a reset for one joint. Values are in radians or millimetres.
 * It emits "moved" (double) as the user changes the value, and "settled" () when they let go. */
#pragma once

#include "model/joint.h"
#include "model/part.h"

#include <gtk/gtk.h>

#define MT_TYPE_JOINT_SLIDER (mt_joint_slider_get_type ())
G_DECLARE_FINAL_TYPE (MtJointSlider, mt_joint_slider, MT, JOINT_SLIDER, GtkBox)

/* For the joint that @part hangs on. */
MtJointSlider *mt_joint_slider_new (const MtPart *part);
MtPartId mt_joint_slider_get_part (MtJointSlider *self);

void mt_joint_slider_set_joint (MtJointSlider *self, const char *title, MtJointType type,
                                MtSpan limits);
void mt_joint_slider_set_value (MtJointSlider *self, double value);
