/* The connection to the system's OpenXR runtime, and what the other files here share. */
#pragma once

#include "immersive/headset.h"
#include "immersive/openxr/context.h"

#define MT_XR_IDENTITY ((XrPosef){ .orientation.w = 1 })

typedef struct {
  XrInstance instance;
  XrSystemId system;
  XrGraphicsBindingOpenGLXlibKHR context;
  XrSession session;
  XrSpace room;
  gboolean tracks_hands;
} MtXrRuntime;

/* @runtime starts as all zero, and must be cleared even after a failure. That ends all that was
 * made from it. */
gboolean mt_xr_runtime_open (MtXrRuntime *runtime, GError **error);
void mt_xr_runtime_clear (MtXrRuntime *runtime);

/* A function of an extension that is enabled. */
PFN_xrVoidFunction mt_xr_runtime_find (const MtXrRuntime *runtime, const char *name);
#define MT_XR_FIND(runtime, name) ((PFN_##name) mt_xr_runtime_find (runtime, #name))

gboolean mt_xr_check (XrResult result, GError **error);

/* OpenXR has metres, with y up. */
MtTransform mt_xr_pose_to_frame (XrPosef pose);

/* Whether @flags call it valid, and its numbers agree. Those of views have the same bits. */
gboolean mt_xr_is_located (XrSpaceLocationFlags flags, XrPosef pose);
