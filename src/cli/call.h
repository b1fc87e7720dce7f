/* Typed access to a call's arguments and options, and to its answer.
 * The option getters leave their result alone if the option was not given. */
#pragma once

#include "cli/command.h"
#include "model/timeline.h"

void mt_call_init (MtCall *call);
void mt_call_clear (MtCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtCall, mt_call_clear)

/* Drops the scene, the warnings and the answer, so that the call can be run again. */
void mt_call_forget_answer (MtCall *call);

const char *mt_call_argument (const MtCall *call, guint index);

/* NULL if it was not given. */
const char *mt_call_option (const MtCall *call, const char *name);

/* Of an option that may be repeated; NULL past the last. */
const char *mt_call_option_at (const MtCall *call, const char *name, guint index);

/* No option is ever ignored. This refuses the first that is given of the NULL-terminated @names,
 * which would have no effect for the translated @reason. */
gboolean mt_call_check_absent (const MtCall *call, const char *const *names, const char *reason,
                               GError **error);

/* The timeline of --poses, or else the assembly's own, which must not be empty. */
MtTimeline *mt_call_get_timeline (const MtCall *call, GError **error);

/* Refuses to write to the file that the first argument names. */
gboolean mt_call_check_other_file (const MtCall *call, const char *path, GError **error);

/* Also refuses the table of poses, any file that a part is made of, and any assembly. */
gboolean mt_call_check_output (const MtCall *call, const char *path, GError **error);

/* @form, such as "X,Y,Z", says how many numbers there must be. */
gboolean mt_call_get_numbers (const MtCall *call, const char *name, const char *form,
                              double *values, GError **error);
gboolean mt_call_parse_numbers (const char *name, const char *text, const char *form,
                                double *values, GError **error);
gboolean mt_call_get_vec3 (const MtCall *call, const char *name, MtVec3 *value, GError **error);

/* A number above zero. */
gboolean mt_call_get_size (const MtCall *call, const char *name, const char *form, double *value,
                           GError **error);

/* A whole number from 1 to @most. */
gboolean mt_call_get_count (const MtCall *call, const char *name, guint most, guint *count,
                            GError **error);

/* The value's index in the NULL-terminated @words. */
gboolean mt_call_get_word (const MtCall *call, const char *name, const char *const *words,
                           int *index, GError **error);

#define MT_FINENESS_OPTION                                                                         \
  {                                                                                                \
    "fineness", "coarse|normal|fine", N_ ("How closely triangles follow a STEP or IGES file"),     \
      MT_OPTION_ONCE                                                                               \
  }

/* Of the file that the last argument names. */
gboolean mt_call_get_fineness (const MtCall *call, MtFineness *fineness, GError **error);

/* The part that an option names. */
gboolean mt_call_get_part (const MtCall *call, const char *name, MtPartId *id, GError **error);

/* The part that an argument names. */
gboolean mt_call_find_part (const MtCall *call, guint index, MtPartId *id, GError **error);

/* Sets the joints of the call's scene from the JOINT=VALUE arguments from @first on. */
gboolean mt_call_apply_pose (MtCall *call, guint first, GError **error);

/* Makes @edited, the result of an edit, the call's scene. */
gboolean mt_call_edit (MtCall *call, MtScene *edited);

/* Adds a line to the text. */
void mt_call_say (MtCall *call, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Says where the part stands, and sets the keys "part" and "frame". */
void mt_call_say_place (MtCall *call, MtPartId id);

/* Says the values of the joints that can be set, and sets the key "joints". */
void mt_call_say_joints (MtCall *call, const MtScene *posed);

/* The same, and every part's place under the key "frames". */
void mt_call_say_pose (MtCall *call, const MtScene *posed);

/* Measures what @trajectories (MtBodyTrajectory) sweep, by the options --cell and -o. */
gboolean mt_call_say_swept (MtCall *call, const GArray *trajectories, GError **error);
