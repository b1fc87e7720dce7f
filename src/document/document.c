#include "document/document.h"

#include "base/file.h"
#include "edit/attempts.h"
#include "formats/xml/assembly.h"
#include "model/loop.h"

typedef struct {
  MtScene *scene;
  MtScript *commands; /* Those that made it of the one before. */
  const char *label;
} Revision;

#define NO_POSITION G_MAXUINT

struct _MtDocument {
  GObject parent_instance;

  GArray *history; /* Revision. */
  guint position;  /* Of the current revision. */
  gconstpointer gesture;
  MtScene *preview;
  MtScene *saved;
  gboolean is_in_lab;
  char *path;
  char *fingerprint;

  /* Where a replay starts: a file, or NULL for nothing; and the revision that is in it. */
  char *origin;
  char *origin_fingerprint;
  guint origin_position;
};

G_DEFINE_FINAL_TYPE (MtDocument, mt_document, G_TYPE_OBJECT)

static guint changed_signal;

static Revision *
revision_at (MtDocument *self, guint position)
{
  return &g_array_index (self->history, Revision, position);
}

static void
revision_clear (gpointer data)
{
  mt_scene_unref (((Revision *) data)->scene);
  g_ptr_array_unref (((Revision *) data)->commands);
}

static void
append_revision (MtDocument *self, guint position, const MtScene *scene, const char *label)
{
  const Revision revision = { mt_scene_ref (scene), mt_script_new (), label };

  g_array_set_size (self->history, position);
  g_array_append_val (self->history, revision);
}

static void
set_origin (MtDocument *self, const char *path, const char *fingerprint, guint position)
{
  g_autofree char *old = self->origin;

  g_free (self->origin_fingerprint);
  self->origin = path ? mt_path_absolute (path) : NULL;
  self->origin_fingerprint = g_strdup (fingerprint);
  self->origin_position = position;
}

/* Whether the current revision can be made from it. */
static gboolean
has_origin (MtDocument *self)
{
  g_autofree char *now = self->origin ? mt_file_fingerprint (self->origin) : NULL;

  return self->origin_position <= self->position && g_strcmp0 (now, self->origin_fingerprint) == 0;
}

static void
move_to (MtDocument *self, guint position, gconstpointer gesture)
{
  self->position = position;
  self->gesture = gesture;
  g_clear_pointer (&self->preview, mt_scene_unref);
  g_signal_emit (self, changed_signal, 0);
}

static void
mark_saved (MtDocument *self, const MtScene *scene, const char *path, const char *fingerprint)
{
  g_autofree char *old_path = self->path;

  g_free (self->fingerprint);
  self->path = path ? mt_path_absolute (path) : NULL;
  self->fingerprint = g_strdup (fingerprint);
  mt_scene_advance (&self->saved, mt_scene_ref (scene));
}

MtDocument *
mt_document_new (void)
{
  return g_object_new (MT_TYPE_DOCUMENT, NULL);
}

void
mt_document_reset (MtDocument *self, const MtScene *scene, MtDocumentSource source)
{
  self->is_in_lab = FALSE;
  mark_saved (self, scene, source.path, source.fingerprint);
  append_revision (self, 0, scene, NULL);
  set_origin (self, source.origin, source.fingerprint, source.is_recovered ? NO_POSITION : 0);
  if (source.is_recovered)
    g_clear_pointer (&self->saved, mt_scene_unref);
  move_to (self, 0, NULL);
}

const MtScene *
mt_document_get_scene (MtDocument *self)
{
  return self->preview ? self->preview : mt_document_get_revision (self);
}

const MtScene *
mt_document_get_revision (MtDocument *self)
{
  return revision_at (self, self->position)->scene;
}

