/* The commands that say what a drag, a solver or a form has come to. Each function appends them to
 * a script that is to run on @scene. */
#pragma once

#include "document/script.h"
#include "edit/drag.h"
#include "edit/joint.h"
#include "edit/property.h"
#include "mating/drag-mate.h"

/* Gives the parts the places, scales and joint values that they have in @wanted. */
void mt_record_pose (MtScript *script, const MtScene *scene, const MtScene *wanted);

/* Attaches a loose part, or changes the joint that it has. */
void mt_record_joint (MtScript *script, const MtScene *scene, MtPartId id, MtJointSpec spec);

/* See mt_edit_slot (). */
void mt_record_slot (MtScript *script, const MtScene *scene, MtPartId id, const MtSlot *old,
                     const MtSlot *slot);

/* Adds @shape, which is new from edit/feature-drag.h, to the part of that name. */
void mt_record_feature (MtScript *script, const char *part, const MtShape *shape);

/* Gives the part's shape at @index the place of @shape, or with a size's @measure its sizes. */
void mt_record_feature_drag (MtScript *script, const MtScene *scene, MtPartId id, guint index,
                             const MtShape *shape, guint measure);

/* Begins the command that takes the owner's properties as options. */
void mt_record_owner (MtScript *script, const MtScene *scene, MtOwner owner);

/* Allows @pairs (MtPartPair), but for those with the floor. */
void mt_record_allowed (MtScript *script, const MtScene *scene, const GArray *pairs);

/* Keeps @way (MtTransform), along which the part has gone since @start, as its path. One that was
 * taken out goes back to its place. */
gboolean mt_record_path (MtScript *script, const MtScene *scene, const MtScene *start, MtPartId id,
                         const GArray *way, gboolean was_put_in, GError **error);

/* These run on the scene that the drag started with. */
gboolean mt_record_drag (MtScript *script, const MtDrag *drag, GError **error);
gboolean mt_record_drag_mate (MtScript *script, const MtDragMate *drag, GError **error);

/* For a joint that is or was a compound one, and so is made anew. @type is its word. */
void mt_record_new_joint (MtScript *script, const MtScene *scene, MtPartId id, MtJointSpec spec,
                          const char *type);
