/* A robot as it stands and looks, for the formats that hold no mechanism. */
#pragma once

#include "geometry/shading.h"
#include "model/scene.h"

/* Triangles that share a material. */
typedef struct {
  MtColour colour;
  const MtImage *image; /* In place of the colour, or NULL. */
  GArray *indices;      /* guint32 into the vertices, three to a triangle. */
} MtPosedPatch;

typedef struct {
  const GArray *vertices; /* MtShadedVertex. */
  GArray *patches;        /* MtPosedPatch. */
  gboolean by_vertex;     /* The vertices' colours count. There is then one patch, in white. */
} MtPosedLook;

typedef struct {
  const MtPart *part;
  guint depth;       /* Its parent is the last node before it that is less deep. */
  MtTransform frame; /* In that parent's. */
  int look;          /* -1 for a plain frame. Looks are numbered as they first appear. */
} MtPosedNode;

typedef struct {
  GArray *nodes; /* MtPosedNode. Obstacles are left out. */
  GArray *looks; /* MtPosedLook. */
} MtPosed;

/* Borrows from @scene. A very long chain is not nested all the way, as readers limit that. */
MtPosed mt_posed_new (const MtScene *scene);
void mt_posed_clear (MtPosed *posed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtPosed, mt_posed_clear)
