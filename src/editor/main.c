/* mortise: the editor. */
#include "base/error.h"
#include "base/install.h"
#include "editor/application.h"
#include "editor/prefix.h"
#include "render/driver.h"

#include <signal.h>

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  mt_prefix_enter ();
  if (!mt_driver_has_es ())
    g_setenv ("GDK_DISABLE", "gles-api", FALSE);

  mt_install_set_up_locale ();
  g_set_application_name ("Mortise");

  /* A limit on file size is then a failed write, as a full disk is. */
  (void) signal (SIGXFSZ, SIG_IGN);

  g_autoptr (MtApplication) application = mt_application_new (&error);

  if (application)
    return g_application_run (G_APPLICATION (application), argc, argv);

  g_printerr (_ ("Mortise is not completely installed: %s\n"), error->message);
  return EXIT_FAILURE;
}
