#include "contact/collision-cache.h"
#include "contact/contacts.h"
#include "support/check.h"
#include "support/files.h"

#define CUBE "<box size='10 10 10'/>"

/* Asserts what the part "a" is up against: the pairs' descriptions, joined by semicolons. They are
 * those that @cache sees with @flags, if there is one. */
static void
check_look (MtCollisionCache *cache, MtCheckFlags flags, const char *elements, const char *wanted)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (elements);
  g_autoptr (GArray) moved = g_array_new (FALSE, FALSE, sizeof (MtPartId));
  g_autoptr (GString) found = g_string_new (NULL);
  const MtPartId id = mt_test_id (scene, "a");

  g_array_append_val (moved, id);

  g_autoptr (GArray) pairs = cache
                               ? mt_collision_cache_find (cache, scene, moved, flags, NULL)
                               : mt_contacts_find (scene, (MtPairFilter){ .moved = moved }, NULL);

  for (guint i = 0; i < pairs->len; i++) {
    g_autofree char *text =
      mt_part_contact_describe (scene, &g_array_index (pairs, MtPartContact, i));

    g_string_append_printf (found, "%s%s", i > 0 ? "; " : "", text);
  }

  g_assert_cmpstr (found->str, ==, wanted);
}

static void
check_contacts (const char *elements, const char *wanted)
{
  check_look (NULL, 0, elements, wanted);
}

static void
test_worst_first (void)
{
  check_contacts ("<part name='a' at='0 0 0'>" CUBE "</part>"
                  "<part name='b' at='10.4 0 0'>" CUBE "</part>"
                  "<part name='c' at='-10.1 0 0'>" CUBE "</part>"
                  "<part name='d' at='0 10 0'>" CUBE "</part>"
                  "<part name='e' at='0 -9 0'>" CUBE "</part>"
                  "<part name='f' at='0 0 11'>" CUBE "</part>",
                  "a to e: colliding; a to d: touching; a to c: near, 0.1 mm; "
                  "a to b: near, 0.4 mm");
}

/* The ball's box is the nearer, but the ball itself is 15 √2 - 14 = 7.2 mm away. */
static void
test_nearest_when_all_are_clear (void)
{
  check_contacts ("<part name='ball' at='20 20 0'><sphere radius='14'/></part>"
                  "<part name='a' at='0 0 0'>" CUBE "</part>"
                  "<part name='b' at='0 0 -14'>" CUBE "</part>",
                  "a to b: clear, 4 mm");
}

static void
test_carried_parts_move_too (void)
{
  check_contacts ("<part name='child'><box size='10 10 10'/></part>"
                  "<joint name='weld' parent='a' child='child' at='5 0 0'/>"
                  "<part name='a' at='0 0 0'>" CUBE "</part>"
                  "<part name='b' at='15 0 0'>" CUBE "</part>",
                  "child to b: touching");
}

static void
test_looks_do_not_collide (void)
{
  check_contacts ("<part name='b'><box size='4 4 4' for='looks'/></part>"
                  "<part name='a' at='0 0 0'>" CUBE "</part>",
                  "");
}

/* "a" slides along x from inside its base, toward a wall that it meets at 20 mm. */
#define SLIDER(value)                                                                              \
  "<part name='base' at='0 0 0'>" CUBE "</part>"                                                   \
  "<part name='a'>" CUBE "</part>"                                                                 \
  "<part name='wall' at='35 0 0'>" CUBE "</part>"                                                  \
  "<joint name='slide' type='prismatic' parent='base' child='a' at='5 0 0' axis='1 0 0' "          \
  "limits='0 50'/><pose><set joint='slide' value='" value "'/></pose>"

static void
test_vigil_follows_the_scene (void)
{
  g_autoptr (MtCollisionCache) cache = mt_collision_cache_new ();

  check_look (cache, 0, SLIDER ("17"), "a to wall: clear, 3 mm");
  check_look (cache, 0, SLIDER ("21"), "wall to a: colliding");
  check_look (cache, 0, SLIDER ("21"), "wall to a: colliding");
  check_look (cache, 0, SLIDER ("19.75"), "a to wall: near, 0.25 mm");
}

static void
test_vigil_tests_neighbours_only_if_asked (void)
{
  g_autoptr (MtCollisionCache) cache = mt_collision_cache_new ();

  check_look (cache, 0, SLIDER ("0"), "a to wall: clear, 20 mm");
  check_look (cache, MT_CHECK_ADJACENT, SLIDER ("0"), "a to base: colliding");
  check_look (cache, 0, SLIDER ("0"), "a to wall: clear, 20 mm");
}

static void
test_vigil_sees_parts_that_did_not_move (void)
{
  g_autoptr (MtCollisionCache) cache = mt_collision_cache_new ();

  check_look (cache, 0, SLIDER ("10") "<part name='stray' at='0 9 0'>" CUBE "</part>",
              "stray to base: colliding");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/contacts/worst-first", test_worst_first);
  g_test_add_func ("/contacts/nearest-when-all-are-clear", test_nearest_when_all_are_clear);
  g_test_add_func ("/contacts/carried-parts-move-too", test_carried_parts_move_too);
  g_test_add_func ("/contacts/looks-do-not-collide", test_looks_do_not_collide);
  g_test_add_func ("/vigil/follows-the-scene", test_vigil_follows_the_scene);
  g_test_add_func ("/vigil/tests-neighbours-only-if-asked",
                   test_vigil_tests_neighbours_only_if_asked);
  g_test_add_func ("/vigil/sees-parts-that-did-not-move", test_vigil_sees_parts_that_did_not_move);

  return g_test_run ();
}
