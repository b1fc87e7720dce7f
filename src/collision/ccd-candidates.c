/* A walk over two trees. Beside a bearing, thousands of triangles are near each other and none can
 * meet, so whole boxes are ruled out by what the screw leaves alone. */
#include "collision/ccd-candidates.h"

#include "base/tolerance.h"
#include "collision/kernel/tree.h"
#include "collision/pair.h"

/* A tree's boxes may be off by this share of its radius. */
#define BOX_NOISE 2e-6

/* How far along the screw's axis something lies, and how far from it. */
typedef struct {
  MtSpan heights;
  MtSpan radii;
} Ring;

typedef struct {
  MtVec3 centre;
  MtVec3 axes[3];
  double half_size[3];
  Ring ring;
  gint32 child;
} Box;

/* All is in the still body's frame, and the moving body comes first. */
typedef struct {
  MtBody bodies[2];
  const MtTree *trees[2];
  MtScrew screw;
  double share;
  double margin;
  MtCcdCandidateFunc func;
  gpointer data;
} Walk;

static gboolean
are_apart (MtSpan a, MtSpan b)
{
  return a.from >= b.to - MT_TOUCH_TOLERANCE || b.from >= a.to - MT_TOUCH_TOLERANCE;
}

/* How far the points at which the two could meet go in the whole motion; 0 if there are none. */
static double
find_way (const MtScrew *screw, const Ring *a, const Ring *b)
{
  if (screw->angle == 0)
    return fabs (screw->slide);
  if (are_apart (a->radii, b->radii) ||
      (fabs (screw->slide) < MT_SAVED_EPSILON && are_apart (a->heights, b->heights)))
    return 0;

  return hypot (screw->angle * mt_min (a->radii.to, b->radii.to), screw->slide);
}

static MtVec3
see_along_axis (const MtScrew *screw, MtVec3 vector)
{
  return mt_vec3_step (vector, screw->axis, -mt_vec3_dot (vector, screw->axis));
}

static Ring
ring_of_triangle (const MtScrew *screw, const MtTriangle *triangle)
{
  MtTriangle seen;
  double most = 0;

  for (int i = 0; i < 3; i++) {
    seen.corners[i] = see_along_axis (screw, mt_vec3_sub (triangle->corners[i], screw->pivot));
    most = mt_max (most, mt_vec3_length (seen.corners[i]));
  }

  return (Ring){ mt_triangle_project (triangle, screw->axis),
                 { mt_vec3_length (mt_triangle_closest_point (&seen, MT_VEC3_ZERO)), most } };
}

static double
reach_along (const Box *box, MtVec3 direction)
{
  double reach = 0;

  for (int i = 0; i < 3; i++)
    reach += box->half_size[i] * fabs (mt_vec3_dot (box->axes[i], direction));

  return reach;
}

static Ring
ring_of_box (const MtScrew *screw, const Box *box)
{
  const double height = mt_vec3_dot (box->centre, screw->axis);
  const double rise = reach_along (box, screw->axis);
  const MtVec3 arm = see_along_axis (screw, mt_vec3_sub (box->centre, screw->pivot));
  const MtVec3 outward = mt_vec3_normalize (arm);
  const double radius = mt_vec3_length (arm);
  const double depth = reach_along (box, outward);
  const double width = radius > MT_EPSILON
                         ? reach_along (box, mt_vec3_cross (screw->axis, outward))
                         : box->half_size[0] + box->half_size[1] + box->half_size[2];

  return (Ring){ { height - rise, height + rise },
                 { radius - depth, sqrt ((radius + depth) * (radius + depth) + width * width) } };
}

static MtVec3
read_lane (const MtLanes3 *lanes, int lane)
{
  return mt_vec3 (lanes->x[lane], lanes->y[lane], lanes->z[lane]);
}

static Box
read_box (const Walk *self, int side, gint32 index, int lane)
{
  const MtTree *tree = self->trees[side];
  const MtTreeNode *node = &tree->nodes[index];
  const MtTransform *frame = &self->bodies[side].frame;
  Box box = { .centre = mt_transform_point (
                frame, mt_vec3_add (tree->middle, read_lane (&node->centre, lane))),
              .child = node->children[lane] };

  for (int i = 0; i < 3; i++) {
    box.axes[i] = mt_transform_direction (frame, read_lane (&node->axes[i], lane));
    box.half_size[i] = node->half_size[i][lane] + BOX_NOISE * tree->radius;
  }

  box.ring = ring_of_box (&self->screw, &box);
  return box;
}

