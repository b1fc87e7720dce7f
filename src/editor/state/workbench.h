/* What a window's panels and tools share: the document, the selection and the view. They talk to
 * it and never to each other.
 *
 * Signals:
 *   "changed" ()                      Anything here has changed.
 *   "redraw" ()                       Only what is drawn has.
 *   "draw" (MtDrawing *)              A frame is being put together; add to it.
 *   "picked" (MtPick *) -> gboolean   The model was clicked; TRUE takes the click from selection.
 *   "message" (char *, gboolean)      Text for the user, and whether to offer Undo with it.
 *   "defer" (MtScript *)              An edit is to run in the background.
 *   "settle" ()                       What is being held should be kept, as for a save.
 *   "fit" (gboolean)                  The view should frame the selection, or everything.
 *   "reveal" ()                       It should frame the ghosts, unless they are easily seen. */
#pragma once

#include "collision/contact.h"
#include "document/document.h"
#include "editor/state/analysis-state.h"
#include "editor/state/contact-monitor.h"
#include "editor/state/feature-focus.h"
#include "editor/state/lab-session.h"
#include "editor/state/path-recorder.h"
#include "editor/state/review.h"
#include "render/view.h"

#define MT_TYPE_WORKBENCH (mt_workbench_get_type ())
G_DECLARE_FINAL_TYPE (MtWorkbench, mt_workbench, MT, WORKBENCH, GObject)

MtDocument *mt_workbench_get_document (MtWorkbench *self);

MtLabSession *mt_workbench_get_lab (MtWorkbench *self);

/* Starts on another assembly, with nothing selected or hidden. See mt_document_reset (). */
void mt_workbench_start_over (MtWorkbench *self, const MtScene *scene, MtDocumentSource source);

/* How often it has started over. Ids mean nothing from one generation to the next. */
guint mt_workbench_get_generation (MtWorkbench *self);

/* What is shown, with any preview. */
const MtScene *mt_workbench_get_scene (MtWorkbench *self);

/* What edits start from; see editing.h. */
const MtScene *mt_workbench_get_revision (MtWorkbench *self);

/* MtPartId, in the order in which they were selected. */
const GArray *mt_workbench_get_selection (MtWorkbench *self);

/* The part that was selected last, or NULL. */
const MtPart *mt_workbench_get_active (MtWorkbench *self);

void mt_workbench_set_selection (MtWorkbench *self, const MtPartId *ids, guint count);

/* Selects @id alone; MT_NO_PART selects nothing. */
void mt_workbench_select (MtWorkbench *self, MtPartId id);

void mt_workbench_toggle (MtWorkbench *self, MtPartId id);

/* Adds @ids (MtPartId) to the selection. */
void mt_workbench_select_more (MtWorkbench *self, const GArray *ids);

/* Selects @ids alone, unless all of them are selected already: what a menu or a drag starts with.
 */
void mt_workbench_aim_at (MtWorkbench *self, const GArray *ids);

/* Selects the parts from @index to the end. */
void mt_workbench_select_from (MtWorkbench *self, guint index);

/* The part that the active one is most likely to be centred on or attached to; MT_NO_PART if every
 * other hangs on it. The one that it has just been centred on is remembered until the selection
 * changes.
 */
MtPartId mt_workbench_suggest_partner (MtWorkbench *self);
void mt_workbench_remember_partner (MtWorkbench *self, MtPartId partner);

/* What the selected parts are up against, in words; NULL if there is nothing to say. It is found
 * in the background, and may lag behind the scene by a moment. */
char *mt_workbench_describe_contact (MtWorkbench *self, MtContactState *state);

/* Which contacts are looked for. */
void mt_workbench_set_scope (MtWorkbench *self, MtContactScope scope);

/* MtPartId: the parts whose children the tree does not list. It may be changed. */
GArray *mt_workbench_get_folded (MtWorkbench *self);

/* After changing any of these, call mt_workbench_notify (). */
MtView *mt_workbench_get_view (MtWorkbench *self);
MtAnalysisState *mt_workbench_get_analysis (MtWorkbench *self);
MtPathRecorder *mt_workbench_get_recorder (MtWorkbench *self);
MtReview *mt_workbench_get_review (MtWorkbench *self);
MtFeatureFocus *mt_workbench_get_feature_focus (MtWorkbench *self);

void mt_workbench_notify (MtWorkbench *self);

/* Only what is drawn has changed. */
void mt_workbench_redraw (MtWorkbench *self);

/* What it borrows must live until another region is shown, or none. */
void mt_workbench_show_region (MtWorkbench *self, MtVoxelView region);

/* Shows the parts at @frames (see MtView) or, with NULL, takes back those of @owner: for a moment,
 * a page and the next are both on screen. */
void mt_workbench_show_frames (MtWorkbench *self, gconstpointer owner, GArray *frames);

/* The scene in the view, with what panels add to it. */
MtDrawing *mt_workbench_draw (MtWorkbench *self, const MtCamera *camera);

/* That of the last such drawing. */
MtCamera mt_workbench_get_camera (MtWorkbench *self);

/* Offers a part that was chosen by name, as a pick with no distance. TRUE if a panel took it. */
gboolean mt_workbench_offer (MtWorkbench *self, MtPartId id);

/* Offers a click to the panels, and otherwise selects. With @extend it toggles. */
void mt_workbench_click (MtWorkbench *self, const MtPick *pick, gboolean extend);

void mt_workbench_tell (MtWorkbench *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void mt_workbench_tell_with_undo (MtWorkbench *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

void mt_workbench_defer (MtWorkbench *self, const MtScript *script);

/* It is busy while an edit waits for its solid. To the user, that edit has been made. */
void mt_workbench_count_busy (MtWorkbench *self, int change);
gboolean mt_workbench_is_busy (MtWorkbench *self);

void mt_workbench_settle (MtWorkbench *self);
void mt_workbench_fit (MtWorkbench *self, gboolean everything);
void mt_workbench_reveal_ghosts (MtWorkbench *self);
