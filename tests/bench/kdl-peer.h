/* Orocos KDL on a serial chain. Frames are three axes and then the origin, in millimetres. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct KdlChain KdlChain;

/* Each joint turns about the z axis of its frame in @rests, or slides along it. That frame is in
 * the one before; after the last joint's comes that of the tip. */
KdlChain *kdl_chain_new (const double *rests, const gboolean *slides, guint n_joints);
void kdl_chain_free (KdlChain *chain);

/* Fills the frame of each joint, and then the tip's. */
void kdl_chain_pose (KdlChain *chain, const double *values, double *frames);

/* The LMA solver, from @values. It knows no limits and no collisions. */
void kdl_chain_solve (KdlChain *chain, const double *goal, double *values);

G_END_DECLS
