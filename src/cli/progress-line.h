/* Shows on a terminal how far a command is, once it has taken a second. */
#pragma once

#include "base/progress.h"

typedef struct {
  gint64 start;
  int percent; /* That is shown, or -1. */
} MtProgressLine;

/* It reports nothing unless standard error is a terminal. */
MtProgress mt_progress_line_begin (MtProgressLine *line);

/* Wipes the line. */
void mt_progress_line_end (MtProgressLine *line);
