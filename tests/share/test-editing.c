/* Two people in one assembly: the order of their edits, holds and undo. */
#include "share/labs.h"
#include "share/limits.h"
#include "share/relay.h"
#include "support/check.h"
#include "support/files.h"

#include <glib/gstdio.h>

#define ASSEMBLY                                                                                   \
  "<assembly version='1'><part name='a'><box size='9 9 9'/></part>"                                \
  "<part name='b' at='20 0 0'><box size='9 9 9'/><sphere radius='2'/></part>"                      \
  "<part name='c'/><part name='d'/>"                                                               \
  "<joint name='j' type='revolute' parent='a' child='c'/>"                                         \
  "<joint name='k' type='revolute' parent='c' child='d'/></assembly>"

typedef struct {
  char *path;
  MtHost *host;
  MtInvitation invitation;
  MtGuest *one;
  MtGuest *two;
} Lab;

static void
set_up (Lab *lab, gconstpointer unused)
{
  lab->path = mt_test_write ("lab.xml", ASSEMBLY);
  lab->host = mt_host_start (lab->path, (MtHostOptions){ .run = mt_lab_run_commands }, NULL, NULL);
  lab->invitation = mt_test_get_invitation (lab->path, MT_RIGHT_EDIT, 0);
  lab->one = mt_test_join (&lab->invitation, "One");
  lab->two = mt_test_join (&lab->invitation, "Two");
}

static void
tear_down (Lab *lab, gconstpointer unused)
{
  mt_guest_unref (lab->one);
  g_clear_pointer (&lab->two, mt_guest_unref);
  mt_host_free (lab->host);
  g_free (lab->path);
}

static void
edit (MtGuest *guest, const char *command)
{
  g_assert_true (mt_guest_catch_up (guest, NULL));

  g_autofree char *refusal = mt_test_send (guest, command);

  g_assert_cmpstr (refusal, ==, NULL);
}

static void
assert_refused (MtGuest *guest, const char *command, const char *reason)
{
  g_autofree char *refusal = mt_test_send (guest, command);

  g_assert_nonnull (refusal);
  mt_assert_contains (refusal, reason);
}

static char *
read_file (const Lab *lab)
{
  char *text;

  g_assert_true (g_file_get_contents (lab->path, &text, NULL, NULL));
  return text;
}

static void
assert_saved (const Lab *lab, const char *piece, gboolean is_there)
{
  g_autofree char *text = read_file (lab);

  if (is_there)
    mt_assert_contains (text, piece);
  else
    g_assert_null (strstr (text, piece));
}

static void
undo (MtGuest *guest, gboolean is_redo)
{
  g_autoptr (GError) error = NULL;

  mt_guest_undo (guest, is_redo, &error);
  g_assert_no_error (error);
}

static void
test_undo_is_ones_own (Lab *lab, gconstpointer unused)
{
  edit (lab->one, "place b --at 1,2,3");
  edit (lab->one, "pose j=30 --save");
  edit (lab->two, "set b --colour '#102030'");
  edit (lab->two, "pose k=40 --save");

  undo (lab->one, FALSE);
  undo (lab->one, FALSE);
  assert_saved (lab, "at=\"20 0 0\" colour=\"#102030\"", TRUE);
  assert_saved (lab, "<set joint=\"k\" value=\"40\"/>", TRUE);
  assert_saved (lab, "<set joint=\"j\"", FALSE);
  g_assert_false (mt_guest_undo (lab->one, FALSE, NULL));

  undo (lab->one, TRUE);
  assert_saved (lab, "at=\"1 2 3\" colour=\"#102030\"", TRUE);
}

static void
test_undo_spares_later_work (Lab *lab, gconstpointer unused)
{
  g_autoptr (GError) error = NULL;

  edit (lab->one, "rename a base");
  edit (lab->one, "frame extra");
  edit (lab->two, "attach b --to extra");

  g_assert_false (mt_guest_undo (lab->one, FALSE, &error));
  mt_assert_contains (error->message, "someone else’s work");
  g_assert_null (strstr (error->message, "lab.xml"));
  assert_saved (lab, "parent=\"extra\" child=\"b\"", TRUE);

  undo (lab->one, FALSE);
  assert_saved (lab, "parent=\"a\" child=\"c\"", TRUE);

  edit (lab->one, "joint k --flip");
  edit (lab->two, "pose k=30 --save");
  g_assert_false (mt_guest_undo (lab->one, FALSE, NULL));
}

