#include "immersive/openxr/controllers.h"

#include "base/error.h"

/* In nanoseconds. It outlasts a frame, so that one in each makes an even hum. */
#define PULSE 40000000

#define MOST_BINDINGS 8

static const char *const sides[MT_N_SIDES] = { "/user/hand/left", "/user/hand/right" };

typedef struct {
  MtXrAction action;
  const char *paths[MT_N_SIDES]; /* One serves both sides, if there is no other. */
} Binding;

/* A runtime maps other controllers onto the nearest of these. */
static const struct {
  const char *name;
  Binding bindings[MOST_BINDINGS];
} profiles[] = {
  { "khr/simple_controller",
    { { MT_XR_ACTION_GRAB, { "input/select/click" } },
      { MT_XR_ACTION_RESIZE, { "input/menu/click" } } } },
  { "htc/vive_controller",
    { { MT_XR_ACTION_GRAB, { "input/trigger/click" } },
      { MT_XR_ACTION_GRAB, { "input/squeeze/click" } },
      { MT_XR_ACTION_UNDO, { "input/trackpad/click" } },
      { MT_XR_ACTION_RESIZE, { "input/menu/click" } } } },
  { "microsoft/motion_controller",
    { { MT_XR_ACTION_GRAB, { "input/trigger/value" } },
      { MT_XR_ACTION_GRAB, { "input/squeeze/click" } },
      { MT_XR_ACTION_UNDO, { "input/trackpad/click" } },
      { MT_XR_ACTION_RESIZE, { "input/menu/click" } } } },
  { "oculus/touch_controller",
    { { MT_XR_ACTION_GRAB, { "input/trigger/value" } },
      { MT_XR_ACTION_GRAB, { "input/squeeze/value" } },
      { MT_XR_ACTION_UNDO, { "input/x/click", "input/a/click" } },
      { MT_XR_ACTION_RESIZE, { "input/y/click", "input/b/click" } } } },
  { "valve/index_controller",
    { { MT_XR_ACTION_GRAB, { "input/trigger/click" } },
      { MT_XR_ACTION_GRAB, { "input/squeeze/force" } },
      { MT_XR_ACTION_UNDO, { "input/a/click" } },
      { MT_XR_ACTION_RESIZE, { "input/b/click" } } } },
};

static XrPath
make_path (const MtXrControllers *self, const char *start, const char *end)
{
  g_autofree char *text = g_strjoin ("/", start, end, NULL);
  XrPath path = XR_NULL_PATH;

  xrStringToPath (self->runtime->instance, text, &path);
  return path;
}

static gboolean
create_actions (MtXrControllers *self, GError **error)
{
  const struct {
    const char *name;
    const char *label;
    XrActionType type;
  } actions[MT_XR_N_ACTIONS] = {
    [MT_XR_ACTION_AIM] = { "aim", _ ("Hand"), XR_ACTION_TYPE_POSE_INPUT },
    [MT_XR_ACTION_GRAB] = { "grab", _ ("Take hold"), XR_ACTION_TYPE_BOOLEAN_INPUT },
    [MT_XR_ACTION_UNDO] = { "undo", _ ("Undo"), XR_ACTION_TYPE_BOOLEAN_INPUT },
    [MT_XR_ACTION_RESIZE] = { "resize", _ ("Change the size"), XR_ACTION_TYPE_BOOLEAN_INPUT },
    [MT_XR_ACTION_VIBRATE] = { "vibrate", _ ("Vibration"), XR_ACTION_TYPE_VIBRATION_OUTPUT },
  };
  const XrActionSetCreateInfo set = { XR_TYPE_ACTION_SET_CREATE_INFO, .actionSetName = "assembling",
                                      .localizedActionSetName = "Mortise" };

  if (!mt_xr_check (xrCreateActionSet (self->runtime->instance, &set, &self->set), error))
    return FALSE;

  for (int i = 0; i < MT_XR_N_ACTIONS; i++) {
    XrActionCreateInfo info = { XR_TYPE_ACTION_CREATE_INFO, .actionType = actions[i].type,
                                .countSubactionPaths = MT_N_SIDES, .subactionPaths = self->sides };

    g_strlcpy (info.actionName, actions[i].name, sizeof info.actionName);
    g_strlcpy (info.localizedActionName, actions[i].label, sizeof info.localizedActionName);
    if (!mt_xr_check (xrCreateAction (self->set, &info, &self->actions[i]), error))
      return FALSE;
  }

  return TRUE;
}

static void
add_binding (const MtXrControllers *self, GArray *suggested, Binding binding)
{
  for (int side = 0; side < MT_N_SIDES; side++) {
    const XrActionSuggestedBinding one = {
      self->actions[binding.action],
      make_path (self, sides[side], binding.paths[binding.paths[side] ? side : 0])
    };

    g_array_append_val (suggested, one);
  }
}

