/* Where the bodies of a file stand in its product tree. A path is names between slashes. */
#pragma once

#include "geometry/mesh.h"

typedef struct {
  /* The path of the groups that hold it and some other bodies, but not all; or NULL. No two groups
   * have the same. */
  char *group;

  /* What to call it: its name or, where that says nothing, that of its component too; or NULL. */
  char *title;

  /* Its whole path as the file spells it, which need not be unique. */
  char *place;
} MtBodyPlace;

/* Whether @name is empty, or one that CAD gives a body when nobody has named it, as "Body12". */
gboolean mt_name_is_stock (const char *name);

/* An MtBodyPlace for each of mt_mesh_get_bodies (). */
GArray *mt_mesh_place_bodies (const MtMesh *mesh);
