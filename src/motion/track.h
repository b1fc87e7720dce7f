/* The way that one solid goes: frames so close together that the way between two is nearly
 * straight. */
#pragma once

#include "base/progress.h"
#include "model/timeline.h"

typedef struct {
  MtMesh *mesh;
  GArray *frames; /* MtTransform: at least one. */
} MtTrack;

/* An array of MtTrack that clears them. */
GArray *mt_tracks_new (void);

/* The track starts at @frame. It may be changed until the next is added. */
MtTrack *mt_tracks_add (GArray *tracks, const MtMesh *mesh, MtTransform frame);

/* Goes on to @frame, as a screw. */
void mt_track_extend (MtTrack *track, MtTransform frame);

/* The tracks of the solids that move in @timeline. Refuses one in which none does. */
GArray *mt_tracks_follow (const MtScene *scene, const MtTimeline *timeline,
                          const MtProgress *progress, GError **error);
