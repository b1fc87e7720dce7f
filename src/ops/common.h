/* The parameters, steps and answers that several operations share. */
#pragma once

#include "base/limits.h"
#include "base/threads.h"
#include "dynamics/inverse-dynamics.h"
#include "edit/property.h"
#include "formats/part-file.h"
#include "model/timeline.h"
#include "ops/operation.h"
#include "render/figure.h"

#define MT_PART_ARGUMENT MT_ARGUMENT ("PART", PART, MT_REQUIRED)
#define MT_PARTS_ARGUMENT MT_ARGUMENT ("PART", PART, MT_REQUIRED | MT_REPEATED)
#define MT_POSE_ARGUMENTS MT_ARGUMENT ("SETTING", SETTING, MT_REPEATED)
#define MT_FINENESS_OPTION                                                                         \
  MT_OPTION ("fineness", CHOICE, N_ ("How closely triangles follow a STEP or IGES file"),          \
             MT_CHOICES (mt_fineness_names))
#define MT_THREADS_OPTION                                                                          \
  MT_OPTION ("threads", COUNT, N_ ("By default one for each processor"),                           \
             .range = { 1, MT_MAX_THREADS })
#define MT_SEED_OPTION                                                                             \
  MT_OPTION ("seed", COUNT, N_ ("The same seed gives the same result"), .range = { 0, G_MAXUINT })
#define MT_TIME_LIMIT_OPTION                                                                       \
  MT_OPTION ("time-limit", NUMBER, N_ ("How long a search may take; by default 10 s"),             \
             .form = "S", .unit = "s", .range = { MT_ABOVE_ZERO, 86400 })
#define MT_CELL_OPTION                                                                             \
  MT_OPTION ("cell", LENGTH, N_ ("The side of a cell; by default it suits the robot"),             \
             .range = { MT_ABOVE_ZERO, MT_MAX_MAGNITUDE })
#define MT_MOTION_OPTION                                                                           \
  MT_OPTION ("poses", INPUT,                                                                       \
             N_ ("A table with a pose in each row; by default the assembly's timeline"),           \
             .form = "CSV")
#define MT_TOLERANCE_OPTION                                                                        \
  MT_OPTION ("tolerance", TEXT,                                                                    \
             N_ ("Of a diameter: an ISO 286 class or fit, two deviations, or two limits"),         \
             .form = "H7|H7/g6|LO,HI|none")
#define MT_TITLE_OPTION MT_OPTION ("title", TEXT, N_ ("The title of the figure"))
#define MT_PAYLOAD_OPTIONS                                                                         \
  MT_OPTION ("payload", NUMBER, N_ ("A mass that the robot carries"), .form = "KG", .unit = "kg",  \
             .range = { 0, MT_MAX_MAGNITUDE }),                                                    \
    MT_OPTION ("on", PART, N_ ("The part at whose origin that is; by default the tip"))
#define MT_SAVE_POSE_OPTION                                                                        \
  MT_OPTION ("save", SWITCH, N_ ("Leave the assembly standing in this pose"))

/* Sets the joints of the call's scene from the JOINT=VALUE arguments, one after another. */
gboolean mt_call_apply_pose (MtCall *call, GError **error);

/* Sets those of the owner's properties that are given as options. */
gboolean mt_call_set_properties (MtCall *call, MtOwner owner, GError **error);

/* Refuses --fineness for a file that it means nothing to. */
gboolean mt_call_get_fineness (const MtCall *call, const char *path, MtFineness *fineness,
                               GError **error);

/* Reads the part file FILE. */
gboolean mt_call_read_file (MtCall *call, MtPartFile *file, GError **error);

/* The timeline of --poses, or else the assembly's own, which must not be empty. */
MtTimeline *mt_call_get_timeline (const MtCall *call, GError **error);

/* From MT_PAYLOAD_OPTIONS. */
gboolean mt_call_get_payload (const MtCall *call, MtPayload *payload, GError **error);

/* Refuses to write to the robot's own file. */
gboolean mt_call_check_other_file (const MtCall *call, const char *path, GError **error);

/* Also refuses the table of poses, any file that a part is made of, and any assembly. */
gboolean mt_call_check_output (const MtCall *call, const char *path, GError **error);

/* Says where the part stands, and sets the keys "part" and "frame". */
void mt_call_say_place (MtCall *call, MtPartId id);

/* Says the values of the joints that can be set, and sets the key "joints". */
void mt_call_say_joints (MtCall *call, const MtScene *posed);

/* Measures what @trajectories (MtBodyTrajectory) sweep, by the options --cell and -o. */
gboolean mt_call_say_swept (MtCall *call, const GArray *trajectories, GError **error);

/* Says how the part hangs, and sets the keys "part" and "joint". */
void mt_call_say_joint (MtCall *call, MtPartId id);

/* Lists the part @id, unless that is MT_NO_PART, and those from the index @first on, also under the
 * key "parts". */
void mt_call_say_parts (MtCall *call, MtPartId id, guint first);

/* Leaves *@unit alone without --unit. */
gboolean mt_call_get_unit (const MtCall *call, double *unit, GError **error);

/* To the file of -o, under any --title. */
gboolean mt_call_save_figure (MtCall *call, MtFigure *figure, GError **error);

/* Also sets the key "file". */
void mt_call_say_written (MtCall *call, const char *path);

/* A line for each of the owner's properties that is set, but for the one called @skipped. */
void mt_call_say_properties (MtCall *call, MtOwnerKind kind, gconstpointer owner,
                             const char *skipped);
