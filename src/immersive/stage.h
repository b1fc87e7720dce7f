/* Where the assembly stands in the wearer's room, and how large it is there. */
#pragma once

#include "model/avatar.h"
#include "model/scene.h"

typedef enum {
  MT_STAGE_TRUE_SIZE,
  MT_STAGE_TABLE,
} MtStageSize;

typedef struct {
  MtStageSize size;
  MtTransform room; /* Its frame in the world. Both have z up. */
  double scale;     /* The length there of one of its millimetres; 0 if nothing stands in it yet. */

  /* In the world: what the assembly stands on. The radius is 0 if there is no table. */
  MtVec3 table;
  double table_radius;
} MtStage;

/* Stands @scene in front of @head, which sees it as a camera with that @yaw would. */
MtStage mt_stage_set (const MtScene *scene, MtStageSize size, MtTransform head, double yaw);

/* These go from the room to the world. */
MtVec3 mt_stage_place_point (const MtStage *stage, MtVec3 point);
MtTransform mt_stage_place_frame (const MtStage *stage, MtTransform frame);
MtAvatar mt_stage_place_avatar (const MtStage *stage, MtAvatar avatar);

/* Shifts and turns it, level, so that two points of the room come as near as they can to two
 * @anchors in the world. */
void mt_stage_pull (MtStage *stage, const MtVec3 *points, const MtVec3 *anchors);
