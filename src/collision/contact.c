#include "collision/contact.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "collision/convex.h"
#include "collision/depth.h"
#include "collision/overlap.h"
#include "collision/query.h"
#include "geometry/polytope.h"

#define MOST_QUICK_FACES 64

const char *
mt_contact_state_name (MtContactState state)
{
  static const char *const names[] = { "clear", "near", "touching", "colliding" };

  return names[state];
}

/* A gap is clear from here on. A gap typed as exactly the threshold is clear despite rounding. */
static double
clear_from (double threshold)
{
  return mt_max (threshold - MT_SAVED_EPSILON, MT_TOUCH_TOLERANCE);
}

MtThresholdVerdict
mt_contact_test (const MtBody *a, const MtBody *b, double threshold)
{
  const double reach = clear_from (threshold);
  MtVec3 where;

  if (!mt_convex_within (a, b, reach + MT_POLYTOPE_SLACK))
    return (MtThresholdVerdict){ .within = FALSE, .by_polytopes = TRUE };

  if (mt_mesh_get_polytope (a->mesh)->exact && mt_mesh_get_polytope (b->mesh)->exact &&
      mt_convex_within (a, b, reach - MT_POLYTOPE_SLACK))
    return (MtThresholdVerdict){ .within = TRUE, .by_polytopes = TRUE };

  return (MtThresholdVerdict){ .within =
                                 mt_query_within (a, b, reach) || mt_overlap_find (a, b, &where) };
}

/* A larger hull takes longer to search than the tree does. */
static gboolean
is_small_and_convex (const MtMesh *mesh)
{
  return mesh->n_faces <= MOST_QUICK_FACES && mt_mesh_get_polytope (mesh)->exact;
}

gboolean
mt_contact_collides (const MtBody *a, const MtBody *b, MtVec3 *where)
{
  if (is_small_and_convex (a->mesh) && is_small_and_convex (b->mesh) &&
      !mt_convex_within (a, b, 2 * MT_POLYTOPE_SLACK))
    return FALSE;

  return mt_overlap_find (a, b, where);
}

MtContact
mt_contact_measure (const MtBody *a, const MtBody *b, double threshold)
{
  MtVec3 where;

  if (mt_overlap_find (a, b, &where))
    return (MtContact){ MT_CONTACT_COLLIDING, { 0, { where, where } }, 0 };

  const MtGap gap = mt_query_gap (a, b, INFINITY);

  if (gap.distance >= clear_from (threshold))
    return (MtContact){ MT_CONTACT_CLEAR, gap, 0 };

  return (MtContact){ gap.distance < MT_TOUCH_TOLERANCE ? MT_CONTACT_TOUCHING : MT_CONTACT_NEAR,
                      gap, 0 };
}

char *
mt_contact_describe (const MtContact *contact)
{
  const MtNumberText gap = mt_number_rounded (contact->gap.distance, 3);

  switch (contact->state) {
  case MT_CONTACT_CLEAR:
    return g_strdup_printf (_ ("clear, %s mm"), gap.text);
  case MT_CONTACT_NEAR:
    return g_strdup_printf (_ ("near, %s mm"), gap.text);
  case MT_CONTACT_TOUCHING:
    return g_strdup (_ ("touching"));
  default:
    return contact->depth > 0
             ? g_strdup_printf (_ ("colliding, %s mm deep"),
                                mt_number_significant (contact->depth, MT_DEPTH_DIGITS).text)
             : g_strdup (_ ("colliding"));
  }
}
