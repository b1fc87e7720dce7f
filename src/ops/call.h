/* One call of an operation: its values, its scene, and its answer. It serves one thread. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "formats/open-options.h"
#include "ops/operation.h"
#include "share/guest.h"
#include "share/host.h"

#include <json-glib/json-glib.h>

struct MtCall {
  const MtOperation *operation;
  GHashTable *values; /* A GPtrArray of texts by the parameter's name. A switch has "". */

  /* The front end sets these before the run. */
  MtScene *scene;
  char *path;      /* Of the robot, or NULL if it has no file. */
  MtGuest *guest;  /* Borrowed; NULL unless the robot is in a lab. */
  const char *who; /* Borrowed; NULL for the user. */
  MtProgress progress;
  gboolean is_typed; /* On the command line, so that hints may name options and commands. */
  gboolean is_quiet; /* Only the edit is wanted, so an answer that takes time is left out. */

  /* The answer, in words and as data. */
  GString *text;
  JsonObject *json;
  MtWarnings *warnings;
  gboolean is_no;
  gboolean has_edited; /* Even if the scene is as it was, because of --dry-run. */
  MtHost *host;        /* One that it has started. It stops with the call, unless it is taken. */
};

MtCall *mt_call_new (const MtOperation *operation);
void mt_call_free (MtCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCall, mt_call_free)

void mt_call_add_value (MtCall *call, const MtParameter *parameter, const char *text);

/* Checks the values and runs the operation. Unless that ends well, with a yes and no --dry-run,
 * the scene stays as it was; but an exercise keeps an attempt that has failed. */
gboolean mt_call_run (MtCall *call, GError **error);

/* The command, as in an MtScript. */
GStrv mt_call_to_words (const MtCall *call);

/* Drops the scene and the answer, so that the call can be run again. */
void mt_call_reset (MtCall *call);

/* The values, by the names of their parameters. Where none was given, the result is NULL,
 * MT_NO_PART or @usual. */

guint mt_call_count (const MtCall *call, const char *name);
gboolean mt_call_has (const MtCall *call, const char *name);

/* How many of @names, between spaces, were given. */
guint mt_call_count_given (const MtCall *call, const char *names);

const char *mt_call_text (const MtCall *call, const char *name);
const char *mt_call_text_at (const MtCall *call, const char *name, guint index);

/* NULL-terminated. */
const char *const *mt_call_texts (const MtCall *call, const char *name);

/* Each of its numbers or formulas, as it was typed. */
GStrv mt_call_formulas (const MtCall *call, const char *name);

/* Returns how many it has filled. */
guint mt_call_numbers (const MtCall *call, const char *name, guint index, double *numbers);
double mt_call_number (const MtCall *call, const char *name, double usual);
MtVec3 mt_call_vec3 (const MtCall *call, const char *name, MtVec3 usual);

/* From --at and --rotate. */
MtPlacement mt_call_placement (const MtCall *call, MtPlacement usual);

/* The index among its choices; -1 for the word in "also". */
int mt_call_choice (const MtCall *call, const char *name, int usual);

/* Of a part or a joint. Ask before an edit that renames or removes it. */
MtPartId mt_call_part (const MtCall *call, const char *name);
GArray *mt_call_parts (const MtCall *call, const char *name);

/* MtPoseValue, from the JOINT=VALUE arguments. */
GArray *mt_call_pose (const MtCall *call);

/* From --arg and --package-path. They are borrowed. */
MtOpenOptions mt_call_get_open_options (const MtCall *call);

/* No option is ever ignored. This refuses the first that is given of @names, between spaces, which
 * would have no effect for the translated @reason. */
gboolean mt_call_check_absent (const MtCall *call, const char *names, const char *reason,
                               GError **error);

/* Makes @edited, the result of an edit, the call's scene. FALSE if that is NULL. */
gboolean mt_call_edit (MtCall *call, MtScene *edited);

/* Adds a line to the text. */
void mt_call_say (MtCall *call, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For an operation to return when the answer is no. */
gboolean mt_call_answer_no (MtCall *call);

/* Reports that @share of the work is done, and fails if the call has been cancelled. */
gboolean mt_call_go_on (const MtCall *call, double share, GError **error);
