/* A scene's mechanism, flattened so that many poses can be worked out quickly. Parts that are fixed
 * to each other are one link. A rig is immutable, and may be used from any thread. */
#pragma once

#include "model/scene.h"

#define MT_NO_LINK G_MAXUINT

/* See mt_rig_group (). */
#define MT_GROUP_STILL G_MAXUINT
#define MT_GROUP_ABSENT (G_MAXUINT - 1)

/* How many poses are worked out at once. */
#define MT_RIG_BATCH 2

/* Its frame has the joint's axis as z, and the pivot as its origin. */
typedef struct {
  const MtPart *part; /* The topmost: a root, or the one that hangs on the joint. */
  guint parent;       /* MT_NO_LINK for a root. */
  MtTransform rest;   /* In the parent's frame at value 0, or in the world's. */
  guint setting;      /* Its place among the settings, if the joint can be set. */
  gboolean stays;     /* It is a root that stands firm, or an obstacle. */
  double value;       /* In the scene. */
} MtRigLink;

/* Where a part sits. */
typedef struct {
  guint link;
  MtTransform offset;
} MtRigSeat;

typedef struct {
  MtScene *scene;
  MtRigLink *links; /* Parents first. */
  guint n_links;

  /* A pose is given by its settings: the values of the joints that can be set. */
  guint *driven; /* The link of each. */
  double *saved; /* The scene's own. */
  guint n_settings;

  GArray *followers; /* Their links as guint, leaders first. */
  MtRigSeat *seats;  /* By MtPartId. */
} MtRig;

MtRig *mt_rig_new (const MtScene *scene);
void mt_rig_free (MtRig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRig, mt_rig_free)

static inline const MtJoint *
mt_rig_get_joint (const MtRig *rig, guint setting)
{
  return &rig->links[rig->driven[setting]].part->joint;
}

/* Whether the hinge of a loop joins two links. */
gboolean mt_rig_are_hinged (const MtRig *rig, guint a, guint b);

/* Fills, for each link, how its joint's value follows @setting: 0 if it does not, and NAN if it
 * does through a loop. */
void mt_rig_find_gains (const MtRig *rig, guint setting, double *gains);

/* For each link, a number that it shares with those that it keeps its place to while the joints
 * with a gain move. MT_GROUP_STILL is the world's. Free it with g_free (). */
guint *mt_rig_group (const MtRig *rig, const double *gains);

/* The values that a setting is drawn from: its limits, or one turn. */
MtSpan mt_rig_get_range (const MtRig *rig, guint setting);

/* Fills the settings of a pose evenly from those. */
void mt_rig_draw_settings (const MtRig *rig, GRand *random, double *settings);

/* Forward kinematics: from @count poses' settings, one after another, the same poses' frames of all
 * links. It is quickest for multiples of MT_RIG_BATCH. Limits are not looked at. With loops it is
 * much slower, goes to each pose from the saved one, and stops at one that the linkage cannot
 * reach. Returns how many poses it has worked out. */
guint mt_rig_pose (const MtRig *rig, const double *settings, guint count, MtTransform *frames);

/* The quick way, for settings that drive no loop: passive joints stay as they are saved. */
void mt_rig_pose_tree (const MtRig *rig, const double *settings, guint count, MtTransform *frames);

/* The frames of all links as they stand in @posed, which is the rig's scene in another pose. */
void mt_rig_read_frames (const MtRig *rig, const MtScene *posed, MtTransform *frames);

/* A part's frame, from those of a pose's links. */
static inline MtTransform
mt_rig_get_frame (const MtRig *rig, const MtTransform *frames, MtPartId id)
{
  return mt_transform_compose (frames[rig->seats[id].link], rig->seats[id].offset);
}

/* The scene in that pose, as far as the limits allow. */
MtScene *mt_rig_take_pose (const MtRig *rig, const double *settings, GError **error);
