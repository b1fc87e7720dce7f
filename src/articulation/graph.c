#include "articulation/graph.h"

#include "articulation/line.h"
#include "base/threads.h"

/* A round group stays round with something that stands out by this much. */
#define OVERHANG 1.1

/* A disc is at least so many times as wide as it is long. */
#define FLATNESS 1.2

/* Two axes are one within this share of the size of what turns about them. */
#define AXIS_SLACK 0.02

static void
group_free (MtGroup *group)
{
  g_array_unref (group->pieces);
  g_ptr_array_unref (group->bonds);
  g_free (group);
}

static void
bond_free (MtBond *bond)
{
  g_array_unref (bond->facings);
  mt_verdict_clear (&bond->verdict);
  g_free (bond);
}

static MtGroup *
group_new (const MtPiece *piece, guint index)
{
  MtGroup *group = g_new (MtGroup, 1);

  *group = (MtGroup){ .index = index,
                      .pieces = g_array_new (FALSE, FALSE, sizeof (guint)),
                      .bonds = g_ptr_array_new (),
                      .area = piece->area,
                      .bounds = piece->bounds,
                      .centre = piece->centre,
                      .size = piece->size,
                      .is_round = piece->is_round,
                      .line = piece->line,
                      .radius = piece->radius,
                      .heights = piece->heights };
  g_array_append_val (group->pieces, index);
  return group;
}

static gpointer
get_key (const MtGraph *self, const MtGroup *a, const MtGroup *b)
{
  return GSIZE_TO_POINTER ((gsize) MIN (a->index, b->index) * self->groups->len +
                           MAX (a->index, b->index));
}

MtBond *
mt_graph_find_bond (const MtGraph *self, const MtGroup *a, const MtGroup *b)
{
  return g_hash_table_lookup (self->pairs, get_key (self, a, b));
}

static void
hook (MtGraph *self, MtBond *bond)
{
  g_hash_table_insert (self->pairs, get_key (self, bond->groups[0], bond->groups[1]), bond);
  g_ptr_array_add (bond->groups[0]->bonds, bond);
  g_ptr_array_add (bond->groups[1]->bonds, bond);
}

static void
unhook (MtGraph *self, MtBond *bond)
{
  g_hash_table_remove (self->pairs, get_key (self, bond->groups[0], bond->groups[1]));
  g_ptr_array_remove_fast (bond->groups[0]->bonds, bond);
  g_ptr_array_remove_fast (bond->groups[1]->bonds, bond);
}

/* Moves a bond of @from to @to, where it may become part of one that is there. */
static void
hand_over (MtGraph *self, MtBond *bond, MtGroup *from, MtGroup *to)
{
  MtGroup *other = mt_bond_get_other (bond, from);
  MtBond *twin = mt_graph_find_bond (self, to, other);
  const int side = bond->groups[1] == from;

  unhook (self, bond);
  bond->groups[side] = to;

  if (other != to && !twin) {
    hook (self, bond);
    return;
  }

  for (guint i = 0; twin && i < bond->facings->len; i++) {
    MtFacing facing = g_array_index (bond->facings, MtFacing, i);

    facing.is_turned ^= twin->groups[side] != to;
    g_array_append_val (twin->facings, facing);
    twin->is_judged = FALSE;
  }

  bond->groups[0] = bond->groups[1] = NULL;
  bond->is_judged = FALSE;
}

static void
widen_cylinder (const MtGraph *self, MtGroup *group, const MtGroup *added)
{
  const double radius = group->radius;

  for (guint i = 0; i < added->pieces->len; i++)
    mt_piece_measure_about (
      mt_survey_get_piece (self->survey, g_array_index (added->pieces, guint, i)), group->line,
      &group->heights, &group->radius);

  group->is_round =
    group->radius < OVERHANG * radius ||
    (added->is_round && mt_line_is_along (group->line, added->line, AXIS_SLACK * added->size));
}

static void
widen_ball (MtGroup *group, const MtGroup *added)
{
  const double apart = mt_vec3_distance (group->centre, added->centre);
  const double size = apart + (group->size + added->size) / 2;

  if (size > group->size && apart > 0) {
    group->centre = mt_vec3_mix (group->centre, added->centre, (size - group->size) / (2 * apart));
    group->size = size;
  }
}

