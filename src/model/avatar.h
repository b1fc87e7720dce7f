/* The head and the hands of someone who wears a headset. Each frame has x to the right, y up and z
 * backwards, as an eye's has. */
#pragma once

#include "math/transform.h"

typedef enum {
  MT_SIDE_LEFT,
  MT_SIDE_RIGHT,
  MT_N_SIDES,
} MtSide;

typedef struct {
  gboolean is_tracked;
  gboolean is_closed;
  MtTransform frame; /* At the point that takes hold. */
} MtAvatarHand;

typedef struct {
  double scale; /* The length of one of the wearer's millimetres; 0 if there is nobody. */
  MtTransform head;
  MtAvatarHand hands[MT_N_SIDES];
} MtAvatar;
