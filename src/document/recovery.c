#include "document/recovery.h"

#include "formats/xml/assembly.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* The copy STEM.xml is locked by STEM.lock. STEM.origin holds the fingerprint, a newline and the
 * path. */
struct MtRecovery {
  char *file;
  char *lock_file;
  char *origin_file;
  int lock; /* -1 while there is no copy. */

  GStrv origin; /* Of a claimed copy. */
  GThreadPool *writer;
  char *failure; /* Atomic. */
};

/* With no scene, it asks for the copy to be discarded. */
typedef struct {
  MtScene *scene;
  char *origin;
} Request;

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "mortise", "recovery", NULL);
}

static void
unlock (MtRecovery *recovery)
{
  if (recovery->lock >= 0)
    close (recovery->lock);
  recovery->lock = -1;
}

static gboolean
lock (MtRecovery *recovery, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (recovery->file);

  if (recovery->lock >= 0)
    return TRUE;

  if (g_mkdir_with_parents (folder, 0700) == 0)
    recovery->lock = g_open (recovery->lock_file, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (recovery->lock >= 0 && flock (recovery->lock, LOCK_EX | LOCK_NB) == 0)
    return TRUE;

  mt_fail_at (error, folder, 0, "%s", g_strerror (errno));
  unlock (recovery);
  return FALSE;
}

static void
carry_out (gpointer data, gpointer owner)
{
  g_autofree Request *request = data;
  g_autoptr (MtScene) scene = request->scene;
  g_autofree char *origin = request->origin;
  g_autoptr (GError) error = NULL;
  MtRecovery *recovery = owner;

  if (!scene && recovery->lock >= 0) {
    (void) g_unlink (recovery->file);
    (void) g_unlink (recovery->origin_file);
    (void) g_unlink (recovery->lock_file);
    unlock (recovery);
  }

  if (scene && !(lock (recovery, &error) &&
                 g_file_set_contents (recovery->origin_file, origin, -1, &error) &&
                 mt_assembly_save (scene, recovery->file, &error)))
    g_free (g_atomic_pointer_exchange (&recovery->failure, g_strdup (error->message)));
}

static MtRecovery *
recovery_new (const char *name)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *stem = g_build_filename (folder, name, NULL);
  MtRecovery *recovery = g_new0 (MtRecovery, 1);

  recovery->file = g_strconcat (stem, ".xml", NULL);
  recovery->lock_file = g_strconcat (stem, ".lock", NULL);
  recovery->origin_file = g_strconcat (stem, ".origin", NULL);
  recovery->lock = -1;
  recovery->writer = g_thread_pool_new (carry_out, recovery, 1, FALSE, NULL);

  return recovery;
}

MtRecovery *
mt_recovery_new (void)
{
  g_autofree char *name = g_uuid_string_random ();

  return recovery_new (name);
}

void
mt_recovery_free (MtRecovery *recovery)
{
  g_thread_pool_free (recovery->writer, FALSE, TRUE);
  unlock (recovery);

  g_free (recovery->file);
  g_free (recovery->lock_file);
  g_free (recovery->origin_file);
  g_strfreev (recovery->origin);
  g_free (recovery->failure);
  g_free (recovery);
}

void
mt_recovery_store (MtRecovery *recovery, const MtScene *scene, const char *path,
                   const char *fingerprint)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ mt_scene_ref (scene),
                        g_strconcat (fingerprint ? fingerprint : "", "\n", path, NULL) };
  g_thread_pool_push (recovery->writer, request, NULL);
}

void
mt_recovery_discard (MtRecovery *recovery)
{
  g_thread_pool_push (recovery->writer, g_new0 (Request, 1), NULL);
}

char *
mt_recovery_take_failure (MtRecovery *recovery)
{
  return g_atomic_pointer_exchange (&recovery->failure, NULL);
}

MtRecovery *
mt_recovery_claim (void)
{
  g_autofree char *path = get_folder ();
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *entry = folder ? g_dir_read_name (folder) : NULL; entry;
       entry = g_dir_read_name (folder)) {
    if (!g_str_has_suffix (entry, ".xml"))
      continue;

    g_autofree char *name = g_strndup (entry, strlen (entry) - strlen (".xml"));
    g_autoptr (MtRecovery) recovery = recovery_new (name);
    g_autofree char *origin = NULL;

    if (!lock (recovery, NULL))
      continue;

    g_file_get_contents (recovery->origin_file, &origin, NULL, NULL);
    recovery->origin = g_strsplit (origin && strchr (origin, '\n') ? origin : "\n", "\n", 2);
    return g_steal_pointer (&recovery);
  }

  return NULL;
}

const char *
mt_recovery_get_file (const MtRecovery *recovery)
{
  return recovery->file;
}

const char *
mt_recovery_get_path (const MtRecovery *recovery)
{
  return *recovery->origin[1] ? recovery->origin[1] : NULL;
}

const char *
mt_recovery_get_fingerprint (const MtRecovery *recovery)
{
  return *recovery->origin[0] ? recovery->origin[0] : NULL;
}
