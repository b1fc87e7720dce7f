/* Two trees that face each other, and one box against the eight of a node. */
#pragma once

#include "collision/kernel/path.h"

enum {
  MT_MOVING,
  MT_STILL,
};

/* A rigid transform: three columns and the origin. The fourth elements are zero. */
typedef struct {
  MtQuad columns[4];
} MtQuadFrame;

typedef struct {
  MtSearch *search;
  const MtTree *trees[2];
  MtQuadFrame into[2];  /* Each side's coordinates from the other's. */
  MtQuad directions[2]; /* The search's, in each side's frame, and reversed for the still side. */
  float noise;          /* What any length may be off by. Every bound is weakened by it. */
  float cutoff;
} MtMeshPair;

/* The boxes of a node, and the other tree's box in their frame. */
typedef struct {
  const MtTreeNode *node;
  int side; /* The node's. */
  MtQuad axes[3];
  float half_size[3];
  MtLanes3 apart; /* From the one box to each of the eight. */

  MtLanes cosines[3][3]; /* Between the one's axis and the eight's. */
  MtLanes slants[3][3];  /* The same without their signs. */
  MtLanes along_one[3];  /* @apart, on the one's axes. */
} MtFacing;

/* On some axis: how far the boxes' middles are apart, and up to where their shadows overlap. */
typedef struct {
  MtLanes apart;
  MtLanes reach;
} MtShadows;

MT_INLINE MtQuad
mt_quad (MtVec3 v)
{
  return (MtQuad){ (float) v.x, (float) v.y, (float) v.z, 0 };
}

MT_INLINE MtLanes
mt_lanes3_dot_quad (const MtLanes3 *a, MtQuad b)
{
  return a->x * b[0] + a->y * b[1] + a->z * b[2];
}

MT_INLINE float
mt_quad_dot (MtQuad a, MtQuad b)
{
  const MtQuad product = a * b;

  return product[0] + product[1] + product[2];
}

MT_INLINE MtQuad
mt_quad_frame_turn (const MtQuadFrame *frame, const MtLanes3 *v, guint lane)
{
  return frame->columns[0] * v->x[lane] + frame->columns[1] * v->y[lane] +
         frame->columns[2] * v->z[lane];
}

/* Takes on what a visitor has changed. */
MT_INLINE void
mt_mesh_pair_update (MtMeshPair *self)
{
  const MtSearch *search = self->search;

  self->cutoff = (float) search->cutoff;
  self->directions[MT_MOVING] =
    mt_quad (mt_transform_local_direction (&search->relative, search->direction));
  self->directions[MT_STILL] = -mt_quad (search->direction);
}

MT_INLINE void
mt_mesh_pair_init (MtMeshPair *self, MtSearch *search)
{
  const MtTransform *relative = &search->relative;
  const MtTree *moving = mt_mesh_get_tree (search->moving);
  const MtTree *still = mt_mesh_get_tree (search->still);
  const MtVec3 offset = mt_vec3_sub (mt_transform_point (relative, moving->middle), still->middle);

  self->search = search;
  self->trees[MT_MOVING] = moving;
  self->trees[MT_STILL] = still;

  for (int i = 0; i < 3; i++) {
    self->into[MT_STILL].columns[i] = mt_quad (relative->axes[i]);
    self->into[MT_MOVING].columns[i] =
      mt_quad (mt_vec3 (mt_vec3_get (relative->axes[0], i), mt_vec3_get (relative->axes[1], i),
                        mt_vec3_get (relative->axes[2], i)));
  }
  self->into[MT_STILL].columns[3] = mt_quad (offset);
  self->into[MT_MOVING].columns[3] = -mt_quad (mt_transform_local_direction (relative, offset));

  self->noise = (float) (MT_FLOAT_NOISE * (moving->radius + still->radius +
                                           mt_vec3_length (offset) + search->margin));
  mt_mesh_pair_update (self);
}