void
mt_graph_merge (MtGraph *self, MtGroup *a, MtGroup *b)
{
  MtGroup *kept = a->size >= b->size ? a : b;
  MtGroup *added = kept == a ? b : a;

  while (added->bonds->len > 0)
    hand_over (self, added->bonds->pdata[0], added, kept);

  if (kept->is_round)
    widen_cylinder (self, kept, added);
  widen_ball (kept, added);
  kept->area += added->area;
  kept->bounds = mt_box_join (kept->bounds, added->bounds);

  for (guint i = 0; i < added->pieces->len; i++)
    self->of_piece[g_array_index (added->pieces, guint, i)] = kept;
  g_array_append_vals (kept->pieces, added->pieces->data, added->pieces->len);
  g_array_set_size (added->pieces, 0);
}

static void
add_bond (MtGraph *self, const MtInterface *interface)
{
  MtBond *bond = g_new (MtBond, 1);

  *bond = (MtBond){
    .groups = { self->of_piece[interface->pieces[0]], self->of_piece[interface->pieces[1]] },
    .facings = g_array_new (FALSE, FALSE, sizeof (MtFacing)),
  };
  g_array_append_vals (bond->facings, (MtFacing[]){ { interface, FALSE } }, 1);
  g_ptr_array_add (self->bonds, bond);
  hook (self, bond);
}

MtGraph *
mt_graph_new (const MtSurvey *survey)
{
  const guint count = survey->pieces->len;
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  MtGraph *self = g_new (MtGraph, 1);

  *self = (MtGraph){ survey, g_ptr_array_new_with_free_func ((GDestroyNotify) group_free),
                     g_ptr_array_new_with_free_func ((GDestroyNotify) bond_free),
                     g_new (MtGroup *, count), g_hash_table_new (NULL, NULL) };

  for (guint i = 0; i < count; i++) {
    self->of_piece[i] = group_new (mt_survey_get_piece (survey, i), i);
    g_ptr_array_add (self->groups, self->of_piece[i]);
  }

  for (guint i = 0; i < survey->interfaces->len; i++)
    add_bond (self, survey->interfaces->pdata[i]);

  for (guint i = 0; i < count; i++) {
    gpointer root = GUINT_TO_POINTER (mt_survey_get_piece (survey, i)->root);
    MtGroup **first = g_hash_table_lookup (firsts, root);

    if (first)
      mt_graph_merge (self, *first, self->of_piece[i]);
    else
      g_hash_table_insert (firsts, root, &self->of_piece[i]);
  }

  return self;
}

void
mt_graph_free (MtGraph *self)
{
  g_hash_table_unref (self->pairs);
  g_ptr_array_unref (self->bonds);
  g_ptr_array_unref (self->groups);
  g_free (self->of_piece);
  g_free (self);
}

static void
judge_bonds (MtShares *shares, gpointer data)
{
  const MtGraph *self = data;

  for (gsize from, to; mt_shares_take (shares, &from, &to);)
    for (gsize i = from; i < to; i++) {
      MtBond *bond = self->bonds->pdata[i];

      if (!bond->is_judged) {
        mt_verdict_clear (&bond->verdict);
        bond->verdict = mt_verdict_reach (self->survey, bond->facings);
        bond->is_judged = TRUE;
      }
    }
}

gboolean
mt_graph_judge (MtGraph *self, GCancellable *cancellable)
{
  for (guint i = self->bonds->len; i-- > 0;)
    if (!((MtBond *) self->bonds->pdata[i])->groups[0])
      g_ptr_array_remove_index_fast (self->bonds, i);

  return mt_threads_share (0, self->bonds->len, 32, judge_bonds, self,
                           &(MtProgress){ .cancellable = cancellable });
}

const MtMotion *
mt_bond_get_turn (const MtBond *bond)
{
  const MtMotion *motion = mt_verdict_get_joint (&bond->verdict);

  return motion && !motion->slides ? motion : NULL;
}

gboolean
mt_bond_is_coaxial (const MtBond *a, const MtBond *b)
{
  const MtMotion *first = mt_bond_get_turn (a);
  const MtMotion *second = mt_bond_get_turn (b);

  return first && second &&
         mt_line_is_along (first->line, second->line,
                           AXIS_SLACK * mt_min (a->groups[0]->size, a->groups[1]->size));
}

gboolean
mt_group_is_flat (const MtGroup *group)
{
  return group->is_round &&
         2 * group->radius > FLATNESS * (group->heights.to - group->heights.from);
}

gboolean
mt_group_spins_in (const MtGroup *group, const MtBond *bond)
{
  const MtMotion *turn = mt_bond_get_turn (bond);

  return turn && group->is_round &&
         mt_line_is_along (group->line, turn->line, AXIS_SLACK * group->size);
}
