#include "cad/process.h"

#include "base/install.h"
#include "cad/answer.h"
#include "cad/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#define POLL_MILLISECONDS 50

/* The time limit. docs/guide/installing.md gives it to users. */
#define BASE_SECONDS 120
#define SECONDS_A_MEGABYTE 60

typedef enum {
  OUTCOME_DONE,
  OUTCOME_ENDED_EARLY,
  OUTCOME_NONSENSE,
  OUTCOME_NO_MEMORY,
  OUTCOME_TOO_SLOW,
  OUTCOME_CANCELLED,
} Outcome;

typedef struct {
  const MtCadRequest *request;
  int pipe;
  gint64 start;
  double most_seconds;
} Run;

char *
mt_cad_find_converter (void)
{
  const char *chosen = g_getenv ("MORTISE_CAD_CONVERTER");

  return chosen && *chosen ? g_canonicalize_filename (chosen, NULL)
                           : mt_install_find_helper ("mortise-cad-converter");
}

static double
get_time_limit (const MtCadRequest *request)
{
  const char *chosen = g_getenv ("MORTISE_CAD_TIME_LIMIT");
  const double seconds = chosen ? g_ascii_strtod (chosen, NULL) : 0;

  return seconds > 0 ? seconds : round (BASE_SECONDS + SECONDS_A_MEGABYTE * request->megabytes);
}

/* Linux sends the signal when the thread that forked ends, and that thread waits for the child. */
static void
die_with_parent (gpointer parent)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (getppid () != *(pid_t *) parent)
    _exit (EXIT_FAILURE);
}

/* As a file in memory, so that nobody waits for the other to read. */
static gboolean
hand_over_job (GSubprocessLauncher *launcher, GBytes *job, GError **error)
{
  const int file = memfd_create ("job", MFD_CLOEXEC);
  gsize size;
  gconstpointer data = g_bytes_get_data (job, &size);

  g_subprocess_launcher_take_stdin_fd (launcher, file);
  return (file >= 0 && pwrite (file, data, size, 0) == (gssize) size) ||
         mt_refuse (error, "%s", g_strerror (errno));
}

/* Takes @output, a file descriptor. */
static GSubprocess *
start (const MtCadRequest *request, int output, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *program = mt_cad_find_converter ();
  const char *const *words = request->arguments;
  pid_t parent = getpid ();

  g_subprocess_launcher_take_stdout_fd (launcher, output);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, &parent, NULL);
  return !request->job || hand_over_job (launcher, request->job, error)
           ? g_subprocess_launcher_spawn (launcher, error, program, words[0], words[1], words[2],
                                          NULL)
           : NULL;
}

static Outcome
receive (const Run *run, gpointer buffer, gsize size)
{
  const MtCadRequest *request = run->request;

  for (gsize done = 0; done < size;) {
    const double seconds = (double) (g_get_monotonic_time () - run->start) / G_USEC_PER_SEC;
    const double share = seconds / (seconds + request->usual_seconds);
    GPollFD watch = { .fd = run->pipe, .events = G_IO_IN };

    if (!mt_progress_report (request->progress, (guint) (1000 * share), 1000))
      return OUTCOME_CANCELLED;
    if (seconds > run->most_seconds)
      return OUTCOME_TOO_SLOW;
    if (g_poll (&watch, 1, POLL_MILLISECONDS) <= 0)
      continue;

    const gssize count = read (run->pipe, (char *) buffer + done, size - done);

    if (count > 0)
      done += count;
    else if (count == 0 || errno != EINTR)
      return OUTCOME_ENDED_EARLY;
  }

  return OUTCOME_DONE;
}

static Outcome
receive_answer (const Run *run, GBytes **records)
{
  MtCadHeader header;
  const Outcome outcome = receive (run, &header, sizeof header);

  if (outcome != OUTCOME_DONE)
    return outcome;
  if (memcmp (header.magic, MT_CAD_MAGIC, sizeof header.magic) != 0 || header.size == 0 ||
      header.size > MT_CAD_MAX_ANSWER_BYTES)
    return OUTCOME_NONSENSE;

  gpointer buffer = g_try_malloc (header.size);

  if (!buffer)
    return OUTCOME_NO_MEMORY;

  *records = g_bytes_new_take (buffer, header.size);
  return receive (run, buffer, header.size);
}

static void
explain (const MtCadRequest *request, Outcome outcome, GSubprocess *child, GError **error)
{
  const char *path = request->path;

  if (outcome == OUTCOME_CANCELLED)
    g_cancellable_set_error_if_cancelled (request->progress->cancellable, error);
  else if (outcome == OUTCOME_TOO_SLOW)
    mt_fail_at (error, path, 0, _ ("The CAD converter was stopped at its time limit of %g s."),
                get_time_limit (request));
  else if (outcome == OUTCOME_NO_MEMORY)
    mt_fail_at (error, path, 0, _ ("The CAD converter ran out of memory."));
  else if (outcome == OUTCOME_ENDED_EARLY && g_subprocess_get_if_signaled (child))
    mt_fail_at (error, path, 0,
                path ? _ ("The CAD converter crashed on this file: %s.")
                     : _ ("The CAD converter crashed: %s."),
                g_strsignal (g_subprocess_get_term_sig (child)));
  else if (outcome == OUTCOME_ENDED_EARLY && !g_subprocess_get_successful (child))
    mt_fail_at (error, path, 0, _ ("The CAD converter failed with exit status %d."),
                g_subprocess_get_exit_status (child));
  else
    mt_cad_answer_reject (path, error);

  if (outcome == OUTCOME_TOO_SLOW && error)
    **error = (GError){ G_IO_ERROR, G_IO_ERROR_TIMED_OUT, (*error)->message };
}

static GBytes *
fail_to_start (const MtCadRequest *request, const GError *cause, GError **error)
{
  mt_fail_at (error, request->path, 0, _ ("The CAD converter cannot be started: %s"),
              cause->message);
  return NULL;
}

GBytes *
mt_cad_process_run (const MtCadRequest *request, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) records = NULL;
  int ends[2];

  if (request->progress &&
      g_cancellable_set_error_if_cancelled (request->progress->cancellable, error))
    return NULL;
  if (!g_unix_open_pipe (ends, FD_CLOEXEC, &cause))
    return fail_to_start (request, cause, error);

  g_autoptr (GSubprocess) child = start (request, ends[1], &cause);

  if (!child) {
    close (ends[0]);
    return fail_to_start (request, cause, error);
  }

  const Run run = { request, ends[0], g_get_monotonic_time (), get_time_limit (request) };
  const Outcome outcome = receive_answer (&run, &records);

  /* A child that is ending by itself keeps its own status. */
  g_subprocess_force_exit (child);
  g_subprocess_wait (child, NULL, NULL);
  close (ends[0]);

  if (outcome == OUTCOME_DONE)
    return g_steal_pointer (&records);

  explain (request, outcome, child, error);
  return NULL;
}
