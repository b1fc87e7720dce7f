/* The file, the name and the prefix of a robot that is included in another. */
#pragma once

#include "formats/robot-file.h"
#include "model/inclusion.h"

/* An argument replaces any of its name. */
void mt_inclusion_take_options (MtInclusion *inclusion, MtOpenOptions options);

/* With its own arguments and package paths. It forgets the arguments that the file does not have.
 */
MtScene *mt_inclusion_load (MtInclusion *inclusion, MtRobotReading reading, GError **error);

/* Names it for its prefix, or else for @guest, as no group of @host is named. With no prefix, it
 * gets one if it @may_choose and a name would clash. */
void mt_inclusion_choose_names (MtInclusion *inclusion, const MtScene *guest, const MtScene *host,
                                gboolean may_choose);
