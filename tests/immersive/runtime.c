/* An OpenXR runtime for the real loader. It refuses calls that are out of the order that the
 * specification gives. This half has the session and the pictures. */
#include "runtime.h"

#include <epoxy/gl.h>
#include <math.h>

#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

#define N_IMAGES 3
#define PERIOD 11111111

/* Of the local space, above the floor. */
#define LOCAL_HEIGHT 1.5F

typedef enum {
  FRAME_ENDED,
  FRAME_WAITED_FOR,
  FRAME_BEGUN,
} FrameStep;

typedef enum {
  IMAGE_RELEASED,
  IMAGE_ACQUIRED,
  IMAGE_WAITED_FOR,
} ImageStep;

typedef struct {
  GLuint images[N_IMAGES];
  guint n_acquired;
  ImageStep step;
} Swapchain;

volatile MtPuppet *puppet;

static struct {
  gboolean has_asked_needs;
  XrSessionState state;
  gboolean is_running;
  float origin_height;
  FrameStep step;
  XrTime time;
  Swapchain swapchains[2];
  guint n_swapchains;
} self;

#define STEP(variable, from, to)                                                                   \
  ((variable) == (from) ? ((variable) = (to), XR_SUCCESS) : XR_ERROR_CALL_ORDER_INVALID)

XrVector3f
locate (float x, float y, float z)
{
  return (XrVector3f){ x, y - self.origin_height, z };
}

gboolean
is_focused (void)
{
  return self.state == XR_SESSION_STATE_FOCUSED;
}

static XrResult
list_extensions (const char *layer, guint32 room, guint32 *count, XrExtensionProperties *list)
{
  static const char *const names[] = { "XR_KHR_opengl_enable", "XR_EXT_hand_tracking" };

  *count = G_N_ELEMENTS (names);
  for (guint i = 0; i < MIN (room, *count); i++) {
    g_strlcpy (list[i].extensionName, names[i], sizeof list[i].extensionName);
    list[i].extensionVersion = 1;
  }

  return XR_SUCCESS;
}

static XrResult
create_instance (const XrInstanceCreateInfo *info, XrInstance *instance)
{
  memset (&self, 0, sizeof self);
  input_reset ();
  puppet = mt_puppet_map ();
  *instance = HANDLE (XrInstance, 1);
  return XR_SUCCESS;
}

static XrResult
destroy_instance (XrInstance instance)
{
  munmap ((void *) puppet, sizeof (MtPuppet));
  return XR_SUCCESS;
}

static XrResult
get_system (XrInstance instance, const XrSystemGetInfo *info, XrSystemId *system)
{
  *system = 1;
  return puppet->state == MT_PUPPET_UNPLUGGED ? XR_ERROR_FORM_FACTOR_UNAVAILABLE : XR_SUCCESS;
}

static XrResult
get_needs (XrInstance instance, XrSystemId system, XrGraphicsRequirementsOpenGLKHR *needs)
{
  self.has_asked_needs = TRUE;
  return XR_SUCCESS;
}

static XrResult
create_session (XrInstance instance, const XrSessionCreateInfo *info, XrSession *session)
{
  const XrBaseInStructure *binding = info->next;

  if (!self.has_asked_needs || !binding ||
      binding->type != XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR)
    return XR_ERROR_GRAPHICS_DEVICE_INVALID;

  *session = HANDLE (XrSession, 2);
  return XR_SUCCESS;
}

static XrResult
destroy_session (XrSession session)
{
  return XR_SUCCESS;
}

static XrResult
create_reference_space (XrSession session, const XrReferenceSpaceCreateInfo *info, XrSpace *space)
{
  const gboolean is_stage = info->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE;

  if (is_stage && puppet->state == MT_PUPPET_FLOORLESS)
    return XR_ERROR_REFERENCE_SPACE_UNSUPPORTED;

  self.origin_height = (is_stage ? 0 : LOCAL_HEIGHT) + info->poseInReferenceSpace.position.y;
  *space = HANDLE (XrSpace, 3);
  return XR_SUCCESS;
}

