/* All that a guest knows of a lab at one moment. It is reference-counted, and never changed once
 * another thread has it. */
#pragma once

#include "model/scene.h"
#include "share/invitation.h"
#include "share/message.h"
#include "share/presence.h"

typedef struct {
  char *name;
  guint colour;
  char *text;
} MtChatLine;

typedef struct {
  char *title; /* The name of the host's file. These and the other strings are GRefStrings. */
  guint group;
  guint number; /* The guest's own. */
  MtRight right;

  GBytes *text; /* The host's bytes, */
  guint64 text_revision;
  MtScene *scene; /* and what they say; or, unless the guest keeps up, what they said earlier. */
  guint64 revision;

  GPtrArray *people; /* MtPerson, with the guest. */
  GPtrArray *chat;   /* MtChatLine. */
  guint n_said;      /* Since it last connected, with the lines that have been dropped. */
  char *labels[2];   /* Untranslated, of its undo and its redo; or NULL. */

  char *problem;    /* Why it is not connected, or NULL. */
  gboolean is_over; /* It has stopped trying. */
} MtLabView;

/* A copy of @earlier, or with NULL an empty one. */
MtLabView *mt_lab_view_new (const MtLabView *earlier);
MtLabView *mt_lab_view_ref (const MtLabView *view);
void mt_lab_view_unref (MtLabView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtLabView, mt_lab_view_unref)

/* Takes in a welcome, the steps, the people, a line of the chat or a farewell. */
void mt_lab_view_hear (MtLabView *view, const MtMessage *message);

/* With NULL, it is connected. Otherwise nobody else is there. */
void mt_lab_view_set_problem (MtLabView *view, const char *problem);

/* Whoever else holds the part of that name, or NULL. */
const MtPerson *mt_lab_view_find_holder (const MtLabView *view, const char *part);
