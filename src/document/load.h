/* Reads the files that a user opens, adds or drops. It is synchronous, and meant for a thread. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "model/scene.h"

typedef struct {
  /* The assembly that was among the files, or else the scene that the load started from; and on
   * top of it, from the index @first_added on, the part files. */
  MtScene *scene;
  guint first_added;

  char *assembly_path; /* NULL if there was none. */
  char *fingerprint;   /* Of that file, from before it was read. */
  gboolean imported;   /* That file is in another format, and cannot be saved to. */
  MtWarnings *warnings;
  GPtrArray *guesses;  /* A sentence for each unit that was guessed. */
  GPtrArray *failures; /* A sentence for each file that could not be read. */
} MtLoad;

typedef enum {
  MT_LOAD_SIDE_BY_SIDE =
    1 << 0,                  /* New parts stand in a row beside what is there, not at the origin. */
  MT_LOAD_AS_PARTS = 1 << 1, /* Even a VRML file with joints is one part. */
} MtLoadFlags;

/* @paths is NULL-terminated. A folder stands for the part files in it. All that drawing and contact
 * tests need of the meshes is worked out too. Returns NULL if it was cancelled. */
MtLoad *mt_load_files (const MtScene *scene, const char *const *paths, MtLoadFlags flags,
                       const MtProgress *progress);

/* Only that last step, for a scene that has got new meshes in another way. */
void mt_load_prepare (const MtScene *scene, const MtProgress *progress);

/* The failures, warnings and guesses in that order, a line each; NULL if there are none. */
char *mt_load_describe (const MtLoad *load);

void mt_load_free (MtLoad *load);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtLoad, mt_load_free)

/* Adds the load's new parts to @scene, which may have been edited since the load started. */
MtScene *mt_load_add_to (const MtLoad *load, const MtScene *scene, GError **error);
