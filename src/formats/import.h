/* Brings part files into a scene. */
#pragma once

#include "formats/part-file.h"
#include "model/scene.h"

/* What the user says about a file. All zero leaves everything to the file, or to a guess. */
typedef struct {
  double unit;
  gboolean has_up;
  MtAxis up;
  MtFineness fineness;
  const char *body;
  const MtProgress *progress;
} MtImportOptions;

/* Makes the shape for a part file. A file that @scene uses already is not read again. Sets *@guess
 * to a sentence about the unit if that had to be guessed, and otherwise to NULL. */
gboolean mt_import_shape (const MtScene *scene, const char *path, MtImportOptions options,
                          MtShape *shape, char **guess, MtWarnings *warnings, GError **error);

/* A name for a part from @path that is free in @scene. */
char *mt_import_suggest_name (const MtScene *scene, const char *path);
