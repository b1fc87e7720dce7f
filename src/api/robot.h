/* What the files of the library share: the robot, and the way to fail. */
#pragma once

#include "api/mortise.h"
#include "contact/collision-checker.h"
#include "share/guest.h"
#include "share/host.h"

struct MortiseRobot {
  MtScene *scene;                  /* In the present pose. */
  MtKinematicTree *tree;           /* Of the scene as it was opened, or last edited. */
  MtCollisionChecker *checkers[2]; /* By their flags; made when first needed. */
  GArray *collisions;

  char *path;               /* Absolute; NULL if it was not read from a file. */
  GHashTable *fingerprints; /* By their paths: of the files that it was read from or saved to. */
  MtGuest *guest;           /* Where it is in a lab, */
  MtHost *host;             /* and where it hosts that. */
  char *warnings;
  GStringChunk *names; /* Those that were handed out, which outlive every edit. */
};

MortiseRobot *mt_robot_new (const MtScene *scene, const char *path, const char *warnings);
void mt_robot_free (MortiseRobot *robot);

/* After an edit. */
void mt_robot_set_scene (MortiseRobot *robot, const MtScene *scene);

/* Takes @error as this thread's last, and returns -1. */
int mt_library_fail (GError *error);
const char *mt_library_get_error (void);

/* These fail in that way. The second is for questions about collisions. */
gboolean mt_library_check_given (gconstpointer pointer);
gboolean mt_library_check_flags (const MortiseRobot *robot, int flags);
