/* Meshes whose measures are known. */
#pragma once

#include "collision/body.h"

/* The box between two corners. */
MtMesh *mt_solid_box (MtVec3 min, MtVec3 max);

/* The same without its two faces at the largest z. */
MtMesh *mt_solid_open_box (MtVec3 min, MtVec3 max);

/* A square in the plane z = 0, from -@half to @half. */
MtMesh *mt_solid_sheet (double half);

/* A ring about z, of 2 * @around * @across triangles. A @tube wider than @radius is not allowed. */
MtMesh *mt_solid_torus (double radius, double tube, guint around, guint across);

/* A tube about z, centred on the origin; with no @bore, a rod. The radii are to the corners. */
MtMesh *mt_solid_tube (double bore, double radius, double length, guint sides);

/* A ball of 2 * @around * (@rings - 1) triangles. */
MtMesh *mt_solid_ball (double radius, guint around, guint rings);

/* The convex hull of @count random points on an ellipsoid with these half axes. */
MtMesh *mt_solid_pebble (GRand *random, MtVec3 half_axes, guint count);

/* Three corners (MtVec3) to a triangle, kept as they are even if it has no area. */
MtMesh *mt_solid_soup (const GArray *corners);

/* These take their arguments. */
MtMesh *mt_solid_inside_out (MtMesh *mesh);
MtMesh *mt_solid_join (MtMesh *a, MtMesh *b);
MtMesh *mt_solid_move (MtMesh *mesh, MtTransform by);

/* @mesh at @frame within a scene that stands at @scene. */
MtBody mt_solid_place (const MtMesh *mesh, MtTransform scene, MtTransform frame);

/* In the world frame. */
MtTriangle mt_solid_triangle (const MtBody *body, guint face);
