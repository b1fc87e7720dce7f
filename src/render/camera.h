/* A turntable camera with z up. Pixels count from the view's top left corner. */
#pragma once

#include "math/box.h"

/* See stereo.h. */
typedef enum {
  MT_STEREO_OFF,
  MT_STEREO_SIDE_BY_SIDE, /* The left eye's view is on the left. */
  MT_STEREO_ANAGLYPH,     /* It is the red channel. */
} MtStereo;

typedef struct {
  MtVec3 target;
  double distance; /* From the eye to the target. */
  double yaw;      /* Of the eye about z, from +x. */
  double pitch;    /* Of the eye above the level. */
  gboolean orthographic;
  double width;
  double height;

  /* Zero, except for the view of a robot's own camera or a headset's eye: a turn about the line of
   * sight, and the tangent of half the vertical field of view. */
  double roll;
  double spread;

  /* These change only how it is drawn. */
  MtStereo stereo;
  double eye_distance;
  gboolean sees_grey;

  /* An eye's: the tangents of the angles by which the middle of its view lies to the right of its
   * line of sight and above it; and, unless its pixels are square, that of half its width. */
  double slant;
  double rise;
  double side_spread;
} MtCamera;

typedef struct {
  double x, y;
} MtPixel;

/* The tangent of half the vertical field of view. */
double mt_camera_get_spread (const MtCamera *camera);

/* That of half the horizontal one. */
double mt_camera_get_side_spread (const MtCamera *camera);

/* Looks at the origin from the front, a little from the right and above. */
MtCamera mt_camera_default (double width, double height);

/* The eye's frame: x to the right, y up, and z towards the viewer. */
MtTransform mt_camera_frame (const MtCamera *camera);

/* Gives it such a frame, and keeps its distance. */
void mt_camera_set_frame (MtCamera *camera, MtTransform frame);

MtRay mt_camera_ray (const MtCamera *camera, MtPixel pixel);
MtPixel mt_camera_project (const MtCamera *camera, MtVec3 point);

/* The length that one pixel covers at @point. */
double mt_camera_pixel_size (const MtCamera *camera, MtVec3 point);

/* The point under @pixel that is as far away as the target. */
MtVec3 mt_camera_point_at (const MtCamera *camera, MtPixel pixel);

/* Turns about @pivot, which keeps its place on the screen. */
void mt_camera_orbit (MtCamera *camera, MtVec3 pivot, double yaw, double pitch);

/* Shifts the view so that @anchor moves by the given pixels. */
void mt_camera_pan (MtCamera *camera, MtVec3 anchor, double dx, double dy);

/* Multiplies the distance to @anchor by @factor; it keeps its place on the screen. */
void mt_camera_zoom (MtCamera *camera, MtVec3 anchor, double factor);

/* Looks from the side that @direction points to. */
void mt_camera_look_from (MtCamera *camera, MtVec3 direction);

/* Fits the @points (MtVec3) into the view. A single one is only centred. */
void mt_camera_fit (MtCamera *camera, const GArray *points);
