#include "support/random.h"

GRand *
mt_random_new (void)
{
  return g_rand_new_with_seed (g_str_hash (g_test_get_path ()));
}

MtVec3
mt_random_point (GRand *random, double reach)
{
  const double x = g_rand_double_range (random, -reach, reach);
  const double y = g_rand_double_range (random, -reach, reach);
  const double z = g_rand_double_range (random, -reach, reach);

  return mt_vec3 (x, y, z);
}

MtVec3
mt_random_direction (GRand *random)
{
  const double z = g_rand_double_range (random, -1, 1);
  const double angle = g_rand_double_range (random, -G_PI, G_PI);

  return mt_vec3 (sqrt (1 - z * z) * cos (angle), sqrt (1 - z * z) * sin (angle), z);
}

MtTransform
mt_random_frame (GRand *random, double reach)
{
  const MtVec3 origin = mt_random_point (random, reach);

  return mt_transform_from_angles (origin, mt_random_point (random, G_PI));
}
