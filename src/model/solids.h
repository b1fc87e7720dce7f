/* Which shapes are solid. Those for collision are. A tree of several parts that has none at all, as
 * many a URDF made for display, collides by its looks; so does a single part if nothing else is
 * solid. */
#pragma once

#include "model/scene.h"

/* Part of sealing. */
void mt_draft_choose_solids (MtScene *draft);

/* The names of the parts that collide by their looks; and of those that are seen, but do not
 * collide at all. They are borrowed from the scene, and NULL-terminated. */
GPtrArray *mt_scene_list_solid_looks (const MtScene *scene);
GPtrArray *mt_scene_list_untested (const MtScene *scene);

/* Both in words, or NULL if there are none. */
char *mt_scene_describe_solids (const MtScene *scene);
