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

/* Seen from above: a bush of 10 mm bore from z = 20 to 40, and something under it. */
typedef struct {
  const char *name;
  const char *under;
  const char *part;
  double height;
} MouthCase;

static const MouthCase mouth_cases[] = {
  { "over-nothing", "<box size='1 1 1' at='99 0 0'/>", "bush", 40 },
  { "over-a-plate", "<box size='80 80 2'/>", "bush", 40 },
  { "over-a-small-part", "<box size='4 4 2'/>", "under", 1 },
  { "filled", "<box size='80 80 2'/><box size='4 4 60'/>", "under", 30 },
  { "covered", "<box size='80 80 2' at='0 0 50'/>", "under", 51 },
};

/* As OBJ, with 24 sides. */
static char *
write_bush (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 4 * 24; i++) {
    const int side = i / 4;
    const double radius = i % 4 == 1 || i % 4 == 2 ? 15 : 5;

    g_string_append_printf (text, "v %.9f %.9f %d\n", radius * cos (side * G_PI / 12),
                            radius * sin (side * G_PI / 12), i % 4 < 2 ? 20 : 40);
  }

  for (int i = 0; i < 4 * 24; i++) {
    const int next = i - i % 4 + (i + 1) % 4;

    g_string_append_printf (text, "f %d %d %d %d\n", i + 1, (i + 4) % 96 + 1, (next + 4) % 96 + 1,
                            next + 1);
  }

  return mt_test_write ("bush.obj", text->str);
}

static void
test_mouth (gconstpointer data)
{
  const MouthCase *c = data;
  g_autofree char *path = write_bush ();
  g_autofree char *parts = g_strdup_printf (
    "<part name='bush'><mesh file='%s' unit='mm' up='z'/></part><part name='under'>%s</part>", path,
    c->under);
  g_autoptr (MtScene) scene = mt_test_parse_scene (parts);
  const MtRay ray = { { 1, 0.5, 100 }, { 0, 0, -1 } };
  const MtPick pick = mt_pick_mouth (scene, ray, NULL, mt_pick (scene, ray, NULL));

  g_assert_cmpuint (pick.part, ==, mt_test_id (scene, c->part));
  mt_assert_vec3 (pick.point, mt_vec3 (1, 0.5, c->height), 1e-5);
  g_assert_cmpstr (mt_pick_describe_snap (scene, &pick, 0), ==,
                   g_str_equal (c->part, "bush") ? "middle of a hole's end"
                                                 : "point on the surface");
  if (g_str_equal (c->part, "under"))
    g_assert_cmpstr (mt_pick_describe_snap (scene, &pick, 100), ==, "corner");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/pick", cases[i].name, &cases[i], test_case);
  for (gsize i = 0; i < G_N_ELEMENTS (mouth_cases); i++)
    mt_test_add_case ("/pick/mouth", mouth_cases[i].name, &mouth_cases[i], test_mouth);

  return g_test_run ();
}
