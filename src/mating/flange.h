/* A flat face of a part with the bolt holes in it. Thread-safe. */
#pragma once

#include "model/scene.h"
#include "model/screws.h"

/* On a circle that is typed. */
#define MT_MOST_BOLTS 64

typedef struct {
  MtPartId part;
  MtTransform frame; /* In the part's: on the face, amid the holes, with z out of the matter. */
  double width;      /* Of a circle of the face's area. */

  GArray *holes;        /* MtVec3, in that frame. It may be empty. */
  const MtScrew *screw; /* NULL if there are none. */
  gboolean is_threaded; /* The screws end in the part, rather than pass through it. */
} MtFlange;

void mt_flange_clear (MtFlange *flange);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtFlange, mt_flange_clear)

/* Both are in the world. */
typedef struct {
  const MtVec3 *near;   /* Picks the face, and the size of hole in it. */
  MtVec3 facing;        /* Without that, the face is one that looks this way if it can. */
  gboolean wants_holes; /* And one with holes. */
} MtFlangeHint;

/* Of the part or, if that is a plain frame, of the first that is fixed to it and is none. */
gboolean mt_flange_find (const MtScene *scene, MtPartId id, MtFlangeHint hint, MtFlange *flange,
                         GError **error);

/* Gives it clearance holes that its mesh does not show, on a circle about the middle of its face,
 * for screws that suit that. */
void mt_flange_set_circle (MtFlange *flange, guint count, double diameter);

/* "4 holes for M8 on “base”", translated. */
char *mt_flange_describe (const MtScene *scene, const MtFlange *flange);