static gboolean
suggest (const MtXrControllers *self, const char *profile, const Binding *bindings, GError **error)
{
  g_autoptr (GArray) suggested = g_array_new (FALSE, FALSE, sizeof (XrActionSuggestedBinding));

  add_binding (self, suggested, (Binding){ MT_XR_ACTION_AIM, { "input/aim/pose" } });
  add_binding (self, suggested, (Binding){ MT_XR_ACTION_VIBRATE, { "output/haptic" } });
  for (const Binding *binding = bindings; binding->paths[0]; binding++)
    add_binding (self, suggested, *binding);

  const XrInteractionProfileSuggestedBinding info = {
    XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, NULL,
    make_path (self, "/interaction_profiles", profile), suggested->len,
    &g_array_index (suggested, XrActionSuggestedBinding, 0)
  };

  return mt_xr_check (xrSuggestInteractionProfileBindings (self->runtime->instance, &info), error);
}

gboolean
mt_xr_controllers_init (MtXrControllers *self, const MtXrRuntime *runtime, GError **error)
{
  const XrSessionActionSetsAttachInfo attachment = { XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL,
                                                     1, &self->set };

  self->runtime = runtime;
  for (int side = 0; side < MT_N_SIDES; side++)
    self->sides[side] = make_path (self, sides[side], NULL);
  if (!create_actions (self, error))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (profiles); i++)
    if (!suggest (self, profiles[i].name, profiles[i].bindings, error))
      return FALSE;

  for (int side = 0; side < MT_N_SIDES; side++) {
    const XrActionSpaceCreateInfo info = { XR_TYPE_ACTION_SPACE_CREATE_INFO, NULL,
                                           self->actions[MT_XR_ACTION_AIM], self->sides[side],
                                           MT_XR_IDENTITY };

    if (!mt_xr_check (xrCreateActionSpace (runtime->session, &info, &self->spaces[side]), error))
      return FALSE;
  }

  return mt_xr_check (xrAttachSessionActionSets (runtime->session, &attachment), error);
}

/* It is all zero for a button that is not there. */
static XrActionStateBoolean
read_button (const MtXrControllers *self, MtXrAction action, XrPath side)
{
  const XrActionStateGetInfo info = { XR_TYPE_ACTION_STATE_GET_INFO, NULL, self->actions[action],
                                      side };
  XrActionStateBoolean state = { .type = XR_TYPE_ACTION_STATE_BOOLEAN };

  xrGetActionStateBoolean (self->runtime->session, &info, &state);
  return state;
}

static gboolean
has_gone_down (const MtXrControllers *self, MtXrAction action)
{
  const XrActionStateBoolean state = read_button (self, action, XR_NULL_PATH);

  return state.currentState && state.changedSinceLastSync;
}

gboolean
mt_xr_controllers_read (const MtXrControllers *self, XrTime time, MtHeadsetReading *reading,
                        GError **error)
{
  const XrActiveActionSet active = { self->set, XR_NULL_PATH };
  const XrActionsSyncInfo info = { XR_TYPE_ACTIONS_SYNC_INFO, NULL, 1, &active };

  if (!mt_xr_check (xrSyncActions (self->runtime->session, &info), error))
    return FALSE;

  for (int side = 0; side < MT_N_SIDES; side++) {
    XrSpaceLocation location = { .type = XR_TYPE_SPACE_LOCATION };

    /* One that has been put away stays valid at its last place. */
    if (XR_SUCCEEDED (xrLocateSpace (self->spaces[side], self->runtime->room, time, &location)) &&
        mt_xr_is_located (location.locationFlags, location.pose) &&
        (location.locationFlags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT))
      reading->wearer.hands[side] =
        (MtAvatarHand){ TRUE,
                        read_button (self, MT_XR_ACTION_GRAB, self->sides[side]).currentState != 0,
                        mt_xr_pose_to_frame (location.pose) };
  }

  reading->undoes = has_gone_down (self, MT_XR_ACTION_UNDO);
  reading->resizes = has_gone_down (self, MT_XR_ACTION_RESIZE);
  return TRUE;
}

void
mt_xr_controllers_vibrate (const MtXrControllers *self, MtSide side, double strength)
{
  const XrHapticActionInfo info = { XR_TYPE_HAPTIC_ACTION_INFO, NULL,
                                    self->actions[MT_XR_ACTION_VIBRATE], self->sides[side] };
  const XrHapticVibration pulse = { XR_TYPE_HAPTIC_VIBRATION, NULL, PULSE, XR_FREQUENCY_UNSPECIFIED,
                                    (float) strength };

  xrApplyHapticFeedback (self->runtime->session, &info, (const XrHapticBaseHeader *) &pulse);
}
