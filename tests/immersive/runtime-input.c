/* The hands of the tests' OpenXR runtime: a pair of Touch controllers, or bare ones. A button works
 * only for the action that has been bound to it. */
#include "runtime.h"

#define MOST_PATHS 128
#define FIRST_ACTION 100
#define FIRST_HAND_SPACE 200
#define FIRST_TRACKER 300

#define LOCATED (XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT)

static struct {
  char paths[MOST_PATHS][XR_MAX_PATH_LENGTH]; /* From 1. */
  XrAction bound[MOST_PATHS];
  guint n_paths;
  guint n_actions;
  gboolean is_attached;

  /* As they were at the last two syncs, the later first. */
  gboolean is_down[2][MOST_PATHS];
  MtPuppetHand hands[2];
  float vibrations[2];
} self;

void
input_reset (void)
{
  memset (&self, 0, sizeof self);
}

void
input_end_frame (void)
{
  for (int side = 0; side < 2; side++) {
    puppet->hands[side].vibration = self.vibrations[side];
    self.vibrations[side] = 0;
  }
}

static XrPath
intern (const char *text)
{
  for (guint i = 1; i <= self.n_paths; i++)
    if (g_str_equal (self.paths[i], text))
      return i;

  g_assert_cmpuint (++self.n_paths, <, MOST_PATHS);
  g_strlcpy (self.paths[self.n_paths], text, XR_MAX_PATH_LENGTH);
  return self.n_paths;
}

static int
get_side (XrPath path)
{
  return g_str_has_prefix (self.paths[path], "/user/hand/right") ? 1 : 0;
}

/* Whether @action is bound to the path that has this @end on the side of the path @hand. */
static gboolean
is_bound (XrAction action, XrPath hand, const char *end)
{
  g_autofree char *text = g_strconcat (self.paths[hand], end, NULL);

  return self.bound[intern (text)] == action;
}

static XrResult
make_path (XrInstance instance, const char *text, XrPath *path)
{
  *path = intern (text);
  return XR_SUCCESS;
}

static XrResult
create_set (XrInstance instance, const XrActionSetCreateInfo *info, XrActionSet *set)
{
  *set = HANDLE (XrActionSet, FIRST_ACTION - 1);
  return XR_SUCCESS;
}

static XrResult
create_action (XrActionSet set, const XrActionCreateInfo *info, XrAction *action)
{
  *action = HANDLE (XrAction, FIRST_ACTION + self.n_actions++);
  return self.is_attached ? XR_ERROR_ACTIONSETS_ALREADY_ATTACHED : XR_SUCCESS;
}

static XrResult
suggest (XrInstance instance, const XrInteractionProfileSuggestedBinding *info)
{
  if (info->interactionProfile == intern ("/interaction_profiles/oculus/touch_controller"))
    for (guint i = 0; i < info->countSuggestedBindings; i++)
      self.bound[info->suggestedBindings[i].binding] = info->suggestedBindings[i].action;

  return self.is_attached ? XR_ERROR_ACTIONSETS_ALREADY_ATTACHED : XR_SUCCESS;
}

static XrResult
attach (XrSession session, const XrSessionActionSetsAttachInfo *info)
{
  self.is_attached = TRUE;
  return XR_SUCCESS;
}

static XrResult
create_hand_space (XrSession session, const XrActionSpaceCreateInfo *info, XrSpace *space)
{
  *space = HANDLE (XrSpace, FIRST_HAND_SPACE + get_side (info->subactionPath));
  return is_bound (info->action, info->subactionPath, "/input/aim/pose")
           ? XR_SUCCESS
           : XR_ERROR_ACTION_TYPE_MISMATCH;
}

static XrResult
sync_actions (XrSession session, const XrActionsSyncInfo *info)
{
  gboolean *is_down = self.is_down[0];

  memcpy (self.is_down[1], self.is_down[0], sizeof self.is_down[0]);
  for (int side = 0; side < 2; side++) {
    self.hands[side] = is_focused () ? puppet->hands[side] : (MtPuppetHand){ 0 };
    is_down[intern (side ? "/user/hand/right/input/trigger/value"
                         : "/user/hand/left/input/squeeze/value")] =
      self.hands[side].source == MT_PUPPET_CONTROLLER && self.hands[side].is_closed;
  }

  is_down[intern ("/user/hand/left/input/x/click")] = puppet->undoes;
  is_down[intern ("/user/hand/right/input/b/click")] = puppet->resizes;
  if (!self.is_attached)
    return XR_ERROR_ACTIONSET_NOT_ATTACHED;

  return is_focused () ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED;
}

