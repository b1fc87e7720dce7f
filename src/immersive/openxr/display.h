/* The headset's two screens. */
#pragma once

#include "immersive/openxr/runtime.h"

typedef struct {
  XrSwapchain swapchain;
  XrSwapchainImageOpenGLKHR *images;
  XrExtent2Di size;
} MtXrScreen;

typedef struct {
  const MtXrRuntime *runtime;
  MtXrScreen screens[MT_N_SIDES];
  guint framebuffer;
  XrView views[MT_N_SIDES];
} MtXrDisplay;

/* @self starts as all zero, and must be cleared even after a failure. */
gboolean mt_xr_display_init (MtXrDisplay *self, const MtXrRuntime *runtime, GError **error);
void mt_xr_display_clear (MtXrDisplay *self);

/* Finds the eyes, and sets @head between them. FALSE if they are not tracked. */
gboolean mt_xr_display_locate (MtXrDisplay *self, XrTime time, MtTransform *head);

/* Ends a frame, with the pictures that @draw makes for those eyes, or with none. */
gboolean mt_xr_display_show (MtXrDisplay *self, XrTime time, MtEyeFunc draw, gpointer data,
                             GError **error);
