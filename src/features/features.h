/* The holes, shafts and flat faces of a mesh, found from its triangles alone.
 * docs/internals/methods.md explains the method. */
#pragma once

#include "geometry/mesh.h"

#define MT_NO_FEATURE G_MAXUINT32

typedef enum {
  MT_FEATURE_HOLE,
  MT_FEATURE_SHAFT,
  MT_FEATURE_FACE,
} MtFeatureType;

/* Untranslated, and ending with NULL. */
extern const char *const mt_feature_type_names[];

/* In the mesh's frame and unit. */
typedef struct {
  MtFeatureType type;
  MtVec3 centre;   /* The middle of the axis, or a face's centroid. */
  MtVec3 axis;     /* A unit vector; for a face, its outward normal. */
  double diameter; /* Of the circle through the corners; for a face, of the circle of its area. */
  double length;   /* Zero for a face. */
  double sweep;    /* The angle that a cylinder's surface covers; zero for a face. */
  double area;
} MtFeature;

typedef struct {
  GArray *features; /* MtFeature: holes and shafts, then faces, each by falling area. */
  guint32 *of_face; /* For each triangle, an index into the features or MT_NO_FEATURE. */
} MtFeatures;

/* Owned by the mesh, and the same on every run. Thread-safe. */
const MtFeatures *mt_mesh_get_features (const MtMesh *mesh);
