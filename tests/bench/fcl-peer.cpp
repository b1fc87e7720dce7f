#include "bench/fcl-peer.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

struct FclModel {
  fcl::BVHModel<fcl::OBBRSSd> tree;
};

namespace
{

fcl::Transform3d
to_transform (const double *frame)
{
  fcl::Transform3d transform = fcl::Transform3d::Identity ();

  transform.affine () = Eigen::Map<const Eigen::Matrix<double, 3, 4>> (frame);
  return transform;
}

} // namespace

FclModel *
fcl_model_new (const double *coordinates, guint n_triangles)
{
  auto *model = new FclModel;

  model->tree.beginModel (static_cast<int> (n_triangles), static_cast<int> (3 * n_triangles));
  for (const double *p = coordinates; p < coordinates + 9UL * n_triangles; p += 9)
    model->tree.addTriangle (fcl::Vector3d (p), fcl::Vector3d (p + 3), fcl::Vector3d (p + 6));
  model->tree.endModel ();
  model->tree.computeLocalAABB ();

  return model;
}

void
fcl_model_free (FclModel *model)
{
  delete model;
}

gboolean
fcl_collides (const FclModel *a, const double *a_frame, const FclModel *b, const double *b_frame)
{
  const fcl::CollisionRequestd request (1, false);
  fcl::CollisionResultd result;

  return fcl::collide (&a->tree, to_transform (a_frame), &b->tree, to_transform (b_frame), request,
                       result) > 0
           ? TRUE
           : FALSE;
}

/* FCL prunes only where both of its tolerances allow, so the relative one is set wide. */
double
fcl_distance (const FclModel *a, const double *a_frame, const FclModel *b, const double *b_frame,
              double tolerance)
{
  const fcl::DistanceRequestd request (false, false, 1, tolerance);
  fcl::DistanceResultd result;

  return fcl::distance (&a->tree, to_transform (a_frame), &b->tree, to_transform (b_frame), request,
                        result);
}

gboolean
fcl_any_collides (FclModel *const *models, const double *frames, guint n_models, const guint *pairs,
                  guint n_pairs)
{
  std::vector<fcl::AABBd> boxes (n_models);

  for (gsize i = 0; i < n_models; i++) {
    const fcl::Transform3d frame = to_transform (frames + 12 * i);
    const fcl::AABBd &own = models[i]->tree.aabb_local;
    const fcl::Vector3d half = frame.linear ().cwiseAbs () * (own.max_ - own.min_) / 2;

    boxes[i] = fcl::AABBd (frame * own.center () - half, frame * own.center () + half);
  }

  for (const guint *p = pairs; p < pairs + 2UL * n_pairs; p += 2)
    if (boxes[p[0]].overlap (boxes[p[1]]) &&
        fcl_collides (models[p[0]], frames + 12UL * p[0], models[p[1]], frames + 12UL * p[1]) !=
          FALSE)
      return TRUE;

  return FALSE;
}
