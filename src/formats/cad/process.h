/* Runs the converter, and outlives whatever becomes of it. */
#pragma once

#include "base/progress.h"

typedef struct {
  const char *program;
  const char *format; /* The words of protocol.h. */
  const char *fineness;
  const char *path;
  double usual_seconds; /* Paces the progress, of which the converter says nothing. */
  double most_seconds;
  const MtProgress *progress;
} MtCadRequest;

/* The records of the answer. The converter has ended by the time that this returns. Being cancelled
 * is G_IO_ERROR_CANCELLED. */
GBytes *mt_cad_process_run (const MtCadRequest *request, GError **error);
