/* A headset through OpenXR: the states of its session, and its frames. */
#include "base/error.h"
#include "immersive/openxr/bare-hand.h"
#include "immersive/openxr/controllers.h"
#include "immersive/openxr/display.h"

/* Between looks at a session that has no frames, as while the headset lies on the desk. */
#define IDLE_MICROSECONDS 20000

struct MtHeadset {
  MtXrRuntime runtime;
  MtXrDisplay display;
  MtXrControllers controllers;
  MtXrBareHand bare_hands[MT_N_SIDES];

  XrSessionState state;
  gboolean is_running;
  XrTime time; /* At which this frame will be seen. */
  gboolean is_seen;
};

/* OpenXR's loader serves one instance at a time. */
G_LOCK_DEFINE_STATIC (loader);

MtHeadset *
mt_headset_open (GError **error)
{
  if (!G_TRYLOCK (loader)) {
    mt_refuse (error, _ ("Another window has the headset."));
    return NULL;
  }

  g_autoptr (MtHeadset) self = g_new0 (MtHeadset, 1);

  if (!mt_xr_runtime_open (&self->runtime, error) ||
      !mt_xr_display_init (&self->display, &self->runtime, error) ||
      !mt_xr_controllers_init (&self->controllers, &self->runtime, error))
    return NULL;

  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++)
    mt_xr_bare_hand_init (&self->bare_hands[side], &self->runtime, side);
  return g_steal_pointer (&self);
}

void
mt_headset_free (MtHeadset *self)
{
  mt_xr_display_clear (&self->display);
  mt_xr_runtime_clear (&self->runtime);
  g_free (self);
  G_UNLOCK (loader);
}

static gboolean
enter_state (MtHeadset *self, XrSessionState state, GError **error)
{
  const XrSessionBeginInfo info = { XR_TYPE_SESSION_BEGIN_INFO, NULL,
                                    XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO };

  self->state = state;
  switch (state) {
  case XR_SESSION_STATE_READY:
    self->is_running = TRUE;
    return mt_xr_check (xrBeginSession (self->runtime.session, &info), error);
  case XR_SESSION_STATE_STOPPING:
    self->is_running = FALSE;
    return mt_xr_check (xrEndSession (self->runtime.session), error);
  case XR_SESSION_STATE_LOSS_PENDING:
    return mt_xr_check (XR_ERROR_SESSION_LOST, error);
  default:
    return state != XR_SESSION_STATE_EXITING;
  }
}

static gboolean
take_events (MtHeadset *self, GError **error)
{
  for (;;) {
    union {
      XrEventDataBuffer any;
      XrEventDataSessionStateChanged change;
    } event = { .any.type = XR_TYPE_EVENT_DATA_BUFFER };
    const XrResult result = xrPollEvent (self->runtime.instance, &event.any);

    if (result != XR_SUCCESS)
      return mt_xr_check (result, error);
    if (event.any.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING)
      return mt_xr_check (XR_ERROR_INSTANCE_LOST, error);
    if (event.any.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED &&
        !enter_state (self, event.change.state, error))
      return FALSE;
  }
}

/* Some controllers also report fingers, which then pinch as they grip; so a controller comes first.
 * While the runtime shows a menu of its own, the hands are its. */
static gboolean
read_hands (MtHeadset *self, MtHeadsetReading *reading, GError **error)
{
  if (!mt_xr_controllers_read (&self->controllers, self->time, reading, error))
    return FALSE;

  for (int side = 0; side < MT_N_SIDES; side++) {
    MtXrBareHand *bare = &self->bare_hands[side];

    if (reading->wearer.hands[side].is_tracked || self->state != XR_SESSION_STATE_FOCUSED) {
      bare->hand = (MtAvatarHand){ 0 };
    } else {
      mt_xr_bare_hand_read (bare, self->time);
      reading->wearer.hands[side] = bare->hand;
    }
  }

  return TRUE;
}

gboolean
mt_headset_begin_frame (MtHeadset *self, MtHeadsetReading *reading, GError **error)
{
  XrFrameState frame = { .type = XR_TYPE_FRAME_STATE };

  *reading = (MtHeadsetReading){ 0 };
  if (!take_events (self, error))
    return FALSE;

  if (!self->is_running) {
    g_usleep (IDLE_MICROSECONDS);
    return TRUE;
  }

  if (!mt_xr_check (xrWaitFrame (self->runtime.session, NULL, &frame), error) ||
      !mt_xr_check (xrBeginFrame (self->runtime.session, NULL), error))
    return FALSE;

  self->time = frame.predictedDisplayTime;
  self->is_seen =
    frame.shouldRender && mt_xr_display_locate (&self->display, self->time, &reading->wearer.head);
  reading->wearer.scale = self->is_seen ? 1 : 0;
  return !self->is_seen || read_hands (self, reading, error);
}

const MtBone *
mt_headset_get_bones (const MtHeadset *self, MtSide side)
{
  return self->bare_hands[side].hand.is_tracked ? self->bare_hands[side].bones : NULL;
}

void
mt_headset_vibrate (MtHeadset *self, MtSide side, double strength)
{
  mt_xr_controllers_vibrate (&self->controllers, side, strength);
}

gboolean
mt_headset_end_frame (MtHeadset *self, MtEyeFunc draw, gpointer data, GError **error)
{
  return !self->is_running ||
         mt_xr_display_show (&self->display, self->time, self->is_seen ? draw : NULL, data, error);
}
