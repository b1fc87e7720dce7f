/* Saves an assembly together with its parts, as one folder that can be moved or sent. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "model/scene.h"

/* Makes the new @folder, with NAME.xml in it, where NAME is the folder's own, and the mesh files
 * and all that they refer to under "parts". Returns the assembly's path. On failure nothing is
 * left. Meant for a thread. */
char *mt_bundle_save (const MtScene *scene, const char *folder, const MtProgress *progress,
                      GError **error);
