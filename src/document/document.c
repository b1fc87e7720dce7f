#include "document/document.h"

#include "base/file.h"
#include "formats/xml/assembly.h"

struct _MtDocument {
  GObject parent_instance;

  GPtrArray *history; /* MtScene. */
  guint position;     /* Of the current revision. */
  gconstpointer gesture;
  MtScene *preview;
  MtScene *saved;
  char *path;
  char *fingerprint;
};

G_DEFINE_FINAL_TYPE (MtDocument, mt_document, G_TYPE_OBJECT)

static guint changed_signal;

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
mt_document_reset (MtDocument *self, const MtScene *scene, const char *path,
                   const char *fingerprint)
{
  mark_saved (self, scene, path, fingerprint);
  g_ptr_array_set_size (self->history, 0);
  g_ptr_array_add (self->history, mt_scene_ref (scene));
  move_to (self, 0, NULL);
}

void
mt_document_mark_unsaved (MtDocument *self)
{
  g_clear_pointer (&self->saved, mt_scene_unref);
  g_signal_emit (self, changed_signal, 0);
}

const MtScene *
mt_document_get_scene (MtDocument *self)
{
  return self->preview ? self->preview : mt_document_get_revision (self);
}

const MtScene *
mt_document_get_revision (MtDocument *self)
{
  return g_ptr_array_index (self->history, self->position);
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
mt_document_commit (MtDocument *self, const MtScene *scene, gconstpointer gesture)
{
  const guint position = self->position + (!gesture || gesture != self->gesture);
  MtScene *kept = mt_scene_ref (scene);

  g_ptr_array_set_size (self->history, (int) position);
  g_ptr_array_add (self->history, kept);
  move_to (self, position, gesture);
}

void
mt_document_end_gesture (MtDocument *self)
{
  self->gesture = NULL;
}

gboolean
mt_document_can_undo (MtDocument *self)
{
  return self->position > 0;
}

gboolean
mt_document_can_redo (MtDocument *self)
{
  return self->position + 1 < self->history->len;
}

void
mt_document_undo (MtDocument *self)
{
  if (mt_document_can_undo (self))
    move_to (self, self->position - 1, NULL);
}

void
mt_document_redo (MtDocument *self)
{
  if (mt_document_can_redo (self))
    move_to (self, self->position + 1, NULL);
}

const char *
mt_document_get_path (MtDocument *self)
{
  return self->path;
}

gboolean
mt_document_is_modified (MtDocument *self)
{
  return self->saved != mt_document_get_revision (self);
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

  mark_saved (self, mt_document_get_revision (self), path, fingerprint);
  mt_document_end_gesture (self);
  g_signal_emit (self, changed_signal, 0);

  return TRUE;
}

static void
mt_document_finalize (GObject *object)
{
  MtDocument *self = MT_DOCUMENT (object);

  g_ptr_array_unref (self->history);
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

  self->history = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_scene_unref);
  mt_document_reset (self, empty, NULL, NULL);
}
