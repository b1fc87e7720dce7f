/* Assertions on the project's own types. Each names the caller's line when it fails. */
#pragma once

#include "math/box.h"

#define mt_assert_near(got, wanted, tolerance)                                                     \
  mt_check_near (G_STRLOC, #got, got, wanted, tolerance)
#define mt_assert_vec3(got, wanted, tolerance)                                                     \
  mt_check_vec3 (G_STRLOC, #got, got, wanted, tolerance)
#define mt_assert_frame(got, wanted, tolerance)                                                    \
  mt_check_frame (G_STRLOC, #got, got, wanted, tolerance)
#define mt_assert_contains(text, piece) mt_check_contains (G_STRLOC, text, piece)

/* For what another thread brings about, within a minute. */
#define WAIT_FOR(condition)                                                                        \
  for (int n_tries = 0; !(condition); n_tries++, g_usleep (5000))                                  \
  g_assert_cmpint (n_tries, <, 12000)

/* Equal infinities pass; NaN never does. */
void mt_check_near (const char *place, const char *what, double got, double wanted,
                    double tolerance);
void mt_check_vec3 (const char *place, const char *what, MtVec3 got, MtVec3 wanted,
                    double tolerance);
void mt_check_frame (const char *place, const char *what, MtTransform got, MtTransform wanted,
                     double tolerance);
void mt_check_contains (const char *place, const char *text, const char *piece);

/* Registers @func as "@prefix/@name". */
void mt_test_add_case (const char *prefix, const char *name, gconstpointer data,
                       GTestDataFunc func);
