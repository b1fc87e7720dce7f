/* Within each link, pieces are joined from the closest touch down, but never two that move apart.
 */
#include "articulation/carriers.h"

#include "articulation/proposal-private.h"
#include "base/sets.h"

typedef struct {
  const MtInterface *interface;
  double closeness;
} Touch;

static int
compare_touches (gconstpointer a, gconstpointer b)
{
  const double first = ((const Touch *) a)->closeness;
  const double second = ((const Touch *) b)->closeness;

  return (first < second) - (first > second);
}

static GArray *
list_touches (const MtSurvey *survey)
{
  GArray *touches = g_array_new (FALSE, FALSE, sizeof (Touch));

  for (guint i = 0; i < survey->interfaces->len; i++) {
    Touch touch = { survey->interfaces->pdata[i], 0 };

    for (guint k = 0; k < touch.interface->spots->len; k++) {
      const MtSpot *spot = &g_array_index (touch.interface->spots, MtSpot, k);

      touch.closeness +=
        spot->area / (1 + pow (100 * mt_max (spot->gap, 0) / touch.interface->size, 2));
    }

    g_array_append_val (touches, touch);
  }

  g_array_sort (touches, compare_touches);
  return touches;
}

/* For each piece of a mechanism, the first part from it upward that is not fixed to another. */
static MtPartId *
list_tops (const MtSurvey *survey)
{
  g_autoptr (GHashTable) mechanisms = g_hash_table_new (NULL, NULL);
  MtPartId *tops = g_new0 (MtPartId, survey->pieces->len);

  for (guint i = 0; i < survey->pieces->len; i++) {
    const MtPart *part = mt_scene_get_part (survey->scene, mt_survey_get_piece (survey, i)->part);

    while (!mt_part_is_root (part) && !mt_part_moves (part))
      part = mt_scene_get_part (survey->scene, part->joint.parent);
    if (mt_part_moves (part))
      g_hash_table_add (mechanisms, GUINT_TO_POINTER (mt_survey_get_piece (survey, i)->root));
    tops[i] = part->id;
  }

  for (guint i = 0; i < survey->pieces->len; i++)
    if (!g_hash_table_contains (mechanisms,
                                GUINT_TO_POINTER (mt_survey_get_piece (survey, i)->root)))
      tops[i] = MT_NO_PART;

  return tops;
}

static void
note (GHashTable *table, const MtScene *scene, MtPartId id, MtPartId top)
{
  if (!g_hash_table_contains (table, GUINT_TO_POINTER (id)))
    g_hash_table_insert (
      table, GUINT_TO_POINTER (id),
      GUINT_TO_POINTER (
        top != MT_NO_PART && mt_part_moves (mt_scene_get_part (scene, top)) ? top : MT_NO_PART));
}

static guint
get_link (const MtProposal *proposal, guint piece)
{
  return mt_proposal_find_link (proposal,
                                mt_survey_get_piece (proposal->source->survey, piece)->root);
}

static void
join_pieces (const MtProposal *proposal, const GArray *touches, guint32 *sets, MtPartId *tops)
{
  for (guint i = 0; i < touches->len; i++) {
    const guint *pieces = g_array_index (touches, Touch, i).interface->pieces;
    const MtPartId own[] = { tops[mt_sets_find (sets, pieces[0])],
                             tops[mt_sets_find (sets, pieces[1])] };

    if (get_link (proposal, pieces[0]) == get_link (proposal, pieces[1]) &&
        (own[0] == MT_NO_PART || own[1] == MT_NO_PART)) {
      mt_sets_unite (sets, pieces[0], pieces[1]);
      tops[mt_sets_find (sets, pieces[0])] = MAX (own[0], own[1]);
    }
  }
}

MtCarriers
mt_carriers_find (const MtProposal *proposal)
{
  const MtSurvey *survey = proposal->source->survey;
  const MtCarriers self = { g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL) };
  g_autoptr (GArray) touches = list_touches (survey);
  g_autofree guint32 *sets = mt_sets_new (survey->pieces->len);
  g_autofree MtPartId *seeds = list_tops (survey);
  g_autofree MtPartId *tops = list_tops (survey);

  join_pieces (proposal, touches, sets, tops);

  for (guint i = 0; i < survey->pieces->len; i++)
    if (seeds[i] == MT_NO_PART)
      note (self.of_parts, survey->scene, mt_survey_get_piece (survey, i)->root,
            tops[mt_sets_find (sets, i)]);

  for (guint i = 0; i < 2 * touches->len; i++) {
    const guint *pieces = g_array_index (touches, Touch, i / 2).interface->pieces;
    const guint child = get_link (proposal, pieces[i % 2]);
    const guint other = pieces[1 - i % 2];

    if (child != MT_NO_LINK && child > 0 &&
        mt_proposal_get_joint (proposal, child - 1)->parent == get_link (proposal, other))
      note (self.parents, survey->scene,
            g_array_index (mt_proposal_get_link (proposal, child)->parts, MtPartId, 0),
            tops[mt_sets_find (sets, other)]);
  }

  return self;
}

void
mt_carriers_clear (MtCarriers *self)
{
  g_clear_pointer (&self->of_parts, g_hash_table_unref);
  g_clear_pointer (&self->parents, g_hash_table_unref);
}
