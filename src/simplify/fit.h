/* The collision shapes for one part. docs/internals/methods.md gives the methods. */
#pragma once

#include "base/progress.h"
#include "model/part.h"
#include "simplify/excess.h"

typedef enum {
  MT_FIT_AUTO,
  MT_FIT_BOX,
  MT_FIT_CYLINDER,
  MT_FIT_CAPSULE,
  MT_FIT_SPHERES,
  MT_FIT_HULL,
  MT_FIT_PIECES,
  MT_FIT_MESH,
  MT_FIT_NONE,
  MT_FIT_EXACT, /* The part's own shapes. */
} MtFitKind;

extern const char *const mt_fit_kind_names[MT_FIT_EXACT + 2];

typedef struct {
  MtFitKind kind;
  double within;
  guint most;              /* Of spheres or pieces; 0 for the default. */
  guint heaviest;          /* What is chosen automatically has fewer triangles than this. */
  const MtJointLine *axle; /* Of a wheel, which must roll; or NULL. */
} MtFitOptions;

/* MtShape, in the surface's frame. NULL if the part's own are to collide, or if it is cancelled. */
GArray *mt_fit_shapes (const MtTrueSurface *surface, MtFitOptions options,
                       const MtProgress *progress);

/* What the shapes of @part that collide amount to. */
MtFitKind mt_fit_classify (const MtPart *part);

/* What they cost a simulator: a primitive counts as a box does. */
guint mt_fit_count_triangles (const MtPart *part);
