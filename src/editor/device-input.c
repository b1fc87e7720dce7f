/* A device that is held still says nothing more, so its last deflection is kept, and summed over
 * time. The speed then depends neither on the rate of its reports nor on that of the frames. */
#include "editor/device-input.h"

#include "device/device.h"
#include "editor/window/window.h"

/* In seconds. A window that has stalled does not make up for more. */
#define LONGEST_STEP 0.5

typedef struct {
  MtVec3 shift;
  MtVec3 turn;
} Twist;

struct MtDeviceInput {
  GtkApplication *application;
  MtDevice *device;

  Twist deflection;
  Twist travel;  /* Since the last frame, in seconds at full deflection. */
  gint64 summed; /* Up to when. */

  GtkWidget *window; /* Whose frame clock runs, or NULL. */
  guint tick;
};

/* NULL unless a window of ours has the focus: spacenavd tells all its programs of every move. */
static GtkWidget *
find_focus (const MtDeviceInput *self)
{
  GtkWindow *window = gtk_application_get_active_window (self->application);

  return MT_IS_WINDOW (window) && gtk_window_is_active (window) ? GTK_WIDGET (window) : NULL;
}

static gboolean
is_at_rest (const MtDeviceInput *self)
{
  return mt_vec3_equal (self->deflection.shift, MT_VEC3_ZERO) &&
         mt_vec3_equal (self->deflection.turn, MT_VEC3_ZERO);
}

static void
sum_travel (MtDeviceInput *self)
{
  const gint64 now = g_get_monotonic_time ();
  const double seconds = mt_min ((double) (now - self->summed) / G_USEC_PER_SEC, LONGEST_STEP);

  self->travel.shift = mt_vec3_step (self->travel.shift, self->deflection.shift, seconds);
  self->travel.turn = mt_vec3_step (self->travel.turn, self->deflection.turn, seconds);
  self->summed = now;
}

static gboolean
on_frame (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  MtDeviceInput *self = data;

  if (window != find_focus (self))
    return G_SOURCE_REMOVE;

  sum_travel (self);

  mt_device_controller_move (mt_window_get_device_controller (MT_WINDOW (window)),
                             self->travel.shift, self->travel.turn);

  self->travel = (Twist){ 0 };

  return is_at_rest (self) ? G_SOURCE_REMOVE : G_SOURCE_CONTINUE;
}

static void
forget_window (gpointer data)
{
  ((MtDeviceInput *) data)->window = NULL;
}

static void
stop (MtDeviceInput *self)
{
  if (self->window)
    gtk_widget_remove_tick_callback (self->window, self->tick);
}

static void
on_deflected (gpointer owner, MtVec3 shift, MtVec3 turn)
{
  MtDeviceInput *self = owner;
  GtkWidget *focus = find_focus (self);

  sum_travel (self);
  self->deflection = (Twist){ shift, turn };
  if (focus == self->window)
    return;

  stop (self);
  self->travel = (Twist){ 0 };
  self->window = focus;
  if (focus)
    self->tick = gtk_widget_add_tick_callback (focus, on_frame, self, forget_window);
}

static void
on_pressed (gpointer owner, guint button)
{
  if (find_focus (owner))
    mt_device_controller_press (mt_window_get_device_controller (MT_WINDOW (find_focus (owner))),
                                button);
}

static void
on_plugged (gpointer owner, gboolean is_there)
{
  MtDeviceInput *self = owner;

  if (is_there)
    return;

  stop (self);
  for (const GList *link = gtk_application_get_windows (self->application); link; link = link->next)
    if (MT_IS_WINDOW (link->data))
      mt_device_controller_release (mt_window_get_device_controller (link->data));
}

MtDeviceInput *
mt_device_input_new (GtkApplication *application)
{
  static const MtDeviceListener listener = { on_deflected, on_pressed, on_plugged };
  MtDeviceInput *self = g_new0 (MtDeviceInput, 1);

  self->application = application;
  self->device = mt_spacenav_new (&listener, self);
  return self;
}

void
mt_device_input_free (MtDeviceInput *self)
{
  stop (self);
  self->device->klass->free (self->device);
  g_free (self);
}
