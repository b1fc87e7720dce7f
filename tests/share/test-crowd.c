/* Forty guests edit at random, over connections that break. All end with the host's bytes. */
#include "base/random.h"
#include "edit/part.h"
#include "exercise/record.h"
#include "share/labs.h"
#include "share/relay.h"
#include "support/files.h"

#define N_GUESTS 40
#define N_TURNS 12

typedef struct {
  guint group;
  guint n_done;
  guint64 random;
  MtRelay *relay;
  MtGuest *guest;
} Student;

static guint
choose (Student *self, guint count)
{
  return (guint) (mt_random_next (&self->random) % count);
}

static gboolean
send_change (Student *self, const MtScene *scene, const MtPart *part)
{
  g_autoptr (MtScene) moved =
    mt_edit_move (scene, part->id, mt_transform_translation (mt_vec3 (0, 0, 3)), NULL);

  return mt_guest_change (self->guest, scene, moved, "Move", NULL);
}

/* An exercise refuses some of these, and any may no longer apply. */
static gboolean
take_turn (Student *self)
{
  static const char *const commands[] = {
    "shift '%s' --by 3,1,0",
    "place '%s' --rotate 0,0,15",
    "attach '%s' --to base --joint continuous",
    "detach '%s'",
    "mate '%s' base",
    "set '%s' --colour '#804020'",
    "duplicate '%s'",
    "remove '%s'",
    "rename '%1$s' '%1$s+'",
    "submit",
  };
  g_autoptr (MtLabView) view = mt_guest_look (self->guest);
  const MtPart *part =
    mt_scene_part_at (view->scene, 1 + choose (self, mt_scene_count_parts (view->scene) - 1));
  const guint choice = choose (self, G_N_ELEMENTS (commands) + 3);

  if (choose (self, 8) == 0)
    mt_relay_cut (self->relay);
  if (choice == G_N_ELEMENTS (commands))
    return send_change (self, view->scene, part);
  if (choice > G_N_ELEMENTS (commands))
    return mt_guest_undo (self->guest, choose (self, 3) == 0, NULL);

  g_autofree char *command = g_strdup_printf (commands[choice], part->name);
  g_autofree char *refusal =
    mt_scene_count_parts (view->scene) > 12 || !g_str_has_prefix (command, "remove")
      ? mt_test_send (self->guest, command)
      : g_strdup ("");

  return !refusal;
}

static gpointer
work (gpointer data)
{
  Student *self = data;

  for (int turn = 0; turn < N_TURNS; turn++)
    self->n_done += take_turn (self);
  return NULL;
}

/* Those of the host's file, with its meshes named by their content. */
static GBytes *
get_saved_bytes (const char *path, guint group, MtStock *stock)
{
  g_autofree char *file = mt_group_get_path (path, group);
  g_autoptr (GBytes) bytes = mt_file_read (file, NULL);
  g_autoptr (xmlDoc) read = mt_xml_parse (file, bytes, MT_XML_STRICT, NULL);

  g_assert_true (mt_stock_name_by_content (stock, read, file, NULL));
  return mt_xml_to_bytes (read);
}

/* Without the space between elements. */
static char *
squeeze (GBytes *bytes)
{
  g_autoptr (GRegex) space = g_regex_new (">\\s+<", 0, 0, NULL);

  return g_regex_replace_literal (space, g_bytes_get_data (bytes, NULL), -1, 0, "><", 0, NULL);
}

static void
assert_has_hosts_bytes (const Student *self, const char *path, MtStock *stock)
{
  const MtInvitation invitation = mt_test_get_invitation (path, MT_RIGHT_WATCH, self->group);
  g_autoptr (MtGuest) newcomer = mt_test_join (&invitation, "Newcomer");
  g_autoptr (MtLabView) fresh = mt_guest_look (newcomer);
  g_autoptr (GBytes) saved = get_saved_bytes (path, self->group, stock);
  g_autofree char *saved_text = squeeze (saved);
  g_autofree char *fresh_text = squeeze (fresh->text);

  g_assert_cmpstr (fresh_text, ==, saved_text);
  for (int n_tries = 0;; n_tries++, g_usleep (10000)) {
    g_autoptr (MtLabView) view = mt_guest_look (self->guest);

    g_assert_cmpint (n_tries, <, 6000);
    if (!view->problem && g_bytes_equal (view->text, fresh->text))
      return;
  }
}

static void
test_crowd (gconstpointer data)
{
  const guint n_groups = GPOINTER_TO_UINT (data);
  g_autofree char *path = mt_test_path ("lab.xml");
  g_autoptr (MtStock) stock = mt_stock_new ();
  Student students[N_GUESTS];
  GThread *threads[N_GUESTS];
  guint n_done = 0;

  mt_test_copy_planetary (n_groups > 0 ? "exercise.xml" : "loose-parts.xml", path);

  g_autoptr (MtHost) host = mt_host_start (
    path, (MtHostOptions){ .n_groups = n_groups, .run = mt_lab_run_commands }, NULL, NULL);

  for (guint i = 0; i < N_GUESTS; i++) {
    const guint group = n_groups > 0 ? 1 + i % n_groups : 0;
    MtInvitation invitation = mt_test_get_invitation (path, MT_RIGHT_EDIT, group);
    g_autofree char *name = g_strdup_printf ("Student %u", i);

    students[i] =
      (Student){ group, .random = mt_random_seed (22, i), .relay = mt_relay_new (&invitation) };
    students[i].guest = mt_test_join (&invitation, name);
  }

  for (guint i = 0; i < N_GUESTS; i++)
    threads[i] = g_thread_new ("student", work, &students[i]);
  for (guint i = 0; i < N_GUESTS; i++)
    g_thread_join (threads[i]);

  /* A room answers in order, so after this it has stored even the edits whose answers were lost. */
  for (guint i = 0; i < N_GUESTS; i++)
    for (int n_tries = 0; !mt_guest_catch_up (students[i].guest, NULL); n_tries++, g_usleep (10000))
      g_assert_cmpint (n_tries, <, 6000);

  for (guint i = 0; i < N_GUESTS; i++) {
    assert_has_hosts_bytes (&students[i], path, stock);
    n_done += students[i].n_done;
  }
  g_assert_cmpuint (n_done, >, N_GUESTS * N_TURNS / 10);

  for (guint i = 0; i < N_GUESTS; i++) {
    mt_guest_unref (students[i].guest);
    mt_relay_free (students[i].relay);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/crowd/one-room", GUINT_TO_POINTER (0), test_crowd);
  g_test_add_data_func ("/crowd/fourteen-rooms", GUINT_TO_POINTER (14), test_crowd);
  return mt_test_run_apart ();
}
