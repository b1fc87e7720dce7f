/* The edits of a room, and whose each is. Undo makes the reverse of a person's last one in the
 * assembly as it is now, and so leaves the edits of others alone. */
#pragma once

#include "base/xml.h"
#include "model/scene.h"

/* The oldest are forgotten. */
typedef GPtrArray MtSteps;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtSteps, g_ptr_array_unref)

typedef enum {
  MT_STEP_EDIT,
  MT_STEP_UNDO,
  MT_STEP_REDO,
} MtStepKind;

typedef struct {
  MtStepKind kind;
  const char *person; /* An identity. */
  const char *label;
  guint64 gesture; /* A person's steps in a row with the same, unless 0, are undone as one. */
  const MtScene *before;
  const MtScene *after;
} MtStep;

/* It has the steps of @earlier, which may be NULL. */
MtSteps *mt_steps_new (const MtSteps *earlier);

/* Appends a copy. After an edit, that person has nothing to redo. */
void mt_steps_add (MtSteps *steps, MtStep step);

/* Of what the person's undo, or redo, would take back; NULL if there is nothing. */
const char *mt_steps_get_label (const MtSteps *steps, const char *person, gboolean is_redo);

/* Takes that back in @now, the assembly at @path; and then forgets it. */
gboolean mt_steps_reverse (const MtSteps *steps, const char *person, gboolean is_redo, xmlDoc *now,
                           const char *path, GError **error);
void mt_steps_forget (MtSteps *steps, const char *person, gboolean is_redo);
