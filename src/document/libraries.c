#include "document/libraries.h"

#include "library-versions.h"

#include <assimp/version.h>
#include <json-glib/json-glib.h>
#include <libxml/parser.h>
#include <meshoptimizer.h>
#include <mujoco/mujoco.h>
#include <yaml.h>

G_GNUC_PRINTF (3, 4)
static void
add (GArray *libraries, const char *name, const char *format, ...)
{
  MtLibrary library = { .name = name };
  va_list arguments;

  va_start (arguments, format);
  g_vsnprintf (library.version, sizeof library.version, format, arguments);
  va_end (arguments);
  g_array_append_val (libraries, library);
}

GArray *
mt_libraries_list (void)
{
  GArray *libraries = g_array_new (FALSE, FALSE, sizeof (MtLibrary));
  const int xml = (int) g_ascii_strtoll (xmlParserVersion, NULL, 10);

  add (libraries, "assimp", "%u.%u.%u", aiGetVersionMajor (), aiGetVersionMinor (),
       aiGetVersionPatch ());
  add (libraries, "Draco", "%s", MT_DRACO_VERSION);
  add (libraries, "GLib", "%u.%u.%u", glib_major_version, glib_minor_version, glib_micro_version);
  add (libraries, "json-glib", "%s", JSON_VERSION_S);
  add (libraries, "libccd", "%s", MT_CCD_VERSION);
  add (libraries, "libxml2", "%d.%d.%d", xml / 10000, xml / 100 % 100, xml % 100);
  add (libraries, "libyaml", "%s", yaml_get_version_string ());
  add (libraries, "meshoptimizer", "%d.%d", MESHOPTIMIZER_VERSION / 1000,
       MESHOPTIMIZER_VERSION % 1000 / 10);
  add (libraries, "MuJoCo", "%s", mj_versionString ());
#ifdef MT_OCCT_VERSION
  add (libraries, "OpenCASCADE", "%s", MT_OCCT_VERSION);
#endif
  add (libraries, "qhull", "%s", MT_QHULL_VERSION);

  return libraries;
}
