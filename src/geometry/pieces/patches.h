/* Sorts a mesh's faces into patches that hang together by their edges, and turns them outward. */
#pragma once

#include "geometry/mesh.h"

#define MT_NO_FACE G_MAXUINT32

typedef struct {
  guint32 neighbours[3]; /* Over the edge from each corner, if just one other face has it. */
  gboolean reversed;     /* The mesh has it pointing inward. */
  gboolean sealed;       /* Its patch has no rim. */
} MtPatchFace;

/* One for each face. Every sealed patch is taken to hold matter, even that of a cavity. */
MtPatchFace *mt_patches_find (const MtMesh *mesh);
