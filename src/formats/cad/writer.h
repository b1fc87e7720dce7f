/* Writes what is seen of a robot as it stands, in millimetres, for making it. Obstacles are left
 * out. Both run the converter; see cad/build.h for cancelling. */
#pragma once

#include "model/scene.h"

/* An assembly of that @name with a product for each part, or just the product of a lone part that
 * stands at the origin. Features and STEP files stay exact, and a mesh has a face for each
 * triangle. */
GBytes *mt_step_write (const MtScene *scene, const char *name, GError **error);

/* Each part's features and primitives are one closed surface, finely meshed. */
GBytes *mt_stl_write (const MtScene *scene, GError **error);
