/* The arms and grippers of a robot, as MoveIt and ros2_control want them. They are found from the
 * tree, but for the parts that name their own. docs/reference/ros.md has the rules. Thread-safe. */
#pragma once

#include "model/scene.h"

/* In place of a name: the part's joint is in no group. */
#define MT_NO_PLANNING_GROUP "none"

typedef struct {
  char *name;
  gboolean is_gripper;
  GArray *joints; /* MtPartId: the parts on its joints that can be set, parents first. */
  MtPartId base;  /* The part that the first hangs on. */
  MtPartId tip;   /* Of an arm whose joints are all those from its base to there; or MT_NO_PART. */
} MtPlanningGroup;

/* MtPlanningGroup. */
GArray *mt_planning_groups_find (const MtScene *scene);

/* NULL if there is none of that name. */
const MtPlanningGroup *mt_planning_groups_get (const GArray *groups, const char *name);

/* The arm that carries @gripper at its end, or NULL. */
const MtPlanningGroup *mt_planning_groups_find_arm (const GArray *groups, const MtScene *scene,
                                                    const MtPlanningGroup *gripper);

/* Whether a motor moves the part's joint. A ball, planar or floating one has none unless it is told
 * to. */
gboolean mt_scene_has_motor (const MtScene *scene, const MtPart *part);
