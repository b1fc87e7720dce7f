#include "bench/kdl-peer.h"

#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_lma.hpp>
#include <memory>

namespace
{

/* The solver's default weights are meant for metres. With them, this tolerance is 0.001 mm and
 * 0.006°. */
constexpr double metre = 1000;
constexpr double tolerance = 1e-6;

KDL::Frame
to_frame (const double *f)
{
  return { KDL::Rotation (f[0], f[3], f[6], f[1], f[4], f[7], f[2], f[5], f[8]),
           KDL::Vector (f[9], f[10], f[11]) / metre };
}

} // namespace

struct KdlChain {
  KDL::Chain chain;
  std::vector<double> units;
  std::vector<KDL::Frame> frames;
  KDL::JntArray values;
  KDL::JntArray solution;
  std::unique_ptr<KDL::ChainFkSolverPos_recursive> forward;
  std::unique_ptr<KDL::ChainIkSolverPos_LMA> inverse;
};

KdlChain *
kdl_chain_new (const double *rests, const gboolean *slides, guint n_joints)
{
  auto *self = new KdlChain;

  for (gsize i = 0; i < n_joints; i++) {
    const KDL::Frame rest = to_frame (rests + 12 * i);

    self->chain.addSegment (
      KDL::Segment (KDL::Joint (rest.p, rest.M.UnitZ (),
                                slides[i] != FALSE ? KDL::Joint::TransAxis : KDL::Joint::RotAxis),
                    rest));
    self->units.push_back (slides[i] != FALSE ? metre : 1);
  }

  self->chain.addSegment (
    KDL::Segment (KDL::Joint (KDL::Joint::None), to_frame (rests + 12UL * n_joints)));
  self->frames.resize (n_joints + 1);
  self->values.resize (n_joints);
  self->solution.resize (n_joints);
  self->forward = std::make_unique<KDL::ChainFkSolverPos_recursive> (self->chain);
  self->inverse = std::make_unique<KDL::ChainIkSolverPos_LMA> (self->chain, tolerance);
  return self;
}

void
kdl_chain_free (KdlChain *chain)
{
  delete chain;
}

void
kdl_chain_pose (KdlChain *chain, const double *values, double *frames)
{
  for (guint i = 0; i < chain->units.size (); i++)
    chain->values (i) = values[i] / chain->units[i];

  chain->forward->JntToCart (chain->values, chain->frames);

  for (const KDL::Frame &frame : chain->frames)
    for (int i = 0; i < 12; i++)
      *frames++ = i < 9 ? frame.M (i % 3, i / 3) : frame.p (i - 9) * metre;
}

void
kdl_chain_solve (KdlChain *chain, const double *goal, double *values)
{
  for (guint i = 0; i < chain->units.size (); i++)
    chain->values (i) = values[i] / chain->units[i];

  chain->inverse->CartToJnt (chain->values, to_frame (goal), chain->solution);

  for (guint i = 0; i < chain->units.size (); i++)
    values[i] = chain->solution (i) * chain->units[i];
}
