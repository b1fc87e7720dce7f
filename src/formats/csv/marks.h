/* Works out, as a table streams past, whether its points and commas mark decimals or thousands. */
#pragma once

#include <glib.h>

/* Start with all zero but @point. */
typedef struct {
  char point;              /* The decimal mark that was met last. */
  gboolean pointed;        /* Some number has had one. */
  char grouping;           /* What a number with both marks has grouped its digits with, or 0. */
  gboolean has_decimal[2]; /* Whether a cell of any column has proved '.', and ',', to be one. */
  char *doubtful;          /* The first number with a mark, if that may only group thousands. */
  char *unsettled;         /* The reader's complaint about it, until another number settles it. */
} MtMarks;

void mt_marks_clear (MtMarks *marks);

/* Takes out what only groups digits, and spells the minus as ASCII does. Of a point and a comma in
 * one number, the last marks the decimals, and the first groups from then on. */
char *mt_marks_make_plain (MtMarks *marks, const char *cell);

/* Notes what a cell shows of the decimal mark, even if its value is not wanted. */
void mt_marks_learn (MtMarks *marks, const char *cell);

/* Takes the mark of a plain @number for a decimal one. Fails if other numbers speak against that,
 * and sets *@is_in_doubt if this is the first and could be read in two ways. */
gboolean mt_marks_follow (MtMarks *marks, const char *number, gboolean *is_in_doubt,
                          GError **error);

/* Whether further numbers with the same mark have nothing to tell. */
static inline gboolean
mt_marks_are_known (const MtMarks *marks)
{
  return marks->pointed && !marks->unsettled;
}
