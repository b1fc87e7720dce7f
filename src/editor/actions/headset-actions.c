#include "editor/actions/headset-actions.h"

#include "base/error.h"
#include "editor/state/editing.h"
#include "immersive/immersion.h"
#include "model/ids.h"

#define TICK_MILLISECONDS 16

struct _MtHeadsetActions {
  GSimpleActionGroup parent_instance;

  MtWorkbench *workbench;
  MtImmersion *immersion; /* NULL outside VR. */
  guint timer;
  gboolean has_begun;
  gboolean must_redraw;
  gboolean is_gripping;
  MtScene *preview; /* The last that the hands have made, until they let go. */

  MtStageSize size;
  guint n_entries;
};

G_DEFINE_FINAL_TYPE (MtHeadsetActions, mt_headset_actions, G_TYPE_SIMPLE_ACTION_GROUP)

static void
allow_leaving (MtHeadsetActions *self)
{
  g_simple_action_set_enabled (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "leave")),
    self->immersion != NULL);
}

/* A preview of the pointer's is left alone. */
static void
preview (MtHeadsetActions *self, const MtScene *scene)
{
  g_autoptr (MtScene) old = g_steal_pointer (&self->preview);

  self->preview = scene ? mt_scene_ref (scene) : NULL;
  if (scene || mt_workbench_get_scene (self->workbench) == old)
    mt_document_preview (mt_workbench_get_document (self->workbench), scene);
}

/* Where the mate is refused after all, the parts still stay where they have been put. */
static void
keep (MtHeadsetActions *self, MtScript *script)
{
  const char *const *last = script->pdata[script->len - 1];

  if (g_str_equal (last[0], "mate")) {
    if (mt_workbench_announce (self->workbench, script))
      return;
    g_ptr_array_remove_index (script, script->len - 1);
  }

  mt_workbench_run (self->workbench, script, NULL);
}

static guint
count_stagings (const MtHeadsetActions *self)
{
  return self->n_entries + mt_workbench_get_generation (self->workbench);
}

/* The commands set places outright, so they suit a later revision too. */
static void
take_edits (MtHeadsetActions *self, const MtImmersionNews *news)
{
  const MtHandled *handled = &news->handled;
  const gboolean is_holding = mt_handled_is_holding (handled);
  const gboolean is_moving = is_holding && !news->script && handled->scene != handled->start &&
                             handled->start == mt_workbench_get_revision (self->workbench);
  MtLabSession *lab = mt_workbench_get_lab (self->workbench);

  if (news->script && handled->staging == count_stagings (self))
    keep (self, news->script);
  if (is_moving)
    mt_path_recorder_follow (mt_workbench_get_recorder (self->workbench), handled->scene);
  preview (self, is_moving ? handled->scene : NULL);

  mt_lab_session_set_avatar (lab, handled->wearer);
  mt_lab_session_set_dragging (lab, MT_BY_HANDS, is_holding);
  for (guint i = 0; !is_holding && i < news->n_undos; i++)
    if (mt_workbench_get_step_label (self->workbench, FALSE))
      mt_workbench_step (self->workbench, FALSE);
}

/* MtPartId: those that others in a lab are holding. */
static GArray *
list_held_by_others (const MtLabView *view, const MtScene *scene)
{
  GArray *ids = mt_ids_new ();

  for (guint i = 0; view && i < mt_scene_count_parts (scene); i++)
    if (mt_lab_view_find_holder (view, mt_scene_part_at (scene, i)->name))
      g_array_append_val (ids, mt_scene_part_at (scene, i)->id);

  return ids;
}

static gboolean
check_may_handle (const MtHeadsetActions *self, GError **error)
{
  MtLabSession *lab = mt_workbench_get_lab (self->workbench);

  return mt_view_check_handling (mt_workbench_get_view (self->workbench), error) &&
         (!mt_lab_session_get_view (lab) || mt_lab_session_check_can_edit (lab, error));
}

static void
explain_idle_hand (MtHeadsetActions *self, const MtAvatar *wearer)
{
  const gboolean was_gripping = self->is_gripping;
  g_autoptr (GError) error = NULL;

  self->is_gripping =
    wearer->hands[MT_SIDE_LEFT].is_closed || wearer->hands[MT_SIDE_RIGHT].is_closed;
  if (self->is_gripping && !was_gripping && !check_may_handle (self, &error))
    mt_workbench_tell (self->workbench, "%s", error->message);
}

