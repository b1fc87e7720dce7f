#include "features/axis.h"

#include "features/features.h"

MtRay
mt_surface_find_axis (const MtMesh *mesh, guint face)
{
  const MtFeatures *features = mt_mesh_get_features (mesh);

  if (features->of_face[face] == MT_NO_FEATURE) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, face);

    return (MtRay){ mt_triangle_centre (&triangle), mt_triangle_normal (&triangle) };
  }

  const MtFeature *feature =
    &g_array_index (features->features, MtFeature, features->of_face[face]);

  return (MtRay){ feature->centre, feature->axis };
}
