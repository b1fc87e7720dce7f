/* The convex hull of points, from qhull. */
#pragma once

#include "math/vec3.h"

typedef struct {
  guint corners[3];    /* Indices of points, counter-clockwise from outside. */
  guint neighbours[3]; /* The triangle over the edge from each corner to the next. */
  MtVec3 normal;       /* Outward and of unit length, even where the triangle has no area. */
} MtHullTriangle;

/* Takes an array of finite MtVec3 and returns one of MtHullTriangle, or NULL if the points span
 * no volume. With @joggle, qhull nudges them until they do. */
GArray *mt_hull_triangulate (const GArray *points, gboolean joggle);
