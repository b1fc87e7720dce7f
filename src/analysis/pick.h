/* What a ray through the scene meets first. */
#pragma once

#include "model/scene.h"

typedef struct {
  MtPartId part; /* MT_NO_PART if the ray met nothing. */
  guint face;    /* Of the part's looks. */
  MtVec3 point;
  MtVec3 normal; /* On the side that the ray came from. */
  double distance;
} MtPick;

MtPick mt_pick (const MtScene *scene, MtRay ray);
