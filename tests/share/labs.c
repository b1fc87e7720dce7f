#include "share/labs.h"

#include "formats/robot-file.h"
#include "formats/xml/assembly.h"

void
mt_test_copy_planetary (const char *name, const char *path)
{
  g_autofree char *sample = g_build_filename (MT_TESTS_FOLDER, "../models/planetary", name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (MtScene) scene = mt_robot_load (sample, (MtRobotReading){ 0 }, &error);

  g_assert_no_error (error);
  g_assert_true (mt_assembly_save (scene, path, NULL));
}

MtInvitation
mt_test_get_invitation (const char *path, MtRight right, guint group)
{
  g_autoptr (MtKeys) keys = mt_keys_load (path, FALSE, NULL);

  return mt_keys_get_invitation (keys, mt_keys_find_kind (keys, right, group)->secret);
}

MtGuest *
mt_test_join (const MtInvitation *invitation, const char *name)
{
  g_autoptr (GError) error = NULL;
  MtGuest *guest =
    mt_guest_join (invitation, (MtGuestOptions){ .name = name, .identity = name }, &error);

  g_assert_no_error (error);
  return guest;
}

char *
mt_test_send (MtGuest *guest, const char *command)
{
  g_autoptr (MtScript) script = mt_script_new ();
  g_autoptr (MtLabView) view = mt_guest_look (guest);
  g_auto (MtLabAnswer) answer = { 0 };
  g_autoptr (GError) error = NULL;
  GStrv words;

  g_assert_true (g_shell_parse_argv (command, NULL, &words, NULL));
  g_ptr_array_add (script, words);
  if (!mt_guest_run (guest, script, view->revision, 0, &answer, &error))
    return g_strdup (error->message);
  return answer.outcome == MT_OUTCOME_NO ? g_strdup (answer.text) : NULL;
}
