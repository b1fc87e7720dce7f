#include "immersive/openxr/context.h"

#include "base/error.h"

/* Nothing is drawn into its one pixel. */
static gboolean
make_current (XrGraphicsBindingOpenGLXlibKHR *binding)
{
  Display *display = binding->xDisplay;
  const int kind[] = { GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT | GLX_WINDOW_BIT, None };
  const int size[] = { GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None };
  int count = 0;
  int visual = 0;
  GLXFBConfig *configs = glXChooseFBConfig (display, DefaultScreen (display), kind, &count);

  if (count == 0)
    return FALSE;

  binding->glxFBConfig = configs[0];
  XFree ((void *) configs);
  glXGetFBConfigAttrib (display, binding->glxFBConfig, GLX_VISUAL_ID, &visual);
  binding->visualid = (guint32) visual;
  binding->glxDrawable = glXCreatePbuffer (display, binding->glxFBConfig, size);
  binding->glxContext =
    glXCreateNewContext (display, binding->glxFBConfig, GLX_RGBA_TYPE, NULL, True);

  return binding->glxContext && glXMakeCurrent (display, binding->glxDrawable, binding->glxContext);
}

gboolean
mt_xr_context_open (XrGraphicsBindingOpenGLXlibKHR *binding, GError **error)
{
  binding->type = XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR;
  binding->xDisplay = XOpenDisplay (NULL);

  return (binding->xDisplay && epoxy_has_glx (binding->xDisplay) && make_current (binding)) ||
         mt_refuse (error, _ ("A headset needs OpenGL through X11 or Xwayland."));
}

void
mt_xr_context_clear (const XrGraphicsBindingOpenGLXlibKHR *binding)
{
  if (binding->glxContext) {
    glXMakeCurrent (binding->xDisplay, None, NULL);
    glXDestroyContext (binding->xDisplay, binding->glxContext);
  }

  if (binding->glxDrawable)
    glXDestroyPbuffer (binding->xDisplay, binding->glxDrawable);
  if (binding->xDisplay)
    XCloseDisplay (binding->xDisplay);
}
