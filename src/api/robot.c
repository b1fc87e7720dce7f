#include "api/robot.h"

#include "base/error.h"

static GPrivate last_error = G_PRIVATE_INIT (g_free);

MortiseRobot *
mt_robot_new (const MtScene *scene, const char *path, const char *warnings)
{
  MortiseRobot *robot = g_new (MortiseRobot, 1);

  *robot =
    (MortiseRobot){ .scene = mt_scene_ref (scene),
                    .tree = mt_kinematic_tree_new (scene),
                    .collisions = g_array_new (FALSE, FALSE, sizeof (MtCollision)),
                    .path = g_strdup (path),
                    .fingerprints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                    .warnings = g_utf8_make_valid (warnings, -1),
                    .names = g_string_chunk_new (256) };
  return robot;
}

static void
drop_tree (MortiseRobot *robot)
{
  for (gsize i = 0; i < G_N_ELEMENTS (robot->checkers); i++)
    g_clear_pointer (&robot->checkers[i], mt_collision_checker_free);
  mt_kinematic_tree_free (robot->tree);
}

void
mt_robot_free (MortiseRobot *robot)
{
  g_clear_pointer (&robot->guest, mt_guest_unref);
  g_clear_pointer (&robot->host, mt_host_free);
  drop_tree (robot);
  mt_scene_unref (robot->scene);
  g_array_unref (robot->collisions);
  g_free (robot->path);
  g_hash_table_unref (robot->fingerprints);
  g_free (robot->warnings);
  g_string_chunk_free (robot->names);
  g_free (robot);
}

void
mt_robot_set_scene (MortiseRobot *robot, const MtScene *scene)
{
  drop_tree (robot);
  mt_scene_advance (&robot->scene, mt_scene_ref (scene));
  robot->tree = mt_kinematic_tree_new (scene);
  g_array_set_size (robot->collisions, 0);
}

int
mt_library_fail (GError *error)
{
  g_private_replace (&last_error, g_utf8_make_valid (error->message, -1));
  g_error_free (error);
  return -1;
}

const char *
mt_library_get_error (void)
{
  return g_private_get (&last_error) ? g_private_get (&last_error) : "";
}

gboolean
mt_library_check_given (gconstpointer pointer)
{
  GError *error = NULL;

  if (!pointer && !mt_refuse (&error, _ ("An argument is NULL.")))
    mt_library_fail (error);
  return pointer != NULL;
}

gboolean
mt_library_check_flags (const MortiseRobot *robot, int flags)
{
  GError *error = NULL;

  if (flags & ~MORTISE_CHECK_ADJACENT)
    mt_refuse (&error, _ ("The flags %d are not known to this version of Mortise."), flags);
  else if (mt_scene_check_solids (robot->scene, &error))
    return TRUE;

  mt_library_fail (error);
  return FALSE;
}