static XrResult
get_button (XrSession session, const XrActionStateGetInfo *info, XrActionStateBoolean *state)
{
  gboolean is_down[2] = { FALSE, FALSE };

  for (guint i = 1; i <= self.n_paths; i++)
    if (self.bound[i] == info->action &&
        g_str_has_prefix (self.paths[i], self.paths[info->subactionPath]))
      for (int age = 0; age < 2; age++)
        is_down[age] |= self.is_down[age][i];

  state->isActive = XR_TRUE;
  state->currentState = is_down[0] != 0;
  state->changedSinceLastSync = is_down[0] != is_down[1];
  return XR_SUCCESS;
}

static XrPosef
locate_hand (const MtPuppetHand *hand, XrVector3f by)
{
  return (XrPosef){ { .w = 1 },
                    locate (hand->at[0] + by.x, hand->at[1] + by.y, hand->at[2] + by.z) };
}

static XrResult
locate_controller (XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *location)
{
  const MtPuppetHand *hand = &self.hands[GPOINTER_TO_UINT (space) - FIRST_HAND_SPACE];

  location->locationFlags =
    LOCATED | (hand->source == MT_PUPPET_CONTROLLER ? XR_SPACE_LOCATION_POSITION_TRACKED_BIT : 0);
  location->pose = locate_hand (hand, (XrVector3f){ 0 });
  return XR_SUCCESS;
}

static XrResult
vibrate (XrSession session, const XrHapticActionInfo *info, const XrHapticBaseHeader *pulse)
{
  if (is_bound (info->action, info->subactionPath, "/output/haptic"))
    self.vibrations[get_side (info->subactionPath)] =
      ((const XrHapticVibration *) pulse)->amplitude;
  return XR_SUCCESS;
}

static XrResult
create_tracker (XrSession session, const XrHandTrackerCreateInfoEXT *info,
                XrHandTrackerEXT *tracker)
{
  *tracker = HANDLE (XrHandTrackerEXT, FIRST_TRACKER + (info->hand == XR_HAND_RIGHT_EXT));
  return XR_SUCCESS;
}

/* Straight fingers fan out from a wrist behind the point between the thumb and the forefinger. */
static XrVector3f
place_joint (int joint, float gap, float outwards)
{
  const XrVector3f wrist = { 0.03F * outwards, -0.02F, 0.15F };
  const int finger = (joint - 1) / 5;
  const float share = joint <= XR_HAND_JOINT_WRIST_EXT ? 0 : (float) ((joint - 1) % 5 + 1) / 5;
  const float x = outwards * (finger == 0 ? -gap / 2 : gap / 2 + 0.02F * (float) (finger - 1));

  return (XrVector3f){ wrist.x + share * (x - wrist.x), wrist.y * (1 - share),
                       wrist.z * (1 - share) };
}

static XrResult
locate_joints (XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT *info,
               XrHandJointLocationsEXT *found)
{
  const guint side = GPOINTER_TO_UINT (tracker) - FIRST_TRACKER;
  const MtPuppetHand *hand = &self.hands[side];

  found->isActive = hand->source == MT_PUPPET_BARE;
  for (int i = 0; i < XR_HAND_JOINT_COUNT_EXT; i++)
    found->jointLocations[i] = (XrHandJointLocationEXT){
      found->isActive ? LOCATED : 0,
      locate_hand (hand, place_joint (i, hand->is_closed ? 0.014F : 0.06F, side ? 1 : -1)), 0.007F
    };

  return XR_SUCCESS;
}

const Entry input_entries[] = {
  ENTRY (xrStringToPath, make_path),
  ENTRY (xrCreateActionSet, create_set),
  ENTRY (xrCreateAction, create_action),
  ENTRY (xrSuggestInteractionProfileBindings, suggest),
  ENTRY (xrAttachSessionActionSets, attach),
  ENTRY (xrCreateActionSpace, create_hand_space),
  ENTRY (xrSyncActions, sync_actions),
  ENTRY (xrGetActionStateBoolean, get_button),
  ENTRY (xrLocateSpace, locate_controller),
  ENTRY (xrApplyHapticFeedback, vibrate),
  ENTRY (xrCreateHandTrackerEXT, create_tracker),
  ENTRY (xrLocateHandJointsEXT, locate_joints),
  { 0 },
};
