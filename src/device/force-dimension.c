/* The library is not free, so it is loaded at run time. The declarations follow dhdc.h of its SDK
 * 3.7. Its frame has x towards the user, y to the right and z up, in metres. */
#include "base/error.h"
#include "device/arm.h"

#include <dlfcn.h>

#define LIBRARY "libdhd.so.3"

/* A negative answer is an error. */
typedef struct {
  int (*open) (void);
  int (*close) (char id);
  const char *(*get_error) (void);
  int (*enable_force) (guchar is_on, char id);
  int (*emulate_button) (guchar is_on, char id);
  int (*get_button) (int index, char id);
  int (*get_frame) (double *x, double *y, double *z, double matrix[3][3], char id);
  int (*set_wrench) (double x, double y, double z, double tx, double ty, double tz, char id);
} Library;

typedef struct {
  MtArm parent;
  Library library;
  char id;
} Arm;

static gboolean
load (Library *library)
{
  const struct {
    const char *name;
    gpointer slot;
  } functions[] = {
    { "dhdOpen", &library->open },
    { "dhdClose", &library->close },
    { "dhdErrorGetLastStr", &library->get_error },
    { "dhdEnableForce", &library->enable_force },
    { "dhdEmulateButton", &library->emulate_button },
    { "dhdGetButton", &library->get_button },
    { "dhdGetPositionAndOrientationFrame", &library->get_frame },
    { "dhdSetForceAndTorque", &library->set_wrench },
  };
  void *handle = dlopen (LIBRARY, RTLD_NOW);

  for (gsize i = 0; handle && i < G_N_ELEMENTS (functions); i++) {
    void *function = dlsym (handle, functions[i].name);

    if (!function)
      return FALSE;
    memcpy (functions[i].slot, (const void *) &function, sizeof function);
  }

  return handle != NULL;
}

/* The matrix is left alone for an arm that has no wrist. */
static gboolean
read_handle (MtArm *arm, MtArmReading *handle)
{
  const Arm *self = (const Arm *) arm;
  double turn[3][3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  MtVec3 at = MT_VEC3_ZERO;

  if (self->library.get_frame (&at.x, &at.y, &at.z, turn, self->id) < 0)
    return FALSE;

  handle->frame.origin = mt_vec3_scale (mt_vec3 (at.y, at.z, at.x), 1000);
  for (int axis = 0; axis < 3; axis++) {
    const int column = (axis + 1) % 3;

    handle->frame.axes[axis] = mt_vec3 (turn[1][column], turn[2][column], turn[0][column]);
  }

  handle->is_pressed = self->library.get_button (0, self->id) > 0;
  return TRUE;
}

static gboolean
exert (MtArm *arm, MtWrench wrench)
{
  const Arm *self = (const Arm *) arm;

  return self->library.set_wrench (wrench.force.z, wrench.force.x, wrench.force.y, wrench.torque.z,
                                   wrench.torque.x, wrench.torque.y, self->id) >= 0;
}

static void
close_arm (MtArm *arm)
{
  Arm *self = (Arm *) arm;

  self->library.enable_force (FALSE, self->id);
  self->library.close (self->id);
  g_free (self);
}

gboolean
mt_force_dimension_is_installed (void)
{
  return load (&(Library){ 0 });
}

MtArm *
mt_force_dimension_open (GError **error)
{
  static const MtArmClass klass = { read_handle, exert, close_arm };
  Arm self = { .parent = { &klass } };
  const gboolean is_loaded = load (&self.library);
  const int id = is_loaded ? self.library.open () : -1;

  if (id < 0) {
    mt_refuse (error, _ ("No force-feedback arm answers: %s"),
               is_loaded ? self.library.get_error () : LIBRARY);
    return NULL;
  }

  self.id = (char) id;
  self.library.emulate_button (TRUE, self.id);
  exert (&self.parent, (MtWrench){ 0 });
  self.library.enable_force (TRUE, self.id);
  return g_memdup2 (&self, sizeof self);
}
