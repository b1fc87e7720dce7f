#include "articulation/grouping.h"

#include "articulation/line.h"

/* Groups that touch over this share of the smaller's surface, and cannot move, are one. */
#define FIRM_HOLD 0.02

/* The same for a group that is sunk in another. A pose in which two links collide gives less. */
#define FIRM_OVERLAP 0.12

/* A lighter touch than this holds nothing. */
#define SLIGHT_HOLD 0.005

/* A round group under this share of its neighbour's size is a fastener. */
#define FASTENER_SIZE 0.3

/* For a disc, a tenth less of confidence outweighs the hold of half its surface. */
#define DOUBT_WEIGHT 5

/* Each round takes only the merges that are within this factor of its most urgent one, so that the
 * others are judged with what those add to them. */
#define URGENCY_BAND 1.5

/* In rising order of certainty. */
typedef enum {
  REASON_NONE,
  REASON_HUB, /* One is round and turns between others, as a horn or a bearing does. */
  REASON_FIT,
  REASON_FASTENER,
  REASON_LOCK,
} Reason;

typedef struct {
  MtBond *bond;
  Reason reason;
  double urgency; /* Among those with the same reason. */
  double grip;    /* Among those of one round group. */
} Merge;

/* Whether the group lies between others, and does nothing but turn about its own axis. */
static Reason
judge_round (const MtGroup *group)
{
  gboolean has_other_joint = FALSE;
  guint n_neighbours = 0;
  double largest = 0;

  for (guint i = 0; i < group->bonds->len; i++) {
    const MtBond *bond = group->bonds->pdata[i];
    const gboolean moves = mt_verdict_get_joint (&bond->verdict) != NULL;

    if (moves || mt_bond_get_hold (bond) > SLIGHT_HOLD) {
      n_neighbours++;
      largest = mt_max (largest, mt_bond_get_other (bond, group)->size);
      has_other_joint |= mt_bond_get_turn (bond) && !mt_group_spins_in (group, bond);
    }
  }

  if (n_neighbours < 2 || has_other_joint)
    return REASON_NONE;
  return group->size < FASTENER_SIZE * largest ? REASON_FASTENER : REASON_HUB;
}

/* A pin goes to the group that holds most of it, and a disc to that in which it is least likely to
 * turn. */
static double
measure_grip (const MtGroup *group, const MtBond *bond)
{
  const double hold = mt_min (bond->verdict.contact / group->area, 1);

  return mt_group_is_flat (group) ? hold - DOUBT_WEIGHT * mt_bond_get_turn (bond)->confidence
                                  : hold;
}

static gboolean
is_sure_hinge (const MtBond *bond)
{
  return bond && mt_bond_get_turn (bond) && mt_bond_get_turn (bond)->confidence > MT_SURE &&
         !bond->groups[0]->is_round && !bond->groups[1]->is_round;
}

/* Whether the two are links of a limb that is folded up until they meet. A third one then turns on
 * both, about axes that are not parallel as those of bolts would be. */
static gboolean
is_folded (const MtGraph *graph, const MtBond *bond)
{
  const gboolean side = bond->groups[1]->bonds->len < bond->groups[0]->bonds->len;
  const MtGroup *own = bond->groups[side];

  for (guint i = 0; i < own->bonds->len; i++) {
    const MtBond *first = own->bonds->pdata[i];
    const MtBond *second =
      mt_graph_find_bond (graph, mt_bond_get_other (first, own), bond->groups[!side]);

    if (is_sure_hinge (first) && is_sure_hinge (second) &&
        !mt_line_is_parallel (mt_bond_get_turn (first)->line, mt_bond_get_turn (second)->line))
      return TRUE;
  }

  return FALSE;
}

static Merge
consider (const MtGraph *graph, MtBond *bond, guint base_piece)
{
  const MtGroup *base = mt_graph_get_group (graph, base_piece);
  const double hold = mt_bond_get_hold (bond);
  Merge merge = { bond, REASON_NONE, hold, 0 };

  if (!mt_verdict_get_joint (&bond->verdict)) {
    if (bond->verdict.is_locked && hold > 0)
      merge = (Merge){ bond, REASON_LOCK, 1, hold };
    else if ((hold > FIRM_HOLD || mt_bond_get_overlap (bond) > FIRM_OVERLAP) &&
             !is_folded (graph, bond))
      merge.reason = REASON_FIT;
    return merge;
  }

  for (int side = 0; side < 2; side++) {
    const MtGroup *group = bond->groups[side];

    if (group == base || !mt_group_spins_in (group, bond) || !bond->verdict.is_touching)
      continue;

    const Reason reason = judge_round (group);

    if (reason > merge.reason || (reason == merge.reason && 1 / group->size > merge.urgency))
      merge = (Merge){ bond, reason, 1 / group->size, measure_grip (group, bond) };
  }

  return merge;
}

static int
compare_merges (gconstpointer a, gconstpointer b)
{
  const Merge *first = a;
  const Merge *second = b;

  if (first->reason != second->reason)
    return first->reason < second->reason ? 1 : -1;
  if (first->urgency != second->urgency)
    return first->urgency < second->urgency ? 1 : -1;
  return (first->grip < second->grip) - (first->grip > second->grip);
}

/* Returns how many merges it made. */
static guint
merge_surest (MtGraph *graph, guint base)
{
  g_autoptr (GArray) merges = g_array_new (FALSE, FALSE, sizeof (Merge));
  guint count = 0;

  for (guint i = 0; i < graph->bonds->len; i++) {
    const Merge merge = consider (graph, graph->bonds->pdata[i], base);

    if (merge.reason != REASON_NONE)
      g_array_append_val (merges, merge);
  }

  g_array_sort (merges, compare_merges);

  for (guint i = 0; i < merges->len; i++) {
    const Merge *surest = &g_array_index (merges, Merge, 0);
    const Merge *merge = &g_array_index (merges, Merge, i);
    MtBond *bond = merge->bond;

    if (merge->reason != surest->reason || merge->urgency * URGENCY_BAND < surest->urgency)
      break;

    const Merge now = bond->is_judged ? consider (graph, bond, base) : (Merge){ 0 };

    if (now.reason == merge->reason && now.urgency * URGENCY_BAND >= surest->urgency) {
      mt_graph_merge (graph, bond->groups[0], bond->groups[1]);
      count++;
    }
  }

  return count;
}

gboolean
mt_graph_group (MtGraph *graph, guint base, const MtProgress *progress)
{
  guint done = 0;

  while (mt_graph_judge (graph, progress->cancellable) &&
         mt_progress_report (progress, done, graph->groups->len)) {
    const guint count = merge_surest (graph, base);

    if (count == 0)
      return TRUE;
    done += count;
  }

  return FALSE;
}
