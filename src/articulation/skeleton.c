#include "articulation/skeleton.h"

#include "base/sets.h"

/* A bond with no motion counts as sure as a joint of this confidence, with the hold given. */
#define SUREST_FIT 0.7
#define SUREST_HOLD 0.02

/* The least sizes of a link at the end of a chain, as shares of the link before it. */
#define SMALLEST_LINK 0.12
#define SMALLEST_DISC 0.25

/* Two groups that are to be merged, each named by one of its pieces. */
typedef struct {
  guint pieces[2];
} Pair;

static void
add_pair (GArray *pairs, const MtGroup *a, const MtGroup *b)
{
  const Pair pair = { { a->index, b->index } };

  g_array_append_val (pairs, pair);
}

static double
rate_bond (const MtBond *bond)
{
  const MtMotion *joint = mt_verdict_get_joint (&bond->verdict);

  if (joint)
    return joint->confidence;

  /* Groups that overlap, or are merely close, are one only if nothing else joins them. */
  return mt_max (SUREST_FIT * sqrt (mt_min (mt_bond_get_hold (bond) / SUREST_HOLD, 1)),
                 MT_LIKELY * mt_min (mt_bond_get_overlap (bond) / SUREST_HOLD, 0.99));
}

static int
compare_bonds (gconstpointer a, gconstpointer b)
{
  const double first = rate_bond (*(MtBond *const *) a);
  const double second = rate_bond (*(MtBond *const *) b);

  return (first < second) - (first > second);
}

/* Kruskal's tree of the surest bonds. Those of them that do not move are to be merged. */
static void
span (MtGraph *graph, GArray *pairs)
{
  g_autofree guint32 *sets = mt_sets_new (graph->groups->len);

  g_ptr_array_sort (graph->bonds, compare_bonds);

  for (guint i = 0; i < graph->bonds->len; i++) {
    MtBond *bond = graph->bonds->pdata[i];

    bond->is_in_tree = mt_sets_unite (sets, bond->groups[0]->index, bond->groups[1]->index);
    if (bond->is_in_tree && !mt_verdict_get_joint (&bond->verdict))
      add_pair (pairs, bond->groups[0], bond->groups[1]);
  }
}

/* Whether two groups that share the axis of @hinge are also held together elsewhere. */
static gboolean
are_cheeks (const MtGraph *graph, const MtGroup *a, const MtGroup *b, const MtBond *hinge)
{
  const MtBond *between = mt_graph_find_bond (graph, a, b);

  if (between && between->verdict.is_touching && !mt_verdict_get_joint (&between->verdict))
    return TRUE;

  for (guint i = 0; i < a->bonds->len; i++) {
    const MtBond *own = a->bonds->pdata[i];
    const MtBond *other = mt_graph_find_bond (graph, b, mt_bond_get_other (own, a));

    if (other && mt_bond_is_coaxial (own, other) && !mt_bond_is_coaxial (own, hinge))
      return TRUE;
  }

  return FALSE;
}

/* The two sides of a fork are one link, even if they are two plates that never meet. */
static void
find_forks (const MtGraph *graph, GArray *pairs)
{
  for (guint g = 0; g < graph->groups->len; g++) {
    const MtGroup *group = graph->groups->pdata[g];

    for (guint i = 0; i < group->bonds->len; i++) {
      const MtBond *hinge = group->bonds->pdata[i];

      for (guint k = 0; mt_bond_get_turn (hinge) && k < i; k++) {
        const MtGroup *a = mt_bond_get_other (hinge, group);
        const MtGroup *b = mt_bond_get_other (group->bonds->pdata[k], group);

        if (mt_bond_is_coaxial (hinge, group->bonds->pdata[k]) && are_cheeks (graph, a, b, hinge))
          add_pair (pairs, a, b);
      }
    }
  }
}

guint
mt_graph_count_loops (const MtGraph *graph)
{
  guint count = 0;

  for (guint i = 0; i < graph->bonds->len; i++) {
    const MtBond *bond = graph->bonds->pdata[i];

    count += !bond->is_in_tree && rate_bond (bond) > MT_SURE;
  }

  return count;
}

