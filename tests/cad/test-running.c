/* How the core copes with a converter that misbehaves, and when it needs none. */
#include "base/cache.h"
#include "base/install.h"
#include "cad/answer.h"
#include "cad/protocol.h"
#include "cad/reading.h"
#include "support/check.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <utime.h>

#define BRICK MT_CAD_SAMPLES "/brick.step"

/* Notes its process id in one step, and then hangs. */
#define HANG "echo $$ >\"$0.new\"; mv \"$0.new\" \"$0.log\"; exec sleep 100"

typedef struct {
  const char *name;
  const char *script;
  const char *cause;
} Mock;

static const Mock mocks[] = {
  { "crash", "ulimit -c 0; kill -SEGV $$", "crashed" },
  { "status", "exit 3", "exit status 3" },
  { "silence", "exit 0", "makes no sense" },
  { "endless", "exec yes", "makes no sense" },
  { "huge", "printf " MT_CAD_MAGIC "; exec yes", "makes no sense" },
  { "cut-off", "\"$real\" \"$@\" | head -c 500", "makes no sense" },
};

/* In @script, $real is the true converter. */
static void
use_mock (const char *script)
{
  g_autofree char *real = mt_install_find_helper ("mortise-cad-converter");
  g_autofree char *quoted = g_shell_quote (real);
  g_autofree char *text = g_strdup_printf ("#!/bin/sh\nreal=%s\n%s\n", quoted, script);
  g_autofree char *path = mt_test_write ("mock", text);

  g_assert_no_errno (g_chmod (path, 0700));
  g_setenv ("MORTISE_CAD_CONVERTER", path, TRUE);
  g_unsetenv ("MORTISE_CAD_TIME_LIMIT");
  mt_cad_test_empty_cache ();
}

/* The number in the mock's log, or 0. */
static int
read_log (void)
{
  g_autofree char *path = mt_test_path ("mock.log");
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? (int) g_ascii_strtoll (text, NULL, 10) : 0;
}

static void
test_mock (gconstpointer data)
{
  const Mock *mock = data;

  use_mock (mock->script);
  mt_cad_test_refuse (BRICK, mock->cause);
}

static void
test_missing (void)
{
  g_autofree char *path = mt_test_path ("absent");

  g_setenv ("MORTISE_CAD_CONVERTER", path, TRUE);
  mt_cad_test_refuse (BRICK, "not installed");

  g_free (mt_test_write ("absent", "Not a program."));
  mt_cad_test_refuse (BRICK, "cannot be started");
}

static void
test_hang (void)
{
  use_mock ("exec sleep 100");
  g_setenv ("MORTISE_CAD_TIME_LIMIT", "0.1", TRUE);
  mt_cad_test_refuse (BRICK, "time limit of 0.1 s");
}

static void
cancel_once_started (double share, gpointer cancellable)
{
  if (read_log () != 0)
    g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const MtProgress progress = { .cancellable = cancellable,
                                .report = cancel_once_started,
                                .data = cancellable };
  g_autoptr (GError) error = NULL;
  g_auto (MtPartFile) file = { 0 };

  use_mock (HANG);
  mt_part_file_read_with (BRICK, (MtPartReading){ .progress = &progress }, &file, &error);

  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (kill (read_log (), 0), ==, -1);
}

/* This program is started again as the reader, and adopts the orphan to see how it ends. */
static void
test_parent_dies (void)
{
  int status = 0;

  use_mock (HANG);
  g_assert_no_errno (prctl (PR_SET_CHILD_SUBREAPER, 1));

  g_autoptr (GSubprocess) reader = g_subprocess_new (0, NULL, "/proc/self/exe", BRICK, NULL);

  while (read_log () == 0)
    g_usleep (10000);
  g_subprocess_force_exit (reader);
  g_subprocess_wait (reader, NULL, NULL);

  g_assert_no_errno (waitpid (read_log (), &status, 0));
  g_assert_true (WIFSIGNALED (status));
}

static void
check_answer (gconstpointer records, gsize size, const char *cause)
{
  g_autoptr (GBytes) bytes = g_bytes_new (records, size);
  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autoptr (GError) error = NULL;
  MtCadReferences references;
  g_autoptr (MtMesh) mesh = mt_cad_answer_read (bytes, "x", &references, warnings, &error);

  mt_assert_contains (mesh ? g_ptr_array_index (warnings, 0) : error->message, cause);
}

static void
test_answers (void)
{
  struct {
    MtCadRecord warning;
    MtCadRecord patch;
    MtCadVertex vertices[3];
    MtCadRecord triangles;
    MtCadTriangle triangle;
  } answer = {
    { MT_CAD_UNMESHED_FACES, 7, 0 },
    { MT_CAD_PATCH, 0, sizeof answer.vertices },
    { { .position = { 1, 0, 0 } }, { .position = { 0, 1, 0 } }, { .position = { 0, 0, 1 } } },
    { MT_CAD_TRIANGLES, 0, sizeof answer.triangle },
    { { 0, 1, 2 } },
  };

  check_answer (&answer, sizeof answer, "could not be meshed: 7");
  check_answer (&answer, sizeof answer.warning, "no triangles");
  check_answer (&answer, sizeof answer.warning + 1, "makes no sense");
  check_answer (&answer, sizeof answer - 1, "makes no sense");

  answer.vertices[0].position[0] = NAN;
  check_answer (&answer, sizeof answer, "NaN");

  answer.triangle.vertices[2] = 3;
  check_answer (&answer, sizeof answer, "makes no sense");

  answer.warning.kind = 99;
  check_answer (&answer, sizeof answer.warning, "makes no sense");
}

