/* The files that tests read and write. */
#pragma once

#include "model/scene.h"

/* The mesh of tests/cases/@name.wrl. */
MtMesh *mt_test_read_case (const char *name);

/* The path of @name in a folder of the running test's own, which is removed afterwards. */
char *mt_test_path (const char *name);

/* Writes @text to mt_test_path (@name), making folders as needed, and returns that path. */
char *mt_test_write (const char *name, const char *text);

/* The scene of an assembly whose root element holds @elements. It must load without a warning. */
MtScene *mt_test_parse_scene (const char *elements);

/* The id of a part that must exist. */
MtPartId mt_test_id (const MtScene *scene, const char *name);

/* Saves @scene, and asserts that xmllint accepts the file. */
void mt_test_save (const MtScene *scene, const char *path);

/* Runs the tests with a folder of their own for the cache and the state, which is removed
 * afterwards. */
int mt_test_run_apart (void);
