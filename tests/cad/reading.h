/* What the tests of STEP and IGES share. */
#pragma once

#include "formats/part-file.h"

void mt_cad_test_empty_cache (void);

/* The paths of the cache's entries. */
GPtrArray *mt_cad_test_list_cache (void);

/* The path of one of the files of samples.py, and what it holds. */
char *mt_cad_test_sample (const char *name);
char *mt_cad_test_sample_text (const char *name);

/* It must be read with one warning, which holds @warning, or with none if that is NULL. */
MtMesh *mt_cad_test_read (const char *path, MtFineness fineness, const char *warning);

/* Asserts that reading fails, with a message that names the file and holds @cause. */
void mt_cad_test_refuse (const char *path, const char *cause);
