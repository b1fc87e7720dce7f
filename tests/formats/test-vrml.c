/* The VRML97 reader, construct by construct. The tests of mortise-cli have the bad files. */
#include "formats/part-file.h"
#include "geometry/shading.h"
#include "support/check.h"
#include "support/files.h"

#define HEADER "#VRML V2.0 utf8\n"
#define BOX "Shape { geometry Box { size 2 4 6 } }"
#define GEOMETRY(node) "Shape { geometry " node " }"

/* Two faces that meet at a right angle along the y axis: one looks up z, the other along x. */
#define FOLD(fields)                                                                               \
  GEOMETRY ("IndexedFaceSet { coord Coordinate { point [0 0 0, 0 1 0, -1 0 0, 0 0 -1] } "          \
            "coordIndex [0 1 2 -1 0 3 1] " fields " }")

typedef struct {
  const char *name;
  const char *text;
  MtBox bounds;
  double area; /* To 1%, which allows for the facets of round solids. */
} Case;

static const Case cases[] = {
  { "box", BOX, { { -1, -2, -3 }, { 1, 2, 3 } }, 88 },
  { "default-box", GEOMETRY ("Box {}"), { { -1, -1, -1 }, { 1, 1, 1 } }, 24 },
  { "sphere", GEOMETRY ("Sphere { radius 2 }"), { { -2, -2, -2 }, { 2, 2, 2 } }, 16 * G_PI },
  { "cylinder",
    GEOMETRY ("Cylinder { radius 2 height 6 }"),
    { { -2, -3, -2 }, { 2, 3, 2 } },
    32 * G_PI },
  { "cylinder-top",
    GEOMETRY ("Cylinder { side FALSE bottom FALSE }"),
    { { -1, 1, -1 }, { 1, 1, 1 } },
    G_PI },
  { "cone",
    GEOMETRY ("Cone { bottomRadius 3 height 4 }"),
    { { -3, -2, -3 }, { 3, 2, 3 } },
    24 * G_PI },
  { "cone-bottom", GEOMETRY ("Cone { side FALSE }"), { { -1, -1, -1 }, { 1, -1, 1 } }, G_PI },
  { "concave-polygon",
    GEOMETRY ("IndexedFaceSet { coordIndex [0 1 2 3 -1] "
              "coord Coordinate { point [0 0 0, 2 1 0, 4 0 0, 2 3 0, 99 99 99] } }"),
    { { 0, 0, 0 }, { 4, 3, 0 } },
    4 },
  { "last-face-unended", FOLD (""), { { -1, 0, -1 }, { 0, 1, 0 } }, 1 },
  { "group",
    "Group { children [ Group { children " BOX " } ] }",
    { { -1, -2, -3 }, { 1, 2, 3 } },
    88 },
  { "scale-turn-move",
    "Transform { children " BOX " translation 10 0 0 rotation 0 0 2 1.570796327 scale 3 1 1 }",
    { { 8, -3, -3 }, { 12, 3, 3 } },
    168 },
  { "center",
    "Transform { center 5 0 0 rotation 0 0 1 3.141592654 children " BOX " }",
    { { 9, -2, -3 }, { 11, 2, 3 } },
    88 },
  { "scale-orientation",
    "Transform { scale 2 1 1 scaleOrientation 1 1 1 2.094395102 children " BOX " }",
    { { -1, -4, -3 }, { 1, 4, 3 } },
    152 },
  { "nested-transforms",
    "Transform { rotation 0 0 1 1.570796327 children Transform { translation 10 0 0 children " BOX
    " } }",
    { { -2, 9, -3 }, { 2, 11, 3 } },
    88 },
  { "def-and-use",
    "DEF Part " BOX " Transform { translation 10 0 0 children USE Part }",
    { { -1, -2, -3 }, { 11, 2, 3 } },
    176 },
  { "use-takes-the-latest",
    "DEF A " BOX " DEF A " GEOMETRY ("Box {}") " USE A",
    { { -1, -2, -3 }, { 1, 2, 3 } },
    136 },
  { "comments-commas-numbers",
    "Shape{geometry Box{# size 9 9 9 }\r\nsize +2.,.4e1,,60E-1}}",
    { { -1, -2, -3 }, { 1, 2, 3 } },
    88 },
  { "nodes-without-geometry",
    "WorldInfo { info [\"a } # \\\" b\"] } DEF T TimeSensor { loop TRUE } "
    "Shape { geometry NULL } ROUTE T.time TO T.startTime " BOX,
    { { -1, -2, -3 }, { 1, 2, 3 } },
    88 },
  { "hexadecimal-indices",
    GEOMETRY ("IndexedFaceSet { coord Coordinate { point [0 0 0, 0 1 0, -1 0 0, 0 0 -1] } "
              "coordIndex [0x0 0X1 0x2 0xFFFFFFFF 0 0x03 +1 -0x1] }"),
    { { -1, 0, -1 }, { 0, 1, 0 } },
    1 },
  { "dos-end-mark", BOX "\r\n\x1a", { { -1, -2, -3 }, { 1, 2, 3 } }, 88 },
  { "inner-proto-stays-inside",
    "PROTO A [] { " BOX " } PROTO B [] { PROTO A [] { " GEOMETRY ("Box {}") " } A {} } A {} B {}",
    { { -1, -2, -3 }, { 1, 2, 3 } },
    112 },
  { "unrelated-joint-and-segment",
    "PROTO Segment [ field SFString mass \"\" ] { " BOX " } "
    "PROTO Joint [ field SFFloat scale 1 ] { Segment { mass \"light\" } } Joint { scale 2 }",
    { { -1, -2, -3 }, { 1, 2, 3 } },
    88 },
  { "h-anim",
    "PROTO Joint [ exposedField SFVec3f center 0 0 0 exposedField SFRotation rotation 0 0 1 0 "
    "exposedField MFNode children [] exposedField MFFloat ulimit [] ] "
    "{ Transform { center IS center rotation IS rotation children IS children } } "
    "PROTO Humanoid [ exposedField MFNode skeleton [] exposedField MFNode joints [] ] "
    "{ Group { children IS skeleton } } "
    "Humanoid { skeleton DEF Hip Joint { center 5 0 0 rotation 0 0 1 3.141592654 ulimit [1 1 1] "
    "children " BOX " } joints USE Hip }",
    { { 9, -2, -3 }, { 11, 2, 3 } },
    88 },
  { "unused-proto",
    "PROTO Ball [ field SFFloat r 9 eventIn SFBool on ] { " GEOMETRY (
      "Sphere { radius IS r }") " } " BOX,
    { { -1, -2, -3 }, { 1, 2, 3 } },
    88 },
};

