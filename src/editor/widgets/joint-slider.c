#include "editor/widgets/joint-slider.h"

#include "base/number.h"
#include "editor/panels/panel.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/number-field.h"

struct _MtJointSlider {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *unit;
  GtkLabel *lower;
  GtkLabel *upper;
  GtkRange *scale;
  MtNumberField *field;
  GtkWidget *reset;

  MtJoint joint; /* Only its type and limits. */
  MtPartId part;
  gboolean setting;
};

G_DEFINE_FINAL_TYPE (MtJointSlider, mt_joint_slider, GTK_TYPE_BOX)

enum {
  MOVED,
  SETTLED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
settle (MtJointSlider *self)
{
  g_signal_emit (self, signals[SETTLED], 0);
}

static void
on_scale_changed (MtJointSlider *self)
{
  if (!self->setting)
    g_signal_emit (
      self, signals[MOVED], 0,
      mt_joint_clamp (&self->joint, mt_joint_type_from_user (self->joint.type,
                                                             gtk_range_get_value (self->scale))));
}

static void
on_entered (MtJointSlider *self, double value)
{
  settle (self);
  g_signal_emit (self, signals[MOVED], 0, mt_joint_type_from_user (self->joint.type, value));
  settle (self);
}

static void
on_reset (MtJointSlider *self)
{
  on_entered (self, mt_joint_type_to_user (self->joint.type, mt_joint_clamp (&self->joint, 0)));
}

/* GtkScale has no signal for the start of a drag, and claims the events from any other gesture. */
static gboolean
on_scale_event (GtkEventControllerLegacy *controller, GdkEvent *event, MtJointSlider *self)
{
  const GdkEventType type = gdk_event_get_event_type (
    gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (controller)));

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    settle (self);

  return FALSE;
}

static char *
format_limit (MtJointType type, double value)
{
  return g_strconcat (mt_number_rounded (mt_joint_type_to_user (type, value), 1).text,
                      mt_joint_type_turns (type) ? "°" : " mm", NULL);
}

MtJointSlider *
mt_joint_slider_new (const MtPart *part)
{
  MtJointSlider *self = g_object_new (MT_TYPE_JOINT_SLIDER, NULL);

  self->part = part->id;
  mt_joint_slider_set_joint (self, part->joint.name, part->joint.type, part->joint.limits);
  return self;
}

MtPartId
mt_joint_slider_get_part (MtJointSlider *self)
{
  return self->part;
}

void
mt_joint_slider_set_joint (MtJointSlider *self, const char *title, MtJointType type, MtSpan limits)
{
  const MtSpan range =
    mt_joint_type_has_limits (type) ? limits : mt_joint_type_default_limits (type);
  const double length = mt_joint_type_to_user (type, range.to - range.from);
  g_autofree char *lower = format_limit (type, range.from);
  g_autofree char *upper = format_limit (type, range.to);
  g_autofree char *value_name = g_strdup_printf (_ ("Value of %s"), title);
  g_autofree char *reset_name = g_strdup_printf (_ ("Reset %s"), title);

  self->joint = (MtJoint){ .type = type, .limits = limits };

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->unit, mt_joint_type_turns (type) ? "°" : _ ("mm"));
  gtk_label_set_text (self->lower, type == MT_JOINT_CONTINUOUS ? "-∞" : lower);
  gtk_label_set_text (self->upper, type == MT_JOINT_CONTINUOUS ? "∞" : upper);
  mt_number_field_set_quantity (self->field, mt_joint_type_turns (type) ? MT_QUANTITY_ANGLE
                                                                        : MT_QUANTITY_LENGTH);
  mt_accessible_name (GTK_WIDGET (self->scale), title);
  mt_accessible_name (GTK_WIDGET (self->field), value_name);
  mt_accessible_name (self->reset, reset_name);

  self->setting = TRUE;
  gtk_range_set_range (self->scale, mt_joint_type_to_user (type, range.from),
                       mt_joint_type_to_user (type, range.to));
  gtk_range_set_increments (self->scale, length < 20 ? 0.1 : 1, length < 20 ? 1 : 10);
  gtk_range_set_round_digits (self->scale, length < 20 ? 2 : 1);
  self->setting = FALSE;
}

void
mt_joint_slider_set_value (MtJointSlider *self, double value)
{
  const gboolean wraps = self->joint.type == MT_JOINT_CONTINUOUS && fabs (value) > G_PI;

  self->setting = TRUE;
  gtk_range_set_value (
    self->scale,
    mt_joint_type_to_user (self->joint.type, wraps ? remainder (value, 2 * G_PI) : value));
  self->setting = FALSE;

  mt_number_field_set_value (self->field, mt_joint_type_to_user (self->joint.type, value));
  gtk_widget_set_sensitive (self->reset, value != mt_joint_clamp (&self->joint, 0));
}

static void
mt_joint_slider_class_init (MtJointSliderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  signals[MOVED] = g_signal_new ("moved", MT_TYPE_JOINT_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  signals[SETTLED] = g_signal_new ("settled", MT_TYPE_JOINT_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("joint-slider"));
  gtk_widget_class_bind_template_child (widget_class, MtJointSlider, title);
  gtk_widget_class_bind_template_child (widget_class, MtJointSlider, unit);
  gtk_widget_class_bind_template_child (widget_class, MtJointSlider, lower);
  gtk_widget_class_bind_template_child (widget_class, MtJointSlider, upper);
  gtk_widget_class_bind_template_child (widget_class, MtJointSlider, scale);
  gtk_widget_class_bind_template_child (widget_class, MtJointSlider, field);
  gtk_widget_class_bind_template_child (widget_class, MtJointSlider, reset);
  gtk_widget_class_bind_template_callback (widget_class, on_scale_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_scale_event);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

/* The wheel is for scrolling through the sliders, and must not move the robot on the way. */
static void
ignore_wheel (GtkWidget *scale)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (scale);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
      gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller),
                                                  GTK_PHASE_NONE);
  }
}

static void
mt_joint_slider_init (MtJointSlider *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ignore_wheel (GTK_WIDGET (self->scale));
}
