/* The meshes and textures that have come from a lab. They lie in the user's cache, each under the
 * hash of its content, until an assembly that is made of them is saved. */
#pragma once

#include "model/scene.h"

/* Of the folder beside an assembly that holds them from then on. */
#define MT_KEPT_FILES_EXTENSION ".meshes"

/* Absolute. It is made if it is missing. */
char *mt_borrowed_files_get_folder (void);

/* Removes those that have not been used for three months. */
void mt_borrowed_files_prune (void);

/* Copies those of @scene beside the assembly at @path, and returns a scene made of the copies. */
MtScene *mt_borrowed_files_keep (const MtScene *scene, const char *path, GError **error);
