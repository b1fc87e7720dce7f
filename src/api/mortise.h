/* libmortise: builds and exports robots, drives their joints, and finds their collisions.
 *
 * Lengths are in millimetres and angles in degrees, in the world frame, with z up. Parts and joints
 * are numbered from 0. Text is UTF-8, and belongs to the robot until that is closed.
 *
 * A function that fails returns NULL or -1, changes nothing, and leaves its reason for
 * mortise_error (). NULL and numbers out of range are such failures, unless a function says
 * otherwise. A robot serves one thread at a time; give other threads a copy each.
 *
 * Build with "pkg-config --cflags --libs mortise". What is declared here stays in every release. */
#ifndef MORTISE_H
#define MORTISE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MortiseRobot MortiseRobot;

/* What mortise_joint_type () gives. Later releases may add types. */
enum {
  MORTISE_REVOLUTE = 1,
  MORTISE_CONTINUOUS = 2,
  MORTISE_PRISMATIC = 3
};

/* What mortise_clearance () gives. */
enum {
  MORTISE_CLEAR = 0,    /* The gap is at least the assembly's threshold. */
  MORTISE_NEAR = 1,     /* It is less. */
  MORTISE_TOUCHING = 2, /* Neither gap nor overlap exceeds 0.001 mm. */
  MORTISE_COLLIDING = 3 /* The solids overlap. */
};

/* The forms that mortise_answer () gives. */
enum {
  MORTISE_ANSWER_JSON = 0,    /* One object, as "mortise-cli --json" prints it. */
  MORTISE_ANSWER_TEXT = 1,    /* The same for people. */
  MORTISE_ANSWER_WARNINGS = 2 /* A line each. */
};

/* Stands for the parent of a root, and for the floor in a collision. */
#define MORTISE_WORLD (-2)

/* A flag of the questions about collisions: also test parts that a joint joins directly. */
#define MORTISE_CHECK_ADJACENT 1

/* A flag of mortise_save (). */
#define MORTISE_SAVE_FORCE 1

/* Such as "1.2.0". */
const char *mortise_version (void);

/* Why this thread's last failed call failed, or "". It lasts until the next fails. */
const char *mortise_error (void);

/* Opens an assembly, or a robot in URDF, xacro, MJCF, SDF or VRML, in its saved pose. A missing
 * mesh is only a warning, but the questions that need it fail. An invitation, or a file that holds
 * one, joins that lab. */
MortiseRobot *mortise_open (const char *path);

/* The same with a xacro file's arguments, each "NAME=VALUE", and folders in which to look for
 * packages. Each list ends with NULL, or is NULL. */
MortiseRobot *mortise_open_with (const char *path, const char *const *arguments,
                                 const char *const *package_paths);

/* An assembly with no parts. */
MortiseRobot *mortise_new (void);

/* Saves it as an assembly, in its present pose, and returns 0. Unless @flags is MORTISE_SAVE_FORCE,
 * it spares a file of another format, and one that has changed since this robot opened or saved it.
 */
int mortise_save (MortiseRobot *robot, const char *path, int flags);

/* The warnings from opening it, a line each; or "". */
const char *mortise_warnings (const MortiseRobot *robot);

/* A robot in the same pose that moves on its own. The two share their meshes, so this is cheap. */
MortiseRobot *mortise_copy (const MortiseRobot *robot);

/* It accepts NULL. */
void mortise_close (MortiseRobot *robot);

int mortise_part_count (const MortiseRobot *robot);
const char *mortise_part_name (const MortiseRobot *robot, int part);
int mortise_find_part (const MortiseRobot *robot, const char *name);

/* The part that it hangs on, or MORTISE_WORLD. */
int mortise_part_parent (const MortiseRobot *robot, int part);

/* Only the joints that can be set are numbered: none that are fixed or that follow others. */
int mortise_joint_count (const MortiseRobot *robot);
const char *mortise_joint_name (const MortiseRobot *robot, int joint);
int mortise_find_joint (const MortiseRobot *robot, const char *name);
int mortise_joint_type (const MortiseRobot *robot, int joint);

/* The next four return 0 when they succeed. */

/* The lower limit and the upper. Those of a continuous joint are infinite. */
int mortise_joint_limits (const MortiseRobot *robot, int joint, double limits[2]);

int mortise_get_joint (const MortiseRobot *robot, int joint, double *value);

/* A value that is past a limit or is not finite is refused. Joints that follow this one move
 * with it. */
int mortise_set_joint (MortiseRobot *robot, int joint, double value);

/* Where the part stands: x, y, z, and then the quaternion's x, y, z and w. */
int mortise_get_frame (const MortiseRobot *robot, int part, double frame[7]);

/* Returns how many pairs collide, by the rules of "mortise-cli check". @flags is 0 or
 * MORTISE_CHECK_ADJACENT. */
int mortise_check (MortiseRobot *robot, int flags);

/* One of the pairs that the last mortise_check () found and, unless @point is NULL, a point in
 * their overlap. Returns 0. */
int mortise_get_collision (const MortiseRobot *robot, int index, int parts[2], double point[3]);

/* Returns the state of two parts. Unless they are NULL, it sets their gap, which is 0 if they
 * collide, and the closest point of each. A plain frame has no solid, and is refused. */
int mortise_clearance (const MortiseRobot *robot, int a, int b, double *gap, double points[6]);

/* The next three take @count poses, one after another, each with a value for every joint, and leave
 * the robot as it is. They return 0. After a failure, the results are undefined. */

/* Fills seven numbers for each part in each pose, as mortise_get_frame () does. */
int mortise_frames (const MortiseRobot *robot, const double *values, size_t count, double *frames);

/* Fills 1 for each pose in which a pair collides, or else 0. It uses every processor. */
int mortise_collides (const MortiseRobot *robot, const double *values, size_t count, int flags,
                      unsigned char *collides);

/* The same with each pose's smallest gap: 0 if it collides, and infinity if no pair is tested. */
int mortise_distances (const MortiseRobot *robot, const double *values, size_t count, int flags,
                       double *distances);

/* Runs a command of mortise-cli on the robot, in memory. @words ends with NULL, and leaves out the
 * robot's file: { "attach", "hand", "--to", "arm", NULL }. A command that takes no robot accepts
 * NULL for it. Returns 0, or 1 if the answer is no. After an edit, parts and joints may have other
 * numbers. */
int mortise_run (MortiseRobot *robot, const char *const *words);

/* In a lab, takes in what the others have done; mortise_run () does that too, and has the host make
 * its edits. Parts and joints may then have other numbers. Returns 0, or 1 if the connection is
 * lost and the robot is as it was last heard of. Any other robot stays as it is. */
int mortise_catch_up (MortiseRobot *robot);

/* The answer to this thread's last mortise_run (), or "" if that failed. It lasts until the next.
 */
const char *mortise_answer (int form);

#ifdef __cplusplus
}
#endif

#endif
