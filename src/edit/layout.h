/* Puts new parts where they can be seen. These work as the edits of edit/part.h do. */
#pragma once

#include "model/scene.h"

/* Moves the part, with what it carries, along x until it is clear of all the others. */
MtScene *mt_layout_set_aside (const MtScene *scene, MtPartId id, GError **error);

/* The same, until it is clear of the part @neighbour alone. */
MtScene *mt_layout_set_beside (const MtScene *scene, MtPartId id, MtPartId neighbour,
                               GError **error);

/* Lays the roots @ids (MtPartId) in rows on the floor, in front of all the others: the largest
 * first, and those of a size by their names. */
MtScene *mt_layout_spread (const MtScene *scene, const GArray *ids, GError **error);

typedef enum {
  MT_COPY_PART,
  MT_COPY_LIMB,
  MT_COPY_MIRRORED_LIMB,
} MtCopyKind;

/* Copies each of @ids (MtPartId), and appends the copies' ids to @copies. Plain copies are set
 * beside their originals; mirrored ones go across @axis, as in mt_edit_mirror (). */
MtScene *mt_layout_copy (const MtScene *scene, const GArray *ids, MtCopyKind kind, MtAxis axis,
                         GArray *copies, GError **error);

/* Adds a primitive of a size that suits the scene, above any floor; or with MT_SHAPE_MESH a plain
 * frame. */
MtScene *mt_layout_add_primitive (const MtScene *scene, MtShapeKind kind, const char *name,
                                  GError **error);