static void
use_counting_mock (void)
{
  use_mock ("echo $(($(cat \"$0.log\") + 1)) >\"$0.log\"; exec \"$real\" \"$@\"");
  g_free (mt_test_write ("mock.log", "0"));
}

/* Reads a brick, and returns how often the converter has run so far. */
static int
count_runs (const char *path, MtFineness fineness)
{
  g_autoptr (MtMesh) mesh = mt_cad_test_read (path, fineness, NULL);

  mt_assert_near (mt_mesh_volume (mesh), 6000, 1e-6);
  return read_log ();
}

static void
test_cache_keys (void)
{
  g_autofree char *text = mt_cad_test_sample_text ("brick.step");
  g_autofree char *longer = g_strconcat (text, "\n", NULL);
  g_autofree char *copy = mt_test_write ("copy.stp", text);

  use_counting_mock ();
  g_assert_cmpint (count_runs (BRICK, MT_FINENESS_NORMAL), ==, 1);
  g_assert_cmpint (count_runs (copy, MT_FINENESS_NORMAL), ==, 1);
  g_assert_cmpint (count_runs (copy, MT_FINENESS_FINE), ==, 2);

  g_free (mt_test_write ("copy.stp", longer));
  g_assert_cmpint (count_runs (copy, MT_FINENESS_NORMAL), ==, 3);

  g_assert_no_errno (g_utime (g_getenv ("MORTISE_CAD_CONVERTER"), &(struct utimbuf){ 1, 1 }));
  g_assert_cmpint (count_runs (copy, MT_FINENESS_NORMAL), ==, 4);
}

static void
test_cache_keeps_warnings (void)
{
  use_counting_mock ();
  for (int i = 0; i < 2; i++)
    mt_mesh_unref (mt_cad_test_read (MT_CAD_SAMPLES "/flawed.step", 0, "could not be read"));

  g_assert_cmpint (read_log (), ==, 1);
}

static void
test_cache_damaged (void)
{
  g_autofree char *entry = NULL;
  gsize size;

  use_counting_mock ();
  count_runs (BRICK, MT_FINENESS_NORMAL);

  g_autoptr (GPtrArray) paths = mt_cad_test_list_cache ();

  g_assert_cmpuint (paths->len, ==, 1);
  g_assert_true (g_file_get_contents (paths->pdata[0], &entry, &size, NULL));
  entry[size / 2] ^= 1;
  g_assert_true (g_file_set_contents (paths->pdata[0], entry, (gssize) size, NULL));

  g_assert_cmpint (count_runs (BRICK, MT_FINENESS_NORMAL), ==, 2);
  g_assert_cmpint (count_runs (BRICK, MT_FINENESS_NORMAL), ==, 2);
}

static void
test_cache_unwritable (void)
{
  g_autofree char *obstacle = g_build_filename (g_get_user_cache_dir (), "mortise", NULL);

  use_counting_mock ();
  g_assert_true (g_file_set_contents (obstacle, "", 0, NULL));
  g_assert_cmpint (count_runs (BRICK, MT_FINENESS_NORMAL), ==, 1);
  g_assert_cmpint (count_runs (BRICK, MT_FINENESS_NORMAL), ==, 2);
}

static gboolean
is_cached (const char *key)
{
  g_autoptr (GBytes) found = mt_cache_find ("cad", key);

  return found != NULL;
}

static void
test_cache_pruned (void)
{
  g_autoptr (GBytes) content = g_bytes_new_take (g_malloc0 (1000), 1000);

  mt_cad_test_empty_cache ();
  mt_cache_store ("cad", "used", content, 2500);
  mt_cache_store ("cad", "idle", content, 2500);

  g_autoptr (GPtrArray) paths = mt_cad_test_list_cache ();

  for (guint i = 0; i < paths->len; i++)
    g_assert_no_errno (g_utime (paths->pdata[i], &(struct utimbuf){ 1, 1 }));

  g_assert_true (is_cached ("used"));
  mt_cache_store ("cad", "new", content, 2500);
  mt_cache_store ("cad", "too large", content, 500);

  g_assert_true (is_cached ("used") && is_cached ("new"));
  g_assert_false (is_cached ("idle") || is_cached ("too large"));
}

int
main (int argc, char **argv)
{
  if (argc == 2 && g_str_equal (argv[1], BRICK))
    return mt_cad_test_read (BRICK, MT_FINENESS_NORMAL, NULL) == NULL;

  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (mocks); i++)
    mt_test_add_case ("/cad/mock", mocks[i].name, &mocks[i], test_mock);

  g_test_add_func ("/cad/missing", test_missing);
  g_test_add_func ("/cad/hang", test_hang);
  g_test_add_func ("/cad/cancel", test_cancel);
  g_test_add_func ("/cad/parent-dies", test_parent_dies);
  g_test_add_func ("/cad/answers", test_answers);
  g_test_add_func ("/cad/cache/keys", test_cache_keys);
  g_test_add_func ("/cad/cache/keeps-warnings", test_cache_keeps_warnings);
  g_test_add_func ("/cad/cache/damaged", test_cache_damaged);
  g_test_add_func ("/cad/cache/unwritable", test_cache_unwritable);
  g_test_add_func ("/cad/cache/pruned", test_cache_pruned);

  return mt_test_run_apart ();
}
