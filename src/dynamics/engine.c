#include "dynamics/engine.h"

#include "base/error.h"
#include "dynamics/versions.h"
#include "geometry/mass.h"

#include <locale.h>
#include <setjmp.h>

/* MuJoCo's handlers are global and take no argument of ours, so the lock guards these as well. */
G_LOCK_DEFINE_STATIC (mujoco);
static jmp_buf escape;
static char complaint[1000];

typedef struct {
  MtEngine *engine;
  const char *path;
  GHashTable *files;
  mjVFS *folder;
  void (*function) (const mjModel *model, mjData *data);
} Call;

static void
on_error (const char *message)
{
  g_strlcpy (complaint, message, sizeof complaint);
  longjmp (escape, 1); /* NOLINT(cert-err52-cpp): the only way back from its handler. */
}

/* By default it would print, and write a log into the working folder. */
static void
on_warning (const char *message)
{
}

static void
add_file (gpointer name, gpointer bytes, gpointer folder)
{
  mt_mujoco_add_file (folder, name, bytes);
}

static gboolean
attempt (const Call *call)
{
  MtEngine *engine = call->engine;

  if (setjmp (escape) != 0)
    return FALSE;

  if (call->function) {
    call->function (engine->model, engine->data);
    return TRUE;
  }

  mj_defaultVFS (call->folder);
  g_hash_table_foreach (call->files, add_file, call->folder);
  engine->model = mj_loadXML (call->path, call->folder, complaint, sizeof complaint);
  mj_freeLastXML ();

  if (engine->model)
    mt_mujoco_make_room (engine->model);
  engine->data = engine->model ? mj_makeData (engine->model) : NULL;
  return engine->data != NULL;
}

static gboolean
guard (const Call *call, GError **error)
{
  G_LOCK (mujoco);
  mju_user_error = on_error;
  mju_user_warning = on_warning;

  const gboolean done =
    attempt (call) || mt_refuse (error, "%s", g_strdelimit (g_strstrip (complaint), "\n", ' '));

  G_UNLOCK (mujoco);
  return done;
}

gboolean
mt_engine_load (MtEngine *engine, const char *path, GHashTable *files, GError **error)
{
  g_autofree mjVFS *folder = g_new0 (mjVFS, 1);
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t before = uselocale (plain);
  const gboolean loaded =
    guard (&(Call){ .engine = engine, .path = path, .files = files, .folder = folder }, error);

  uselocale (before);
  freelocale (plain);
  mj_deleteVFS (folder);
  return loaded;
}

void
mt_engine_clear (MtEngine *engine)
{
  g_clear_pointer (&engine->data, mj_deleteData);
  g_clear_pointer (&engine->model, mj_deleteModel);
}

gboolean
mt_engine_run (MtEngine *engine, void (*function) (const mjModel *model, mjData *data),
               GError **error)
{
  return guard (&(Call){ .engine = engine, .function = function }, error);
}

MtTransform
mt_engine_read_frame (const mjtNum *positions, const mjtNum *matrices, int body)
{
  const mjtNum *p = positions + 3 * (gsize) body;
  const mjtNum *m = matrices + 9 * (gsize) body;

  return (MtTransform){ { { m[0], m[3], m[6] }, { m[1], m[4], m[7] }, { m[2], m[5], m[8] } },
                        mt_vec3_scale (mt_vec3 (p[0], p[1], p[2]), MT_METRE) };
}
