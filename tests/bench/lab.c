/* How soon an edit reaches the others in a lab, and the memory of its host, which is mortise-cli.
 * The baseline is a durable write of the same file, which every edit has to wait for.
 * Usage: bench-lab MORTISE-CLI */
#include "base/random.h"
#include "share/labs.h"
#include "share/relay.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#define SECONDS 10

typedef struct {
  const char *name;
  guint n_guests;
  guint n_groups;
  double rate; /* Edits a second, of each guest. Each also moves the pointer twice as often. */
  gboolean has_stalled_guest;
} Load;

typedef struct {
  guint64 revision;
  gint64 time;
} Event;

typedef struct {
  const Load *load;
  guint group;
  gboolean is_window;
  guint64 random;
  MtGuest *guest;
  GArray *sent; /* Event. */
  GArray *seen;
} Client;

static void
on_view (gpointer data, const MtLabView *view)
{
  g_array_append_vals (((Client *) data)->seen,
                       &(Event){ view->text_revision, g_get_monotonic_time () }, 1);
}

static void
shift_a_part (Client *self)
{
  g_autoptr (MtLabView) view = mt_guest_look (self->guest);
  const guint index = (guint) (mt_random_next (&self->random) % mt_scene_count_parts (view->scene));
  g_autofree char *command =
    g_strdup_printf ("shift %s --by 1,0,0", mt_scene_part_at (view->scene, index)->name);
  const gint64 start = g_get_monotonic_time ();
  g_autofree char *refusal = mt_test_send (self->guest, command);
  g_autoptr (MtLabView) after = mt_guest_look (self->guest);

  g_assert_cmpstr (refusal, ==, NULL);
  g_array_append_vals (self->sent, &(Event){ after->revision, start }, 1);
}

/* At random moments, as people do. */
static gpointer
work (gpointer data)
{
  Client *self = data;
  const gint64 start = g_get_monotonic_time ();

  for (double due = 0; (due -= log (mt_random_between (&self->random, 1e-9, 1)) /
                               (3 * self->load->rate)) < SECONDS;) {
    g_auto (MtPresence) presence = mt_presence_new ();

    g_usleep ((gulong) MAX (start + (gint64) (1e6 * due) - g_get_monotonic_time (), 0));
    presence.has_pointer = TRUE;
    presence.pointer.x = due;
    if (mt_random_next (&self->random) % 3 == 0)
      shift_a_part (self);
    else
      mt_guest_show (self->guest, &presence);
  }

  return NULL;
}

static gint64
find_arrival (const Client *client, guint64 revision)
{
  for (guint i = 0; i < client->seen->len; i++)
    if (g_array_index (client->seen, Event, i).revision >= revision)
      return g_array_index (client->seen, Event, i).time;

  g_assert_not_reached ();
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* In milliseconds and in order: until each edit has reached the last of the others, or with
 * @to_window until the room's one window has it in its scene. */
static GArray *
list_delays (const Client *clients, guint count, gboolean to_window)
{
  GArray *delays = g_array_new (FALSE, FALSE, sizeof (double));

  for (const Client *sender = clients; sender < clients + count; sender++) {
    for (guint i = 0; i < sender->sent->len; i++) {
      const Event edit = g_array_index (sender->sent, Event, i);
      double delay = 0;

      for (const Client *other = clients; other < clients + count; other++)
        if (other != sender && other->group == sender->group && other->is_window == to_window)
          delay = fmax (delay, (double) (find_arrival (other, edit.revision) - edit.time) / 1000);
      if (delay > 0)
        g_array_append_val (delays, delay);
    }
  }

  g_array_sort (delays, compare_numbers);
  return delays;
}

static double
read_peak_megabytes (GSubprocess *host)
{
  g_autofree char *path = g_strdup_printf ("/proc/%s/status", g_subprocess_get_identifier (host));
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents (path, &status, NULL, NULL));
  return g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL) / 1000;
}

static double
time_a_write (const char *path)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, NULL);
  const gint64 start = g_get_monotonic_time ();

  for (int i = 0; i < 100; i++)
    g_assert_true (mt_file_write (path, bytes, NULL));
  return (double) (g_get_monotonic_time () - start) / 1e5;
}

