#include "formats/export/export-mass.h"

#include "base/number.h"
#include "model/mass-properties.h"

/* In kilograms: for a link with no mass at all, and for a part beside others that have one. */
#define TOKEN_MASS 1e-3
#define TRACE_MASS 1e-9

/* In kg·mm². MuJoCo takes less for none. */
#define LEAST_MOMENT 1e-8

/* How far within the triangle inequality a flat plate is put, so that it stays there as printed. */
#define MOMENT_MARGIN 1e-8

static guint
link_of (const MtExportModel *robot, const MtExportBody *body)
{
  return robot->tree->seats[body->part->id].link;
}

/* Gazebo drops any link that has no mass, and all that hangs on it. */
static gboolean
needs_mass (const MtExportModel *robot, const MtExportBody *body)
{
  const MtLink *link = &robot->tree->links[link_of (robot, body)];

  return !link->stays ||
         (robot->flags & MT_EXPORT_MODEL_URDF && !robot->by_id[link->part->id]->is_world);
}

static double *
sum_links (const MtExportModel *robot)
{
  double *masses = g_new0 (double, robot->tree->n_links + 1);

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    masses[link_of (robot, body)] += body->mass.mass;

  return masses;
}

/* MuJoCo wants a mass and an inertia on the very body that has the joint. */
static void
pad (MtExportBody *body, gboolean is_topmost, double link_mass)
{
  MtMass mass = body->mass;
  const MtVec3 moments = mt_tensor_principal (mass.inertia, NULL);
  double padding =
    moments.x + moments.y < moments.z * (1 + MOMENT_MARGIN) ? moments.z * MOMENT_MARGIN : 0;

  if (is_topmost && (mass.mass <= 0 || moments.x + padding < LEAST_MOMENT)) {
    const gboolean lacks_matter = link_mass == 0 && !body->is_within_joint && !body->is_in_stack;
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

/* Gazebo's engines take no link without a mass and an inertia, and USD no root. */
static void
leave_trace (const MtExportModel *robot, MtExportBody *body)
{
  if (!(robot->flags & MT_EXPORT_MODEL_SDF
          ? !body->is_world
          : robot->flags & MT_EXPORT_MODEL_USD &&
              (mt_part_is_root (body->part) || body->mass.mass > 0)))
    return;

  if (body->mass.mass <= 0)
    body->mass.mass = TRACE_MASS;
  if (mt_tensor_principal (body->mass.inertia, NULL).x < LEAST_MOMENT)
    body->mass.inertia.moments =
      mt_vec3_step (body->mass.inertia.moments, MT_VEC3_ONE, LEAST_MOMENT);
}

static void
take_own_mass (const MtExportModel *robot, MtExportBody *body)
{
  const MtPart *part = body->part;

  body->mass = mt_part_get_mass (part);
  body->is_as_given = robot->flags & MT_EXPORT_MODEL_URDF &&
                      (part->mass.source == MT_MASS_GIVEN || mt_part_is_weightless (part));
  if (mt_tensor_is_possible (part->mass.given.inertia))
    return;

  body->lack = MT_LACKS_SENSE;
  if (!body->is_as_given)
    body->mass.inertia = mt_tensor_make_possible (body->mass.inertia);
}

void
mt_export_model_weigh (MtExportModel *robot)
{
  MtExportBody *end = robot->bodies + robot->n_bodies;

  for (MtExportBody *body = robot->bodies; body < end; body++)
    take_own_mass (robot, body);

  g_autofree double *own = sum_links (robot);

  for (MtExportBody *body = robot->bodies; body < end; body++) {
    if (needs_mass (robot, body) && own[link_of (robot, body)] == 0 && !body->is_as_given &&
        mt_part_get_shown_mesh (body->part)) {
      body->mass = mt_part_get_mass_at_density (body->part, MT_DEFAULT_DENSITY);
      body->lack = MT_LACKS_WEIGHT;
    }
  }

  g_autofree double *filled = sum_links (robot);

  for (MtExportBody *body = robot->bodies; body < end; body++) {
    const MtLink *link = &robot->tree->links[link_of (robot, body)];
    const double link_mass = filled[link_of (robot, body)];

    pad (body,
         link->part == body->part && needs_mass (robot, body) && (!link->stays || link_mass == 0),
         link_mass);
    leave_trace (robot, body);
  }
}

char *
mt_export_model_describe_lack (const MtExportBody *body)
{
  static const char *const filled[] = {
    [MT_LACKS_WEIGHT] = N_ ("“%s” has no mass. It gets that of its shapes as water, %s kg."),
    [MT_LACKS_MATTER] = N_ ("“%s” needs a mass and has none. The export gives it %s kg."),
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
