#include "share/keys.h"

#include "base/error.h"
#include "share/certificate.h"
#include "share/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define LAB "lab"

char *
mt_pass_describe (const MtPass *pass)
{
  if (pass->group == 0)
    return g_strdup (pass->right == MT_RIGHT_EDIT ? _ ("To edit") : _ ("To watch"));

  return g_strdup_printf (
    pass->right == MT_RIGHT_EDIT ? _ ("Group %u, to edit") : _ ("Group %u, to watch"), pass->group);
}

static char *
get_path (const char *name)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "mortise", "labs", NULL);

  (void) g_mkdir_with_parents (folder, 0700);
  return g_build_filename (folder, name, NULL);
}

static gboolean
write_privately (const char *path, const char *text, GError **error)
{
  return g_file_set_contents_full (
    path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

/* Each is a group that is named by its secret. */
static void
read_passes (MtKeys *keys, GKeyFile *file)
{
  g_auto (GStrv) secrets = g_key_file_get_groups (file, NULL);

  for (char **secret = secrets; *secret; secret++) {
    g_autofree char *right = g_key_file_get_string (file, *secret, "right", NULL);
    MtPass pass = { .right = g_strcmp0 (right, mt_right_names[MT_RIGHT_EDIT]) == 0 ? MT_RIGHT_EDIT
                                                                                   : MT_RIGHT_WATCH,
                    .group = (guint) g_key_file_get_integer (file, *secret, "group", NULL) };

    if (g_strlcpy (pass.secret, *secret, sizeof pass.secret) == MT_SECRET_LENGTH)
      g_array_append_val (keys->passes, pass);
  }
}

MtKeys *
mt_keys_load (const char *path, gboolean to_change, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *absolute = mt_path_resolve (path, name);
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, absolute, -1);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (MtKeys) keys = g_new (MtKeys, 1);

  *keys = (MtKeys){ .path = get_path (digest),
                    .passes = g_array_new (FALSE, FALSE, sizeof (MtPass)),
                    .lock = MT_NO_LOCK };
  if (!mt_tls_check (error) || (to_change && !mt_file_lock (keys->path, &keys->lock, error)))
    return NULL;

  keys->stamp = mt_file_get_stamp (keys->path);
  if (keys->stamp != 0 && !g_key_file_load_from_file (file, keys->path, 0, error)) {
    g_prefix_error (error, "%s: ", keys->path);
    return NULL;
  }

  g_autofree char *pem = keys->stamp != 0 ? g_key_file_get_string (file, LAB, "certificate", error)
                                          : mt_certificate_make (error);

  keys->certificate = pem ? g_tls_certificate_new_from_pem (pem, -1, error) : NULL;
  keys->address = g_key_file_get_string (file, LAB, "address", NULL);
  keys->port = (guint16) g_key_file_get_integer (file, LAB, "port", NULL);
  read_passes (keys, file);
  return keys->certificate ? g_steal_pointer (&keys) : NULL;
}

gboolean
mt_keys_save (const MtKeys *keys, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *certificate = NULL;
  g_autofree char *key = NULL;

  g_object_get (keys->certificate, "certificate-pem", &certificate, "private-key-pem", &key, NULL);

  g_autofree char *pem = g_strconcat (certificate, key, NULL);

  g_key_file_set_string (file, LAB, "certificate", pem);
  g_key_file_set_string (file, LAB, "address", keys->address);
  g_key_file_set_integer (file, LAB, "port", keys->port);
  for (guint i = 0; i < keys->passes->len; i++) {
    const MtPass *pass = &g_array_index (keys->passes, MtPass, i);

    g_key_file_set_string (file, pass->secret, "right", mt_right_names[pass->right]);
    g_key_file_set_integer (file, pass->secret, "group", (int) pass->group);
  }

  g_autofree char *text = g_key_file_to_data (file, NULL, NULL);

  return write_privately (keys->path, text, error);
}

void
mt_keys_free (MtKeys *keys)
{
  if (keys->lock != MT_NO_LOCK)
    mt_file_unlock (keys->lock);
  g_free (keys->path);
  g_clear_object (&keys->certificate);
  g_free (keys->address);
  g_array_unref (keys->passes);
  g_free (keys);
}

gboolean
mt_keys_are_stale (const MtKeys *keys)
{
  return mt_file_get_stamp (keys->path) != keys->stamp;
}

const MtPass *
mt_keys_find (const MtKeys *keys, const char *secret)
{
  for (guint i = 0; i < keys->passes->len; i++)
    if (mt_secret_equal (secret, g_array_index (keys->passes, MtPass, i).secret))
      return &g_array_index (keys->passes, MtPass, i);

  return NULL;
}

const MtPass *
mt_keys_find_kind (const MtKeys *keys, MtRight right, guint group)
{
  for (guint i = keys->passes->len; i-- > 0;) {
    const MtPass *pass = &g_array_index (keys->passes, MtPass, i);

    if (pass->right == right && pass->group == group)
      return pass;
  }

  return NULL;
}

const MtPass *
mt_keys_add (MtKeys *keys, MtRight right, guint group, GError **error)
{
  g_autofree char *secret = mt_secret_new ();
  MtPass pass = { .right = right, .group = group };

  if (keys->passes->len >= MT_MAX_INVITATIONS) {
    mt_refuse (error, _ ("There are as many invitations as the limit of %u. Withdraw some."),
               MT_MAX_INVITATIONS);
    return NULL;
  }

  g_strlcpy (pass.secret, secret, sizeof pass.secret);
  g_array_append_val (keys->passes, pass);
  return mt_keys_find_kind (keys, right, group);
}

void
mt_keys_withdraw (MtKeys *keys, const MtPass *pass)
{
  g_array_remove_index (keys->passes, (guint) (pass - &g_array_index (keys->passes, MtPass, 0)));
}

MtInvitation
mt_keys_get_invitation (const MtKeys *keys, const char *secret)
{
  g_autofree char *fingerprint = mt_certificate_get_fingerprint (keys->certificate);
  MtInvitation invitation = { .port = keys->port };

  g_strlcpy (invitation.address, keys->address, sizeof invitation.address);
  g_strlcpy (invitation.fingerprint, fingerprint, sizeof invitation.fingerprint);
  g_strlcpy (invitation.secret, secret, sizeof invitation.secret);
  return invitation;
}

char *
mt_keys_spell (const MtKeys *keys, const MtPass *pass)
{
  const MtInvitation invitation = mt_keys_get_invitation (keys, pass->secret);

  return mt_invitation_spell (&invitation);
}

gboolean
mt_keys_claim (const MtKeys *keys, MtFileLock *lock, GError **error)
{
  g_autofree char *path = g_strconcat (keys->path, ".lock", NULL);

  *lock = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (*lock < 0)
    return mt_fail_at (error, path, 0, "%s", g_strerror (errno));

  return flock (*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
         mt_refuse (error, _ ("That assembly is being shared already."));
}

/* Each host gets another, so that none can pass for the user at the next. */
char *
mt_keys_get_own_identity (const MtInvitation *invitation, const char *name)
{
  g_autofree char *path = get_path ("identity");
  g_autofree char *about = g_strconcat (invitation->fingerprint, name, NULL);
  g_auto (MtFileLock) lock = MT_NO_LOCK;
  g_autofree char *key = NULL;

  mt_file_lock (path, &lock, NULL);
  if (!g_file_get_contents (path, &key, NULL, NULL)) {
    key = mt_secret_new ();
    write_privately (path, key, NULL);
  }

  return g_compute_hmac_for_string (G_CHECKSUM_SHA256, (const guchar *) key, strlen (key), about,
                                    -1);
}
