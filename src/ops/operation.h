/* An operation: one thing that Mortise can do. The command line, its help, the editor's edits, the
 * library and Python all come from these rows; see ops/table.h. */
#pragma once

#include "ops/parameter.h"

typedef struct MtCall MtCall;

/* What becomes of the robot, which is the first argument on the command line. */
typedef enum {
  MT_ROBOT_UNUSED,
  MT_ROBOT_CREATED,
  MT_ROBOT_JUDGED, /* It is read from its file by the operation itself, if it has no scene. */
  MT_ROBOT_READ,
  MT_ROBOT_EDITED, /* The call's scene may be replaced. */
} MtRobotUse;

/* What an edit is in an exercise. */
typedef enum {
  MT_PRACTICE_BARRED,
  MT_PRACTICE_MOVE,
  MT_PRACTICE_ATTEMPT, /* It is recorded, even if the answer is no. */
} MtPractice;

typedef struct {
  const char *name;
  const char *summary; /* Untranslated, as is the label. */
  const char *label;   /* Of an edit: what Undo takes back. NULL if it only notes an attempt. */
  const char *example; /* What follows the name on the command line. */
  const char *keys;    /* Of its answer, in Markdown, for the reference. */

  const MtParameter *parameters; /* The arguments in order, then the options; see MT_PARAMETERS. */

  /* The values have been checked against their parameters. FALSE with an error on bad input. */
  gboolean (*run) (MtCall *call, GError **error);

  MtRobotUse robot;
  MtOwnerKind properties;    /* Each of that owner is an option too. */
  gboolean tests_collisions; /* The parts that are tested otherwise, or not at all, are named. */
  gboolean rereads_files;    /* It follows changes that the history knows nothing of. */
  gboolean opens_another;    /* It has MT_OPENING_PARAMETERS, which are not for its own robot. */
  gboolean
    takes_failures;       /* It only reads, but even a robot with a feature that cannot be built. */
  gboolean is_slow;       /* The editor runs it as a job. */
  gboolean reads_library; /* Of the user's features, which are files. */
  gboolean runs_lab;      /* The editor has controls of its own for that. */
  MtPractice practice;
} MtOperation;

#define MT_PARAMETERS(...)                                                                         \
  .parameters = (const MtParameter[])                                                              \
  {                                                                                                \
    __VA_ARGS__                                                                                    \
    {                                                                                              \
      0                                                                                            \
    }                                                                                              \
  }

/* For an operation that opens a robot besides its own. */
#define MT_OPENING_PARAMETERS                                                                      \
  MT_OPTION ("arg", TEXT, N_ ("A value for an argument of a xacro file"), .form = "NAME=VALUE",    \
             .flags = MT_REPEATED),                                                                \
    MT_OPTION ("package-path", INPUT, N_ ("A folder in which to look for packages"),               \
               .form = "DIR", .flags = MT_REPEATED)

/* The options that the command line adds to the operation's own. It ends with an empty row. */
const MtParameter *mt_operation_get_typed_options (const MtOperation *operation);

/* "mortise-cli place ROBOT PART [--at X,Y,Z]…" */
char *mt_operation_describe_usage (const MtOperation *operation);

/* Whether each of the typed @words begins one in its name, its summary or its options. */
gboolean mt_operation_matches (const MtOperation *operation, const char *words);
