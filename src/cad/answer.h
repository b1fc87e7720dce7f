/* Makes a mesh of the converter's answer, trusting none of it. */
#pragma once

#include "base/error.h"
#include "geometry/mass.h"
#include "geometry/mesh.h"

/* The other files that had a part in an answer. */
typedef enum {
  MT_CAD_REFERS_TO_NONE,
  MT_CAD_REFERS_TO_SOME,
  MT_CAD_REFERS_TO_MISSING,
} MtCadReferences;

/* @records are those of protocol.h, and messages name @path. A failure leaves no warnings: its
 * error says it all. */
MtMesh *mt_cad_answer_read (GBytes *records, const char *path, MtCadReferences *references,
                            MtWarnings *warnings, GError **error);

/* The answers to the two jobs. @volume is set to zero if the converter gives none. */
MtMesh *mt_cad_answer_read_solid (GBytes *records, MtMass *volume, GError **error);
GBytes *mt_cad_answer_read_document (GBytes *records, GError **error);

/* Sets the error for an answer that breaks the protocol, and returns FALSE. */
gboolean mt_cad_answer_reject (const char *path, GError **error);
