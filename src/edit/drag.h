/* A drag: from the rays under a pointer, or a typed amount, to an edited scene. Each result is made
 * from the scene that the drag started with, so nothing accumulates. */
#pragma once

#include "model/scene.h"

typedef enum {
  MT_DRAG_ALONG,   /* Moves along the axis. */
  MT_DRAG_ACROSS,  /* Moves in the plane square to it. */
  MT_DRAG_AROUND,  /* Turns about it. */
  MT_DRAG_STRETCH, /* Scales each part along that axis of its own. */
  MT_DRAG_RESIZE,  /* Scales each part evenly, by a pull along the axis. */
  MT_DRAG_JOINT,   /* Drives the joint of the one part. */
} MtDragKind;

typedef struct {
  MtDragKind kind;
  MtTransform frame;
  MtAxis axis; /* Of @frame. */
  MtVec3 grip; /* The point that was taken hold of. */
} MtHandle;

typedef struct {
  MtScene *start;
  GArray *parts; /* MtPartId. */
  MtHandle handle;

  /* Millimetres, radians, a factor or the joint's value; across, along the next of the axes. */
  double amount;
  double second_amount; /* Across: along the third axis. */

  double turned; /* So far, and unsnapped, so that a drag can go round more than once. */

  /* A guided drag gets only so far towards its amounts: a rigid motion, or the joint's value. */
  gboolean is_guided;
  MtTransform reached;
  double reached_value;
} MtDrag;

MtDrag *mt_drag_new (const MtScene *scene, const GArray *parts, MtHandle handle);

/* The nearest part at or above @id that hangs on a driven joint, or MT_NO_PART. */
MtPartId mt_drag_find_joint (const MtScene *scene, MtPartId id);

/* Takes hold of that joint, or returns NULL if there is none. */
MtDrag *mt_drag_new_for_link (const MtScene *scene, MtPartId id, MtVec3 grip);

void mt_drag_free (MtDrag *drag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtDrag, mt_drag_free)

/* Whether its amount is an angle, or a factor. */
gboolean mt_drag_turns (const MtDrag *drag);
gboolean mt_drag_scales (const MtDrag *drag);

gboolean mt_drag_has_moved (const MtDrag *drag);

/* Takes the amounts back to where nothing changes. */
void mt_drag_reset (MtDrag *drag);

/* Sets the amounts that bring the grip nearest to @ray, in multiples of @step unless that is 0. */
void mt_drag_follow (MtDrag *drag, MtRay ray, double step);

/* The rigid motion that its amounts ask for, unless it scales or drives a joint. */
MtTransform mt_drag_get_motion (const MtDrag *drag);

/* Goes on from @scene, if that has the dragged parts just as they were at the start. */
gboolean mt_drag_rebase (MtDrag *drag, const MtScene *scene);

MtScene *mt_drag_apply (const MtDrag *drag, GError **error);
