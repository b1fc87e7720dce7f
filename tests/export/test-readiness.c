/* The readiness report, its fixes, and the check in MuJoCo. */
#include "export/export.h"
#include "export/readiness.h"
#include "support/check.h"
#include "support/scenes.h"

#define CUBE "<box size='20 20 20'/>"
#define BASE "<part name='base' role='fixed'><inertia mass='1' moments='1 1 1'/></part>"
#define JOINT(name, child, motor)                                                                  \
  "<joint name='" name "' type='revolute' parent='base' child='" child "' " motor "/>"
#define HINGE(child) JOINT (child "_hinge", child, "effort='1' speed='1'")
#define LIMB(name, inside) "<part name='" name "'>" inside "</part>" HINGE (name)
#define CASE(file, unit) "<mesh file='" MT_TESTS_FOLDER "/cases/" file "' unit='" unit "'/>"

/* An assembly with just one finding. */
typedef struct {
  const char *name;
  const char *elements;
  const char *format;
  MtFindingKind kind;
  MtFix fix;
  const char *words;
} Case;

static const Case cases[] = {
  { "impossible", BASE LIMB ("a", "<inertia mass='1' moments='1 1 2.1'/>"), "urdf",
    MT_FINDING_IMPOSSIBLE_INERTIA, MT_FIX_REPAIR, "“a”" },
  { "no-inertia", BASE LIMB ("a", CUBE "<inertia mass='0.01' moments='0 0 0'/>"), "urdf",
    MT_FINDING_MISSING_INERTIA, MT_FIX_USE_DENSITY, "no inertia" },
  { "no-mass", BASE LIMB ("a", ""), "mjcf", MT_FINDING_MISSING_INERTIA, MT_FIX_TYPE_MASS,
    "0.001 kg" },
  { "dense", "<part name='a' mass='1'>" CUBE "</part>", "urdf", MT_FINDING_UNLIKELY_SIZE,
    MT_FIX_TYPE_MASS, "125000" },
  { "huge", BASE LIMB ("a", CASE ("j3.wrl", "m")), "urdf", MT_FINDING_UNLIKELY_SIZE,
    MT_FIX_USE_MILLIMETRES, "unit" },
  { "tiny",
    "<part name='a' role='fixed' scale='0.001 0.001 0.001'>" CASE ("j3.wrl", "mm") "</part>",
    "urdf", MT_FINDING_UNLIKELY_SIZE, MT_FIX_USE_METRES, "unit" },
  { "loose", BASE "<part name='a'>" CUBE "</part>", "urdf", MT_FINDING_LOOSE, MT_FIX_ATTACH,
    "“a” is loose" },
  { "no-floor", "<part name='a'>" CUBE "</part>", "mjcf", MT_FINDING_LOOSE, MT_FIX_STAND_FIRM,
    "no floor" },
  { "overlap", BASE LIMB ("a", CUBE) LIMB ("b", CUBE), "mjcf", MT_FINDING_OVERLAP, MT_FIX_ALLOW,
    "overlap" },
  { "obstacle", BASE "<part name='a' role='environment'/>", "urdf", MT_FINDING_LEFT_OUT,
    MT_FIX_NONE, "obstacle" },
  { "world", BASE LIMB ("world", CUBE), "urdf", MT_FINDING_RENAMED, MT_FIX_NONE, "world_part" },
  { "alike", BASE "<part name='a'>" CUBE "</part>" JOINT ("a", "a", "effort='1' speed='1'"), "urdf",
    MT_FINDING_RENAMED, MT_FIX_NONE, "Gazebo" },
  { "no-effort", BASE "<part name='a'>" CUBE "</part>" JOINT ("j", "a", ""), "urdf",
    MT_FINDING_FILLED_IN, MT_FIX_NONE, "load: j." },
  { "friction", "<part name='a' friction='2'>" CUBE "</part>", "ros2", MT_FINDING_LEFT_OUT,
    MT_FIX_NONE, "friction" },
  { "joints", BASE LIMB ("a", CUBE), "gltf", MT_FINDING_LEFT_OUT, MT_FIX_NONE, "no joints" },
  { "kept", BASE "<urdf>&lt;gazebo/></urdf>", "mjcf", MT_FINDING_LEFT_OUT, MT_FIX_NONE, "kept" },
  { "ill-formed", BASE "<urdf>&lt;gazebo></urdf>", "urdf", MT_FINDING_LEFT_OUT, MT_FIX_NONE,
    "well-formed" },
  { "stale-link", BASE "<urdf>&lt;gazebo reference='base'/>&lt;gazebo reference='old'/></urdf>",
    "urdf", MT_FINDING_STALE, MT_FIX_NONE, "“old”" },
  { "stale-joint", BASE "<urdf>&lt;transmission>&lt;joint name='old'/>&lt;/transmission></urdf>",
    "urdf", MT_FINDING_STALE, MT_FIX_NONE, "“old”" },
};

