/* The places where a part can be joined to another: the holes, shafts and faces that are found in
 * its solid, and those that the user adds. A part stores only the ones that differ from what is
 * found. */
#pragma once

#include "features/features.h"
#include "model/rounds.h"
#include "model/scene.h"

/* The first three are those of MtFeatureType. */
typedef enum {
  MT_SLOT_HOLE,
  MT_SLOT_SHAFT,
  MT_SLOT_FACE,
  MT_SLOT_SOCKET, /* Rectangular, as a peg is. */
  MT_SLOT_PEG,
  MT_SLOT_GEAR,
  MT_SLOT_INNER_GEAR,
} MtSlotType;

extern const char *const mt_slot_type_names[];

/* In the part's frame. */
typedef struct {
  MtSlotType type;
  MtVec3 centre; /* The middle of its axis. */
  MtVec3 axis;   /* A unit vector. */
  MtVec3 across; /* One square to that: along a rectangle's width, or to the middle of a tooth. */

  double diameter; /* Or a rectangle's width. */
  double height;   /* Of a rectangle. */
  double length;   /* Along the axis. */
  guint teeth;
  double module;
  MtSizeTolerance tolerance; /* Of a hole or a shaft. */

  gboolean hidden;
  MtPartId partner; /* The part that it was mated with. */
} MtSlot;

static inline gboolean
mt_slot_is_gear (const MtSlot *slot)
{
  return slot->type >= MT_SLOT_GEAR;
}

static inline gboolean
mt_slot_is_rectangular (const MtSlot *slot)
{
  return slot->type == MT_SLOT_SOCKET || slot->type == MT_SLOT_PEG;
}

MtSlot mt_slot_from_feature (const MtFeature *feature);

/* One of @type with the place and the sizes of @like, which may be NULL, as far as they suit. */
MtSlot mt_slot_new (MtSlotType type, const MtSlot *like);

/* The index of the one among @slots that is of the same type, place and size, or their number. */
guint mt_slots_find (const GArray *slots, const MtSlot *slot);

/* MtSlot, hidden ones too: those that are found, in their order, and then those that were added.
 * The first call for a mesh takes a while. Thread-safe. */
GArray *mt_part_list_slots (const MtPart *part);

/* The round that a hole or a shaft is part of, or NULL. */
const MtRound *mt_slot_find_round (const MtSlot *slot, const GArray *rounds);

/* Gives one that was found in triangles the axis, the size and the tolerance of that. */
void mt_slot_make_exact (MtSlot *slot, const GArray *rounds);

/* Only those that are found; and the mesh that they are found in, which may be NULL. */
const MtMesh *mt_part_get_slotted_mesh (const MtPart *part);
GArray *mt_part_list_found_slots (const MtPart *part);

/* The indices (guint) of @slots as a list shows them: gears, then holes, shafts and their
 * rectangular kin, then faces. */
GArray *mt_slots_order (const GArray *slots);

/* Whether it is found in the part's solid, and so can be hidden but not removed. */
gboolean mt_part_finds_slot (const MtPart *part, const MtSlot *slot);

/* The part that has the slot taken, or MT_NO_PART. It is free again once their joint is gone. */
MtPartId mt_slot_get_taker (const MtScene *scene, MtPartId owner, const MtSlot *slot);

/* @motion is rigid, but may mirror. */
MtSlot mt_slot_move (MtSlot slot, const MtTransform *motion);

/* "hole, 5 mm across and 12 mm long", translated. */
char *mt_slot_describe (const MtSlot *slot);

/* "free", "hidden" or "taken by “bolt”", translated. */
char *mt_slot_describe_state (const MtScene *scene, MtPartId owner, const MtSlot *slot);

/* Checks @slot and stores it in the draft's part, in place of any of its type at its place. */
gboolean mt_part_put_slot (MtPart *part, MtSlot slot, GError **error);

/* A slot that is found in the solid is only hidden. */
void mt_part_remove_slot (MtPart *part, MtSlot slot);

/* Keeps the stored slots of a draft's part on its shapes, as those grow by @factors. */
void mt_part_scale_slots (MtPart *part, MtVec3 factors);

/* Frees those that were once mated with @partner. */
void mt_part_free_slots (MtPart *part, MtPartId partner);
