#include "render/driver.h"

#include <dlfcn.h>

gboolean
mt_driver_has_es (void)
{
  return dlopen ("libGLESv2.so.2", RTLD_LAZY) != NULL;
}
