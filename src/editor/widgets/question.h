/* A dialog for a choice that the user has to make. */
#pragma once

#include <adwaita.h>

typedef struct {
  const char *id;
  const char *label;
  AdwResponseAppearance appearance;
} MtAnswer;

/* @answers end with one whose id is NULL. Escape gives the first, and Enter the suggested one.
 * @answered, unless NULL, is called as (GObject *owner, const char *id, AdwMessageDialog *). */
AdwMessageDialog *mt_question_ask (GtkWindow *parent, const char *heading, const char *body,
                                   const MtAnswer *answers, GCallback answered, gpointer owner);

/* Adds a labelled field for one line of text, in which Enter gives the suggested answer. */
GtkEditable *mt_question_add_field (AdwMessageDialog *dialog, const char *id, const char *label,
                                    const char *text);
const char *mt_question_read_field (AdwMessageDialog *dialog, const char *id);

/* A long text that can be copied, with nothing to answer. */
void mt_question_show (GtkWindow *parent, const char *heading, const char *text);
