/* What holds in every scene, whether an edit or a file made it. */
#pragma once

#include "model/scene.h"

/* The triangles that primitives and repeated meshes add to a scene, beyond those of its files.
 * A few kilobytes of XML could otherwise ask for all the memory there is. */
#define MT_MAX_COPIED_TRIANGLES 4000000

gboolean mt_rules_check_settings (MtSettings settings, GError **error);

/* A name is printable, not empty, and has no space at either end. */
gboolean mt_rules_check_name (const char *name, GError **error);

gboolean mt_rules_check_shape (const MtPart *part, const MtShape *shape, GError **error);
gboolean mt_rules_check_sensor (const MtPart *part, const MtSensor *sensor, GError **error);
gboolean mt_rules_check_mass (const MtPart *part, GError **error);

/* The part's scale, and the numbers of its shapes. */
gboolean mt_rules_check_shapes (const MtPart *part, GError **error);

/* The part's name, place and joint, among the other parts of @scene. */
gboolean mt_rules_check_part (const MtScene *scene, const MtPart *part, GError **error);
