/* The pieces of the MJCF writer. */
#pragma once

#include "formats/export/servo.h"
#include "formats/mjcf/writer.h"
#include "model/loop.h"

typedef struct {
  const MtPlan *plan;
  gboolean is_simulated;
  MtOutput *output;
  const MtServo *servos;
  xmlNode *root;
  xmlNode *assets;
  GHashTable *asset_names; /* A set. */
  GHashTable *pieces;      /* For each mesh of the plan that collides, a GPtrArray of MtPolytope. */
  GHashTable *piece_stems; /* For each such array, what its assets are called. */
} MtMjcfWriter;

/* That table of pieces, found in several threads; or NULL if it was cancelled. */
GHashTable *mt_mjcf_find_pieces (const MtPlan *plan, guint most, const MtProgress *progress);

/* MuJoCo closes a loop as the bodies are written, so a robot with loops is written in its saved
 * pose, and not with every joint at zero. */
static inline gboolean
mt_mjcf_is_written_posed (const MtMjcfWriter *writer)
{
  return mt_scene_get_loops (writer->plan->scene)->len > 0;
}

/* "pos" and "quat". */
void mt_mjcf_set_frame (xmlNode *element, MtTransform frame);

/* The four numbers of a rotation, w first. */
void mt_mjcf_get_quaternion (const MtTransform *frame, double *numbers);

void mt_mjcf_add_geoms (const MtMjcfWriter *writer, xmlNode *element, const MtPlanBody *body);

/* The sections for contacts, couplings, actuators and poses. */
void mt_mjcf_add_mechanism (const MtMjcfWriter *writer);
