#include "share/host.h"

#include "exercise/record.h"
#include "exercise/setting.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "share/company.h"
#include "share/limits.h"
#include "share/uploads.h"

struct MtHost {
  MtLabCommons lab;
  MtFileLock claim;
  MtInvitation own;

  /* These change only in the host's thread, while its owner waits. */
  GPtrArray *companies; /* By their groups. */
  gboolean is_open;

  /* And these are that thread's alone. */
  MtKeys *keys;
  MtDoor *door;
  GSource *checking;
};

/* What the host's thread is asked to do. */
typedef struct {
  MtHost *host;
  GInetAddress *address;
  guint16 port;
  MtCompany *company;
  GError *error;
} Errand;

/* Invitations are made and withdrawn in their file, by any program. */
static void
follow_keys (MtHost *self)
{
  MtKeys *keys = mt_keys_are_stale (self->keys) ? mt_keys_load (self->lab.path, FALSE, NULL) : NULL;

  if (keys) {
    mt_keys_free (self->keys);
    self->keys = keys;
  }
}

static gboolean
check (gpointer data)
{
  MtHost *self = data;

  follow_keys (self);
  for (guint i = 0; i < self->companies->len; i++)
    mt_company_check (self->companies->pdata[i], self->keys, self->is_open);
  return G_SOURCE_CONTINUE;
}

static SoupStatus
judge (gpointer owner, const char *secret, MtPass *pass)
{
  MtHost *self = owner;

  follow_keys (self);

  const MtPass *known = mt_keys_find (self->keys, secret);

  if (mt_secret_equal (secret, self->own.secret))
    *pass = (MtPass){ .right = MT_RIGHT_OWN };
  else if (!known || known->group >= self->companies->len)
    return SOUP_STATUS_FORBIDDEN;
  else if (self->lab.n_guests >= MT_MAX_GUESTS)
    return SOUP_STATUS_SERVICE_UNAVAILABLE;
  else
    *pass = *known;

  return SOUP_STATUS_OK;
}

static void
admit (gpointer owner, MtEntry entry)
{
  const MtHost *self = owner;

  mt_company_admit (self->companies->pdata[entry.pass.group], entry);
}

static void
listen_there (gpointer data)
{
  static const MtDoorClass klass = { judge, admit };
  Errand *errand = data;
  MtHost *self = errand->host;

  if (!self->door) {
    self->door = mt_door_new (self->keys->certificate, &klass, self);
    self->checking = mt_timer_start (1000, check, self);
  }

  if (mt_door_listen (self->door, errand->address, &errand->port, &errand->error))
    self->is_open = !g_inet_address_get_is_loopback (errand->address);
}

static gboolean
listen_and_note (MtHost *self, const char *text, guint16 port, GError **error)
{
  g_autoptr (GInetAddress) address =
    g_inet_address_new_from_string (text && !g_str_equal (text, "localhost") ? text : "127.0.0.1");
  Errand errand = { .host = self, .address = address, .port = port };

  if (!address)
    return mt_refuse (
      error, _ ("“%s” is no address. Give one of this computer’s, or 0.0.0.0 for all."), text);

  mt_loop_thread_call (self->lab.thread, listen_there, &errand);
  if (errand.error) {
    g_propagate_error (error, errand.error);
    return FALSE;
  }

  g_autoptr (MtKeys) keys = mt_keys_load (self->lab.path, TRUE, error);

  if (!keys)
    return FALSE;

  g_free (keys->address);
  keys->address = mt_address_get_public (address);
  keys->port = self->own.port = errand.port;
  if (!g_inet_address_get_is_any (address))
    g_strlcpy (self->own.address, keys->address, sizeof self->own.address);
  return mt_keys_save (keys, error);
}

gboolean
mt_host_listen (MtHost *host, const char *address, GError **error)
{
  return listen_and_note (host, address, host->own.port, error);
}

static gboolean
invite_all (const MtHost *self, GError **error)
{
  g_autoptr (MtKeys) keys = mt_keys_load (self->lab.path, TRUE, error);

  for (guint group = 0; keys && group < self->companies->len; group++)
    for (int right = MT_RIGHT_EDIT; right >= MT_RIGHT_WATCH; right--)
      if (!mt_keys_find_kind (keys, right, group) && !mt_keys_add (keys, right, group, error))
        return FALSE;

  return keys && mt_keys_save (keys, error);
}

static void
add_company (gpointer data)
{
  const Errand *errand = data;

  g_ptr_array_add (errand->host->companies, errand->company);
}

static gboolean
open_room (MtHost *self, const MtScene *like, MtWarnings *warnings, GError **error)
{
  Errand errand = { .host = self,
                    .company =
                      mt_company_open (&self->lab, self->companies->len, like, warnings, error) };

  if (errand.company)
    mt_loop_thread_call (self->lab.thread, add_company, &errand);
  return errand.company != NULL;
}

static gboolean
set_up_group (const MtHost *self, const MtScene *exercise, GError **error)
{
  g_autofree char *path = mt_group_get_path (self->lab.path, self->companies->len);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  g_autoptr (MtScene) fresh = mt_exercise_start_over (exercise, error);
  g_autoptr (GBytes) bytes = fresh ? mt_assembly_serialise (fresh, path, error) : NULL;

  return bytes && mt_file_write_in_folder (path, bytes, error);
}

