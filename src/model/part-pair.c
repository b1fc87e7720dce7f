#include "model/part-pair.h"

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
