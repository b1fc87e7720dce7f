/* A tree of boxes over triangles, for winding numbers and rays. */
#pragma once

#include "geometry/triangle.h"

typedef struct MtWindingTree MtWindingTree;

typedef struct {
  double distance;
  gboolean from_behind;
} MtWindingHit;

/* Takes an array of MtTriangle, which may be empty. */
MtWindingTree *mt_winding_tree_new (GArray *triangles);
void mt_winding_tree_free (MtWindingTree *tree);

/* How often the triangles wrap round @point, to within a few hundredths. */
double mt_winding_tree_number (const MtWindingTree *tree, MtVec3 point);

/* Replaces @hit if @ray meets a triangle sooner. */
void mt_winding_tree_cast (const MtWindingTree *tree, MtRay ray, MtWindingHit *hit);
