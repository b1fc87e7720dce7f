/* Boxes and round solids, centred on the origin, with z as their axis. */
#pragma once

#include "geometry/builder.h"

/* A multiple of four, so that a round solid has its exact bounds. */
#define MT_ROUND_SIDES 48

#define MT_BOX_TRIANGLES 12
#define MT_SPHERE_TRIANGLES ((guint64) MT_ROUND_SIDES * (MT_ROUND_SIDES - 2))

typedef enum {
  MT_SURFACE_SIDE = 1 << 0,
  MT_SURFACE_BOTTOM = 1 << 1,
  MT_SURFACE_TOP = 1 << 2,
  MT_SURFACE_ALL = MT_SURFACE_SIDE | MT_SURFACE_BOTTOM | MT_SURFACE_TOP,
} MtSurfaces;

/* A cylinder, or with a top radius of zero a cone. */
typedef struct {
  double bottom_radius;
  double top_radius;
  double height;
  MtSurfaces surfaces;
} MtFrustum;

/* At least as many as it is made of. */
guint mt_frustum_count_triangles (MtFrustum frustum);

/* Each adds one patch, mapped by @transform. */
void mt_primitive_add_box (MtMeshBuilder *builder, MtTransform transform, MtColour colour,
                           MtVec3 size);
void mt_primitive_add_frustum (MtMeshBuilder *builder, MtTransform transform, MtColour colour,
                               MtFrustum frustum);
void mt_primitive_add_sphere (MtMeshBuilder *builder, MtTransform transform, MtColour colour,
                              double radius);

/* @length is that between the centres of its ends. */
void mt_primitive_add_capsule (MtMeshBuilder *builder, MtTransform transform, MtColour colour,
                               double radius, double length);