void
mt_document_preview (MtDocument *self, const MtScene *scene)
{
  if (scene == self->preview)
    return;

  g_clear_pointer (&self->preview, mt_scene_unref);
  self->preview = scene ? mt_scene_ref (scene) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

void
mt_document_commit (MtDocument *self, const MtScene *scene, const MtScript *commands,
                    const char *label, gconstpointer gesture)
{
  const gboolean goes_on = mt_document_continues (self, gesture);
  const guint position = self->position + !goes_on;

  if (goes_on)
    mt_scene_advance (&revision_at (self, position)->scene, mt_scene_ref (scene));
  else
    append_revision (self, position, scene, label);
  if (self->origin_position >= position)
    mt_document_forget_origin (self);

  /* Where a linkage ends up depends on the way that it came. */
  mt_script_join (revision_at (self, position)->commands, commands,
                  mt_scene_get_loops (scene)->len == 0);
  move_to (self, position, gesture);
}

void
mt_document_end_gesture (MtDocument *self)
{
  self->gesture = NULL;
}

gboolean
mt_document_continues (MtDocument *self, gconstpointer gesture)
{
  return gesture && gesture == self->gesture;
}

void
mt_document_amend (MtDocument *self, const MtScene *scene)
{
  mt_scene_advance (&revision_at (self, self->position)->scene, mt_scene_ref (scene));
  move_to (self, self->position, NULL);
}

void
mt_document_follow_lab (MtDocument *self, const MtScene *scene)
{
  self->is_in_lab = TRUE;
  append_revision (self, 0, scene, NULL);
  mt_document_forget_origin (self);
  move_to (self, 0, self->gesture);
}

static void
step_to (MtDocument *self, guint position)
{
  MtScene **scene = &revision_at (self, position)->scene;

  mt_scene_advance (scene, mt_edit_keep_attempts (*scene, mt_document_get_revision (self)));
  move_to (self, position, NULL);
}

const char *
mt_document_get_undo_label (MtDocument *self)
{
  return revision_at (self, self->position)->label;
}

const char *
mt_document_get_redo_label (MtDocument *self)
{
  return self->position + 1 < self->history->len ? revision_at (self, self->position + 1)->label
                                                 : NULL;
}

void
mt_document_undo (MtDocument *self)
{
  if (mt_document_get_undo_label (self))
    step_to (self, self->position - 1);
}

void
mt_document_redo (MtDocument *self)
{
  if (mt_document_get_redo_label (self))
    step_to (self, self->position + 1);
}

gboolean
mt_document_recount (MtDocument *self, const char **origin, MtScript *before, MtScript *since)
{
  if (!has_origin (self))
    return FALSE;

  for (guint i = 1; i <= self->position; i++)
    mt_script_join (i <= self->origin_position ? before : since, revision_at (self, i)->commands,
                    FALSE);

  *origin = self->origin;
  return TRUE;
}

void
mt_document_forget_origin (MtDocument *self)
{
  set_origin (self, NULL, NULL, NO_POSITION);
}

const char *
mt_document_get_path (MtDocument *self)
{
  return self->path;
}

gboolean
mt_document_is_modified (MtDocument *self)
{
  return !self->is_in_lab && self->saved != mt_document_get_revision (self);
}

const char *
mt_document_get_fingerprint (MtDocument *self)
{
  return self->fingerprint;
}

static gboolean
check_unchanged (MtDocument *self, const char *path, GError **error)
{
  g_autofree char *absolute = mt_path_absolute (path);
  g_autofree char *now = mt_file_fingerprint (path);
  g_autofree char *name = g_filename_display_basename (path);

  if (g_strcmp0 (absolute, self->path) != 0 || !now || g_strcmp0 (now, self->fingerprint) == 0)
    return TRUE;

  g_set_error (error, MT_ERROR, MT_ERROR_CHANGED,
               _ ("“%s” has been changed by another program since it was opened."), name);
  return FALSE;
}

gboolean
mt_document_save (MtDocument *self, const char *path, gboolean overwrite, GError **error)
{
  g_auto (MtFileLock) lock = MT_NO_LOCK;

  if (!mt_file_lock (path, &lock, error) || (!overwrite && !check_unchanged (self, path, error)) ||
      !mt_assembly_save (mt_document_get_revision (self), path, error))
    return FALSE;

  g_autofree char *fingerprint = mt_file_fingerprint (path);

  if (!has_origin (self))
    set_origin (self, path, fingerprint, self->position);
  mark_saved (self, mt_document_get_revision (self), path, fingerprint);
  mt_document_end_gesture (self);
  g_signal_emit (self, changed_signal, 0);

  return TRUE;
}

static void
mt_document_finalize (GObject *object)
{
  MtDocument *self = MT_DOCUMENT (object);

  g_array_unref (self->history);
  g_free (self->origin);
  g_free (self->origin_fingerprint);
  g_clear_pointer (&self->preview, mt_scene_unref);
  g_clear_pointer (&self->saved, mt_scene_unref);
  g_free (self->path);
  g_free (self->fingerprint);

  G_OBJECT_CLASS (mt_document_parent_class)->finalize (object);
}

static void
mt_document_class_init (MtDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_document_finalize;

  changed_signal = g_signal_new ("changed", MT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
mt_document_init (MtDocument *self)
{
  g_autoptr (MtScene) empty = mt_scene_new ();

  self->history = g_array_new (FALSE, FALSE, sizeof (Revision));
  g_array_set_clear_func (self->history, revision_clear);
  mt_document_reset (self, empty, (MtDocumentSource){ 0 });
}
