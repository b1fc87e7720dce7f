#include "model/allowed.h"

#include "base/error.h"
#include "model/draft.h"
#include "model/scene-private.h"

int
mt_part_pair_compare (gconstpointer a, gconstpointer b)
{
  const MtPartPair *p = a;
  const MtPartPair *q = b;

  if (p->first != q->first)
    return p->first < q->first ? -1 : 1;
  return (p->second > q->second) - (p->second < q->second);
}

GArray *
mt_part_pairs_find_frequent (GArray *pairs, guint least)
{
  GArray *frequent = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  g_array_sort (pairs, mt_part_pair_compare);

  for (guint i = 0, times = 0; i < pairs->len; i++) {
    const MtPartPair *pair = &g_array_index (pairs, MtPartPair, i);

    times = i > 0 && mt_part_pair_compare (pair, pair - 1) == 0 ? times + 1 : 1;
    if (times == least)
      g_array_append_vals (frequent, pair, 1);
  }

  return frequent;
}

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

MtScene *
mt_edit_allow (const MtScene *scene, const GArray *pairs, gboolean allowed, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  if (allowed)
    return mt_draft_allow (draft, pairs, error) ? mt_draft_seal (draft, error) : NULL;

  GArray *own = edit_allowed (draft);

  for (guint i = 0, index; i < pairs->len; i++)
    if (g_array_binary_search (own, &g_array_index (pairs, MtPartPair, i), mt_part_pair_compare,
                               &index))
      g_array_remove_index (own, index);

  return mt_draft_seal (draft, error);
}
