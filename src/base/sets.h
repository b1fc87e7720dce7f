/* Disjoint sets of the numbers under some count, as an array of leaders. A set's least leads it. */
#pragma once

#include <glib.h>

/* Each number in a set of its own. Free it with g_free (). */
static inline guint32 *
mt_sets_new (guint count)
{
  guint32 *leaders = g_new (guint32, count);

  for (guint32 i = 0; i < count; i++)
    leaders[i] = i;
  return leaders;
}

static inline guint32
mt_sets_find (guint32 *leaders, guint32 member)
{
  while (leaders[member] != member)
    member = leaders[member] = leaders[leaders[member]];

  return member;
}

/* Whether they were in different sets. */
static inline gboolean
mt_sets_unite (guint32 *leaders, guint32 a, guint32 b)
{
  a = mt_sets_find (leaders, a);
  b = mt_sets_find (leaders, b);
  leaders[MAX (a, b)] = MIN (a, b);

  return a != b;
}
