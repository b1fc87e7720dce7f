#include "model/allowed.h"

#include "base/error.h"
#include "model/part-pair.h"
#include "model/scene-private.h"

const GArray *
mt_scene_get_allowed (const MtScene *scene)
{
  return scene->allowed;
}

gboolean
mt_scene_allows (const MtScene *scene, MtPartId a, MtPartId b)
{
  const MtPartPair pair = mt_part_pair (a, b);

  return scene->allowed->len > 0 &&
         g_array_binary_search (scene->allowed, &pair, mt_part_pair_compare, NULL);
}

/* Gives the draft a list of its own. */
static GArray *
edit_allowed (MtScene *draft)
{
  g_autoptr (GArray) shared = draft->allowed;

  draft->allowed = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MtPartPair)),
                                        shared->data, shared->len);
  return draft->allowed;
}

gboolean
mt_draft_allow (MtScene *draft, const GArray *pairs, GError **error)
{
  GArray *allowed = g_array_append_vals (edit_allowed (draft), pairs->data, pairs->len);
  MtPartPair *all = (MtPartPair *) allowed->data;
  guint count = 0;

  g_array_sort (allowed, mt_part_pair_compare);

  for (guint i = 0; i < allowed->len; i++) {
    if (all[i].first == all[i].second)
      return mt_refuse (error, _ ("A pair needs two different parts, but “%s” is named twice."),
                        mt_scene_get_part (draft, all[i].first)->name);
    if (count == 0 || mt_part_pair_compare (&all[i], &all[count - 1]) != 0)
      all[count++] = all[i];
  }

  g_array_set_size (allowed, count);
  return TRUE;
}

void
mt_draft_forget_allowed (MtScene *draft, MtPartId id)
{
  GArray *allowed = edit_allowed (draft);

  for (guint i = allowed->len; i-- > 0;)
    if (g_array_index (allowed, MtPartPair, i).first == id ||
        g_array_index (allowed, MtPartPair, i).second == id)
      g_array_remove_index (allowed, i);
}

void
mt_draft_disallow (MtScene *draft, const GArray *pairs)
{
  GArray *own = edit_allowed (draft);

  for (guint i = 0, index; i < pairs->len; i++)
    if (g_array_binary_search (own, &g_array_index (pairs, MtPartPair, i), mt_part_pair_compare,
                               &index))
      g_array_remove_index (own, index);
}
