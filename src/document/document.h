/* The open assembly: its history, a preview on top of it, and the file that it belongs to.
 * For one thread only; hand its scenes to others. It emits "changed" when any of that changes. */
#pragma once

#include "document/script.h"
#include "model/scene.h"

#include <glib-object.h>

#define MT_TYPE_DOCUMENT (mt_document_get_type ())
G_DECLARE_FINAL_TYPE (MtDocument, mt_document, MT, DOCUMENT, GObject)

MtDocument *mt_document_new (void);

/* Where a scene came from. Any of the texts may be NULL. */
typedef struct {
  const char *origin;      /* The file that it was read from. */
  const char *path;        /* That which it is saved to. Without one, saving will need one. */
  const char *fingerprint; /* Of either, from before it was read. */
  gboolean is_recovered;   /* No file has it, so it counts as modified until it is saved. */
} MtDocumentSource;

/* Starts a new history from @scene. */
void mt_document_reset (MtDocument *self, const MtScene *scene, MtDocumentSource source);

/* What is shown: the preview, or else the current revision. */
const MtScene *mt_document_get_scene (MtDocument *self);

/* The current revision. */
const MtScene *mt_document_get_revision (MtDocument *self);

/* Shows @scene without putting it in the history. NULL, and every change of revision, ends that. */
void mt_document_preview (MtDocument *self, const MtScene *scene);

/* Makes @scene, which @commands made of the current revision, the next. @label is static and
 * untranslated. Commits that follow each other with the same @gesture, unless that is NULL, are
 * undone as one, until mt_document_end_gesture (). A gesture's commands must set values outright,
 * since only the last of those that are alike is kept. */
void mt_document_commit (MtDocument *self, const MtScene *scene, const MtScript *commands,
                         const char *label, gconstpointer gesture);
void mt_document_end_gesture (MtDocument *self);

/* Whether a commit with @gesture would be undone with the last. */
gboolean mt_document_continues (MtDocument *self, gconstpointer gesture);

/* Puts @scene, which has only another attempt, in the place of the current revision. Undo and Redo
 * keep the attempts. */
void mt_document_amend (MtDocument *self, const MtScene *scene);

/* Makes @scene, which a lab keeps, the only revision. The document then counts as saved. */
void mt_document_follow_lab (MtDocument *self, const MtScene *scene);

/* NULL if there is nothing to undo, or to redo. */
const char *mt_document_get_undo_label (MtDocument *self);
const char *mt_document_get_redo_label (MtDocument *self);

void mt_document_undo (MtDocument *self);
void mt_document_redo (MtDocument *self);

/* How to make the current revision anew: from the file *@origin, or with NULL from nothing, by the
 * commands that are appended to @since. Those whose work has been saved over that file go to
 * @before. FALSE if no file is left to start from. */
gboolean mt_document_recount (MtDocument *self, const char **origin, MtScript *before,
                              MtScript *since);

/* For when a part's file has changed, so that the earlier commands would now do something else. The
 * next save gives a replay a new start. */
void mt_document_forget_origin (MtDocument *self);

/* Absolute, or NULL. */
const char *mt_document_get_path (MtDocument *self);

/* Whether the current revision is another than the one that was last opened or saved. */
gboolean mt_document_is_modified (MtDocument *self);

/* See mt_document_reset (). May be NULL. */
const char *mt_document_get_fingerprint (MtDocument *self);

/* Saves the current revision, and makes @path the document's. On failure nothing changes.
 * Unless it may @overwrite, a change to its file by someone else is MT_ERROR_CHANGED. */
gboolean mt_document_save (MtDocument *self, const char *path, gboolean overwrite, GError **error);
