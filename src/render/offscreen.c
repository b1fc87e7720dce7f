#include "render/offscreen.h"

#include "base/error.h"
#include "render/driver.h"

#include <epoxy/egl.h>

struct MtOffscreen {
  EGLDisplay display;
  EGLContext context;
};

static EGLContext
create_context (EGLDisplay display, EGLenum api, EGLint minor_version)
{
  const EGLint attributes[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                minor_version, EGL_NONE };

  return eglBindAPI (api)
           ? eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes)
           : EGL_NO_CONTEXT;
}

static gboolean
make_current (MtOffscreen *offscreen)
{
  /* Without these checks, libepoxy would end the program at the first call. */
  if (!epoxy_has_egl () ||
      !epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
    return FALSE;

  offscreen->display =
    eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  if (!eglInitialize (offscreen->display, NULL, NULL))
    return FALSE;

  offscreen->context = create_context (offscreen->display, EGL_OPENGL_API, 3);
  if (!offscreen->context && mt_driver_has_es ())
    offscreen->context = create_context (offscreen->display, EGL_OPENGL_ES_API, 0);

  return offscreen->context &&
         eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context);
}

MtOffscreen *
mt_offscreen_new (GError **error)
{
  g_autoptr (MtOffscreen) offscreen = g_new0 (MtOffscreen, 1);

  if (make_current (offscreen))
    return g_steal_pointer (&offscreen);

  mt_refuse (
    error,
    _ (
      "Drawing without a display needs OpenGL 3.3 or OpenGL ES 3.0 from EGL (on Debian: libegl1, libegl-mesa0 and libgl1-mesa-dri)."));
  return NULL;
}

void
mt_offscreen_free (MtOffscreen *offscreen)
{
  if (offscreen->context) {
    eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext (offscreen->display, offscreen->context);
  }

  if (offscreen->display)
    eglTerminate (offscreen->display);
  g_free (offscreen);
}
