/* The open assembly: its history, a preview on top of it, and the file that it belongs to.
 * For one thread only; hand its scenes to others. It emits "changed" when any of that changes. */
#pragma once

#include "model/scene.h"

#include <glib-object.h>

#define MT_TYPE_DOCUMENT (mt_document_get_type ())
G_DECLARE_FINAL_TYPE (MtDocument, mt_document, MT, DOCUMENT, GObject)

MtDocument *mt_document_new (void);

/* Starts a new history from @scene, as read from @path when that had @fingerprint. With no @path,
 * saving will need one. */
void mt_document_reset (MtDocument *self, const MtScene *scene, const char *path,
                        const char *fingerprint);

/* Counts as modified from now on until it is saved, as recovered work must. */
void mt_document_mark_unsaved (MtDocument *self);

/* What is shown: the preview, or else the current revision. */
const MtScene *mt_document_get_scene (MtDocument *self);

/* The current revision. */
const MtScene *mt_document_get_revision (MtDocument *self);

/* Shows @scene without putting it in the history. NULL, and every change of revision, ends that. */
void mt_document_preview (MtDocument *self, const MtScene *scene);

/* Makes @scene the current revision. Commits that follow each other with the same @gesture, unless
 * that is NULL, are undone as one, until mt_document_end_gesture (). */
void mt_document_commit (MtDocument *self, const MtScene *scene, gconstpointer gesture);
void mt_document_end_gesture (MtDocument *self);

gboolean mt_document_can_undo (MtDocument *self);
gboolean mt_document_can_redo (MtDocument *self);
void mt_document_undo (MtDocument *self);
void mt_document_redo (MtDocument *self);

/* Absolute, or NULL. */
const char *mt_document_get_path (MtDocument *self);

/* Whether the current revision is another than the one that was last opened or saved. */
gboolean mt_document_is_modified (MtDocument *self);

/* See mt_document_reset (). May be NULL. */
const char *mt_document_get_fingerprint (MtDocument *self);

/* Saves the current revision, and makes @path the document's. On failure nothing changes.
 * Unless it may @overwrite, a change to its file by someone else is MT_ERROR_CHANGED. */
gboolean mt_document_save (MtDocument *self, const char *path, gboolean overwrite, GError **error);