GPtrArray *
mt_group_list_joints (const MtGroup *group)
{
  GPtrArray *joints = g_ptr_array_new ();

  for (guint i = 0; i < group->bonds->len; i++)
    if (((const MtBond *) group->bonds->pdata[i])->is_in_tree)
      g_ptr_array_add (joints, group->bonds->pdata[i]);

  return joints;
}

gboolean
mt_group_is_disc (const MtGroup *group)
{
  g_autoptr (GPtrArray) joints = mt_group_list_joints (group);

  return joints->len == 1 && mt_group_spins_in (group, joints->pdata[0]) &&
         mt_group_is_flat (group);
}

/* Whether another disc of its size turns on the same axis, as the wheels of an axle do. */
static gboolean
has_twin (const MtGroup *disc, const MtBond *joint)
{
  const MtGroup *hub = mt_bond_get_other (joint, disc);

  for (guint i = 0; i < hub->bonds->len; i++) {
    const MtBond *bond = hub->bonds->pdata[i];
    const MtGroup *other = mt_bond_get_other (bond, hub);

    if (bond != joint && mt_bond_is_coaxial (bond, joint) && other->is_round &&
        fabs (other->radius - disc->radius) < 0.01 * disc->radius)
      return TRUE;
  }

  return FALSE;
}

/* Whether the end of a chain is a knob, a cap, a pin or a foot, which could turn but is not meant
 * to. */
static gboolean
is_trimming (const MtGroup *group, const MtBond *joint)
{
  const double share = group->size / mt_bond_get_other (joint, group)->size;

  if (share < SMALLEST_LINK)
    return TRUE;
  if (!mt_group_spins_in (group, joint) || share > 1)
    return FALSE;
  return !mt_group_is_disc (group) || (share < SMALLEST_DISC && !has_twin (group, joint));
}

/* Of two joints in a row on one axis, only one can be meant. Returns the other, or NULL. */
static const MtBond *
find_needless (const MtGroup *group, const MtBond *a, const MtBond *b)
{
  if (!mt_bond_is_coaxial (a, b) ||
      group->size > mt_max (mt_bond_get_other (a, group)->size, mt_bond_get_other (b, group)->size))
    return NULL;

  return rate_bond (a) < rate_bond (b) ? a : b;
}

static void
find_trimmings (const MtGraph *graph, const MtGroup *base, GArray *pairs)
{
  for (guint i = 0; i < graph->groups->len; i++) {
    const MtGroup *group = graph->groups->pdata[i];
    g_autoptr (GPtrArray) joints = mt_group_list_joints (group);

    if (group != base && joints->len == 1 && is_trimming (group, joints->pdata[0]))
      add_pair (pairs, group, mt_bond_get_other (joints->pdata[0], group));
  }
}

/* No joint is weighed against two others in one round: all of three in a row could go. */
static void
find_spacers (const MtGraph *graph, const MtGroup *base, GArray *pairs)
{
  for (guint i = 0; i < graph->groups->len; i++) {
    const MtGroup *group = graph->groups->pdata[i];
    g_autoptr (GPtrArray) joints = mt_group_list_joints (group);
    const MtBond *needless = group != base && joints->len == 2
                               ? find_needless (group, joints->pdata[0], joints->pdata[1])
                               : NULL;

    if (needless)
      add_pair (pairs, needless->groups[0], needless->groups[1]);
  }
}

gboolean
mt_graph_find_skeleton (MtGraph *graph, guint base, GCancellable *cancellable)
{
  while (mt_graph_judge (graph, cancellable)) {
    const MtGroup *kept = mt_graph_get_group (graph, base);
    g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

    find_forks (graph, pairs);
    if (pairs->len == 0)
      span (graph, pairs);
    if (pairs->len == 0)
      find_trimmings (graph, kept, pairs);
    if (pairs->len == 0)
      find_spacers (graph, kept, pairs);
    if (pairs->len == 0)
      return TRUE;

    for (guint i = 0; i < pairs->len; i++) {
      MtGroup *a = graph->of_piece[g_array_index (pairs, Pair, i).pieces[0]];
      MtGroup *b = graph->of_piece[g_array_index (pairs, Pair, i).pieces[1]];

      if (a != b)
        mt_graph_merge (graph, a, b);
    }
  }

  return FALSE;
}
