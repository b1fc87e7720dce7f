#include "immersive/openxr/runtime.h"

#include "base/error.h"

#include <openxr/openxr_reflection.h>

/* In metres: where a runtime knows no floor, it is taken to be so far below the eyes. */
#define GUESSED_EYE_HEIGHT 1.4F

#define NAME_RESULT(name, number) { name, #name },

static const char *
name_result (XrResult result)
{
  static const struct {
    XrResult result;
    const char *name;
  } names[] = { XR_LIST_ENUM_XrResult (NAME_RESULT) };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].result == result)
      return names[i].name;

  return "XR_UNKNOWN_FAILURE";
}

gboolean
mt_xr_check (XrResult result, GError **error)
{
  switch (result) {
  case XR_ERROR_RUNTIME_UNAVAILABLE:
    return mt_refuse (
      error,
      _ ("No OpenXR runtime answers. Start one, such as Monado, WiVRn or SteamVR, and try again."));
  case XR_ERROR_FORM_FACTOR_UNAVAILABLE:
  case XR_ERROR_FORM_FACTOR_UNSUPPORTED:
    return mt_refuse (error, _ ("The OpenXR runtime has found no headset."));
  case XR_ERROR_INSTANCE_LOST:
  case XR_ERROR_SESSION_LOST:
    return mt_refuse (error, _ ("The headset has gone."));
  default:
    return XR_SUCCEEDED (result) ||
           mt_refuse (error, _ ("The OpenXR runtime has failed: %s."), name_result (result));
  }
}

MtTransform
mt_xr_pose_to_frame (XrPosef pose)
{
  const MtTransform stand_up = { { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } }, MT_VEC3_ZERO };
  const XrQuaternionf q = pose.orientation;
  MtTransform frame = mt_transform_from_quaternion ((MtQuaternion){ q.x, q.y, q.z, q.w });

  frame.origin = mt_vec3_scale (mt_vec3 (pose.position.x, pose.position.y, pose.position.z), 1000);
  return mt_transform_compose (stand_up, frame);
}

gboolean
mt_xr_is_located (XrSpaceLocationFlags flags, XrPosef pose)
{
  const XrQuaternionf q = pose.orientation;

  return (flags & XR_SPACE_LOCATION_POSITION_VALID_BIT) &&
         (flags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) &&
         isfinite (pose.position.x + pose.position.y + pose.position.z + q.x + q.y + q.z + q.w);
}

PFN_xrVoidFunction
mt_xr_runtime_find (const MtXrRuntime *runtime, const char *name)
{
  PFN_xrVoidFunction function = NULL;

  xrGetInstanceProcAddr (runtime->instance, name, &function);
  return function;
}

static gboolean
is_offered (const XrExtensionProperties *offered, guint count, const char *name)
{
  for (guint i = 0; i < count; i++)
    if (g_str_equal (offered[i].extensionName, name))
      return TRUE;

  return FALSE;
}

static gboolean
create_instance (MtXrRuntime *runtime, GError **error)
{
  static const char *const wanted[] = { XR_KHR_OPENGL_ENABLE_EXTENSION_NAME,
                                        XR_EXT_HAND_TRACKING_EXTENSION_NAME };
  guint32 count = 0;

  if (!mt_xr_check (xrEnumerateInstanceExtensionProperties (NULL, 0, &count, NULL), error))
    return FALSE;

  g_autofree XrExtensionProperties *offered = g_new0 (XrExtensionProperties, count + 1);

  for (guint i = 0; i < count; i++)
    offered[i].type = XR_TYPE_EXTENSION_PROPERTIES;
  if (!mt_xr_check (xrEnumerateInstanceExtensionProperties (NULL, count, &count, offered), error))
    return FALSE;

  if (!is_offered (offered, count, wanted[0]))
    return mt_refuse (error, _ ("The OpenXR runtime takes no pictures from OpenGL."));

  runtime->tracks_hands = is_offered (offered, count, wanted[1]);

  const XrInstanceCreateInfo info = {
    XR_TYPE_INSTANCE_CREATE_INFO,
    .applicationInfo = { .applicationName = "Mortise", .apiVersion = XR_MAKE_VERSION (1, 0, 0) },
    .enabledExtensionCount = runtime->tracks_hands ? 2 : 1,
    .enabledExtensionNames = wanted,
  };
  const XrResult result = xrCreateInstance (&info, &runtime->instance);

  /* A runtime whose service is not running says no more than that. */
  return mt_xr_check (result == XR_ERROR_RUNTIME_FAILURE ? XR_ERROR_RUNTIME_UNAVAILABLE : result,
                      error);
}

static gboolean
create_session (MtXrRuntime *runtime, GError **error)
{
  const XrSystemGetInfo wish = { XR_TYPE_SYSTEM_GET_INFO,
                                 .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY };
  XrGraphicsRequirementsOpenGLKHR needs = { .type = XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR };

  /* No session is granted to one who has not asked for the needs. */
  if (!mt_xr_check (xrGetSystem (runtime->instance, &wish, &runtime->system), error) ||
      !mt_xr_check (MT_XR_FIND (runtime, xrGetOpenGLGraphicsRequirementsKHR) (
                      runtime->instance, runtime->system, &needs),
                    error))
    return FALSE;

  const XrSessionCreateInfo info = { XR_TYPE_SESSION_CREATE_INFO, &runtime->context,
                                     .systemId = runtime->system };

  return mt_xr_context_open (&runtime->context, error) &&
         mt_xr_check (xrCreateSession (runtime->instance, &info, &runtime->session), error);
}

static gboolean
create_room (MtXrRuntime *runtime, GError **error)
{
  XrReferenceSpaceCreateInfo info = { XR_TYPE_REFERENCE_SPACE_CREATE_INFO, NULL,
                                      XR_REFERENCE_SPACE_TYPE_STAGE, MT_XR_IDENTITY };

  if (XR_SUCCEEDED (xrCreateReferenceSpace (runtime->session, &info, &runtime->room)))
    return TRUE;

  info.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL;
  info.poseInReferenceSpace.position.y = -GUESSED_EYE_HEIGHT;
  return mt_xr_check (xrCreateReferenceSpace (runtime->session, &info, &runtime->room), error);
}

gboolean
mt_xr_runtime_open (MtXrRuntime *runtime, GError **error)
{
  return create_instance (runtime, error) && create_session (runtime, error) &&
         create_room (runtime, error);
}

void
mt_xr_runtime_clear (MtXrRuntime *runtime)
{
  if (runtime->session)
    xrDestroySession (runtime->session);
  if (runtime->instance)
    xrDestroyInstance (runtime->instance);
  mt_xr_context_clear (&runtime->context);
}
