/* A window's part in a lab. Its edits show at once, and go to the host one after another; once all
 * are answered, the document is the host's again.
 *
 * Signals:
 *   "coming" (MtScene *)  The document is about to be that, unless a handler makes an edit.
 *   "changed" ()          Who is there, the chat, or the state of the connection has changed.
 *   "message" (char *)    Text for the user. */
#pragma once

#include "document/document.h"
#include "editor/state/path-recorder.h"
#include "ops/run.h"

#define MT_TYPE_LAB_SESSION (mt_lab_session_get_type ())
G_DECLARE_FINAL_TYPE (MtLabSession, mt_lab_session, MT, LAB_SESSION, GObject)

/* It is in no lab yet. */
MtLabSession *mt_lab_session_new (MtDocument *document);

/* Takes @guest, and the @host of which that is the owner, or NULL. */
void mt_lab_session_enter (MtLabSession *self, MtGuest *guest, MtHost *host);

/* The host's document is then its file again, and a guest's a copy that is not saved. */
void mt_lab_session_leave (MtLabSession *self);

/* All three are NULL outside a lab, and the last unless it is this window's. */
const MtLabView *mt_lab_session_get_view (MtLabSession *self);
MtGuest *mt_lab_session_get_guest (MtLabSession *self);
MtHost *mt_lab_session_get_host (MtLabSession *self);

/* Refuses a watcher, and anyone while the connection is lost. */
gboolean mt_lab_session_check_can_edit (MtLabSession *self, GError **error);

/* Before the document gets what came of @run. See mt_document_commit () for @gesture. */
void mt_lab_session_send (MtLabSession *self, const MtRun *run, gconstpointer gesture);

void mt_lab_session_undo (MtLabSession *self, gboolean is_redo);
void mt_lab_session_say (MtLabSession *self, const char *line);

/* Whether anything is still on its way; and how much has been sent in all. */
gboolean mt_lab_session_is_sending (MtLabSession *self);
guint mt_lab_session_count_sent (MtLabSession *self);

/* While the user drags, the document stays as it is, so that others' edits do not end the drag. */
void mt_lab_session_set_dragging (MtLabSession *self, MtMover mover, gboolean is_dragging);

/* What the others are to see of the user in a headset. */
MtAvatar mt_lab_session_get_avatar (MtLabSession *self);
void mt_lab_session_set_avatar (MtLabSession *self, MtAvatar avatar);

/* The number of the person whose view is followed, or 0. */
guint mt_lab_session_get_followed (MtLabSession *self);
void mt_lab_session_follow (MtLabSession *self, guint number);
