#include "dynamics/versions.h"

#include <math.h>

static void
set_inertia (mjtNum *inertias, mjtNum *inverses, int row, double inertia)
{
  inertias[row] = inertia;
  inverses[row] = 1 / inertia;
}

#if mjVERSION_HEADER >= 300

/* In bytes, for contacts and all else in a step. Only what is used takes memory. */
#define ARENA (256 << 20)

/* In metres. */
#define NUDGE 1e-7

void
mt_mujoco_add_file (mjVFS *folder, const char *name, GBytes *bytes)
{
  mj_addBufferVFS (folder, name, g_bytes_get_data (bytes, NULL), (int) g_bytes_get_size (bytes));
}

void
mt_mujoco_make_room (mjModel *model)
{
  model->nconmax = -1;
  model->njmax = -1;
  model->narena = MAX (model->narena, ARENA);
}

/* Two hulls with the very same middle are taken to be apart. */
void
mt_mujoco_find_overlaps (const mjModel *model, mjData *data)
{
  for (int geom = 0; geom < model->ngeom; geom++)
    for (int axis = 0; axis < 3; axis++)
      data->geom_xpos[3 * geom + axis] += NUDGE * sin ((axis + 1.0) * model->geom_bodyid[geom]);

  mj_collision (model, data);
}

/* Groups of bodies that do not touch are solved apart, as islands, from copies of the rows. */
void
mt_mujoco_set_row_inertia (mjData *data, int row, double inertia)
{
  set_inertia (data->efc_D, data->efc_R, row, inertia);
  if (data->nisland > 0)
    set_inertia (data->iefc_D, data->iefc_R, data->map_efc2iefc[row], inertia);
}

#else

/* It has room for 100, unless the file says otherwise. */
#define LEAST_CONTACTS 800

void
mt_mujoco_add_file (mjVFS *folder, const char *name, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (mj_makeEmptyFileVFS (folder, name, (int) size) == 0)
    memcpy (folder->filedata[folder->nfile - 1], data, size);
}

void
mt_mujoco_make_room (mjModel *model)
{
  model->nconmax = MAX (model->nconmax, LEAST_CONTACTS);
}

void
mt_mujoco_find_overlaps (const mjModel *model, mjData *data)
{
  mj_collision (model, data);
}

void
mt_mujoco_set_row_inertia (mjData *data, int row, double inertia)
{
  set_inertia (data->efc_D, data->efc_R, row, inertia);
}

#endif
