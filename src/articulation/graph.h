/* Groups of pieces that move as one, and the bonds between them. It starts with a group for each
 * loose part, and changes only as groups are merged. */
#pragma once

#include "articulation/verdict.h"

typedef struct {
  guint index;
  GArray *pieces;   /* Their indices (guint). None once it has been merged into another. */
  GPtrArray *bonds; /* MtBond */
  double area;
  MtBox bounds;

  /* A ball that holds it. */
  MtVec3 centre;
  double size;

  /* Whether its outline is round, and if so the cylinder that holds it. */
  gboolean is_round;
  MtJointLine line;
  double radius;
  MtSpan heights;
} MtGroup;

typedef struct {
  MtGroup *groups[2]; /* NULL once the bond is gone. */
  GArray *facings;    /* MtFacing */
  MtVerdict verdict;
  gboolean is_judged; /* FALSE when a merge has added to it, and the verdict is out of date. */
  gboolean is_in_tree;
} MtBond;

typedef struct {
  const MtSurvey *survey;
  GPtrArray *groups;  /* MtGroup, with those that have been merged away. */
  GPtrArray *bonds;   /* MtBond */
  MtGroup **of_piece; /* By a piece's index. */
  GHashTable *pairs;  /* The bonds, by their groups. */
} MtGraph;

MtGraph *mt_graph_new (const MtSurvey *survey);
void mt_graph_free (MtGraph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtGraph, mt_graph_free)

/* Drops the bonds that are gone, and gives the others their verdicts. FALSE if it is cancelled. */
gboolean mt_graph_judge (MtGraph *self, GCancellable *cancellable);

/* Makes one of the two groups of both. */
void mt_graph_merge (MtGraph *self, MtGroup *a, MtGroup *b);

/* NULL if there is none. */
MtBond *mt_graph_find_bond (const MtGraph *self, const MtGroup *a, const MtGroup *b);

/* That of a piece; NULL for G_MAXUINT. */
static inline MtGroup *
mt_graph_get_group (const MtGraph *graph, guint piece)
{
  return piece != G_MAXUINT ? graph->of_piece[piece] : NULL;
}

static inline MtGroup *
mt_bond_get_other (const MtBond *bond, const MtGroup *group)
{
  return bond->groups[bond->groups[0] == group];
}

/* The share of the smaller group's surface that touches the other. */
static inline double
mt_bond_get_hold (const MtBond *bond)
{
  return bond->verdict.contact / mt_min (bond->groups[0]->area, bond->groups[1]->area);
}

/* The same for the surface that lies inside the other. */
static inline double
mt_bond_get_overlap (const MtBond *bond)
{
  return bond->verdict.overlap / mt_min (bond->groups[0]->area, bond->groups[1]->area);
}

/* The bond's likely motion, if that is a turn; else NULL. */
const MtMotion *mt_bond_get_turn (const MtBond *bond);

/* Whether both bonds turn, and about one line. */
gboolean mt_bond_is_coaxial (const MtBond *a, const MtBond *b);

/* Whether the group is round, and wider than it is long. */
gboolean mt_group_is_flat (const MtGroup *group);

/* Whether the group is round, and the bond turns about its axis. */
gboolean mt_group_spins_in (const MtGroup *group, const MtBond *bond);
