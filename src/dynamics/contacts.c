/* Half way through a step, MuJoCo has worked out the acceleration that each constraint aims at.
 * Those aims are mended here before it solves for the forces. */
#include "dynamics/contacts.h"

#include "dynamics/versions.h"

#include <math.h>

/* The impedance that a contact reaches at a depth of 1 mm. MuJoCo's own is 0.95. */
#define HARDEST 0.999

/* In newtons, and growing with the fourth power of the depth: what a contact bears at 1 mm, at
 * least. */
#define LEAST_BEARING 1e4
#define BEARING_DEPTH 1e-3

/* How much stiffer a joint's limit is made. */
#define LIMIT_STIFFENING 1e5

void
mt_contacts_harden (mjModel *model)
{
  for (int geom = 0; geom < model->ngeom; geom++)
    model->geom_solimp[geom * mjNIMP + 1] = HARDEST;
}

/* Left alone, it brakes over several steps, in which a part that falls gets through a plate. */
static void
stop_at_once (const mjModel *model, mjData *data, int row)
{
  data->efc_aref[row] = fmax (data->efc_aref[row], -data->efc_vel[row] / model->opt.timestep);
}

/* MuJoCo's convex model of friction parts two surfaces at μ times the rate at which they slip, so
 * a part that slides fast hops. Taking that off the aim is De Saxcé's correction. */
static void
cancel_lift (mjData *data, const mjContact *contact)
{
  mjtNum *aims = &data->efc_aref[contact->efc_address];

  if (contact->dim >= 3)
    aims[0] -= hypot (contact->friction[0] * aims[1], contact->friction[1] * aims[2]);
}

static void
stiffen (mjData *data, int row, int count, double factor)
{
  for (int i = row; i < row + count; i++)
    mt_mujoco_set_row_inertia (data, i, data->efc_D[i] * factor);
}

/* MuJoCo's stiffness is in proportion to the lighter part's mass, so a force or a heavy part would
 * press a light one through anything. */
static void
bear_load (mjData *data, const mjContact *contact)
{
  const int row = contact->efc_address;
  const double depth = -contact->dist;
  const mjtNum *gains = data->efc_KBIP + 4 * (gsize) row;
  const double force = data->efc_D[row] * gains[0] * gains[2] * depth;
  const double least = LEAST_BEARING * pow (depth / BEARING_DEPTH, 4);

  if (force > 0 && force < least)
    stiffen (data, row, contact->dim, least / force);
}

void
mt_contacts_correct (const mjModel *model, mjData *data)
{
  for (int row = 0; row < data->nefc; row++) {
    if (data->efc_type[row] == mjCNSTR_LIMIT_JOINT) {
      stop_at_once (model, data, row);
      stiffen (data, row, 1, LIMIT_STIFFENING);
    }
  }

  for (int i = 0; i < data->ncon; i++) {
    if (data->contact[i].efc_address >= 0) {
      stop_at_once (model, data, data->contact[i].efc_address);
      cancel_lift (data, &data->contact[i]);
      bear_load (data, &data->contact[i]);
    }
  }
}
