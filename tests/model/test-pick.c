#include "model/pick.h"
#include "support/check.h"
#include "support/files.h"

typedef struct {
  const char *name;
  MtRay ray;
  const char *part;
  MtVec3 point;
  MtVec3 normal;
} Case;

static const char elements[] =
  "<part name='far' at='100 0 0'><box size='10 80 80'/></part>"
  "<part name='near' at='50 0 0' rotate='0 0 90'><box size='10 20 30' for='looks'/></part>"
  "<part name='guarded' at='20 0 0'><box size='10 10 10' for='collision'/>"
  "<box size='1 1 1' at='0 0 99' for='looks'/></part>";

static const Case cases[] = {
  { "nearest", { { 0, 1, 2 }, { 1, 0, 0 } }, "near", { 40, 1, 2 }, { -1, 0, 0 } },
  { "past-the-nearest", { { 0, 6, 2 }, { 1, 0, 0 } }, "far", { 95, 6, 2 }, { -1, 0, 0 } },
  { "from-within", { { 50, 1, 2 }, { 0, 0, 1 } }, "near", { 50, 1, 15 }, { 0, 0, -1 } },
  { "on-a-diagonal", { { 200, 0, 0 }, { -1, 0, 0 } }, "far", { 105, 0, 0 }, { 1, 0, 0 } },
  { .name = "facing-away", .ray = { { 0, 1, 2 }, { -1, 0, 0 } } },
};

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (MtScene) scene = mt_test_parse_scene (elements);
  const MtPick pick = mt_pick (scene, c->ray, NULL);

  g_assert_cmpuint (pick.part, ==, c->part ? mt_test_id (scene, c->part) : MT_NO_PART);
  if (!c->part)
    return;

  mt_assert_vec3 (pick.point, c->point, 1e-9);
  mt_assert_vec3 (pick.normal, c->normal, 1e-9);
  mt_assert_near (pick.distance, mt_vec3_distance (c->ray.origin, c->point), 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/pick", cases[i].name, &cases[i], test_case);

  return g_test_run ();
}