/* Asserts that there is one warning, which holds @warning, or none if that is NULL. */
static MtMesh *
read_warned (const char *text, const char *warning)
{
  g_autofree char *path = mt_test_write ("part.wrl", text);
  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autoptr (GError) error = NULL;
  g_auto (MtPartFile) file = { 0 };

  mt_part_file_read (path, &file, warnings, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (warnings->len, ==, warning ? 1 : 0);
  if (warning)
    mt_assert_contains (g_ptr_array_index (warnings, 0), warning);

  return mt_mesh_ref (file.mesh);
}

static MtMesh *
read_nodes (const char *nodes)
{
  g_autofree char *text = g_strconcat (HEADER, nodes, NULL);

  return read_warned (text, NULL);
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (MtMesh) mesh = read_nodes (c->text);

  mt_assert_vec3 (mesh->bounds.min, c->bounds.min, 1e-6);
  mt_assert_vec3 (mesh->bounds.max, c->bounds.max, 1e-6);
  mt_assert_near (mt_mesh_area (mesh), c->area, c->area / 100);
}

static void
test_winding (void)
{
  g_autoptr (MtMesh) plain = read_nodes (FOLD (""));
  g_autoptr (MtMesh) clockwise = read_nodes (FOLD ("ccw FALSE"));
  g_autoptr (MtMesh) mirrored = read_nodes ("Transform { scale -1 1 1 children " BOX " }");
  const MtTriangle up = mt_mesh_triangle (plain, 0);
  const MtTriangle down = mt_mesh_triangle (clockwise, 0);

  mt_assert_vec3 (mt_triangle_normal (&up), mt_vec3 (0, 0, 1), 1e-12);
  mt_assert_vec3 (mt_triangle_normal (&down), mt_vec3 (0, 0, -1), 1e-12);
  mt_assert_near (mt_mesh_volume (mirrored), 48, 1e-9);
}

/* As 0xRRGGBBAA. */
static guint32
colour_at (const char *nodes, guint face, int corner)
{
  g_autoptr (MtMesh) mesh = read_nodes (nodes);
  const MtColour c = mesh->faces[face].corners[corner].colour;

  return (guint32) c.red << 24 | (guint32) c.green << 16 | (guint32) c.blue << 8 | c.alpha;
}

static void
test_colours (void)
{
#define PALETTE "color Color { color [1 0 0, 0 1 0, 0 0 1, 1 1 0] } "
  g_assert_cmphex (colour_at ("Shape { geometry Box {} appearance Appearance { material Material "
                              "{ diffuseColor 1 0.2 0 transparency 0.6 } } }",
                              0, 0),
                   ==, 0xFF330066);
  g_assert_cmphex (colour_at (FOLD (PALETTE), 1, 1), ==, 0xFFFF00FF);
  g_assert_cmphex (colour_at (FOLD (PALETTE "colorIndex [0 0 0 -1 0 2 0]"), 1, 1), ==, 0x0000FFFF);
  g_assert_cmphex (colour_at (FOLD (PALETTE "colorPerVertex FALSE"), 1, 0), ==, 0x00FF00FF);
  g_assert_cmphex (colour_at (FOLD (PALETTE "colorPerVertex FALSE colorIndex [1 2]"), 1, 0), ==,
                   0x0000FFFF);
}

static void
test_old_colours (void)
{
  static const char *const cases_by_binding[][2] = {
    { "OVERALL", "rrrrrr" },
    { "PER_FACE", "rrrggg" },
    { "PER_VERTEX", "rgrgrg" },
    { "PER_VERTEX_INDEXED", "rgrrgg" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases_by_binding); i++) {
    g_autofree char *text = g_strdup_printf (
      "#VRML V1.0 ascii\nSeparator { Material { diffuseColor [1 0 0, 0 1 0] } "
      "MaterialBinding { value %s } Coordinate3 { point [0 0 0, 0 1 0, -1 0 0, 0 0 -1] } "
      "IndexedFaceSet { coordIndex [0 1 2 -1 0 3 1] } }",
      cases_by_binding[i][0]);
    g_autoptr (MtMesh) mesh = read_warned (text, NULL);
    char found[7] = "";

    for (int k = 0; k < 6; k++)
      found[k] = mesh->faces[k / 3].corners[k % 3].colour.red > 0 ? 'r' : 'g';
    g_assert_cmpstr (found, ==, cases_by_binding[i][1]);
  }
}

static void
test_shared_points_are_not_multiplied (void)
{
  g_autoptr (GString) text = g_string_new ("#VRML V1.0 ascii\nSeparator { Coordinate3 { point [");

  for (int i = 0; i < 1000; i++)
    g_string_append_printf (text, "%d %d 0,", i, i % 2);
  g_string_append (text, "] }");
  for (int i = 2; i < 1000; i++)
    g_string_append_printf (text, "IndexedFaceSet { coordIndex [%d %d %d] }", i - 2, i - 1, i);

  g_autoptr (MtMesh) mesh = read_warned (g_string_append (text, "}")->str, NULL);

  mt_assert_near (mt_mesh_area (mesh), 998, 1e-9);
  g_assert_cmpuint (mesh->n_vertices, <, 3000);
}

/* What is drawn at the first corner of the first face. */
static MtVec3
first_normal (const char *nodes)
{
  g_autoptr (MtMesh) mesh = read_nodes (nodes);
  const float *n = g_array_index (mt_mesh_get_shading (mesh)->vertices, MtShadedVertex, 0).normal;

  return mt_vec3 (n[0], n[1], n[2]);
}

static void
test_normals (void)
{
#define NORMALS "normal Normal { vector [0.6 0 0.8, 0 0.6 0.8, 0 0 1, 1 0 0] } "
  mt_assert_vec3 (first_normal (FOLD (NORMALS)), mt_vec3 (0.6, 0, 0.8), 1e-6);
  mt_assert_vec3 (first_normal (FOLD (NORMALS "normalPerVertex FALSE normalIndex [1 3]")),
                  mt_vec3 (0, 0.6, 0.8), 1e-6);
  mt_assert_vec3 (
    first_normal ("Transform { rotation 0 0 1 1.570796327 children " FOLD (NORMALS) " }"),
    mt_vec3 (0, 0.6, 0.8), 1e-6);
}

static void
test_crease_angle (void)
{
  mt_assert_vec3 (first_normal (FOLD ("creaseAngle 1.5")), mt_vec3 (0, 0, 1), 1e-6);
  mt_assert_vec3 (first_normal (FOLD ("creaseAngle 1.6")), mt_vec3 (M_SQRT1_2, 0, M_SQRT1_2), 1e-6);
}

static void
test_inline (void)
{
  g_autofree char *leaf = mt_test_write ("links/the box.wrl", HEADER BOX);
  g_autofree char *link =
    mt_test_write ("links/link.wrl", HEADER "Inline { url [\"gone.wrl\", \"the%20box.wrl\"] }");
  g_autoptr (MtMesh) mesh =
    read_nodes ("Inline { url \"links/link.wrl\" } "
                "Transform { translation 0 0 10 children Inline { url \"links/link.wrl\" } }");

  g_assert_cmpuint (mesh->n_faces, ==, 24);
  mt_assert_vec3 (mesh->bounds.max, mt_vec3 (1, 2, 13), 1e-12);
}

static void
test_warnings (void)
{
  static const char *const files[][2] = {
    { BOX, "header" },
    { HEADER BOX "\n" GEOMETRY ("Text {}"), "part.wrl:3: Skipped" },
    { HEADER BOX "\n\nVendorGroup { children " BOX " }", "part.wrl:4: Skipped" },
    { HEADER "EXTERNPROTO Block [] []\r\nBlock {} " BOX, "part.wrl:3: Skipped" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (MtMesh) mesh = read_warned (files[i][0], files[i][1]);

    g_assert_cmpuint (mesh->n_faces, ==, 12);
  }
}

static void
test_every_cut_is_refused (void)
{
  const char *text = HEADER "Transform { children [ WorldInfo { title \"a b\" } DEF A " FOLD (
    "ccw TRUE") " USE A ] scale 1 2e0 -3 }";

  for (gsize length = 0; length < strlen (text); length++) {
    g_autofree char *start = g_strndup (text, length);
    g_autofree char *path = mt_test_write ("part.wrl", start);
    g_autoptr (GError) error = NULL;
    g_auto (MtPartFile) file = { 0 };

    g_assert_false (mt_part_file_read (path, &file, NULL, &error));
    g_assert_error (error, MT_ERROR, MT_ERROR_CONTENT);
    mt_assert_contains (error->message, "part.wrl");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/vrml/reads", cases[i].name, &cases[i], test_case);
  g_test_add_func ("/vrml/winding", test_winding);
  g_test_add_func ("/vrml/colours", test_colours);
  g_test_add_func ("/vrml/old-colours", test_old_colours);
  g_test_add_func ("/vrml/shared-points", test_shared_points_are_not_multiplied);
  g_test_add_func ("/vrml/normals", test_normals);
  g_test_add_func ("/vrml/crease-angle", test_crease_angle);
  g_test_add_func ("/vrml/inline", test_inline);
  g_test_add_func ("/vrml/warnings", test_warnings);
  g_test_add_func ("/vrml/every-cut-is-refused", test_every_cut_is_refused);

  return g_test_run ();
}
