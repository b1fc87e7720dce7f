/* What the converter makes of the files of samples.py. Their brick is 10 by 20 by 30. */
#include "cad/reading.h"
#include "geometry/bodies.h"
#include "geometry/builder.h"
#include "geometry/topology.h"
#include "support/check.h"
#include "support/files.h"

#define CUBIC_INCH (25.4 * 25.4 * 25.4)
#define SQUARE_INCH (25.4 * 25.4)

typedef struct {
  const char *file;
  double volume;
  double area;
  guint solids; /* 0 if the surface is open. */
  const char *warning;
} Measures;

/* An open brick lacks a side of 20 by 30, and the cone over it. */
static const Measures measures[] = {
  { "brick.step", 6000, 2200, 1, NULL },
  { "inches.step", 6000 * CUBIC_INCH, 2200 * SQUARE_INCH, 1, NULL },
  { "sheets.step", 6000, 2200, 1, NULL },
  { "tray.step", 5000, 1600, 0, NULL },
  { "flawed.step", 5000, 1600, 0, "could not be read" },
  { "assembly.step", 2 * 6000 + 2 * 125, 2 * 2200 + 2 * 150, 4, NULL },
  { "inches.iges", 6000 * CUBIC_INCH, 2200 * SQUARE_INCH, 1, NULL },
  { "tray.iges", 5000, 1600, 0, NULL },
  { "hollow.iges", 6000 - 8 + 125, 2200 + 24 + 150, 2, NULL },
  { "mirrored.iges", 2 * 6000, 2 * 2200, 2, NULL },
};

typedef struct {
  const char *file;
  const char *cause;
} Refusal;

static const Refusal refusals[] = {
  { "point.step", "no surfaces" },
  { "doubling.step", "more instances than the limit" },
  { "balls.step", "more triangles than the limit" },
  { "circular.step", "holds itself" },
};

static MtMesh *
read_sample (const char *name, MtFineness fineness, const char *warning)
{
  g_autofree char *path = mt_cad_test_sample (name);

  return mt_cad_test_read (path, fineness, warning);
}

static MtVec3
get_normal (MtCorner corner)
{
  return mt_vec3 (corner.normal[0], corner.normal[1], corner.normal[2]);
}

static double
area_in_colour (const MtMesh *mesh, MtColour colour)
{
  double area = 0;

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    if (memcmp (&mesh->faces[i].corners[0].colour, &colour, sizeof colour) == 0)
      area += mt_triangle_area (&triangle);
  }

  return area;
}

static const MtMeshBody *
get_body (const MtMesh *mesh, guint index)
{
  const GArray *bodies = mt_mesh_get_bodies (mesh);

  g_assert_cmpuint (index, <, bodies->len);
  return &g_array_index (bodies, MtMeshBody, index);
}

static void
test_measures (gconstpointer data)
{
  const Measures *wanted = data;
  g_autoptr (MtMesh) mesh = read_sample (wanted->file, MT_FINENESS_NORMAL, wanted->warning);

  mt_assert_near (mt_mesh_volume (mesh) / wanted->volume, 1, 1e-9);
  mt_assert_near (mt_mesh_area (mesh) / wanted->area, 1, 1e-9);
  g_assert_cmpint (mt_mesh_get_topology (mesh)->closed, ==, wanted->solids > 0);
  g_assert_cmpuint (g_array_index (mesh->runs, MtMeshRun, mesh->runs->len - 1).body, ==,
                    wanted->solids);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    mt_assert_vec3 (get_normal (mesh->faces[i].corners[0]), mt_triangle_normal (&triangle), 1e-6);
  }
}

static void
test_refusal (gconstpointer data)
{
  const Refusal *refusal = data;
  g_autofree char *path = mt_cad_test_sample (refusal->file);

  mt_cad_test_refuse (path, refusal->cause);
}

