/* Where lines pass through the shells of an interior. */
#pragma once

#include "geometry/box-tree.h"
#include "geometry/interior/shells.h"

typedef struct {
  double distance;
  guint face; /* Of the interior. */
  int step;   /* 1 into the shell, and -1 out of it. */
} MtCrossing;

/* Of the boxes of its shells, of which it must have some. */
MtBoxTree *mt_interior_make_tree (const MtInterior *interior);

/* It makes a shell's tree when a line first needs it, so it is for one thread. */
typedef struct MtShellTracer MtShellTracer;

/* Borrows @interior, whose shells must keep their places. */
MtShellTracer *mt_shell_tracer_new (const MtInterior *interior);
void mt_shell_tracer_free (MtShellTracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtShellTracer, mt_shell_tracer_free)

/* Appends an MtCrossing, in no order, for each face of @shell on the whole line of @ray. */
void mt_shell_tracer_cross (MtShellTracer *tracer, guint shell, MtRay ray, GArray *crossings);

gboolean mt_shell_tracer_encloses (MtShellTracer *tracer, guint shell, MtVec3 point);