static XrSessionState
find_next_state (void)
{
  const gboolean has_left = puppet->state == MT_PUPPET_LEFT;

  if (puppet->state == MT_PUPPET_UNPLUGGED)
    return XR_SESSION_STATE_LOSS_PENDING;
  if (self.state == XR_SESSION_STATE_UNKNOWN ||
      (self.state == XR_SESSION_STATE_STOPPING && !self.is_running))
    return XR_SESSION_STATE_IDLE;
  if (self.state == XR_SESSION_STATE_IDLE)
    return has_left ? XR_SESSION_STATE_EXITING : XR_SESSION_STATE_READY;
  if (self.is_running && has_left)
    return XR_SESSION_STATE_STOPPING;

  return self.is_running && self.state < XR_SESSION_STATE_FOCUSED ? self.state + 1 : self.state;
}

static XrResult
poll_event (XrInstance instance, XrEventDataBuffer *event)
{
  const XrEventDataSessionStateChanged change = { XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, NULL,
                                                  HANDLE (XrSession, 2), find_next_state (), 1 };

  if (change.state == self.state)
    return XR_EVENT_UNAVAILABLE;

  self.state = change.state;
  memcpy (event, &change, sizeof change);
  return XR_SUCCESS;
}

static XrResult
begin_session (XrSession session, const XrSessionBeginInfo *info)
{
  self.is_running = self.state == XR_SESSION_STATE_READY;
  return self.is_running ? XR_SUCCESS : XR_ERROR_SESSION_NOT_READY;
}

static XrResult
end_session (XrSession session)
{
  self.is_running = FALSE;
  return self.state == XR_SESSION_STATE_STOPPING ? XR_SUCCESS : XR_ERROR_SESSION_NOT_STOPPING;
}

static XrResult
list_views (XrInstance instance, XrSystemId system, XrViewConfigurationType type, guint32 room,
            guint32 *count, XrViewConfigurationView *views)
{
  *count = 2;
  for (guint i = 0; i < MIN (room, *count); i++) {
    views[i].recommendedImageRectWidth = MT_PUPPET_WIDTH;
    views[i].recommendedImageRectHeight = MT_PUPPET_HEIGHT;
  }

  return XR_SUCCESS;
}

static XrResult
create_swapchain (XrSession session, const XrSwapchainCreateInfo *info, XrSwapchain *handle)
{
  Swapchain *swapchain = &self.swapchains[self.n_swapchains++];

  glGenTextures (N_IMAGES, swapchain->images);
  for (int i = 0; i < N_IMAGES; i++) {
    glBindTexture (GL_TEXTURE_2D, swapchain->images[i]);
    glTexStorage2D (GL_TEXTURE_2D, 1, (GLenum) info->format, (int) info->width, (int) info->height);
  }

  *handle = (XrSwapchain) swapchain;
  return XR_SUCCESS;
}

static XrResult
list_images (XrSwapchain swapchain, guint32 room, guint32 *count, XrSwapchainImageBaseHeader *list)
{
  *count = N_IMAGES;
  for (guint i = 0; i < MIN (room, *count); i++)
    ((XrSwapchainImageOpenGLKHR *) list)[i].image = ((Swapchain *) swapchain)->images[i];
  return XR_SUCCESS;
}

static XrResult
acquire_image (XrSwapchain swapchain, const XrSwapchainImageAcquireInfo *info, guint32 *index)
{
  *index = ++((Swapchain *) swapchain)->n_acquired % N_IMAGES;
  return STEP (((Swapchain *) swapchain)->step, IMAGE_RELEASED, IMAGE_ACQUIRED);
}

static XrResult
wait_for_image (XrSwapchain swapchain, const XrSwapchainImageWaitInfo *info)
{
  return STEP (((Swapchain *) swapchain)->step, IMAGE_ACQUIRED, IMAGE_WAITED_FOR);
}

static XrResult
release_image (XrSwapchain swapchain, const XrSwapchainImageReleaseInfo *info)
{
  return STEP (((Swapchain *) swapchain)->step, IMAGE_WAITED_FOR, IMAGE_RELEASED);
}

static XrResult
wait_for_frame (XrSession session, const XrFrameWaitInfo *info, XrFrameState *frame)
{
  g_usleep (PERIOD / 1000);
  self.time += PERIOD;
  frame->predictedDisplayTime = self.time;
  frame->predictedDisplayPeriod = PERIOD;
  frame->shouldRender = XR_TRUE;
  return self.is_running ? STEP (self.step, FRAME_ENDED, FRAME_WAITED_FOR)
                         : XR_ERROR_SESSION_NOT_RUNNING;
}

