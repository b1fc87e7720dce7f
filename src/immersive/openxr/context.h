/* An OpenGL context as OpenXR takes it. It is one of GLX, even under Wayland: that is the only kind
 * that Monado, WiVRn and SteamVR all take. */
#pragma once

#include <epoxy/glx.h>
#include <glib.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_XLIB
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

/* Makes it current. @binding starts as all zero, and must be cleared even after a failure. */
gboolean mt_xr_context_open (XrGraphicsBindingOpenGLXlibKHR *binding, GError **error);
void mt_xr_context_clear (const XrGraphicsBindingOpenGLXlibKHR *binding);
