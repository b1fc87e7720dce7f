#include "immersive/openxr/display.h"

#include "base/error.h"

/* The renderer's colours are in sRGB already, and OpenGL copies them as they are. */
#define FORMAT GL_SRGB8_ALPHA8

static gboolean
create_screen (const MtXrDisplay *self, MtXrScreen *screen, const XrViewConfigurationView *view,
               GError **error)
{
  const XrSwapchainCreateInfo info = {
    XR_TYPE_SWAPCHAIN_CREATE_INFO,
    .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_SAMPLED_BIT,
    .format = FORMAT,
    .sampleCount = 1,
    .width = view->recommendedImageRectWidth,
    .height = view->recommendedImageRectHeight,
    .faceCount = 1,
    .arraySize = 1,
    .mipCount = 1,
  };
  guint32 count = 0;

  if (!mt_xr_check (xrCreateSwapchain (self->runtime->session, &info, &screen->swapchain), error) ||
      !mt_xr_check (xrEnumerateSwapchainImages (screen->swapchain, 0, &count, NULL), error))
    return FALSE;

  screen->size = (XrExtent2Di){ (gint32) info.width, (gint32) info.height };
  screen->images = g_new0 (XrSwapchainImageOpenGLKHR, count);
  for (guint i = 0; i < count; i++)
    screen->images[i].type = XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR;

  return mt_xr_check (xrEnumerateSwapchainImages (screen->swapchain, count, &count,
                                                  (XrSwapchainImageBaseHeader *) screen->images),
                      error);
}

gboolean
mt_xr_display_init (MtXrDisplay *self, const MtXrRuntime *runtime, GError **error)
{
  XrViewConfigurationView views[MT_N_SIDES] = { { .type = XR_TYPE_VIEW_CONFIGURATION_VIEW },
                                                { .type = XR_TYPE_VIEW_CONFIGURATION_VIEW } };
  guint32 count;

  self->runtime = runtime;
  glGenFramebuffers (1, &self->framebuffer);

  return mt_xr_check (xrEnumerateViewConfigurationViews (runtime->instance, runtime->system,
                                                         XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                                         MT_N_SIDES, &count, views),
                      error) &&
         create_screen (self, &self->screens[MT_SIDE_LEFT], &views[MT_SIDE_LEFT], error) &&
         create_screen (self, &self->screens[MT_SIDE_RIGHT], &views[MT_SIDE_RIGHT], error);
}

void
mt_xr_display_clear (MtXrDisplay *self)
{
  if (self->framebuffer) {
    glDeleteFramebuffers (1, &self->framebuffer);
    glFinish ();
  }

  for (int side = 0; side < MT_N_SIDES; side++)
    g_free (self->screens[side].images);
}

gboolean
mt_xr_display_locate (MtXrDisplay *self, XrTime time, MtTransform *head)
{
  const XrViewLocateInfo info = { XR_TYPE_VIEW_LOCATE_INFO, NULL,
                                  XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, time,
                                  self->runtime->room };
  XrViewState state = { .type = XR_TYPE_VIEW_STATE };
  guint32 count;

  for (int side = 0; side < MT_N_SIDES; side++)
    self->views[side] = (XrView){ .type = XR_TYPE_VIEW };
  if (XR_FAILED (
        xrLocateViews (self->runtime->session, &info, &state, MT_N_SIDES, &count, self->views)) ||
      !mt_xr_is_located (state.viewStateFlags, self->views[MT_SIDE_LEFT].pose) ||
      !mt_xr_is_located (state.viewStateFlags, self->views[MT_SIDE_RIGHT].pose))
    return FALSE;

  *head = mt_xr_pose_to_frame (self->views[MT_SIDE_LEFT].pose);
  head->origin =
    mt_vec3_mix (head->origin, mt_xr_pose_to_frame (self->views[MT_SIDE_RIGHT].pose).origin, 0.5);
  return TRUE;
}

static MtCamera
make_lens (XrFovf fov, XrExtent2Di size)
{
  const double left = tanf (fov.angleLeft);
  const double right = tanf (fov.angleRight);
  const double down = tanf (fov.angleDown);
  const double up = tanf (fov.angleUp);

  return (MtCamera){ .width = size.width,
                     .height = size.height,
                     .spread = (up - down) / 2,
                     .side_spread = (right - left) / 2,
                     .slant = (right + left) / 2,
                     .rise = (up + down) / 2 };
}

static gboolean
draw_screen (const MtXrDisplay *self, MtSide side, MtEyeFunc draw, gpointer data, GError **error)
{
  const MtXrScreen *screen = &self->screens[side];
  const XrSwapchainImageWaitInfo wait = { XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, NULL,
                                          XR_INFINITE_DURATION };
  guint32 index;

  if (!mt_xr_check (xrAcquireSwapchainImage (screen->swapchain, NULL, &index), error) ||
      !mt_xr_check (xrWaitSwapchainImage (screen->swapchain, &wait), error))
    return FALSE;

  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                          screen->images[index].image, 0);
  draw (data, make_lens (self->views[side].fov, screen->size),
        mt_xr_pose_to_frame (self->views[side].pose));

  return mt_xr_check (xrReleaseSwapchainImage (screen->swapchain, NULL), error);
}

gboolean
mt_xr_display_show (MtXrDisplay *self, XrTime time, MtEyeFunc draw, gpointer data, GError **error)
{
  XrCompositionLayerProjectionView pictures[MT_N_SIDES];
  const XrCompositionLayerProjection projection = { XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                                    .space = self->runtime->room,
                                                    .viewCount = MT_N_SIDES, .views = pictures };
  const XrCompositionLayerBaseHeader *layer = (const XrCompositionLayerBaseHeader *) &projection;
  const XrFrameEndInfo info = { XR_TYPE_FRAME_END_INFO, .displayTime = time,
                                .environmentBlendMode = XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                                .layerCount = draw ? 1 : 0, .layers = &layer };

  for (MtSide side = MT_SIDE_LEFT; draw && side < MT_N_SIDES; side++) {
    const MtXrScreen *screen = &self->screens[side];

    if (!draw_screen (self, side, draw, data, error))
      return FALSE;

    pictures[side] = (XrCompositionLayerProjectionView){
      XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW, .pose = self->views[side].pose,
      .fov = self->views[side].fov,
      .subImage = { .swapchain = screen->swapchain, .imageRect.extent = screen->size }
    };
  }

  return mt_xr_check (xrEndFrame (self->runtime->session, &info), error);
}
