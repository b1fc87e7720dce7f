#include "contact/design.h"
#include "support/scenes.h"

#define CUBE(name, x)                                                                              \
  "DEF " name " Transform { translation " x                                                        \
  " 0 0 children Shape { geometry Box { size 10 10 10 } } }\n"

/* Cubes in a row: "a" is 1 mm deep in "b" and touches "c". */
static const char cubes[] =
  "#VRML V2.0 utf8\n" CUBE ("a", "0") CUBE ("b", "9") CUBE ("c", "-10") CUBE ("d", "40");

/* "@" stands for the file. */
#define BODY(name, place)                                                                          \
  "<part name='" name "' " place "><mesh file='@' unit='mm' up='z' body='" name "'/></part>"

/* Asserts what the part "a" of @elements is up against, among the other cubes. */
static void
check_judged (const char *elements, const char *wanted)
{
  g_autofree char *path = mt_test_write ("cubes.wrl", cubes);
  g_autofree char *all =
    g_strconcat (elements, BODY ("b", ""), BODY ("c", ""), BODY ("d", ""), NULL);
  g_auto (GStrv) pieces = g_strsplit (all, "@", -1);
  g_autofree char *filled = g_strjoinv (path, pieces);
  g_autoptr (MtScene) scene = mt_test_parse_scene (filled);
  g_autoptr (GArray) moved = mt_test_ids (scene, "a");
  g_autoptr (GArray) pairs = mt_contacts_find (scene, (MtPairFilter){ .moved = moved }, NULL);
  g_autoptr (GString) found = g_string_new (NULL);

  mt_contacts_judge (pairs, scene, G_MAXUINT, NULL);
  for (guint i = 0; i < pairs->len; i++) {
    g_autofree char *text =
      mt_part_contact_describe (scene, &g_array_index (pairs, MtPartContact, i));

    g_string_append_printf (found, "%s%s", i > 0 ? "; " : "", text);
  }

  g_assert_cmpstr (found->str, ==, wanted);
}

#define AS_IN_THE_FILE "a to b: colliding, 1 mm deep, as designed; a to c: touching, as designed"

static void
test_as_in_the_file (void)
{
  check_judged (BODY ("a", ""), AS_IN_THE_FILE);
}

static void
test_slid_along_the_faces (void)
{
  check_judged (BODY ("a", "at='0 2 0'"), AS_IN_THE_FILE);
}

static void
test_pushed_deeper (void)
{
  check_judged (BODY ("a", "at='2 0 0'"), "a to b: colliding, 3 mm deep");
  check_judged (BODY ("a", "at='-0.5 0 0'"),
                "a to c: colliding, 0.5 mm deep; a to b: colliding, 0.5 mm deep, as designed");
}

static void
test_brought_to_another (void)
{
  check_judged (BODY ("a", "at='29.8 0 0'"), "a to d: near, 0.2 mm");
}

static void
test_a_part_from_elsewhere (void)
{
  check_judged ("<part name='a'><box size='10 10 10'/></part>",
                "a to b: colliding, 1 mm deep; a to c: touching");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/design/as-in-the-file", test_as_in_the_file);
  g_test_add_func ("/design/slid-along-the-faces", test_slid_along_the_faces);
  g_test_add_func ("/design/pushed-deeper", test_pushed_deeper);
  g_test_add_func ("/design/brought-to-another", test_brought_to_another);
  g_test_add_func ("/design/a-part-from-elsewhere", test_a_part_from_elsewhere);

  return g_test_run ();
}
