/* The CPU time of “mortise-cli info” on large VRML files, against that of “wc -w”. Every file
 * holds closed rings, so that the test for closedness cannot stop early. */
#include "bench/cost.h"

#include <glib/gstdio.h>
#include <math.h>

#define TRIANGLES 1300000
#define ROUNDS 5

typedef struct {
  const char *name;
  guint ring_triangles; /* Or 0 for a single ring. */
  const char *triple;   /* The format of a point or a normal. */
  const char *face;
  gboolean has_normals;
  gboolean is_soup; /* Each triangle has points of its own. */
} Style;

#define PLAIN_TRIPLE "        %.6f %.6f %.6f,\n"
#define PLAIN_FACE "        %u, %u, %u, -1,\n"

static const Style styles[] = {
  { "One mesh", 0, PLAIN_TRIPLE, PLAIN_FACE, FALSE, FALSE },
  { "With normals", 0, PLAIN_TRIPLE, PLAIN_FACE, TRUE, FALSE },
  { "With exponents", 0, "        %.8e %.8e %.8e,\n", PLAIN_FACE, FALSE, FALSE },
  { "With 17 digits", 0, "        %.17g %.17g %.17g,\n", PLAIN_FACE, FALSE, FALSE },
  { "An index a line", 0, PLAIN_TRIPLE, "\t%u,\n\t%u,\n\t%u,\n\t-1,\n", FALSE, FALSE },
  { "No spare space", 0, "%g %g %g,", "%u,%u,%u,-1,", FALSE, FALSE },
  { "Shapes of 72 triangles", 72, PLAIN_TRIPLE, PLAIN_FACE, FALSE, FALSE },
  { "No shared points", 0, PLAIN_TRIPLE, PLAIN_FACE, FALSE, TRUE },
};

/* A ring has @side × @side points, and two triangles for each. */
static guint
corner_point (guint side, guint corner)
{
  static const guint steps[6][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 } };
  const guint *step = steps[corner % 6];

  return (corner / 6 / side + step[0]) % side * side + (corner / 6 + step[1]) % side;
}

/* With a @radius of 0 and a @thickness of 1, these are the normals. */
static void
write_points (FILE *file, const Style *style, guint side, double radius, double thickness)
{
  for (guint i = 0; i < side * side * (style->is_soup ? 6 : 1); i++) {
    const guint point = style->is_soup ? corner_point (side, i) : i;
    const guint row = point / side;
    const double around = 2 * G_PI * row / side;
    const double across = 2 * G_PI * (point % side) / side;
    const double reach = radius + thickness * cos (across);

    g_fprintf (file, style->triple, reach * cos (around), reach * sin (around),
               thickness * sin (across));
  }
}

static void
write_ring (FILE *file, const Style *style, guint side, guint number)
{
  g_fprintf (file,
             "DEF Ring%u Transform { translation 0 0 %u children Shape {\n"
             "  appearance Appearance { material Material { diffuseColor 0.8 0.4 0.1 } }\n"
             "  geometry IndexedFaceSet {\n    solid TRUE\n    coord Coordinate { point [\n",
             number, 70 * number);
  write_points (file, style, side, 100, 30);

  if (style->has_normals) {
    g_fprintf (file, "    ] }\n    normal Normal { vector [\n");
    write_points (file, style, side, 0, 1);
  }

  g_fprintf (file, "    ] }\n    coordIndex [\n");
  for (guint i = 0; i < 6 * side * side; i += 3) {
    guint points[3];

    for (guint k = 0; k < 3; k++)
      points[k] = style->is_soup ? i + k : corner_point (side, i + k);
    g_fprintf (file, style->face, points[0], points[1], points[2]);
  }
  g_fprintf (file, "    ]\n  }\n} }\n");
}

/* Returns the size in megabytes. */
static double
write_file (const char *path, const Style *style, guint triangles)
{
  const guint each = style->ring_triangles > 0 ? style->ring_triangles : triangles;
  FILE *file = g_fopen (path, "w");

  g_assert_nonnull (file);
  g_fprintf (file, "#VRML V2.0 utf8\n");
  for (guint i = 0; i * each < triangles; i++)
    write_ring (file, style, (guint) ceil (sqrt (each / 2.0)), i);

  const long size = ftell (file);

  g_assert_cmpint (fclose (file), ==, 0);
  return (double) size / 1e6;
}

static void
compare (const char *cli, const char *path, const Style *style, guint triangles)
{
  const double size = write_file (path, style, triangles);
  Cost info = { .seconds = INFINITY };
  Cost count = { .seconds = INFINITY };

  for (int i = 0; i < ROUNDS; i++) {
    cost_run ((const char *[]){ cli, "info", path, NULL }, &info);
    cost_run ((const char *[]){ "wc", "-w", path, NULL }, &count);
  }

  g_print ("%-24s %9u %6.1f %8.0f %8.0f %6.2f %8.0f\n", style->name, triangles, size,
           1000 * info.seconds, 1000 * count.seconds, info.seconds / count.seconds, info.mebibytes);
}

/* Takes the path of mortise-cli and, to keep the files for a profiler, a folder. */
int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, >, 1);

  g_autofree char *folder = argc > 2 ? g_strdup (argv[2]) : g_dir_make_tmp ("vrml-XXXXXX", NULL);

  g_setenv ("LC_ALL", "C", TRUE);
  g_print ("%-24s %9s %6s %8s %8s %6s %8s\n", "File", "Triangles", "MB", "info, ms", "wc, ms",
           "Ratio", "Peak MiB");

  for (gsize i = 0; i < G_N_ELEMENTS (styles); i++) {
    g_autofree char *path = g_strdup_printf ("%s/%zu.wrl", folder, i);

    compare (argv[1], path, &styles[i], TRIANGLES / 10);
    compare (argv[1], path, &styles[i], TRIANGLES);
    if (argc == 2)
      g_remove (path);
  }

  return argc == 2 ? g_rmdir (folder) : 0;
}
