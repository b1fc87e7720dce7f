#include "editor/state/workbench.h"

#include "contact/contacts.h"
#include "model/ids.h"

struct _MtWorkbench {
  GObject parent_instance;

  MtDocument *document;
  MtLabSession *lab;
  guint generation;
  GArray *selection;
  GArray *folded;
  MtPartId partner;
  MtView view;
  MtCamera camera; /* As it was last drawn. */
  gconstpointer frames_owner;
  MtAnalysisState analysis;
  MtPathRecorder recorder;
  MtReview review;
  MtFeatureFocus feature;
  int n_busy;

  MtContactMonitor *monitor;
  MtContactScope scope;
};

G_DEFINE_FINAL_TYPE (MtWorkbench, mt_workbench, G_TYPE_OBJECT)

enum {
  CHANGED,
  REDRAW,
  DRAW,
  PICKED,
  MESSAGE,
  DEFER,
  SETTLE,
  FIT,
  REVEAL,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
on_contacts (gpointer data)
{
  MtWorkbench *self = data;
  const MtScene *scene;

  self->view.contacts = mt_contact_monitor_get_contacts (self->monitor, &scene);
  mt_workbench_notify (self);
}

static void
update_contacts (MtWorkbench *self)
{
  mt_contact_monitor_ask (self->monitor, mt_workbench_get_scene (self), self->selection,
                          self->scope);
  mt_workbench_notify (self);
}

static void
on_document_changed (MtWorkbench *self)
{
  const MtScene *scene = mt_workbench_get_scene (self);

  mt_ids_keep_present (self->selection, scene);
  mt_ids_keep_present (self->folded, scene);
  mt_ids_keep_present (self->view.hidden, scene);
  mt_ids_keep_present (self->view.see_through, scene);
  mt_analysis_state_keep_present (&self->analysis, scene);
  if (scene == mt_workbench_get_revision (self))
    mt_path_recorder_follow (&self->recorder, scene);

  if (scene != mt_contact_monitor_get_asked (self->monitor))
    update_contacts (self);
  else
    mt_workbench_notify (self);
}

MtDocument *
mt_workbench_get_document (MtWorkbench *self)
{
  return self->document;
}

MtLabSession *
mt_workbench_get_lab (MtWorkbench *self)
{
  return self->lab;
}

static void
on_lab_message (MtWorkbench *self, const char *text)
{
  mt_workbench_tell (self, "%s", text);
}

void
mt_workbench_start_over (MtWorkbench *self, const MtScene *scene, MtDocumentSource source)
{
  self->generation++;
  mt_workbench_select (self, MT_NO_PART);
  g_array_set_size (self->folded, 0);
  g_array_set_size (self->view.hidden, 0);
  g_array_set_size (self->view.see_through, 0);
  g_hash_table_remove_all (self->view.stand_ins);
  mt_path_recorder_clear (&self->recorder);
  mt_review_clear (&self->review);
  mt_feature_focus_clear (&self->feature);
  mt_analysis_state_clear (&self->analysis);
  mt_analysis_state_init (&self->analysis);
  mt_document_reset (self->document, scene, source);
}

guint
mt_workbench_get_generation (MtWorkbench *self)
{
  return self->generation;
}

const MtScene *
mt_workbench_get_scene (MtWorkbench *self)
{
  return mt_document_get_scene (self->document);
}

const MtScene *
mt_workbench_get_revision (MtWorkbench *self)
{
  return mt_document_get_revision (self->document);
}

const GArray *
mt_workbench_get_selection (MtWorkbench *self)
{
  return self->selection;
}

const MtPart *
mt_workbench_get_active (MtWorkbench *self)
{
  if (self->selection->len == 0)
    return NULL;

  return mt_scene_get_part (mt_workbench_get_scene (self),
                            g_array_index (self->selection, MtPartId, self->selection->len - 1));
}

void
mt_workbench_set_selection (MtWorkbench *self, const MtPartId *ids, guint count)
{
  if (count == self->selection->len &&
      (count == 0 || memcmp (ids, self->selection->data, count * sizeof *ids) == 0))
    return;

  g_array_set_size (self->selection, 0);
  g_array_append_vals (self->selection, ids, count);
  self->partner = MT_NO_PART;
  mt_document_end_gesture (self->document);
  update_contacts (self);
}

void
mt_workbench_select (MtWorkbench *self, MtPartId id)
{
  mt_workbench_set_selection (self, &id, id != MT_NO_PART);
}

void
mt_workbench_toggle (MtWorkbench *self, MtPartId id)
{
  if (!mt_ids_remove (self->selection, id))
    g_array_append_val (self->selection, id);

  update_contacts (self);
}

void
mt_workbench_select_more (MtWorkbench *self, const GArray *ids)
{
  g_autoptr (GHashTable) present = mt_id_set_new (self->selection);
  g_autoptr (GArray) all = g_array_copy (self->selection);

  for (guint i = 0; i < ids->len; i++)
    if (g_hash_table_add (present, GUINT_TO_POINTER (g_array_index (ids, MtPartId, i))))
      g_array_append_val (all, g_array_index (ids, MtPartId, i));

  mt_workbench_set_selection (self, (const MtPartId *) all->data, all->len);
}

void
mt_workbench_aim_at (MtWorkbench *self, const GArray *ids)
{
  g_autoptr (GHashTable) present = mt_id_set_new (self->selection);

  if (mt_id_set_count (present, ids) < ids->len)
    mt_workbench_set_selection (self, (const MtPartId *) ids->data, ids->len);
}

void
mt_workbench_select_from (MtWorkbench *self, guint index)
{
  const MtScene *scene = mt_workbench_get_scene (self);
  g_autoptr (GArray) ids = mt_ids_new ();

  for (; index < mt_scene_count_parts (scene); index++)
    g_array_append_val (ids, mt_scene_part_at (scene, index)->id);

  mt_workbench_set_selection (self, (const MtPartId *) ids->data, ids->len);
}

static gboolean
can_partner (const MtScene *scene, MtPartId id, MtPartId partner)
{
  return mt_scene_get_part (scene, partner) && !mt_scene_is_carried_by (scene, partner, id);
}

/* The first part in contact with the selection, or nearest to it, that is not in it. */
static MtPartId
find_contact (MtWorkbench *self, const MtScene *scene)
{
  const MtScene *searched;
  const GArray *contacts = mt_contact_monitor_get_contacts (self->monitor, &searched);

  for (guint i = 0; searched == scene && i < contacts->len; i++)
    if (!mt_ids_contain (self->selection, g_array_index (contacts, MtPartContact, i).other))
      return g_array_index (contacts, MtPartContact, i).other;

  return MT_NO_PART;
}

/* Of two selected parts the first is the partner. More are all to be moved. */
MtPartId
mt_workbench_suggest_partner (MtWorkbench *self)
{
  const MtScene *scene = mt_workbench_get_revision (self);
  const MtPartId id = mt_workbench_get_active (self)->id;
  const MtPartId first = g_array_index (self->selection, MtPartId, 0);
  const MtPartId candidates[] = {
    self->partner,
    self->selection->len == 2 ? first : MT_NO_PART,
    mt_scene_get_part (scene, id)->joint.parent,
    find_contact (self, scene),
    mt_contacts_find_neighbour (scene, id, self->selection),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (can_partner (scene, id, candidates[i]))
      return candidates[i];

  return mt_contacts_find_neighbour (scene, id, NULL);
}

void
mt_workbench_remember_partner (MtWorkbench *self, MtPartId partner)
{
  self->partner = partner;
}

char *
mt_workbench_describe_contact (MtWorkbench *self, MtContactState *state)
{
  const MtScene *scene;
  const GArray *contacts = mt_contact_monitor_get_contacts (self->monitor, &scene);

  if (!contacts || contacts->len == 0 || self->view.frames)
    return NULL;

  const MtPartContact *worst = &g_array_index (contacts, MtPartContact, 0);

  *state = worst->is_designed ? MT_CONTACT_CLEAR : worst->contact.state;
  return mt_part_contact_describe (scene, worst);
}

void
mt_workbench_set_scope (MtWorkbench *self, MtContactScope scope)
{
  self->scope = scope;
  update_contacts (self);
}

GArray *
mt_workbench_get_folded (MtWorkbench *self)
{
  return self->folded;
}

MtView *
mt_workbench_get_view (MtWorkbench *self)
{
  return &self->view;
}

MtAnalysisState *
mt_workbench_get_analysis (MtWorkbench *self)
{
  return &self->analysis;
}

MtPathRecorder *
mt_workbench_get_recorder (MtWorkbench *self)
{
  return &self->recorder;
}

MtReview *
mt_workbench_get_review (MtWorkbench *self)
{
  return &self->review;
}

void
mt_workbench_show_frames (MtWorkbench *self, gconstpointer owner, GArray *frames)
{
  if (!frames && owner != self->frames_owner)
    return;

  g_autoptr (GArray) old = g_steal_pointer (&self->view.frames);

  self->frames_owner = owner;
  self->view.frames = frames ? g_array_ref (frames) : NULL;
  if (frames != old)
    g_signal_emit (self, signals[frames && old ? REDRAW : CHANGED], 0);
}

void
mt_workbench_show_region (MtWorkbench *self, MtVoxelView region)
{
  const MtVoxelView old = self->view.region;

  self->view.region = region;

  if (region.surface != old.surface || region.colouring != old.colouring ||
      region.has_slice != old.has_slice || region.slice.axis != old.slice.axis ||
      region.slice.place != old.slice.place)
    mt_workbench_redraw (self);
}

MtFeatureFocus *
mt_workbench_get_feature_focus (MtWorkbench *self)
{
  return &self->feature;
}

void
mt_workbench_notify (MtWorkbench *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

void
mt_workbench_redraw (MtWorkbench *self)
{
  g_signal_emit (self, signals[REDRAW], 0);
}

MtDrawing *
mt_workbench_draw (MtWorkbench *self, const MtCamera *camera)
{
  MtDrawing *drawing = mt_view_draw (&self->view, mt_workbench_get_scene (self), camera);

  mt_path_recorder_draw (&self->recorder, camera, drawing);
  self->camera = *camera;
  g_signal_emit (self, signals[DRAW], 0, drawing);
  return drawing;
}

MtCamera
mt_workbench_get_camera (MtWorkbench *self)
{
  return self->camera;
}

gboolean
mt_workbench_offer (MtWorkbench *self, MtPartId id)
{
  const MtPick pick = { .part = id, .distance = INFINITY };
  gboolean taken = FALSE;

  g_signal_emit (self, signals[PICKED], 0, &pick, &taken);
  return taken;
}

void
mt_workbench_click (MtWorkbench *self, const MtPick *pick, gboolean extend)
{
  gboolean taken = FALSE;

  g_signal_emit (self, signals[PICKED], 0, pick, &taken);
  if (taken)
    return;

  if (!extend)
    mt_workbench_select (self, pick->part);
  else if (pick->part != MT_NO_PART)
    mt_workbench_toggle (self, pick->part);
}

G_GNUC_PRINTF (3, 0)
static void
tell (MtWorkbench *self, gboolean with_undo, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  g_signal_emit (self, signals[MESSAGE], 0, text, with_undo);
}

void
mt_workbench_tell (MtWorkbench *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  tell (self, FALSE, format, arguments);
  va_end (arguments);
}

void
mt_workbench_tell_with_undo (MtWorkbench *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  tell (self, TRUE, format, arguments);
  va_end (arguments);
}

void
mt_workbench_defer (MtWorkbench *self, const MtScript *script)
{
  g_signal_emit (self, signals[DEFER], 0, script);
}

void
mt_workbench_count_busy (MtWorkbench *self, int change)
{
  self->n_busy += change;
  mt_workbench_notify (self);
}

gboolean
mt_workbench_is_busy (MtWorkbench *self)
{
  return self->n_busy > 0;
}

void
mt_workbench_settle (MtWorkbench *self)
{
  g_signal_emit (self, signals[SETTLE], 0);
}

void
mt_workbench_fit (MtWorkbench *self, gboolean everything)
{
  g_signal_emit (self, signals[FIT], 0, everything);
}

void
mt_workbench_reveal_ghosts (MtWorkbench *self)
{
  g_signal_emit (self, signals[REVEAL], 0);
}

static void
mt_workbench_finalize (GObject *object)
{
  MtWorkbench *self = MT_WORKBENCH (object);

  mt_contact_monitor_free (self->monitor);
  mt_path_recorder_clear (&self->recorder);
  mt_review_clear (&self->review);
  mt_feature_focus_clear (&self->feature);
  g_clear_pointer (&self->view.frames, g_array_unref);
  mt_analysis_state_clear (&self->analysis);
  g_hash_table_unref (self->view.stand_ins);
  g_clear_pointer (&self->view.marks, g_hash_table_unref);
  g_array_unref (self->selection);
  g_array_unref (self->folded);
  g_array_unref (self->view.hidden);
  g_array_unref (self->view.see_through);
  g_object_unref (self->lab);
  g_object_unref (self->document);

  G_OBJECT_CLASS (mt_workbench_parent_class)->finalize (object);
}

static void
mt_workbench_class_init (MtWorkbenchClass *klass)
{
  const GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_workbench_finalize;

  signals[CHANGED] =
    g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[REDRAW] =
    g_signal_new ("redraw", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[DRAW] = g_signal_new ("draw", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_POINTER);
  signals[PICKED] =
    g_signal_new ("picked", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                  NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
  signals[MESSAGE] = g_signal_new ("message", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
  signals[DEFER] = g_signal_new ("defer", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                 1, G_TYPE_POINTER);
  signals[SETTLE] =
    g_signal_new ("settle", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[REVEAL] =
    g_signal_new ("reveal", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FIT] = g_signal_new ("fit", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                               G_TYPE_BOOLEAN);
}

static void
mt_workbench_init (MtWorkbench *self)
{
  self->document = mt_document_new ();
  self->lab = mt_lab_session_new (self->document);
  self->selection = mt_ids_new ();
  self->folded = mt_ids_new ();
  mt_analysis_state_init (&self->analysis);
  self->view =
    (MtView){ .selected = self->selection, .hidden = mt_ids_new (), .see_through = mt_ids_new () };
  self->view.stand_ins = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) mt_mesh_unref,
                                                (GDestroyNotify) mt_mesh_unref);
  self->monitor = mt_contact_monitor_new (on_contacts, self);

  g_signal_connect_object (self->lab, "message", G_CALLBACK (on_lab_message), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
}
