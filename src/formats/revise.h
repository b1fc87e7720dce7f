/* Takes a revised part file into an assembly: its bodies are recognised, joints follow their
 * features, and new bodies join their links. These work as the edits of edit/part.h do. */
#pragma once

#include "formats/mesh-files.h"
#include "model/scene.h"

/* Makes the shapes that name @old_path use the file at @path, which may be the same, as @files has
 * it. What that changes is added to @revision. It refuses a file that has none of their bodies. */
MtScene *mt_revise_file (const MtScene *scene, MtMeshFiles *files, const char *old_path,
                         const char *path, MtRevision *revision, GError **error);

/* For a scene that has just been filled from @files: revises each file that has changed since it
 * was saved, and keeps that as its revision. One that has lost most of its bodies is more likely a
 * slip than a revision, and those stay marked as missing. */
MtScene *mt_revise_stale_files (const MtScene *scene, MtMeshFiles *files, GError **error);