gboolean
mt_host_add_groups (MtHost *host, guint n_groups, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtScene) exercise = mt_host_get_scene (host, 0);

  if (n_groups > 0 && !mt_scene_get_goal (exercise))
    return mt_refuse (error, _ ("Only an exercise has groups. Make one with “exercise”."));

  while (mt_host_count_groups (host) < MIN (n_groups, MT_MAX_GROUPS))
    if (!set_up_group (host, exercise, error) || !open_room (host, exercise, warnings, error))
      return FALSE;

  return invite_all (host, error);
}

/* Its certificate is saved at once, so that every reader of the keys has the same. */
static gboolean
claim (MtHost *self, GError **error)
{
  g_autoptr (MtKeys) keys = mt_keys_load (self->lab.path, TRUE, error);
  g_autofree char *secret = mt_secret_new ();

  if (!keys || !mt_keys_claim (keys, &self->claim, error))
    return FALSE;

  if (!keys->address)
    keys->address = g_strdup ("127.0.0.1");
  self->own = mt_keys_get_invitation (keys, secret);
  g_strlcpy (self->own.address, "127.0.0.1", sizeof self->own.address);
  self->keys = mt_keys_save (keys, error) ? mt_keys_load (self->lab.path, FALSE, error) : NULL;
  return self->keys != NULL;
}

static gboolean
start_listening (MtHost *self, MtHostOptions options, MtWarnings *warnings, GError **error)
{
  const guint16 last = self->own.port;
  g_autoptr (GError) cause = NULL;

  if (listen_and_note (self, options.address, options.port != 0 ? options.port : last, &cause))
    return TRUE;

  if (options.port != 0 || !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE)) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }

  mt_warn_at (warnings, NULL, 0,
              _ ("Another program has taken port %u, so send the invitations anew."), last);
  return listen_and_note (self, options.address, 0, error);
}

static gboolean
check_is_assembly (const char *path, GError **error)
{
  g_autoptr (MtScene) robot =
    mt_robot_file_is_assembly (path) ? NULL : mt_robot_load (path, (MtRobotReading){ 0 }, error);

  if (robot)
    return mt_fail_at (
      error, path, 0,
      _ ("Only an assembly can be edited. Make one of this file with “mortise-cli convert”."));
  return mt_robot_file_is_assembly (path);
}

MtHost *
mt_host_start (const char *path, MtHostOptions options, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtHost) self = g_new (MtHost, 1);

  *self =
    (MtHost){ .lab = { mt_path_absolute (path), mt_stock_new (), options.run,
                       mt_loop_thread_new ("host"), mt_uploads_measure (path) },
              .claim = MT_NO_LOCK,
              .companies = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_company_free) };

  if (!check_is_assembly (path, error) || !claim (self, error) ||
      !open_room (self, NULL, warnings, error))
    return NULL;

  g_autoptr (MtScene) scene = mt_host_get_scene (self, 0);
  const guint n_earlier = mt_scene_get_goal (scene) ? mt_groups_count (path) : 0;

  return mt_host_add_groups (self, MAX (options.n_groups, n_earlier), warnings, error) &&
             start_listening (self, options, warnings, error)
           ? g_steal_pointer (&self)
           : NULL;
}

static void
stop (gpointer data)
{
  MtHost *self = data;

  mt_timer_clear (&self->checking);
  g_clear_pointer (&self->door, mt_door_free);
  for (guint i = 0; i < self->companies->len; i++)
    mt_company_stop (self->companies->pdata[i]);
}

void
mt_host_free (MtHost *host)
{
  mt_loop_thread_call (host->lab.thread, stop, host);
  mt_loop_thread_call (host->lab.thread, (MtLoopFunc) g_ptr_array_unref, host->companies);
  mt_loop_thread_free (host->lab.thread);

  g_clear_pointer (&host->keys, mt_keys_free);
  if (host->claim != MT_NO_LOCK)
    mt_file_unlock (host->claim);
  mt_stock_free (host->lab.stock);
  g_free (host->lab.path);
  g_free (host);
}

const char *
mt_host_get_path (const MtHost *host)
{
  return host->lab.path;
}

gboolean
mt_host_is_open (const MtHost *host)
{
  return host->is_open;
}

guint
mt_host_count_groups (const MtHost *host)
{
  return host->companies->len - 1;
}

MtScene *
mt_host_get_scene (const MtHost *host, guint group)
{
  g_autoptr (MtRoomState) state =
    mt_room_get_state (mt_company_get_room (host->companies->pdata[group]));

  return mt_scene_ref (state->scene);
}

GArray *
mt_host_list_records (const MtHost *host)
{
  GArray *records = mt_records_new ();

  for (guint group = mt_host_count_groups (host) > 0; group < host->companies->len; group++) {
    g_autoptr (MtScene) scene = mt_host_get_scene (host, group);

    mt_records_add (records, group, scene);
  }

  return records;
}

MtInvitation
mt_host_get_own_invitation (const MtHost *host)
{
  return host->own;
}
