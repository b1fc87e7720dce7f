/* A named rigid frame with any number of shapes. Immutable once it is in a scene. */
#pragma once

#include "model/joint.h"
#include "model/shape.h"

typedef enum {
  MT_ROLE_FLOATING,
  MT_ROLE_FIXED,
  MT_ROLE_ENVIRONMENT,
} MtRole;

extern const char *const mt_role_names[];

typedef struct {
  MtPartId id;
  char *name;
  MtRole role;   /* Of a root. */
  MtJoint joint; /* All zero in a root. */

  /* A root's place in the world, or the joint's origin in the parent's frame, in both forms. */
  MtPlacement placement;
  MtTransform origin;

  GArray *shapes; /* MtShape. */
  MtVec3 scale;
  MtColour colour; /* Replaces the colours of its files, unless its alpha is zero. */

  /* The shapes and the scale, baked. Either may be NULL, and they are often the same mesh. */
  MtMesh *looks;
  MtMesh *solid;
  const char *problem; /* That of the main shape, from which it is borrowed. */
} MtPart;

MtPart *mt_part_new (MtPartId id, const char *name);
MtPart *mt_part_copy (const MtPart *part);
MtPart *mt_part_ref (const MtPart *part);
void mt_part_unref (MtPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPart, mt_part_unref)

static inline gboolean
mt_part_is_root (const MtPart *part)
{
  return part->joint.parent == MT_NO_PART;
}

/* Whether it hangs on a joint that can be set. */
static inline gboolean
mt_part_is_driven (const MtPart *part)
{
  return part->joint.type != MT_JOINT_FIXED;
}

/* Its looks or, if it has none, its solid. May be NULL. */
static inline const MtMesh *
mt_part_get_shown_mesh (const MtPart *part)
{
  return part->looks ? part->looks : part->solid;
}

/* The index of the shape that stands for the part: the first whose file is missing, or else 0. */
guint mt_part_main_shape (const MtPart *part);

/* Why one of its files could not be read, or NULL. */
const char *mt_part_get_problem (const MtPart *part);

void mt_part_set_placement (MtPart *part, MtPlacement placement);

/* Keeps the typed angles if @origin has the rotation that they describe. */
void mt_part_set_origin (MtPart *part, MtTransform origin);
