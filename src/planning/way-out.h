/* A free way for a part out of its assembly, round corners and with turns if it must. Thread-safe.
 */
#pragma once

#include "model/scene.h"
#include "planning/deadline.h"

/* The frames (MtTransform) of the part at its seat and at each corner of its way, up to where it is
 * clear of all else. What it carries goes along, and it may slide on what it touches. NULL if the
 * time runs out. */
GArray *mt_way_out_find (const MtScene *scene, MtPartId id, guint seed, const MtDeadline *deadline);
