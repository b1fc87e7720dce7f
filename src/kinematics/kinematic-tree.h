/* A scene's mechanism, flattened so that many poses can be worked out quickly. Parts that are fixed
 * to each other are one link. A kinematic tree is immutable, and may be used from any thread. */
#pragma once

#include "model/scene.h"

#define MT_NO_LINK G_MAXUINT

/* See mt_kinematic_tree_group (). */
#define MT_GROUP_STILL G_MAXUINT
#define MT_GROUP_ABSENT (G_MAXUINT - 1)

/* How many poses are worked out at once. */
#define MT_POSE_BATCH 2

/* Its frame has the joint's axis as z, and the pivot as its origin. */
typedef struct {
  const MtPart *part; /* The topmost: a root, or the one that hangs on the joint. */
  guint parent;       /* MT_NO_LINK for a root. */
  MtTransform rest;   /* In the parent's frame at value 0, or in the world's. */
  guint variable;     /* Its place among the variables, if the joint can be set. */
  gboolean stays;     /* It is a root that stands firm, or an obstacle. */
  double value;       /* In the scene. */
} MtLink;

static inline MtTransform
mt_link_turn (MtTransform frame, double sine, double cosine)
{
  return (MtTransform){
    { mt_vec3_step (mt_vec3_scale (frame.axes[0], cosine), frame.axes[1], sine),
      mt_vec3_step (mt_vec3_scale (frame.axes[1], cosine), frame.axes[0], -sine), frame.axes[2] },
    frame.origin
  };
}

/* The link's @frame once its joint has gone on by @value. */
static inline MtTransform
mt_link_move (const MtLink *link, MtTransform frame, double value)
{
  if (link->part->joint.type == MT_JOINT_PRISMATIC) {
    frame.origin = mt_vec3_step (frame.origin, frame.axes[2], value);
    return frame;
  }

  return mt_link_turn (frame, sin (value), cos (value));
}

/* How a point moves for a radian or a millimetre of one joint: a column of a Jacobian. */
typedef struct {
  MtVec3 linear;
  MtVec3 angular;
} MtTwist;

/* That of the joint of a link that stands at @frame. */
static inline MtTwist
mt_link_get_twist (const MtLink *link, const MtTransform *frame, MtVec3 point)
{
  return link->part->joint.type == MT_JOINT_PRISMATIC
           ? (MtTwist){ frame->axes[2], MT_VEC3_ZERO }
           : (MtTwist){ mt_vec3_cross (frame->axes[2], mt_vec3_sub (point, frame->origin)),
                        frame->axes[2] };
}

/* Where a part sits. */
typedef struct {
  guint link;
  MtTransform offset;
} MtLinkOffset;

typedef struct {
  MtScene *scene;
  MtLink *links; /* Parents first. */
  guint n_links;

  /* A pose is given by its variables: the values of the joints that can be set. */
  guint *driven; /* The link of each. */
  double *saved; /* The scene's own. */
  guint n_variables;

  GArray *followers;   /* Their links as guint, leaders first. */
  MtLinkOffset *seats; /* By MtPartId. */
} MtKinematicTree;

MtKinematicTree *mt_kinematic_tree_new (const MtScene *scene);
void mt_kinematic_tree_free (MtKinematicTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtKinematicTree, mt_kinematic_tree_free)

static inline const MtJoint *
mt_kinematic_tree_get_joint (const MtKinematicTree *tree, guint variable)
{
  return &tree->links[tree->driven[variable]].part->joint;
}

/* That of the joint that moves the part. */
static inline guint
mt_kinematic_tree_get_variable (const MtKinematicTree *tree, MtPartId id)
{
  return tree->links[tree->seats[id].link].variable;
}

/* The link's parent, past any frames between the joints of one body. */
static inline guint
mt_kinematic_tree_get_carrier (const MtKinematicTree *tree, guint link)
{
  while (tree->links[link].part->joint.is_stacked &&
         !tree->links[tree->links[link].parent].part->solid &&
         tree->links[tree->links[link].parent].parent != MT_NO_LINK)
    link = tree->links[link].parent;
  return tree->links[link].parent;
}

/* Whether the hinge of a loop joins two links. */
gboolean mt_kinematic_tree_are_hinged (const MtKinematicTree *tree, guint a, guint b);

/* Sets those of @values, one for each link, that belong to followers. */
void mt_kinematic_tree_apply_couplings (const MtKinematicTree *tree, double *values,
                                        gboolean are_rates);

/* Fills, for each link, how its joint's value follows @variable: 0 if it does not, and NAN if it
 * does through a loop. */
void mt_kinematic_tree_find_gains (const MtKinematicTree *tree, guint variable, double *gains);

/* For each link, a number that it shares with those that it keeps its place to while the joints
 * with a gain move. MT_GROUP_STILL is the world's. Free it with g_free (). */
guint *mt_kinematic_tree_group (const MtKinematicTree *tree, const double *gains);

/* The values that a variable is drawn from: its limits, or one turn. */
MtSpan mt_kinematic_tree_get_range (const MtKinematicTree *tree, guint variable);

/* Fills the variables of a pose evenly from those. */
void mt_kinematic_tree_sample (const MtKinematicTree *tree, GRand *random, double *variables);

/* Forward kinematics: from @count poses' variables, one after another, the same poses' frames of
 * all links. It is quickest for multiples of MT_POSE_BATCH. Limits are not looked at. With loops it
 * is much slower, goes to each pose from the saved one, and stops at one that the linkage cannot
 * reach. Returns how many poses it has worked out. */
guint mt_kinematic_tree_pose (const MtKinematicTree *tree, const double *variables, guint count,
                              MtTransform *frames);

/* The quick way, for variables that drive no loop: passive joints stay as they are saved. */
void mt_kinematic_tree_pose_open (const MtKinematicTree *tree, const double *variables, guint count,
                                  MtTransform *frames);

/* The same for one pose, and only for the @count links of @path, which leads from a root outward.
 * @values are those of their joints. */
void mt_kinematic_tree_pose_path (const MtKinematicTree *tree, const guint *path,
                                  const double *values, guint count, MtTransform *frames);

/* The frames of all links as they stand in @posed, which is the kinematic tree's scene in another
 * pose. */
void mt_kinematic_tree_read_frames (const MtKinematicTree *tree, const MtScene *posed,
                                    MtTransform *frames);

/* A part's frame, from those of a pose's links. */
static inline MtTransform
mt_kinematic_tree_get_frame (const MtKinematicTree *tree, const MtTransform *frames, MtPartId id)
{
  return mt_transform_compose (frames[tree->seats[id].link], tree->seats[id].offset);
}

/* The scene in that pose, as far as the limits allow. */
MtScene *mt_kinematic_tree_take_pose (const MtKinematicTree *tree, const double *variables,
                                      GError **error);
