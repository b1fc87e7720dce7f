/* Gives a robot light collision shapes; see model/proxies.h. Thread-safe, and the same on every
 * run. */
#pragma once

#include "model/scene.h"
#include "simplify/fit.h"

typedef struct {
  const GArray *parts; /* MtPartId; if it is NULL or empty, all that collide or did. */
  MtFitKind kind;

  /* With 0, a share of each part's size. An automatic choice then comes closer where the robot
   * would lose free poses. */
  double within;
  guint most;
  const MtProgress *progress;
} MtSimplifyOptions;

typedef struct {
  MtPartId part;
  double within;
  MtExcess excess; /* In the part's frame. */
} MtSimplifiedPart;

/* Works as the edits of edit/part.h do. Unless it is NULL, @report gets an MtSimplifiedPart for
 * each part. */
MtScene *mt_simplify (const MtScene *scene, MtSimplifyOptions options, GArray *report,
                      GError **error);

/* Decimates the looks of the files of @parts, as in the options, by @within. With NAN that is a
 * share of each part's size. */
MtScene *mt_simplify_looks (const MtScene *scene, const GArray *parts, double within,
                            GError **error);

/* Of a part that is simplified: how far its solid stands out from its own shapes, and whether it
 * holds all their vertices, as it may not once it is edited. */
MtExcess mt_simplify_measure (const MtPart *part);
gboolean mt_simplify_encloses (const MtPart *part);

/* Of all parts: those that are seen, or else those that collide as fit.h counts them. */
guint mt_simplify_count_triangles (const MtScene *scene, MtShapeUse use);
