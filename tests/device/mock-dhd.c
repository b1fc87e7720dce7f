#include "device/mock-dhd.h"

#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(misc-use-internal-linkage, readability-identifier-naming): these are the maker's. */
#pragma GCC visibility push(default)
int dhdOpen (void);
int dhdClose (char id);
const char *dhdErrorGetLastStr (void);
int dhdEnableForce (unsigned char is_on, char id);
int dhdEmulateButton (unsigned char is_on, char id);
int dhdGetButton (int index, char id);
int dhdGetPositionAndOrientationFrame (double *x, double *y, double *z, double matrix[3][3],
                                       char id);
int dhdSetForceAndTorque (double x, double y, double z, double tx, double ty, double tz, char id);
#pragma GCC visibility pop

static volatile MtMockArm *arm;

int
dhdOpen (void)
{
  const char *path = g_getenv ("MORTISE_MOCK_ARM");
  const int file = path ? open (path, O_RDWR | O_CLOEXEC) : -1;

  if (file < 0)
    return -1;

  arm = mmap (NULL, sizeof (MtMockArm), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return close (file);
}

int
dhdClose (char id)
{
  return munmap ((void *) arm, sizeof (MtMockArm));
}

const char *
dhdErrorGetLastStr (void)
{
  return "no device found";
}

int
dhdEnableForce (unsigned char is_on, char id)
{
  arm->is_on = is_on;
  return 0;
}

int
dhdEmulateButton (unsigned char is_on, char id)
{
  return 0;
}

int
dhdGetButton (int index, char id)
{
  return index == 0 && arm->is_pressed != 0;
}

int
dhdGetPositionAndOrientationFrame (double *x, double *y, double *z, double matrix[3][3], char id)
{
  while (arm->is_stalled != 0)
    g_usleep (1000);

  *x = arm->position[0];
  *y = arm->position[1];
  *z = arm->position[2];
  matrix[0][0] = matrix[1][1] = cos (arm->turn);
  matrix[1][0] = sin (arm->turn);
  matrix[0][1] = -matrix[1][0];
  return arm->is_gone != 0 ? -1 : 0;
}

int
dhdSetForceAndTorque (double x, double y, double z, double tx, double ty, double tz, char id)
{
  const double wrench[] = { x, y, z, tx, ty, tz };

  for (gsize i = 0; i < G_N_ELEMENTS (wrench); i++)
    arm->wrench[i] = wrench[i];
  return 0;
}
/* NOLINTEND(misc-use-internal-linkage, readability-identifier-naming) */