static void
test_assembly (void)
{
  g_autoptr (MtMesh) mesh = read_sample ("assembly.step", MT_FINENESS_NORMAL, NULL);
  g_autoptr (MtMesh) coarse = read_sample ("assembly.step", MT_FINENESS_COARSE, NULL);
  const char *names[] = { "Brücke", "Brücke", "Left", "Cubes" };
  const MtMesh *turned = get_body (mesh, 1)->mesh;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_assert_cmpstr (g_array_index (mesh->runs, MtMeshRun, i).name, ==, names[i]);
    g_assert_cmpstr (get_body (coarse, i)->name, ==, get_body (mesh, i)->name);
  }

  mt_assert_vec3 (get_body (mesh, 0)->mesh->bounds.min, mt_vec3 (100, 0, 0), 1e-9);
  mt_assert_vec3 (turned->bounds.min, mt_vec3 (-20, 200, 50), 1e-9);
  mt_assert_vec3 (turned->bounds.max, mt_vec3 (0, 210, 80), 1e-9);

  mt_assert_near (area_in_colour (mesh, (MtColour){ 255, 0, 0, 255 }), 2 * 200, 1e-6);
  mt_assert_near (area_in_colour (mesh, (MtColour){ 51, 102, 204, 255 }), 2000, 1e-6);
  mt_assert_near (area_in_colour (turned, (MtColour){ 0, 255, 0, 255 }), 2000, 1e-6);
  mt_assert_near (area_in_colour (mesh, (MtColour){ 255, 255, 0, 255 }), 150, 1e-6);
  mt_assert_near (area_in_colour (mesh, MT_COLOUR_DEFAULT), 150, 1e-6);
}

static void
test_junk_name (void)
{
  g_autoptr (MtMesh) mesh = read_sample ("inches.step", MT_FINENESS_NORMAL, NULL);

  g_assert_false (get_body (mesh, 0)->named);
}

static void
test_sewing_keeps_colours (void)
{
  g_autoptr (MtMesh) mesh = read_sample ("hollow.iges", MT_FINENESS_NORMAL, NULL);

  mt_assert_near (area_in_colour (mesh, (MtColour){ 255, 0, 0, 255 }), 200 + 4 + 25, 1e-6);
}

/* The bore is a thousandth of the plate's width, so only the angle gives it its sides. */
static void
test_fineness (void)
{
  const double sides[] = {
    [MT_FINENESS_COARSE] = 16, [MT_FINENESS_NORMAL] = 36, [MT_FINENESS_FINE] = 72
  };

  for (MtFineness fineness = 0; fineness < G_N_ELEMENTS (sides); fineness++) {
    g_autoptr (MtMesh) mesh = read_sample ("plate.step", fineness, NULL);
    const double polygon = sides[fineness] / 2 * 0.25 * sin (2 * G_PI / sides[fineness]);

    g_assert_true (mt_mesh_get_topology (mesh)->closed);
    mt_assert_near (mt_mesh_volume (mesh), 2 * (1e6 - polygon), 1e-5);
  }
}

static void
check_bore (const MtMesh *mesh, MtVec3 low, MtVec3 high, double radius)
{
  g_assert_cmpuint (mesh->circles->len, ==, 2);

  for (guint i = 0; i < 2; i++) {
    const MtCircle circle = g_array_index (mesh->circles, MtMeshCircle, i).circle;

    g_assert_true (circle.is_hole);
    mt_assert_vec3 (circle.centre, i == 0 ? low : high, 1e-9);
    mt_assert_near (fabs (circle.axis.z), 1, 1e-12);
    mt_assert_near (circle.radius, radius, 1e-12);
    mt_assert_near (circle.sweep, 2 * G_PI, 1e-6);
  }
}

static MtMesh *
scale (const MtMesh *mesh, MtVec3 factors)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_mesh_builder_add_mesh (builder, mesh, mt_transform_scaling (factors));
  return mt_mesh_builder_finish (builder, NULL, NULL);
}

static void
test_exact_cylinder (void)
{
  g_autoptr (MtMesh) mesh = read_sample ("plate.step", MT_FINENESS_COARSE, NULL);
  const MtMesh *body = g_array_index (mt_mesh_get_bodies (mesh), MtMeshBody, 0).mesh;
  g_autoptr (MtMesh) mirrored = scale (body, mt_vec3 (-2, 2, 3));
  g_autoptr (MtMesh) oval = scale (body, mt_vec3 (1, 2, 1));

  check_bore (body, mt_vec3 (500, 500, 0), mt_vec3 (500, 500, 2), 0.5);
  check_bore (mirrored, mt_vec3 (-1000, 1000, 0), mt_vec3 (-1000, 1000, 6), 1);
  g_assert_null (oval->circles);
}

static void
test_ball (void)
{
  g_autoptr (MtMesh) mesh = read_sample ("ball.step", MT_FINENESS_NORMAL, NULL);

  g_assert_true (mt_mesh_get_topology (mesh)->closed);
  mt_assert_near (mt_mesh_volume (mesh) / (4000 * G_PI / 3), 1, 0.01);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtCorner corner = mesh->faces[i].corners[0];
    const MtVec3 at = mesh->vertices[corner.vertex];

    if (fabs (at.z) < 9.999)
      mt_assert_vec3 (get_normal (corner), mt_vec3_scale (at, 0.1), 1e-6);
  }
}

