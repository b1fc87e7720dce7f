/* The solids of a scene, the floor, and the one rule for which pairs of them count. Checks, live
 * contacts, limits, guided moves, paths, mating and the simulators' exclusions all ask it. */
#pragma once

#include "kinematics/kinematic-tree.h"
#include "model/part-pair.h"

typedef enum {
  MT_CHECK_ADJACENT = 1 << 0, /* Also links that a joint joins directly. */
} MtCheckFlags;

/* A pair that the scene allows never counts. Each member that is set leaves out more. */
typedef struct {
  /* For a robot that is posed: the pairs within one link, adjacent links, obstacles among
   * themselves, and the floor for what stands firm. */
  const MtKinematicTree *tree;
  MtCheckFlags flags;
  const guint *groups; /* The same for whole groups of links; see mt_kinematic_tree_group (). */

  /* For parts (MtPartId) that are moved, with all that they carry: the pairs that this does not
   * move against each other. */
  const GArray *moved;
  gboolean move_as_one;

  const GArray *present; /* MtPartId: all other parts. */
} MtPairFilter;

typedef struct {
  MtPartId id; /* MT_NO_PART for the floor. */

  /* As the scene has it. The world's owner may put it elsewhere, or widen its box for a motion. */
  MtBody body;
  MtBox box;

  guint link;
  guint group;
  MtPartId carrier; /* The topmost moved part that it is or hangs on, or MT_NO_PART. */
  gboolean moves;
  gboolean stands_firm;
} MtSolid;

/* It serves one thread. */
typedef struct {
  const MtScene *scene;
  MtPairFilter filter;
  MtSettings settings;

  MtSolid *solids; /* In the order of their ids, and then the floor if it was added. */
  guint n_solids;

  MtSolid **by_id;
  GArray *skipped;   /* MtPartPair, in rising order. */
  GPtrArray *meshes; /* The floor's, and those that stand in for the parts' own. */
} MtCollisionWorld;

/* It borrows @scene, and the filter's tree. */
MtCollisionWorld *mt_collision_world_new (const MtScene *scene, MtPairFilter filter);
void mt_collision_world_free (MtCollisionWorld *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCollisionWorld, mt_collision_world_free)

/* Refuses a scene that lacks the mesh of a shape that collides, as it could not be judged. */
gboolean mt_scene_check_solids (const MtScene *scene, GError **error);

/* Whether a pair counts. */
gboolean mt_collision_world_tests (const MtCollisionWorld *self, const MtSolid *a,
                                   const MtSolid *b);
gboolean mt_collision_world_tests_parts (const MtCollisionWorld *self, MtPartId a, MtPartId b);

/* Goes through the pairs that count, and whose boxes are within @reach:
 *   for (MtPairIter pair = MT_PAIRS (world, reach); mt_pair_iter_next (&pair);) */
typedef struct {
  const MtCollisionWorld *world;
  double reach;
  const MtSolid *moving;
  const MtSolid *other;
} MtPairIter;

#define MT_PAIRS(of, within) ((MtPairIter){ .world = (of), .reach = (within) })

gboolean mt_pair_iter_next (MtPairIter *pair);

/* How far @solid is above the floor; INFINITY if that is not under @limit, or does not count. Sets
 * *@lowest to its lowest point, in its own frame. */
double mt_collision_world_measure_height (const MtCollisionWorld *self, const MtSolid *solid,
                                          double limit, MtVec3 *lowest);

/* The box around the solids that move. */
MtBox mt_collision_world_bound_moving (const MtCollisionWorld *self);

/* Makes the floor one more solid, a thick slab under all of @room, and returns that; or NULL if the
 * scene has none, or none that reaches @room. */
MtSolid *mt_collision_world_add_floor (MtCollisionWorld *self, MtBox room);

/* From now on the bores about the joint of that part are round; see features/bores.h. */
void mt_collision_world_round_bores (MtCollisionWorld *self, MtPartId id);

/* From now on the pairs that overlap where they stand do not count. */
void mt_collision_world_skip_overlaps (MtCollisionWorld *self);

/* Why two solids of different links are not tested. */
typedef enum {
  MT_SPARED_NOT,
  MT_SPARED_ALLOWED,
  MT_SPARED_HINGED,
  MT_SPARED_ADJACENT,
} MtSparedReason;

typedef struct {
  MtPartPair pair;
  MtSparedReason reason;
} MtSparedPair;

/* MtSparedPair: the self-collision matrix, for a program that must be told. */
GArray *mt_collision_world_list_spared (const MtCollisionWorld *self);

/* Whether the two overlap where they stand, and hang on joints that one leader moves. Vendors model
 * a gripper's four-bar linkage so, and a simulator would jam on its last pin. */
gboolean mt_collision_world_is_pinned (const MtCollisionWorld *self, MtPartPair pair);

/* "forearm and base", "wheel and the floor". */
char *mt_collision_describe (const MtScene *scene, MtPartPair pair);
