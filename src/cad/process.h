/* Runs the converter, and outlives whatever becomes of it. */
#pragma once

#include "base/progress.h"

typedef struct {
  const char *arguments[4]; /* The words of protocol.h. */
  GBytes *job;              /* May be NULL. */
  const char *path;         /* The file that messages name, or NULL. */
  double usual_seconds;     /* Paces the progress, of which the converter says nothing. */
  double megabytes;         /* Of the input: they add to the time that it may take. */
  const MtProgress *progress;
} MtCadRequest;

/* The path of the program, which need not be there. */
char *mt_cad_find_converter (void);

/* The records of the answer. The converter has ended by the time that this returns. Being cancelled
 * is G_IO_ERROR_CANCELLED, and reaching the time limit G_IO_ERROR_TIMED_OUT. */
GBytes *mt_cad_process_run (const MtCadRequest *request, GError **error);