static void
give_terms (MtHeadsetActions *self)
{
  MtWorkbench *workbench = self->workbench;
  MtLabSession *lab = mt_workbench_get_lab (workbench);
  const MtScene *revision = mt_workbench_get_revision (workbench);
  const MtView *view = mt_workbench_get_view (workbench);
  const MtCamera camera = mt_workbench_get_camera (workbench);
  const MtJointGroupSpec arm =
    mt_analysis_state_get_spec (mt_workbench_get_analysis (workbench), revision);
  g_autoptr (GArray) barred = list_held_by_others (mt_lab_session_get_view (lab), revision);
  const MtHandlingTerms terms = {
    revision,
    { view->hidden, barred, { arm.tip, arm.locked, MT_NO_PART } },
    !check_may_handle (self, NULL),
    count_stagings (self),
    self->size,
    camera.yaw,
  };

  if (self->must_redraw)
    mt_immersion_show (self->immersion, mt_workbench_draw (workbench, &camera));
  self->must_redraw = FALSE;
  mt_immersion_set_terms (self->immersion, &terms);
}

void
mt_headset_actions_stop (MtHeadsetActions *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->immersion, mt_immersion_free);
  allow_leaving (self);
}

static gboolean
on_tick (gpointer data)
{
  MtHeadsetActions *self = data;
  g_auto (MtImmersionNews) news = mt_immersion_take_news (self->immersion);

  if (news.has_begun && !self->has_begun)
    mt_workbench_tell (self->workbench, "%s",
                       _ ("Put the headset on. Grip or pinch a part to take hold of it."));
  self->has_begun = news.has_begun;

  if (news.handled.staging == count_stagings (self) && news.handled.stage.scale > 0)
    self->size = news.handled.stage.size;

  explain_idle_hand (self, &news.handled.wearer);
  take_edits (self, &news);
  if (!news.is_over) {
    give_terms (self);
    return G_SOURCE_CONTINUE;
  }

  if (news.error)
    mt_workbench_tell (self->workbench, "%s", news.error->message);
  mt_headset_actions_stop (self);
  return G_SOURCE_REMOVE;
}

/* In VR already, this sets the assembly before the wearer anew. */
static void
enter (GSimpleAction *action, GVariant *size, gpointer data)
{
  MtHeadsetActions *self = data;

  self->size =
    g_str_equal (g_variant_get_string (size, NULL), "table") ? MT_STAGE_TABLE : MT_STAGE_TRUE_SIZE;
  self->n_entries++;
  self->must_redraw = TRUE;
  if (self->immersion)
    return;

  self->immersion = mt_immersion_new ();
  self->has_begun = FALSE;
  self->timer =
    g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, TICK_MILLISECONDS, on_tick, self, NULL);
  allow_leaving (self);
}

static void
leave (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_immersion_end (MT_HEADSET_ACTIONS (self)->immersion);
}

static void
on_changed (MtHeadsetActions *self)
{
  self->must_redraw = TRUE;
}

/* The hands go on from there. */
static void
on_settle (MtHeadsetActions *self)
{
  if (self->preview && self->preview == mt_workbench_get_scene (self->workbench))
    mt_workbench_pose (self->workbench, mt_scene_ref (self->preview), NULL, NULL);
}

MtHeadsetActions *
mt_headset_actions_new (MtWorkbench *workbench)
{
  MtHeadsetActions *self = g_object_new (MT_TYPE_HEADSET_ACTIONS, NULL);

  self->workbench = g_object_ref (workbench);
  g_signal_connect_object (workbench, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "redraw", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "settle", G_CALLBACK (on_settle), self, G_CONNECT_SWAPPED);
  return self;
}

static void
mt_headset_actions_dispose (GObject *object)
{
  MtHeadsetActions *self = MT_HEADSET_ACTIONS (object);

  mt_headset_actions_stop (self);
  g_clear_pointer (&self->preview, mt_scene_unref);
  g_clear_object (&self->workbench);

  G_OBJECT_CLASS (mt_headset_actions_parent_class)->dispose (object);
}

static void
mt_headset_actions_class_init (MtHeadsetActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = mt_headset_actions_dispose;
}

static void
mt_headset_actions_init (MtHeadsetActions *self)
{
  static const GActionEntry entries[] = {
    { .name = "enter", .activate = enter, .parameter_type = "s" },
    { .name = "leave", .activate = leave },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  allow_leaving (self);
}
