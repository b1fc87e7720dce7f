#include "device/device.h"

#include <glib-unix.h>
#include <signal.h>
#include <spnav.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define SETTINGS "/etc/spnavrc"
#define USUAL_SOCKET "/var/run/spnav.sock"
#define RETRY_MS 1000

/* Most devices end here, and some at 500. spacenavd's sensitivity scales both. */
#define FULL_DEFLECTION 350.0

typedef struct {
  MtDevice device;
  const MtDeviceListener *listener;
  gpointer owner;
  guint retry;
  guint watch;
} Spacenav;

static gboolean try_to_connect (gpointer data);

char *
mt_spacenav_find_socket (const char *settings)
{
  g_autoptr (GRegex) line =
    g_regex_new ("^\\h*socket\\h*=\\h*(.*\\S)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;

  if (g_getenv ("SPNAV_SOCKET"))
    return g_strdup (g_getenv ("SPNAV_SOCKET"));

  return g_file_get_contents (settings, &text, NULL, NULL) && g_regex_match (line, text, 0, &match)
           ? g_match_info_fetch (match, 1)
           : g_strdup (USUAL_SOCKET);
}

/* If libspnav cannot reach the socket that it is told, it tries others, and it leaks with each
 * failure. So it is called only once the daemon is known to listen. */
static gboolean
is_listening (void)
{
  g_autofree char *path = mt_spacenav_find_socket (SETTINGS);
  struct sockaddr_un address = { .sun_family = AF_UNIX };
  const int probe = socket (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

  if (probe < 0)
    return FALSE;

  const gboolean listens =
    g_strlcpy (address.sun_path, path, sizeof address.sun_path) < sizeof address.sun_path &&
    connect (probe, (const struct sockaddr *) &address, sizeof address) == 0;

  close (probe);
  return listens;
}

/* spacenavd's z points away from the user. */
static void
report (const Spacenav *self, const spnav_event *event)
{
  const struct spnav_event_motion *motion = &event->motion;

  if (event->type == SPNAV_EVENT_MOTION) {
    const double scale = 1 / FULL_DEFLECTION;

    self->listener->deflected (
      self->owner, mt_vec3_scale (mt_vec3 (motion->x, motion->y, -(double) motion->z), scale),
      mt_vec3_scale (mt_vec3 (motion->rx, motion->ry, -(double) motion->rz), scale));
  } else if (event->type == SPNAV_EVENT_BUTTON && event->button.press) {
    self->listener->pressed (self->owner, (guint) event->button.bnum);
  } else if (event->type == SPNAV_EVENT_DEV) {
    self->listener->plugged (self->owner, event->dev.op == SPNAV_DEV_ADD);
  }
}

static gboolean
on_ready (int descriptor, GIOCondition condition, gpointer data)
{
  Spacenav *self = data;
  spnav_event event;
  char byte;

  while (spnav_poll_event (&event) != 0)
    report (self, &event);

  if (!(condition & (G_IO_HUP | G_IO_ERR)) &&
      recv (descriptor, &byte, 1, MSG_PEEK | MSG_DONTWAIT) != 0)
    return G_SOURCE_CONTINUE;

  spnav_close ();
  self->watch = 0;
  self->retry = g_timeout_add (RETRY_MS, try_to_connect, self);
  self->listener->plugged (self->owner, FALSE);
  return G_SOURCE_REMOVE;
}

static gboolean
try_to_connect (gpointer data)
{
  Spacenav *self = data;

  if (!is_listening () || spnav_open () != 0)
    return G_SOURCE_CONTINUE;

  self->retry = 0;
  self->watch = g_unix_fd_add (spnav_fd (), G_IO_IN | G_IO_HUP | G_IO_ERR, on_ready, self);
  self->listener->plugged (self->owner, TRUE);
  return G_SOURCE_REMOVE;
}

static void
spacenav_free (MtDevice *device)
{
  Spacenav *self = (Spacenav *) device;

  if (self->watch != 0)
    spnav_close ();

  g_clear_handle_id (&self->watch, g_source_remove);
  g_clear_handle_id (&self->retry, g_source_remove);
  g_free (self);
}

MtDevice *
mt_spacenav_new (const MtDeviceListener *listener, gpointer owner)
{
  static const MtDeviceClass klass = { .free = spacenav_free };
  Spacenav *self = g_new (Spacenav, 1);

  /* libspnav writes to a daemon that may just have gone. */
  (void) signal (SIGPIPE, SIG_IGN);

  *self =
    (Spacenav){ { &klass }, listener, owner, g_timeout_add (RETRY_MS, try_to_connect, self), 0 };
  return &self->device;
}
