/* Convex pieces that cover a mesh and keep its gaps open. docs/internals/methods.md gives the
 * method. */
#pragma once

#include "base/progress.h"
#include "geometry/polytope.h"

#define MT_MAX_PIECES 1024U

/* From 1 to @most MtPolytope, largest first, which the array frees; NULL if cancelled. Each has a
 * volume, even if the mesh is flat. @most is from 1 to MT_MAX_PIECES, and the mesh may be in any
 * unit. Thread-safe, and the same on every run. */
GPtrArray *mt_convex_decompose (const MtMesh *mesh, guint most, const MtProgress *progress);