/* Beside a fault, the notes on what the format does are not counted. */
static guint
count_findings (const GArray *findings, const Case *wanted)
{
  guint count = 0;

  for (guint i = 0; i < findings->len; i++)
    count += wanted->kind >= MT_FINDING_RENAMED ||
             g_array_index (findings, MtFinding, i).kind < MT_FINDING_RENAMED;

  return count;
}

static void
test_finding (gconstpointer data)
{
  const Case *wanted = data;
  g_autoptr (MtScene) scene = mt_test_parse_scene (wanted->elements);
  g_autoptr (GArray) findings = mt_readiness_check (scene, mt_exporter_find (wanted->format));

  g_assert_cmpuint (count_findings (findings, wanted), ==, 1);

  const MtFinding *finding = &g_array_index (findings, MtFinding, 0);

  g_assert_cmpint (finding->kind, ==, wanted->kind);
  g_assert_cmpint (finding->fix, ==, wanted->fix);
  mt_assert_contains (finding->text, wanted->words);
  if (finding->fix == MT_FIX_NONE || finding->fix >= MT_FIX_ATTACH)
    return;

  mt_test_edit (scene, mt_finding_fix, finding, NULL);

  g_autoptr (GArray) left = mt_readiness_check (scene, mt_exporter_find (wanted->format));

  g_assert_cmpuint (count_findings (left, wanted), ==, 0);
}

/* A change to an exported URDF. */
typedef struct {
  const char *name;
  const char *right;
  const char *wrong;
  gboolean agrees;
} Slip;

static const Slip slips[] = {
  { "none", "<link", "<link", TRUE },
  { "axis", "<axis xyz=\"0 0 1\"", "<axis xyz=\"0 0 -1\"", FALSE },
  { "centre", "0.007", "0.007002", FALSE },
  { "mass", "value=\"2\"", "value=\"2.00001\"", FALSE },
  { "moment", "ixx=\"3\"", "ixx=\"3.00005\"", FALSE },
  { "product", "ixy=\"0.5\"", "ixy=\"-0.5\"", FALSE },
};

static void
test_check (gconstpointer data)
{
  const Slip *slip = data;
  g_autoptr (MtScene) scene = mt_test_parse_scene (
    BASE LIMB ("a", "<inertia mass='2' at='0 0 7' moments='3 4 5' products='0.5 0 0'/>"));
  g_autofree char *path = mt_test_write ("a.urdf", "");
  g_autoptr (MtExport) export =
    mt_export (scene, path, (MtExportOptions){ .exporter = mt_exporter_find ("urdf") }, NULL);
  g_autoptr (MtExportModel) plan = mt_export_model_new (scene, MT_EXPORT_MODEL_URDF);
  g_autoptr (MtOutput) output = mt_output_new (".");
  g_autofree char *written = NULL;
  MtExportCheck trial;

  g_assert_nonnull (export);
  g_assert_true (g_file_get_contents (path, &written, NULL, NULL));

  g_autoptr (GString) text = g_string_new (written);

  g_assert_cmpuint (g_string_replace (text, slip->right, slip->wrong, 1), ==, 1);
  g_assert_true (g_file_set_contents (path, text->str, -1, NULL));
  g_assert_true (mt_export_check_run (&trial, plan, path, output, NULL));
  g_assert_cmpint (mt_export_check_agrees (&trial), ==, slip->agrees);
  mt_export_check_clear (&trial);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/readiness", cases[i].name, &cases[i], test_finding);
  for (gsize i = 0; i < G_N_ELEMENTS (slips); i++)
    mt_test_add_case ("/trial", slips[i].name, &slips[i], test_check);

  return g_test_run ();
}