/* The other file changes while the one that names it does not. */
static void
test_external_reference (void)
{
  g_autofree char *text = mt_cad_test_sample_text ("external.step");
  g_autofree char *path = mt_test_write ("main.step", text);
  g_autoptr (MtMesh) alone = mt_cad_test_read (path, MT_FINENESS_NORMAL, "Skipped “other.step”");
  g_autofree char *brick = mt_cad_test_sample_text ("brick.step");

  g_free (mt_test_write ("other.step", brick));

  g_autoptr (MtMesh) whole = mt_cad_test_read (path, MT_FINENESS_NORMAL, NULL);

  mt_assert_near (mt_mesh_volume (alone), 6000, 1e-6);
  mt_assert_near (mt_mesh_volume (whole), 12000, 1e-6);
  mt_assert_near (whole->bounds.max.x, 110, 1e-9);
}

static void
test_cut_off (gconstpointer name)
{
  g_autofree char *text = mt_cad_test_sample_text (name);

  for (gsize tenths = 1; tenths < 10; tenths++) {
    g_autofree char *start = g_strndup (text, strlen (text) * tenths / 10);
    g_autofree char *path = mt_test_write (name, start);

    mt_cad_test_refuse (path, "cut off");
  }
}

static void
test_lines_missing (void)
{
  g_autofree char *text = mt_cad_test_sample_text ("tray.iges");
  g_autoptr (GString) shorter = g_string_erase (g_string_new (text), 20L * 81, 81);
  g_autofree char *path = mt_test_write ("part.iges", shorter->str);

  mt_cad_test_refuse (path, "cut off");
}

static void
test_byte_order_mark (void)
{
  g_autofree char *text = mt_cad_test_sample_text ("brick.step");
  g_autofree char *marked = g_strconcat ("\xEF\xBB\xBF", text, NULL);
  g_autofree char *path = mt_test_write ("part.step", marked);
  g_autoptr (MtMesh) mesh = mt_cad_test_read (path, MT_FINENESS_NORMAL, NULL);

  mt_assert_near (mt_mesh_volume (mesh), 6000, 1e-6);
}

static void
test_damaged (void)
{
  g_autofree char *path = mt_test_write ("part.step", "ISO-10303-21;\n)(\nEND-ISO-10303-21;\n");

  mt_cad_test_refuse (path, "damaged");
}

static void
test_odd_names (gconstpointer sample)
{
  g_autofree char *text = mt_cad_test_sample_text (sample);
  g_autofree char *name = g_strconcat ("-a $HOME 'b' \xff é", strrchr (sample, '.'), NULL);
  g_autofree char *path = mt_test_write (name, text);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *before = g_get_current_dir ();

  mt_cad_test_empty_cache ();
  g_assert_no_errno (chdir (folder));
  mt_mesh_unref (mt_cad_test_read (name, MT_FINENESS_NORMAL, NULL));
  g_assert_no_errno (chdir (before));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (measures); i++)
    mt_test_add_case ("/cad/measures", measures[i].file, &measures[i], test_measures);
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    mt_test_add_case ("/cad/refusal", refusals[i].file, &refusals[i], test_refusal);

  g_test_add_func ("/cad/assembly", test_assembly);
  g_test_add_func ("/cad/junk-name", test_junk_name);
  g_test_add_func ("/cad/sewing-keeps-colours", test_sewing_keeps_colours);
  g_test_add_func ("/cad/fineness", test_fineness);
  g_test_add_func ("/cad/exact-cylinder", test_exact_cylinder);
  g_test_add_func ("/cad/ball", test_ball);
  g_test_add_func ("/cad/external-reference", test_external_reference);
  g_test_add_data_func ("/cad/cut-off/step", "brick.step", test_cut_off);
  g_test_add_data_func ("/cad/cut-off/iges", "tray.iges", test_cut_off);
  g_test_add_func ("/cad/lines-missing", test_lines_missing);
  g_test_add_func ("/cad/byte-order-mark", test_byte_order_mark);
  g_test_add_func ("/cad/damaged", test_damaged);
  g_test_add_data_func ("/cad/odd-names/step", "brick.step", test_odd_names);
  g_test_add_data_func ("/cad/odd-names/iges", "tray.iges", test_odd_names);

  return mt_test_run_apart ();
}
