/* Solids whose boxes overlap form a group, and each group is surveyed along lines. The spread of
 * several estimates tells the error, and so whether more lines are needed. */
#include "geometry/union.h"

#include "geometry/union/sampler.h"

/* The standard errors that are aimed at, as shares of the volume and of the inertia. */
#define VOLUME_ERROR 5e-4
#define INERTIA_ERROR 1e-3

/* So many primitives with no mesh among them are quick, and get this share of those errors. */
#define FEW_PRIMITIVES 16
#define FINER 0.25

#define GROWTH 1.5
#define MOST_EFFORT 1e4

/* Returns the union of the solids that need no sampler. */
static MtMass
start_surveys (MtUnionSolids *solids, GPtrArray *samplers)
{
  const guint count = solids->solids->len;
  g_autofree GArray **groups = g_new0 (GArray *, count);
  MtMass alone = { 0 };
  double total = 0;

  for (guint i = 0; i < count; i++) {
    const MtUnionSolid *solid = mt_union_solids_at (solids, i);

    if (!groups[solid->group])
      groups[solid->group] = g_array_new (FALSE, FALSE, sizeof (guint));
    g_array_append_val (groups[solid->group], i);
    total += solid->body.mass;
  }

  for (guint i = 0; i < count; i++) {
    g_autoptr (GArray) members = groups[i];
    const MtUnionSolid *solid = mt_union_solids_at (solids, i);

    if (members && (members->len > 1 || solid->tangled))
      g_ptr_array_add (samplers, mt_union_sampler_new (solids, members, total));
    else if (members)
      alone = mt_mass_join (alone, solid->body);
  }

  return alone;
}

/* Sets @mean to that of the estimates, and returns whether they agree well enough. */
static gboolean
estimate (const GPtrArray *samplers, MtMass alone, double share, MtMass *mean)
{
  const double count = MT_UNION_SEQUENCES;
  MtMass estimates[MT_UNION_SEQUENCES];
  double volume_spread = 0;
  double inertia_spread = 0;

  *mean = (MtMass){ 0 };
  for (guint i = 0; i < MT_UNION_SEQUENCES; i++) {
    estimates[i] = alone;
    for (guint k = 0; k < samplers->len; k++)
      estimates[i] =
        mt_mass_join (estimates[i], mt_union_sampler_get_estimate (samplers->pdata[k], i));
    *mean = mt_mass_join (*mean, mt_mass_scale (estimates[i], 1 / count));
  }

  for (guint i = 0; i < MT_UNION_SEQUENCES; i++) {
    volume_spread += pow (estimates[i].mass / mean->mass - 1, 2);
    for (int axis = 0; axis < 3; axis++)
      inertia_spread += pow (mt_vec3_get (estimates[i].inertia.moments, axis) /
                                 mt_vec3_get (mean->inertia.moments, axis) -
                               1,
                             2) /
                        3;
  }

  return sqrt (volume_spread / (count * (count - 1))) <= share * VOLUME_ERROR &&
         sqrt (inertia_spread / (count * (count - 1))) <= share * INERTIA_ERROR;
}

MtMass
mt_union_measure (const GArray *lumps, const MtInterior *interior)
{
  g_autoptr (MtUnionSolids) solids = mt_union_solids_new (lumps, interior);
  g_autoptr (GPtrArray) samplers =
    g_ptr_array_new_with_free_func ((GDestroyNotify) mt_union_sampler_free);
  const MtMass alone = start_surveys (solids, samplers);
  const double share = !interior && lumps->len <= FEW_PRIMITIVES ? FINER : 1;
  MtMass whole = alone;
  double effort = 1;

  for (gboolean more = samplers->len > 0; more; effort *= GROWTH) {
    more = FALSE;
    for (guint i = 0; i < samplers->len; i++)
      more |= mt_union_sampler_refine (samplers->pdata[i], effort);

    more &= !estimate (samplers, alone, share, &whole) && effort < MOST_EFFORT;
  }

  if (!mt_tensor_is_possible (whole.inertia))
    whole.inertia = mt_tensor_make_possible (whole.inertia);
  return whole;
}
