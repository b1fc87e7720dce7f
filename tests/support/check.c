#include "support/check.h"

void
mt_check_near (const char *place, const char *what, double got, double wanted, double tolerance)
{
  if (got != wanted && !(fabs (got - wanted) <= tolerance))
    g_error ("%s: %s is %.12g, not %.12g within %g", place, what, got, wanted, tolerance);
}

void
mt_check_vec3 (const char *place, const char *what, MtVec3 got, MtVec3 wanted, double tolerance)
{
  if (!mt_vec3_is_within (mt_vec3_sub (got, wanted), tolerance))
    g_error ("%s: %s has (%.12g, %.12g, %.12g), not (%.12g, %.12g, %.12g) within %g", place, what,
             got.x, got.y, got.z, wanted.x, wanted.y, wanted.z, tolerance);
}

void
mt_check_frame (const char *place, const char *what, MtTransform got, MtTransform wanted,
                double tolerance)
{
  for (int i = 0; i < 3; i++)
    mt_check_vec3 (place, what, got.axes[i], wanted.axes[i], tolerance);
  mt_check_vec3 (place, what, got.origin, wanted.origin, tolerance);
}

void
mt_check_contains (const char *place, const char *text, const char *piece)
{
  if (!strstr (text, piece))
    g_error ("%s: \"%s\" does not contain \"%s\"", place, text, piece);
}

void
mt_test_add_case (const char *prefix, const char *name, gconstpointer data, GTestDataFunc func)
{
  g_autofree char *path = g_strjoin ("/", prefix, name, NULL);

  g_test_add_data_func (path, data, func);
}
