/* The Solid switch, what holds solid parts back, and the way of a part that is being recorded. */
#pragma once

#include "motion/collide-and-slide.h"
#include "render/camera.h"
#include "render/drawing.h"

typedef enum {
  MT_BY_POINTER,
  MT_BY_DEVICE,
  MT_BY_HANDS,
  MT_N_MOVERS,
} MtMover;

/* All zero will do. */
typedef struct {
  gboolean is_solid;
  GArray *presses[MT_N_MOVERS]; /* MtPress, or NULL. */

  MtPartId recorded;
  GArray *way;    /* Its MtTransform so far; NULL unless it is being recorded. */
  GArray *undone; /* The rest of that way, for a redo. */
  MtScene *start;
} MtPathRecorder;

void mt_path_recorder_clear (MtPathRecorder *recorder);

/* @mover has taken the parts in @ids (MtPartId) on by @guided. */
void mt_path_recorder_note (MtPathRecorder *recorder, MtMover mover, const MtScene *scene,
                            const GArray *ids, const MtGuidedMove *guided);
void mt_path_recorder_let_go (MtPathRecorder *recorder, MtMover mover);

/* MT_NO_PART ends the recording. */
void mt_path_recorder_record (MtPathRecorder *recorder, const MtScene *scene, MtPartId id);

/* Makes the recorded way end where the part stands: stretches go and come with undo and redo. It
 * waits while the pointer drags. */
void mt_path_recorder_follow (MtPathRecorder *recorder, const MtScene *scene);

void mt_path_recorder_draw (const MtPathRecorder *recorder, const MtCamera *camera,
                            MtDrawing *drawing);