static void
test_undo_restores_the_bytes (Lab *lab, gconstpointer unused)
{
  static const char *const edits[] = {
    "remove a", "rename b beam",      "duplicate c --limb",
    "detach d", "shape b --remove 1", "couple k --to j --ratio 2"
  };

  edit (lab->one, "pose j=10 k=20 --save --save-as bent");
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autofree char *before = read_file (lab);

    edit (lab->one, edits[i]);

    g_autofree char *after = read_file (lab);

    for (int turn = 0; turn < 3; turn++) {
      undo (lab->one, turn == 1);

      g_autofree char *now = read_file (lab);

      g_assert_cmpstr (now, ==, turn == 1 ? after : before);
    }
  }
}

static void
send_step (MtGuest *guest, const char *joint, double value)
{
  g_autoptr (MtScript) script = mt_script_new ();
  g_auto (MtLabAnswer) answer = { 0 };

  mt_script_add (script, NULL, "pose %s=%f --save", joint, value);
  g_assert_true (mt_guest_run (guest, script, 0, 7, &answer, NULL));
}

static void
test_gestures_that_interleave (Lab *lab, gconstpointer unused)
{
  for (int value = 1; value <= 5; value++) {
    send_step (lab->one, "j", value);
    send_step (lab->one, "j", value + 0.5);
    send_step (lab->two, "k", -value);
  }

  undo (lab->one, FALSE);
  assert_saved (lab, "<set joint=\"j\"", FALSE);
  assert_saved (lab, "<set joint=\"k\" value=\"-5\"/>", TRUE);
}

