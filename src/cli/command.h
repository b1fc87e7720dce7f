/* A command of mortise-cli, and one call of it. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "model/scene.h"

#include <json-glib/json-glib.h>

typedef enum {
  MT_EXIT_DONE = 0,
  MT_EXIT_NO = 1,  /* The answer is no. */
  MT_EXIT_BAD = 2, /* Bad usage or input; the error is set. */
} MtExit;

/* What the runner does with the first argument. */
typedef enum {
  MT_ROBOT_UNUSED,
  MT_ROBOT_CREATED, /* It starts with an empty scene, and saves it. */
  MT_ROBOT_READ,    /* It loads the scene, from any format. */
  MT_ROBOT_EDITED,  /* It loads the scene, and saves it if the command has replaced it. */
} MtRobotUse;

typedef enum {
  MT_OPTION_ONCE,
  MT_OPTION_REQUIRED,
  MT_OPTION_REPEATED, /* Any number of times. */
} MtOptionUse;

typedef struct {
  const char *name;
  const char *value; /* What the help calls its value; NULL for a switch. */
  const char *help;  /* Untranslated. */
  MtOptionUse use;
} MtOption;

typedef struct {
  GPtrArray *arguments; /* Strings, without the command's name. */
  GHashTable *options;  /* A GPtrArray of values by name; a switch has "". */
  MtScene *scene;
  MtWarnings *warnings;
  MtProgress progress; /* For long work; see progress-line.h. */

  /* The answer in both forms; the runner prints one. */
  GString *text;
  JsonObject *json;
} MtCall;

typedef struct {
  const char *name;
  const char *arguments; /* "ROBOT PART [JOINT=VALUE...]": the parser counts these words. */
  const char *summary;   /* Untranslated. */
  const char *example;   /* What follows the command's name. */
  MtRobotUse robot;
  gboolean
    tests_collisions; /* The runner then says which parts are tested otherwise, or not at all. */
  const MtOption *options; /* Ends with an empty one. May be NULL. */
  MtExit (*run) (MtCall *call, GError **error);
} MtCommand;

/* Each list ends with an empty command. */
extern const MtCommand mt_file_commands[];
extern const MtCommand mt_features_commands[];
extern const MtCommand mt_part_commands[];
extern const MtCommand mt_contact_commands[];
extern const MtCommand mt_joint_commands[];
extern const MtCommand mt_robot_commands[];
extern const MtCommand mt_render_commands[];
extern const MtCommand mt_convert_commands[];
extern const MtCommand mt_check_commands[];
extern const MtCommand mt_mass_commands[];
extern const MtCommand mt_mate_commands[];
extern const MtCommand mt_slot_commands[];
extern const MtCommand mt_reach_commands[];
extern const MtCommand mt_workspace_commands[];
extern const MtCommand mt_motion_commands[];
extern const MtCommand mt_move_commands[];
extern const MtCommand mt_simulate_commands[];
extern const MtCommand mt_timeline_commands[];