/* Sets the node @opened of @side against the other side's box @slot. */
MT_INLINE void
mt_facing_init (MtFacing *f, const MtMeshPair *encounter, int side, gint32 opened, MtTreeSlot slot)
{
  const MtTreeNode *node = &encounter->trees[side]->nodes[opened];
  const MtTreeNode *holder = &encounter->trees[!side]->nodes[slot / MT_LANES];
  const MtQuadFrame *frame = &encounter->into[side];
  const MtQuad centre =
    mt_quad_frame_turn (frame, &holder->centre, slot % MT_LANES) + frame->columns[3];

  f->node = node;
  f->side = side;
  f->apart = (MtLanes3){ node->centre.x - centre[0], node->centre.y - centre[1],
                         node->centre.z - centre[2] };

  for (int i = 0; i < 3; i++) {
    f->axes[i] = mt_quad_frame_turn (frame, &holder->axes[i], slot % MT_LANES);
    f->half_size[i] = holder->half_size[i][slot % MT_LANES];
    f->along_one[i] = mt_lanes3_dot_quad (&f->apart, f->axes[i]);

    for (int k = 0; k < 3; k++) {
      f->cosines[i][k] = mt_lanes3_dot_quad (&node->axes[k], f->axes[i]);
      f->slants[i][k] = mt_lanes_abs (f->cosines[i][k]);
    }
  }
}

/* On the one box's axis @i. */
MT_INLINE MtShadows
mt_facing_on_one (const MtFacing *f, int i)
{
  const MtLanes *half = f->node->half_size;

  return (MtShadows){ f->along_one[i], f->half_size[i] + f->slants[i][0] * half[0] +
                                         f->slants[i][1] * half[1] + f->slants[i][2] * half[2] };
}

/* On the eight's axis @k. */
MT_INLINE MtShadows
mt_facing_on_eight (const MtFacing *f, int k)
{
  const float *half = f->half_size;

  return (MtShadows){ mt_lanes3_dot (f->apart, f->node->axes[k]),
                      f->node->half_size[k] + f->slants[0][k] * half[0] +
                        f->slants[1][k] * half[1] + f->slants[2][k] * half[2] };
}

/* On the cross product of those two, which is at most of unit length. */
MT_INLINE MtShadows
mt_facing_across (const MtFacing *f, int i, int k)
{
  const int i1 = (i + 1) % 3;
  const int i2 = (i + 2) % 3;
  const int k1 = (k + 1) % 3;
  const int k2 = (k + 2) % 3;

  return (MtShadows){
    f->along_one[i2] * f->cosines[i1][k] - f->along_one[i1] * f->cosines[i2][k],
    f->half_size[i1] * f->slants[i2][k] + f->half_size[i2] * f->slants[i1][k] +
      f->node->half_size[k1] * f->slants[i][k2] + f->node->half_size[k2] * f->slants[i][k1],
  };
}

/* On any @axis. */
MT_INLINE MtShadows
mt_facing_on (const MtFacing *f, MtLanes3 axis)
{
  MtShadows shadows = { mt_lanes3_dot (f->apart, axis), mt_lanes_all (0) };

  for (int i = 0; i < 3; i++)
    shadows.reach += f->half_size[i] * mt_lanes_abs (mt_lanes3_dot_quad (&axis, f->axes[i])) +
                     f->node->half_size[i] * mt_lanes_abs (mt_lanes3_dot (axis, f->node->axes[i]));

  return shadows;
}

/* Negative where they overlap. */
MT_INLINE MtLanes
mt_shadows_gap (MtShadows shadows)
{
  return mt_lanes_abs (shadows.apart) - shadows.reach;
}

MT_INLINE MtLanes3
mt_lanes3_of_quad (MtQuad v)
{
  return (MtLanes3){ mt_lanes_all (v[0]), mt_lanes_all (v[1]), mt_lanes_all (v[2]) };
}
