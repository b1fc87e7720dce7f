/* Usage: sweep ROBOT JOINT PART
 *
 * Sweeps a joint between its limits, and prints where a part goes and how many pairs collide. */
#include <math.h>
#include <mortise.h>
#include <stdio.h>

#define STEPS 10

static int
sweep (MortiseRobot *robot, int joint, int part)
{
  double limits[2];

  if (mortise_joint_limits (robot, joint, limits) < 0)
    return -1;
  if (isinf (limits[0])) {
    limits[0] = -180;
    limits[1] = 180;
  }

  for (int step = 0; step <= STEPS; step++) {
    const double value = limits[0] + (limits[1] - limits[0]) * step / STEPS;
    double frame[7];

    if (mortise_set_joint (robot, joint, value) < 0 || mortise_get_frame (robot, part, frame) < 0)
      return -1;

    const int collisions = mortise_check (robot, 0);

    if (collisions < 0)
      return -1;
    printf ("%9.3f: %9.3f %9.3f %9.3f mm, %d colliding\n", value, frame[0], frame[1], frame[2],
            collisions);
  }

  return 0;
}

int
main (int argc, char **argv)
{
  if (argc != 4) {
    (void) fputs ("Usage: sweep ROBOT JOINT PART\n", stderr);
    return 2;
  }

  MortiseRobot *robot = mortise_open (argv[1]);
  const int joint = robot ? mortise_find_joint (robot, argv[2]) : -1;
  const int part = joint >= 0 ? mortise_find_part (robot, argv[3]) : -1;
  const int failed = part < 0 || sweep (robot, joint, part) < 0;

  if (failed)
    (void) fprintf (stderr, "%s\n", mortise_error ());
  mortise_close (robot);
  return failed ? 2 : 0;
}
