/* Short ways to edit scenes and to look into them. Parts go by name, and must exist. */
#pragma once

#include "support/files.h"

/* Replaces @scene with the result of an edit that must succeed. */
#define mt_test_edit(scene, edit, ...)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GError) edit_error = NULL;                                                          \
    mt_scene_advance (&(scene), edit (scene, __VA_ARGS__, &edit_error));                           \
    g_assert_no_error (edit_error);                                                                \
  }                                                                                                \
  G_STMT_END

const MtPart *mt_test_part (const MtScene *scene, const char *name);
MtTransform mt_test_frame (const MtScene *scene, const char *name);

/* The ids of the parts in @names, which has commas between them. */
GArray *mt_test_ids (const MtScene *scene, const char *names);

/* The file that @scene would be saved as, beside those of mt_test_parse_scene (). */
char *mt_test_serialise (const MtScene *scene);

/* What that file reads back as. */
MtScene *mt_test_reread (const MtScene *scene);

/* The assembly at @path. It must load without a warning. */
MtScene *mt_test_load (const char *path);

/* Writes a VRML file of a cube with sides of @size, as mt_test_write () does. */
char *mt_test_write_cube (const char *name, int size);

/* How many entries the folder mt_test_path (@name) has. */
guint mt_test_count_files (const char *name);

/* Sets a property, as its option spells it. @id is MT_NO_PART for one of the assembly. */
MtScene *mt_test_set (const MtScene *scene, MtPartId id, const char *name, const char *text,
                      GError **error);
