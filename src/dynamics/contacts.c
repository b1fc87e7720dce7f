/* Half way through a step, MuJoCo has worked out the acceleration that each constraint aims at.
 * Those aims are mended here before it solves for the forces. */
#include "dynamics/contacts.h"

#include <math.h>

/* The impedance that a contact reaches at a depth of 1 mm. MuJoCo's own is 0.95. */
#define HARDEST 0.999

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

void
mt_contacts_mend (const mjModel *model, mjData *data)
{
  for (int row = 0; row < data->nefc; row++)
    if (data->efc_type[row] == mjCNSTR_LIMIT_JOINT)
      stop_at_once (model, data, row);

  for (int i = 0; i < data->ncon; i++) {
    if (data->contact[i].efc_address >= 0) {
      stop_at_once (model, data, data->contact[i].efc_address);
      cancel_lift (data, &data->contact[i]);
    }
  }
}