/* The gap along @normal closes by no more than the moving box's speed that way, and the bend of its
 * course. */
static gboolean
stay_parted (const Walk *self, const Box *moving, const Box *still, MtVec3 normal)
{
  const MtScrew *screw = &self->screw;
  const double gap = fabs (mt_vec3_dot (mt_vec3_sub (still->centre, moving->centre), normal)) -
                     reach_along (moving, normal) - reach_along (still, normal);

  if (gap < -MT_TOUCH_TOLERANCE / 2)
    return FALSE;

  const MtVec3 lever = mt_vec3_cross (normal, screw->axis);
  const double speed =
    fabs (screw->angle * mt_vec3_dot (mt_vec3_sub (moving->centre, screw->pivot), lever) +
          screw->slide * mt_vec3_dot (normal, screw->axis)) +
    screw->angle * reach_along (moving, lever);
  const double bend =
    screw->angle * screw->angle * moving->ring.radii.to * mt_vec3_length (lever) / 2;

  return speed + bend < MT_TOUCH_TOLERANCE / 2 ||
         gap > self->margin + self->share * (speed + self->share * bend);
}

static gboolean
may_meet (const Walk *self, const Box *moving, const Box *still)
{
  if (find_way (&self->screw, &moving->ring, &still->ring) == 0)
    return FALSE;

  for (int i = 0; i < 3; i++)
    if (stay_parted (self, moving, still, still->axes[i]) ||
        stay_parted (self, moving, still, moving->axes[i]))
      return FALSE;

  return TRUE;
}

static void
visit_leaves (Walk *self, const Box boxes[2])
{
  MtTriangle triangles[2][MT_LEAF_SIZE];
  Ring rings[2][MT_LEAF_SIZE];
  int counts[2];

  for (int side = 0; side < 2; side++) {
    const MtTreeLeaf *leaf = &self->trees[side]->leaves[~boxes[side].child];

    counts[side] = mt_tree_leaf_count (leaf);
    for (int i = 0; i < counts[side]; i++) {
      const MtTriangle own = mt_mesh_triangle (self->bodies[side].mesh, leaf->faces[i]);

      triangles[side][i] = mt_triangle_transform (&own, &self->bodies[side].frame);
      rings[side][i] = ring_of_triangle (&self->screw, &triangles[side][i]);
    }
  }

  for (int i = 0; i < counts[0]; i++) {
    for (int k = 0; k < counts[1]; k++) {
      const double way = find_way (&self->screw, &rings[0][i], &rings[1][k]);

      if (way > 0 && (self->screw.angle > 0 ||
                      mt_pair_blocks (&triangles[0][i], &triangles[1][k], self->screw.axis)))
        self->share = self->func (&triangles[0][i], &triangles[1][k], way, self->data);
    }
  }
}

static double
size_of (const Box *box)
{
  return box->child < 0 ? -1 : box->half_size[0] + box->half_size[1] + box->half_size[2];
}

/* Opens the larger of the two. */
static void
visit_boxes (Walk *self, const Box boxes[2])
{
  if (!may_meet (self, &boxes[0], &boxes[1]))
    return;

  if (boxes[0].child < 0 && boxes[1].child < 0) {
    visit_leaves (self, boxes);
    return;
  }

  const int side = size_of (&boxes[1]) > size_of (&boxes[0]);
  const gint32 opened = boxes[side].child;
  Box inner[] = { boxes[0], boxes[1] };

  for (MtLaneSet lanes = mt_tree_node_used (&self->trees[side]->nodes[opened]); lanes;) {
    inner[side] = read_box (self, side, opened, mt_lanes_take (&lanes));
    visit_boxes (self, inner);
  }
}

void
mt_ccd_find_candidates (const MtBody *moving, const MtBody *still, const MtScrew *screw,
                        double share, double margin, MtCcdCandidateFunc func, gpointer data)
{
  Walk self = {
    .bodies = { { moving->mesh, mt_transform_relative (&still->frame, &moving->frame) },
                { still->mesh, MT_TRANSFORM_IDENTITY } },
    .trees = { mt_mesh_get_tree (moving->mesh), mt_mesh_get_tree (still->mesh) },
    .screw = { mt_transform_local_point (&still->frame, screw->pivot),
               mt_transform_local_direction (&still->frame, screw->axis), screw->angle,
               screw->slide },
    .share = share,
    .margin = margin,
    .func = func,
    .data = data,
  };

  visit_boxes (&self, (const Box[]){ read_box (&self, 0, 0, 0), read_box (&self, 1, 0, 0) });
}