static GSubprocess *
serve (const char *cli, const char *path, guint n_groups)
{
  g_autofree char *groups = n_groups > 0 ? g_strdup_printf ("--groups=%u", n_groups) : NULL;
  GSubprocess *host = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, cli, "serve", path,
                                        "--json", groups, NULL);
  g_autoptr (GDataInputStream) lines =
    g_data_input_stream_new (g_subprocess_get_stdout_pipe (host));

  g_free (g_data_input_stream_read_line (lines, NULL, NULL, NULL));
  return host;
}

static void
run_clients (Client *clients, guint count)
{
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (threads, g_thread_new ("client", work, &clients[i]));
  for (guint i = 0; i < count; i++)
    g_thread_join (threads->pdata[i]);
  for (guint i = 0; i < count; i++)
    g_assert_true (mt_guest_catch_up (clients[i].guest, NULL));
  for (guint i = 0; i < count; i++)
    mt_guest_unref (clients[i].guest);
}

static void
measure (const char *cli, const char *folder, const Load *load)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.xml", folder, load->name);
  g_autofree Client *clients = g_new (Client, load->n_guests);

  mt_test_copy_planetary ("exercise.xml", path);

  const double baseline = time_a_write (path);
  g_autoptr (GSubprocess) host = serve (cli, path, load->n_groups);
  MtInvitation slow = mt_test_get_invitation (path, MT_RIGHT_WATCH, load->n_groups);
  g_autoptr (MtRelay) relay = mt_relay_new (&slow);
  g_autoptr (MtGuest) stalled = load->has_stalled_guest ? mt_test_join (&slow, "Slow") : NULL;

  for (guint i = 0; i < load->n_guests; i++) {
    const guint group = load->n_groups > 0 ? 1 + i % load->n_groups : 0;
    const gboolean is_window = i < MAX (load->n_groups, 1);
    const MtInvitation invitation = mt_test_get_invitation (path, MT_RIGHT_EDIT, group);

    clients[i] =
      (Client){ load,
                group,
                is_window,
                mt_random_seed (1, i),
                mt_guest_join (&invitation, (MtGuestOptions){ .keeps_up = is_window }, NULL),
                g_array_new (FALSE, FALSE, sizeof (Event)),
                g_array_new (FALSE, FALSE, sizeof (Event)) };
    mt_guest_listen (clients[i].guest, on_view, &clients[i]);
  }

  mt_relay_stall (relay, TRUE);
  run_clients (clients, load->n_guests);

  g_autoptr (GArray) delays = list_delays (clients, load->n_guests, FALSE);
  g_autoptr (GArray) drawn = list_delays (clients, load->n_guests, TRUE);
  const double median = g_array_index (delays, double, delays->len / 2);

  printf ("%-28s %6u %8.1f %8.1f %8.1f %8.1f %8.0f\n", load->name, delays->len, median,
          median / baseline, g_array_index (delays, double, delays->len * 99 / 100),
          g_array_index (drawn, double, drawn->len * 99 / 100), read_peak_megabytes (host));
  g_subprocess_send_signal (host, SIGTERM);
  g_subprocess_wait (host, NULL, NULL);

  for (guint i = 0; i < load->n_guests; i++) {
    g_array_unref (clients[i].sent);
    g_array_unref (clients[i].seen);
  }
}

int
main (int argc, char **argv)
{
  static const Load loads[] = {
    { "40 in 14 rooms", 40, 14, 1, FALSE },
    { "40 in one", 40, 0, 1, FALSE },
    { "40 in one, and one stalled", 40, 0, 1, TRUE },
    { "40 in 14, ten times as busy", 40, 14, 10, FALSE },
    { "40 in one, ten times as busy", 40, 0, 10, FALSE },
    { "400 in 140 rooms", 400, 140, 1, FALSE },
  };
  g_autofree char *folder = g_dir_make_tmp ("mortise-lab-XXXXXX", NULL);
  struct rlimit files;

  g_assert_cmpint (argc, ==, 2);
  g_setenv ("XDG_STATE_HOME", folder, TRUE);
  g_setenv ("XDG_CACHE_HOME", folder, TRUE);
  getrlimit (RLIMIT_NOFILE, &files);
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });

  printf ("%-28s %6s %8s %8s %8s %8s %8s\n", "guests", "edits", "median", "/ write", "99%, ms",
          "window", "host, MB");
  for (gsize i = 0; i < G_N_ELEMENTS (loads); i++)
    measure (argv[1], folder, &loads[i]);

  g_autoptr (GSubprocess) removing = g_subprocess_new (0, NULL, "rm", "-r", folder, NULL);

  return !g_subprocess_wait_check (removing, NULL, NULL);
}
