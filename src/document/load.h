/* Reads the files that a user opens, adds or drops. It is synchronous, and meant for a thread. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "document/script.h"
#include "formats/open-options.h"
#include "model/scene.h"

typedef struct {
  MtScene *scene; /* The assembly that was among the files, or NULL. */
  char *assembly_path;
  char *fingerprint; /* Of that file, from before it was read. */
  gboolean imported; /* That file is in another format, and cannot be saved to. */

  /* The last robot that was read, to be opened or included, or NULL; and what it asks for. */
  char *robot_path;
  MtOpenNeeds needs;
  gboolean has_failed;

  MtScript *additions; /* The commands that add the part files, and include the robots. */
  gboolean is_product; /* They add one file, and that is a CAD assembly. */
  MtWarnings *report;  /* What could not be read, and then the warnings. */
} MtLoad;

typedef enum {
  MT_LOAD_SIDE_BY_SIDE =
    1 << 0,                  /* New parts stand in a row beside what is there, not at the origin. */
  MT_LOAD_AS_PARTS = 1 << 1, /* Nothing is opened: a robot is included, and VRML is one part. */
  MT_LOAD_JOINING = 1 << 2,  /* A robot is included, unless it is an assembly. */
} MtLoadFlags;

/* @paths is NULL-terminated. A folder stands for the part files in it. All that drawing and contact
 * tests need of the meshes is worked out too. Returns NULL if it was cancelled. */
MtLoad *mt_load_files (const char *const *paths, MtLoadFlags flags, const MtProgress *progress);

/* The same, with @options for a robot among them. */
MtLoad *mt_load_files_with (const char *const *paths, MtLoadFlags flags, MtOpenOptions options,
                            const MtProgress *progress);

/* Only that last step, for a scene that has got new meshes in another way. */
void mt_load_prepare (const MtScene *scene, const MtProgress *progress);

void mt_load_free (MtLoad *load);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtLoad, mt_load_free)
