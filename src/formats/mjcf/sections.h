/* The pieces of the MJCF writer. */
#pragma once

#include "base/progress.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"
#include "formats/export/servo.h"
#include "model/loop.h"

typedef struct {
  const MtExportModel *robot;
  gboolean is_simulated;
  MtOutput *output;
  const MtServo *servos;
  xmlNode *root;
  xmlNode *assets;
  GHashTable *asset_names; /* A set. */
  GHashTable
    *pieces; /* For each mesh of the export model that collides, a GPtrArray of MtPolytope. */
  GHashTable *piece_stems; /* For each such array, what its assets are called. */
} MtMjcfWriter;

/* That table of pieces, found in several threads; or NULL if it was cancelled. */
GHashTable *mt_mjcf_find_pieces (const MtExportModel *robot, guint most,
                                 const MtProgress *progress);

/* MuJoCo closes a loop as the bodies are written, so a robot with loops is written in its saved
 * pose, and not with every joint at zero. */
static inline gboolean
mt_mjcf_is_written_posed (const MtMjcfWriter *writer)
{
  return mt_scene_get_loops (writer->robot->scene)->len > 0;
}

void mt_mjcf_add_geoms (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body);

/* The sections for contacts, couplings, actuators and poses. */
void mt_mjcf_add_mechanism (const MtMjcfWriter *writer);
