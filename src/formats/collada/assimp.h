/* Runs assimp on bytes in memory, where it can open no other file. Thread-safe. */
#pragma once

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <glib.h>

typedef const struct aiScene MtAssimpScene;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtAssimpScene, aiReleaseImport)

/* @bytes are COLLADA. @path is only for messages. */
MtAssimpScene *mt_assimp_import (const char *path, GBytes *bytes, GError **error);
