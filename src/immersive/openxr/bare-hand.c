#include "immersive/openxr/bare-hand.h"

/* In millimetres between the middles of the fingertips. They differ, so that a hold does not
 * flicker. */
#define CLOSES_AT 20
#define OPENS_AT 35

void
mt_xr_bare_hand_init (MtXrBareHand *self, const MtXrRuntime *runtime, MtSide side)
{
  const XrHandTrackerCreateInfoEXT info = { XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, NULL,
                                            side == MT_SIDE_LEFT ? XR_HAND_LEFT_EXT
                                                                 : XR_HAND_RIGHT_EXT,
                                            XR_HAND_JOINT_SET_DEFAULT_EXT };
  XrHandTrackerEXT tracker;

  *self = (MtXrBareHand){ .runtime = runtime };
  if (runtime->tracks_hands && XR_SUCCEEDED (MT_XR_FIND (runtime, xrCreateHandTrackerEXT) (
                                 runtime->session, &info, &tracker))) {
    self->tracker = tracker;
    self->locate = MT_XR_FIND (runtime, xrLocateHandJointsEXT);
  }
}

/* The joints are numbered outwards along each finger: four in the thumb, and then five in each. */
static int
find_inner_joint (int joint)
{
  return joint == XR_HAND_JOINT_THUMB_METACARPAL_EXT ||
             (joint - XR_HAND_JOINT_INDEX_METACARPAL_EXT) % 5 == 0
           ? XR_HAND_JOINT_WRIST_EXT
           : joint - 1;
}

void
mt_xr_bare_hand_read (MtXrBareHand *self, XrTime time)
{
  const XrHandJointsLocateInfoEXT info = { XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, NULL,
                                           self->runtime->room, time };
  XrHandJointLocationEXT joints[XR_HAND_JOINT_COUNT_EXT] = { 0 };
  XrHandJointLocationsEXT found = { XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                    .jointCount = XR_HAND_JOINT_COUNT_EXT,
                                    .jointLocations = joints };
  const gboolean was_closed = self->hand.is_closed;
  MtVec3 points[XR_HAND_JOINT_COUNT_EXT];

  self->hand = (MtAvatarHand){ 0 };
  if (!self->tracker || XR_FAILED (self->locate (self->tracker, &info, &found)) || !found.isActive)
    return;

  for (int i = 0; i < XR_HAND_JOINT_COUNT_EXT; i++) {
    if (!mt_xr_is_located (joints[i].locationFlags, joints[i].pose))
      return;
    points[i] = mt_xr_pose_to_frame (joints[i].pose).origin;
  }

  for (int i = 0; i < MT_N_HAND_BONES; i++) {
    const int joint = XR_HAND_JOINT_THUMB_METACARPAL_EXT + i;

    self->bones[i] = (MtBone){ { points[find_inner_joint (joint)], points[joint] } };
  }

  const MtVec3 thumb = points[XR_HAND_JOINT_THUMB_TIP_EXT];
  const MtVec3 forefinger = points[XR_HAND_JOINT_INDEX_TIP_EXT];

  self->hand =
    (MtAvatarHand){ TRUE,
                    mt_vec3_distance (thumb, forefinger) < (was_closed ? OPENS_AT : CLOSES_AT),
                    mt_xr_pose_to_frame (joints[XR_HAND_JOINT_PALM_EXT].pose) };
  self->hand.frame.origin = mt_vec3_mix (thumb, forefinger, 0.5);
}
