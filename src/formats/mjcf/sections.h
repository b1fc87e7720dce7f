/* The pieces of the MJCF writer. */
#pragma once

#include "base/progress.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"
#include "formats/export/servo.h"
#include "formats/mjcf/values.h"
#include "model/loop.h"

typedef struct {
  const MtExportModel *robot;
  gboolean is_simulated;
  MtOutput *output;
  const MtServo *servos;
  xmlNode *root;
  xmlNode *assets;
  xmlNode *kept;            /* The scene's sections; see model/kept-mjcf.h. They may be changed. */
  GHashTable *site_names;   /* A set. */
  GHashTable *camera_names; /* The same. */
  GHashTable *driven;       /* The set of the bodies that have an actuator of our own. */
  GHashTable *asset_names;  /* A set. */

  /* For an MtExportShape, a GPtrArray with the corners (MtVec3) of each convex piece, in its frame.
   * Those of all the meshes of a link go with the first. */
  GHashTable *pieces;
  GHashTable *piece_stems; /* For each such array, what its assets are called. */
} MtMjcfWriter;

/* That table of pieces, found in several threads; or NULL if it was cancelled. */
GHashTable *mt_mjcf_find_pieces (const MtExportModel *robot, guint most,
                                 const MtProgress *progress);

/* The class of defaults for what came from an MJCF: MuJoCo's own. */
#define MT_MJCF_PLAIN_CLASS "plain"

/* The joint's value in the pose that is written. MuJoCo closes a loop as the bodies are written, so
 * a robot with loops is in its saved pose; in any other, a joint is at zero or at its kept "ref".
 */
double mt_mjcf_get_written_value (const MtMjcfWriter *writer, const MtPart *part);

/* The part that ends the ball joint which @body is a step of, if that is written as one; or NULL.
 */
const MtPart *mt_mjcf_find_ball (const MtExportModel *robot, const MtExportBody *body);

/* Gives @element what it lacks of the kept element in @mjcf, which may be NULL. */
void mt_mjcf_restore (const MtMjcfWriter *writer, xmlNode *element, const char *mjcf);

/* Whether the shape came from an MJCF, and so collides as its hull again. */
static inline gboolean
mt_mjcf_is_as_it_came (const MtExportModel *robot, const MtExportShape *shape)
{
  return shape->shape->mjcf && !(robot->flags & MT_EXPORT_MODEL_SIMULATION) &&
         (shape->collides || !mt_shape_serves (shape->shape, MT_SHAPE_FOR_COLLISION));
}

xmlNode *mt_mjcf_add_to_section (const MtMjcfWriter *writer, const char *section, const char *name);

void mt_mjcf_add_sensors (const MtMjcfWriter *writer, xmlNode *element, const MtPart *part);

/* Before the bodies, whose armatures depend on them. */
void mt_mjcf_add_actuators (const MtMjcfWriter *writer);

/* Once all else is written: the kept sections, less what names anything that is gone; and the
 * poses. */
void mt_mjcf_add_kept (const MtMjcfWriter *writer);
void mt_mjcf_add_keys (const MtMjcfWriter *writer);

/* Returns the element that its children go in, which for a site or a frame of a stack is @parent.
 */
xmlNode *mt_mjcf_add_body (const MtMjcfWriter *writer, xmlNode *parent, const MtExportBody *body);

void mt_mjcf_add_geoms (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body);

/* The sections for contacts, couplings and loops. */
void mt_mjcf_add_mechanism (const MtMjcfWriter *writer);
