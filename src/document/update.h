/* Reads an assembly's part files again, as formats/revise.h says. What that changes is added to
 * @revision. Paths are absolute. These are meant for a thread. */
#pragma once

#include "document/inclusions.h"
#include "formats/part-file.h"

/* Each of @paths, for every part that uses it. */
MtScene *mt_update_files (const MtScene *scene, const GPtrArray *paths, MtPartReading reading,
                          MtRevision *revision, GError **error);

/* Takes the file at @path for that at @old_path. If the parts name @path already, the other is an
 * earlier copy of it, which tells the bodies that they know only by name. */
MtScene *mt_update_file (const MtScene *scene, const char *old_path, const char *path,
                         MtPartReading reading, MtRevision *revision, GError **error);

/* Takes the robot at @path for one that was included. The options of @reading add to its own. */
MtScene *mt_update_inclusion (const MtScene *scene, const MtInclusion *old, const char *path,
                              MtRobotReading reading, MtRevision *revision, GError **error);