static void
test_an_edit_that_no_longer_applies (Lab *lab, gconstpointer unused)
{
  static const char *const cases[][3] = {
    { "shape b --remove 1", "shape %s --remove=1", "changed the shapes of “b”" },
    { "attach b --to a", "place %s --at=0,0,0", "joined or freed “b”" },
    { "rename b other", "shape %s --add=box", "removed or renamed “b”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_assert_true (mt_guest_catch_up (lab->one, NULL));

    g_autoptr (MtLabView) seen = mt_guest_look (lab->one);
    g_autoptr (MtScript) script = mt_script_new ();
    g_auto (MtLabAnswer) answer = { 0 };
    g_autoptr (GError) error = NULL;

    edit (lab->two, cases[i][0]);
    mt_script_add (script, NULL, cases[i][1], "b");
    g_assert_false (mt_guest_run (lab->one, script, seen->revision, 0, &answer, &error));
    mt_assert_contains (error->message, cases[i][2]);
  }
}

static void
hold (MtGuest *guest, const char *part)
{
  g_auto (MtPresence) presence = mt_presence_new ();

  if (part)
    mt_presence_hold (&presence, part, mt_transform_translation (mt_vec3 (5, 6, 7)));
  mt_guest_show (guest, &presence);
  g_assert_true (mt_guest_catch_up (guest, NULL));
}

static gboolean
sees_held (MtGuest *guest, const char *part)
{
  g_autoptr (MtLabView) view = mt_guest_look (guest);
  const MtPerson *holder = mt_lab_view_find_holder (view, part);

  if (holder)
    mt_assert_vec3 (g_array_index (holder->presence.held, MtHeldPart, 0).frame.origin,
                    mt_vec3 (5, 6, 7), 0);
  return holder != NULL;
}

static void
test_a_held_part_is_the_holders (Lab *lab, gconstpointer unused)
{
  hold (lab->two, "c");
  hold (lab->one, "c");
  WAIT_FOR (sees_held (lab->one, "c"));
  g_assert_false (sees_held (lab->two, "c"));

  assert_refused (lab->one, "remove c", "Two is holding “c”");
  assert_refused (lab->one, "shift a --by 1,0,0", "Two is holding “c”");
  assert_refused (lab->one, "attach b --to c", "Two is holding “c”");
  assert_refused (lab->one, "duplicate d", "Two is holding “c”");
  assert_refused (lab->one, "set c --mass 3", "Two is holding “c”");
  assert_refused (lab->one, "joint j --limits -9,9", "Two is holding “c”");
  edit (lab->one, "shift b --by 1,0,0");
  undo (lab->one, FALSE);
  edit (lab->two, "pose j=5 --save");

  hold (lab->two, NULL);
  edit (lab->one, "pose j=6 --save");

  hold (lab->two, "c");
  WAIT_FOR (sees_held (lab->one, "c"));
  g_clear_pointer (&lab->two, mt_guest_unref);
  WAIT_FOR (!sees_held (lab->one, "c"));
  edit (lab->one, "remove c");
}

static gboolean
has_file_text (MtGuest *guest, const Lab *lab)
{
  g_autoptr (MtLabView) view = mt_guest_look (guest);

  return !view->problem && mt_file_holds (lab->path, view->text);
}

/* Each edit makes far more to read than its socket holds. */
static void
test_one_who_stops_reading (Lab *lab, gconstpointer unused)
{
  g_autoptr (MtRelay) relay = mt_relay_new (&lab->invitation);
  g_autoptr (MtGuest) slow = mt_test_join (&lab->invitation, "Slow");

  hold (slow, "b");
  mt_relay_stall (relay, TRUE);
  for (int i = 0; i < 150; i++) {
    g_autofree char *name = g_strnfill (100000, (char) ('a' + i % 26));
    g_autofree char *command = g_strconcat ("settings --name ", name, NULL);

    edit (lab->one, command);
  }

  WAIT_FOR (has_file_text (lab->two, lab) && !sees_held (lab->one, "b"));
  edit (lab->one, "remove b");
  mt_relay_stall (relay, FALSE);
  WAIT_FOR (has_file_text (slow, lab));
}

static void
test_an_edit_that_cannot_be_stored (Lab *lab, gconstpointer unused)
{
  g_assert_cmpint (g_unlink (lab->path), ==, 0);
  g_assert_cmpint (g_mkdir (lab->path, 0700), ==, 0);
  assert_refused (lab->one, "remove b", "folder");
  g_assert_cmpint (g_rmdir (lab->path), ==, 0);

  g_assert_false (mt_guest_undo (lab->one, FALSE, NULL));
  edit (lab->one, "shift b --by 1,0,0");
  assert_saved (lab, "name=\"b\" at=\"21 0 0\"", TRUE);
}

static void
test_parts_keep_their_ids_and_meshes (Lab *lab, gconstpointer unused)
{
  g_autoptr (MtLabView) first = mt_guest_look (lab->one);
  const MtPart *old = mt_scene_find_part (first->scene, "b", NULL);

  edit (lab->one, "remove a");
  edit (lab->one, "rename b beam");
  undo (lab->one, FALSE);
  undo (lab->one, FALSE);
  edit (lab->one, "rename b beam");

  g_autoptr (MtLabView) last = mt_guest_look (lab->one);

  g_assert_cmpstr (mt_scene_get_part (last->scene, old->id)->name, ==, "beam");
  g_assert_true (mt_scene_get_part (last->scene, old->id)->looks == old->looks);
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *name;
    void (*run) (Lab *lab, gconstpointer unused);
  } tests[] = {
    { "/lab/undo/own", test_undo_is_ones_own },
    { "/lab/undo/spares-later-work", test_undo_spares_later_work },
    { "/lab/undo/restores-the-bytes", test_undo_restores_the_bytes },
    { "/lab/undo/gestures", test_gestures_that_interleave },
    { "/lab/no-longer-applies", test_an_edit_that_no_longer_applies },
    { "/lab/holds", test_a_held_part_is_the_holders },
    { "/lab/stops-reading", test_one_who_stops_reading },
    { "/lab/cannot-be-stored", test_an_edit_that_cannot_be_stored },
    { "/lab/ids-and-meshes", test_parts_keep_their_ids_and_meshes },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].name, Lab, NULL, set_up, tests[i].run, tear_down);
  return mt_test_run_apart ();
}
