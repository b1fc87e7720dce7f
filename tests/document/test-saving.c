/* Saving and recovery: no failure may cost the old file or the open work. */
#include "base/error.h"
#include "base/file.h"
#include "document/document.h"
#include "document/recovery.h"
#include "edit/part.h"
#include "support/check.h"
#include "support/scenes.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define OLD_TEXT "<assembly version='1'/>"
#define NOBODY 65534

/* A document that was opened from @path, and has had a part added. */
static MtDocument *
open_and_edit (const char *path)
{
  MtDocument *document = mt_document_new ();
  g_autoptr (MtScript) no_commands = mt_script_new ();
  g_autoptr (MtScene) scene = mt_test_load (path);
  g_autofree char *fingerprint = mt_file_fingerprint (path);

  mt_document_reset (document, scene, (MtDocumentSource){ path, path, fingerprint, FALSE });
  mt_test_edit (scene, mt_edit_add, "new", NULL);
  mt_document_commit (document, scene, no_commands, "Add", NULL);

  return document;
}

static void
check_nothing_lost (MtDocument *document, const char *text)
{
  g_autoptr (GBytes) bytes = mt_file_read (mt_document_get_path (document), NULL);

  g_assert_cmpstr (g_bytes_get_data (bytes, NULL), ==, text);
  g_assert_cmpuint (mt_test_count_files ("."), ==, 1);
  g_assert_true (mt_document_is_modified (document));
}

static void
test_change_by_another_is_kept (void)
{
  g_autofree char *path = mt_test_write ("robot.xml", OLD_TEXT);
  g_autoptr (MtDocument) document = open_and_edit (path);
  g_autoptr (GError) error = NULL;

  g_free (mt_test_write ("robot.xml", OLD_TEXT "\n"));
  g_assert_false (mt_document_save (document, path, FALSE, &error));
  g_assert_error (error, MT_ERROR, MT_ERROR_CHANGED);
  check_nothing_lost (document, OLD_TEXT "\n");

  g_assert_true (mt_document_save (document, path, TRUE, NULL));
  g_assert_false (mt_document_is_modified (document));
  mt_document_undo (document);
  g_assert_true (mt_document_is_modified (document));
  g_assert_true (mt_document_save (document, path, FALSE, NULL));
}

static void
test_full_disk (void)
{
  g_autofree char *path = mt_test_write ("robot.xml", OLD_TEXT);
  g_autoptr (MtDocument) document = open_and_edit (path);
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  (void) signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 16, usual.rlim_max }));
  mt_document_save (document, path, FALSE, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  g_assert_nonnull (error);
  check_nothing_lost (document, OLD_TEXT);
  g_assert_true (mt_document_save (document, path, FALSE, NULL));
}

static void
test_read_only_folder (void)
{
  g_autofree char *path = mt_test_write ("robot.xml", OLD_TEXT);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (MtDocument) document = open_and_edit (path);
  g_autoptr (GError) error = NULL;
  const gboolean is_root = getuid () == 0;

  /* Permissions do not bind root, so it steps down for the save. */
  g_assert_no_errno (g_chmod (path, 0666));
  g_assert_no_errno (g_chmod (folder, 0555));
  g_assert_no_errno (is_root ? setresuid (NOBODY, NOBODY, 0) : 0);
  mt_document_save (document, path, FALSE, &error);
  g_assert_no_errno (is_root ? setresuid (0, 0, 0) : 0);
  g_assert_no_errno (g_chmod (folder, 0700));

  g_assert_error (error, MT_ERROR, MT_ERROR_FILE);
  mt_assert_contains (error->message, "robot.xml");
  check_nothing_lost (document, OLD_TEXT);
}

/* GLib reads XDG_STATE_HOME once, so this is a single test. */
static void
test_recovery (void)
{
  g_autofree char *state = mt_test_path ("state");
  g_autoptr (MtScene) scene =
    mt_test_parse_scene ("<part name='a'><mesh file='cases/j3.wrl'/></part>");
  g_autofree char *stored = mt_test_serialise (scene);

  g_setenv ("XDG_STATE_HOME", state, TRUE);

  MtRecovery *owner = mt_recovery_new ();

  g_assert_true (g_str_has_prefix (mt_recovery_get_file (owner), state));
  mt_recovery_store (owner, scene, "/robots/two\nlines.xml", "digest");
  while (!g_file_test (mt_recovery_get_file (owner), G_FILE_TEST_EXISTS)) {
    g_assert_null (mt_recovery_take_failure (owner));
    g_usleep (1000);
  }
  g_assert_null (mt_recovery_claim ());
  mt_recovery_free (owner);

  MtRecovery *heir = mt_recovery_claim ();

  g_assert_nonnull (heir);
  g_assert_null (mt_recovery_claim ());

  g_autoptr (MtScene) recovered = mt_test_load (mt_recovery_get_file (heir));
  g_autofree char *text = mt_test_serialise (recovered);

  g_assert_cmpstr (text, ==, stored);
  g_assert_cmpstr (mt_recovery_get_path (heir), ==, "/robots/two\nlines.xml");
  g_assert_cmpstr (mt_recovery_get_fingerprint (heir), ==, "digest");

  mt_recovery_discard (heir);
  mt_recovery_free (heir);
  g_assert_cmpuint (mt_test_count_files ("state/mortise/recovery"), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/saving/change-by-another-is-kept", test_change_by_another_is_kept);
  g_test_add_func ("/saving/full-disk", test_full_disk);
  g_test_add_func ("/saving/read-only-folder", test_read_only_folder);
  g_test_add_func ("/saving/recovery", test_recovery);

  return g_test_run ();
}