static XrResult
begin_frame (XrSession session, const XrFrameBeginInfo *info)
{
  return STEP (self.step, FRAME_WAITED_FOR, FRAME_BEGUN);
}

static XrResult
locate_views (XrSession session, const XrViewLocateInfo *info, XrViewState *state, guint32 room,
              guint32 *count, XrView *views)
{
  const float sides[] = { atanf ((float) MT_PUPPET_OUTWARDS), atanf ((float) MT_PUPPET_INWARDS) };

  *count = 2;
  state->viewStateFlags = XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT;
  for (guint i = 0; i < MIN (room, *count); i++) {
    const float aside = (float) ((i - 0.5) * MT_PUPPET_EYE_DISTANCE);

    views[i].pose = (XrPosef){ { sinf (puppet->pitch / 2), 0, 0, cosf (puppet->pitch / 2) },
                               locate (puppet->head[0] + aside, puppet->head[1], puppet->head[2]) };
    views[i].fov = (XrFovf){ -sides[i], sides[1 - i], atanf ((float) MT_PUPPET_UP),
                             -atanf ((float) MT_PUPPET_DOWN) };
  }

  return XR_SUCCESS;
}

static XrResult
end_frame (XrSession session, const XrFrameEndInfo *info)
{
  if (info->displayTime != self.time)
    return XR_ERROR_TIME_INVALID;

  for (guint eye = 0; info->layerCount > 0 && eye < 2; eye++) {
    const XrCompositionLayerProjection *layer = (const void *) info->layers[0];
    const Swapchain *swapchain = (const Swapchain *) layer->views[eye].subImage.swapchain;

    if (swapchain->step != IMAGE_RELEASED || swapchain->n_acquired == 0 ||
        glGetError () != GL_NO_ERROR)
      return XR_ERROR_LAYER_INVALID;

    glBindTexture (GL_TEXTURE_2D, swapchain->images[swapchain->n_acquired % N_IMAGES]);
    glGetTexImage (GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, (void *) puppet->pictures[eye]);
  }

  input_end_frame ();
  puppet->n_frames += info->layerCount > 0;
  return STEP (self.step, FRAME_BEGUN, FRAME_ENDED);
}

static XrResult
find_function (XrInstance instance, const char *name, PFN_xrVoidFunction *function)
{
  const Entry entries[] = {
    ENTRY (xrGetInstanceProcAddr, find_function),
    ENTRY (xrEnumerateInstanceExtensionProperties, list_extensions),
    ENTRY (xrCreateInstance, create_instance),
    ENTRY (xrDestroyInstance, destroy_instance),
    ENTRY (xrGetSystem, get_system),
    ENTRY (xrGetOpenGLGraphicsRequirementsKHR, get_needs),
    ENTRY (xrCreateSession, create_session),
    ENTRY (xrDestroySession, destroy_session),
    ENTRY (xrCreateReferenceSpace, create_reference_space),
    ENTRY (xrPollEvent, poll_event),
    ENTRY (xrBeginSession, begin_session),
    ENTRY (xrEndSession, end_session),
    ENTRY (xrEnumerateViewConfigurationViews, list_views),
    ENTRY (xrCreateSwapchain, create_swapchain),
    ENTRY (xrEnumerateSwapchainImages, list_images),
    ENTRY (xrAcquireSwapchainImage, acquire_image),
    ENTRY (xrWaitSwapchainImage, wait_for_image),
    ENTRY (xrReleaseSwapchainImage, release_image),
    ENTRY (xrWaitFrame, wait_for_frame),
    ENTRY (xrBeginFrame, begin_frame),
    ENTRY (xrLocateViews, locate_views),
    ENTRY (xrEndFrame, end_frame),
    { 0 },
  };
  const Entry *const lists[] = { entries, input_entries };

  *function = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const Entry *entry = lists[i]; entry->name; entry++)
      *function = g_str_equal (entry->name, name) ? entry->function : *function;

  return *function ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

XrResult
xrNegotiateLoaderRuntimeInterface (const void *loader, Request *request)
{
  request->interface_version = 1;
  request->api_version = XR_MAKE_VERSION (1, 0, 0);
  request->find_function = find_function;
  return XR_SUCCESS;
}
