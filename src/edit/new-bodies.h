/* Brings the bodies that are new in a revised file into the assembly. */
#pragma once

#include "model/scene.h"

/* @indices (guint) are among the bodies of @file, whose other bodies are shapes of the scene that
 * have its inventory. Each joins the link that it touches most. It becomes a loose part if it
 * touches none, or only a loose body. Their names are added to @names. Otherwise it works as the
 * edits of edit/part.h do. */
MtScene *mt_edit_add_bodies (const MtScene *scene, const MtMesh *file, const GArray *indices,
                             GPtrArray *names, GError **error);
