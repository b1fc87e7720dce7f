/* Has the converter make solids. Each of these stops if the thread's current GCancellable is
 * cancelled; if it is so from the start, they succeed only where they need no converter.
 * Thread-safe.
 */
#pragma once

#include "cad/csg.h"
#include "geometry/mass.h"

#include <gio/gio.h>

typedef struct {
  MtMesh *mesh;  /* It is closed. */
  MtMass volume; /* Exact, at a density of 1; or zero, if the mesh tells it. */
} MtCadSolid;

typedef enum {
  MT_CAD_FOR_WORK,
  MT_CAD_FOR_PRINTING, /* Finer. */
} MtCadPurpose;

/* Solids are remembered by content, in the cache. On failure *@culprit, unless that is NULL, is the
 * first step of the first feature that cannot be built, from the step @first_doubted on. */
gboolean mt_cad_build (const GArray *steps, MtCadPurpose purpose, guint first_doubted,
                       MtCadSolid *solid, guint *culprit, GError **error);

/* The STEP file of a job of parts; see job.h. */
GBytes *mt_cad_write_step (const GByteArray *job, GError **error);
