#include "formats/export/plan-mass.h"

#include "base/number.h"
#include "model/weight.h"

/* In kilograms: for a link with no mass at all, and for a part beside others that have one. */
#define TOKEN_MASS 1e-3
#define TRACE_MASS 1e-9

/* In kg·mm². MuJoCo takes less for none. */
#define LEAST_MOMENT 1e-8

/* How far within the triangle inequality a flat plate is put, so that it stays there as printed. */
#define MOMENT_MARGIN 1e-8

static guint
link_of (const MtPlan *plan, const MtPlanBody *body)
{
  return plan->rig->seats[body->part->id].link;
}

/* Gazebo drops any link that has no mass, and all that hangs on it. */
static gboolean
needs_mass (const MtPlan *plan, const MtPlanBody *body)
{
  const MtRigLink *link = &plan->rig->links[link_of (plan, body)];

  return !link->stays || (plan->flags & MT_PLAN_URDF && !plan->by_id[link->part->id]->is_world);
}

static double *
sum_links (const MtPlan *plan)
{
  double *masses = g_new0 (double, plan->rig->n_links + 1);

  for (const MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++)
    masses[link_of (plan, body)] += body->mass.mass;

  return masses;
}

/* MuJoCo wants a mass and an inertia on the very body that has the joint. */
static void
pad (MtPlanBody *body, gboolean is_topmost, double link_mass)
{
  MtMass mass = body->mass;
  const MtVec3 moments = mt_tensor_principal (mass.inertia, NULL);
  double padding =
    moments.x + moments.y < moments.z * (1 + MOMENT_MARGIN) ? moments.z * MOMENT_MARGIN : 0;

  if (is_topmost && (mass.mass <= 0 || moments.x + padding < LEAST_MOMENT)) {
    const gboolean lacks_matter = link_mass == 0 && !body->is_within_joint;
    const gboolean lacks_inertia = mass.mass > 0 && moments.z < LEAST_MOMENT;

    if (lacks_matter || lacks_inertia)
      body->lack = lacks_matter ? MT_LACKS_MATTER : MT_LACKS_INERTIA;
    if (mass.mass <= 0)
      mass.mass = lacks_matter ? TOKEN_MASS : TRACE_MASS;
    padding = lacks_matter || lacks_inertia ? mt_max (mass.mass, LEAST_MOMENT) : LEAST_MOMENT;
  }

  mass.inertia.moments = mt_vec3_step (mass.inertia.moments, MT_VEC3_ONE, padding);
  if (!body->is_as_given)
    body->mass = mass;
}

static void
take_own_mass (const MtPlan *plan, MtPlanBody *body)
{
  const MtPart *part = body->part;

  body->mass = mt_part_get_mass (part);
  body->is_as_given = plan->flags & MT_PLAN_URDF &&
                      (part->mass.source == MT_MASS_GIVEN || mt_part_is_weightless (part));
  if (mt_tensor_is_possible (part->mass.given.inertia))
    return;

  body->lack = MT_LACKS_SENSE;
  if (!body->is_as_given)
    body->mass.inertia = mt_tensor_make_possible (body->mass.inertia);
}

void
mt_plan_weigh (MtPlan *plan)
{
  MtPlanBody *end = plan->bodies + plan->n_bodies;

  for (MtPlanBody *body = plan->bodies; body < end; body++)
    take_own_mass (plan, body);

  g_autofree double *own = sum_links (plan);

  for (MtPlanBody *body = plan->bodies; body < end; body++) {
    if (needs_mass (plan, body) && own[link_of (plan, body)] == 0 && !body->is_as_given &&
        mt_part_get_shown_mesh (body->part)) {
      body->mass = mt_part_get_mass_at_density (body->part, MT_DEFAULT_DENSITY);
      body->lack = MT_LACKS_WEIGHT;
    }
  }

  g_autofree double *filled = sum_links (plan);

  for (MtPlanBody *body = plan->bodies; body < end; body++) {
    const MtRigLink *link = &plan->rig->links[link_of (plan, body)];
    const double link_mass = filled[link_of (plan, body)];

    pad (body,
         link->part == body->part && needs_mass (plan, body) && (!link->stays || link_mass == 0),
         link_mass);
  }
}

char *
mt_plan_describe_lack (const MtPlanBody *body)
{
  static const char *const filled[] = {
    [MT_LACKS_WEIGHT] = N_ ("“%s” has no mass. It gets that of its shapes as water, %s kg."),
    [MT_LACKS_MATTER] = N_ ("“%s” has no mass or inertia, and cannot do without. It gets %s kg."),
    [MT_LACKS_INERTIA] = N_ ("“%s” moves but has no inertia. It gets that of a small ball."),
    [MT_LACKS_SENSE] =
      N_ ("No body can have the inertia of “%s”. It gets the nearest possible one."),
  };
  static const char *const left[] = {
    [MT_LACKS_MATTER] = N_ ("“%s” has no mass, and stays so. Gazebo cannot simulate it."),
    [MT_LACKS_INERTIA] = N_ ("“%s” has no inertia, and stays so. Gazebo cannot simulate it."),
    [MT_LACKS_SENSE] =
      N_ ("No body can have the inertia of “%s”. It stays as it came, and Gazebo may refuse it."),
  };
  const char *format = (body->is_as_given ? left : filled)[body->lack];

  return format ? g_strdup_printf (_ (format), body->part->name,
                                   mt_number_significant (body->mass.mass, 6).text)
                : NULL;
}
