#include "dynamics/engine.h"

#include "base/error.h"

#include <locale.h>
#include <setjmp.h>

/* MuJoCo's handlers are global and take no argument of ours, so the lock guards these as well. */
G_LOCK_DEFINE_STATIC (mujoco);
static jmp_buf escape;
static char complaint[1000];

typedef struct {
  MtEngine *engine;
  const char *path;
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

  engine->model = mj_loadXML (call->path, NULL, complaint, sizeof complaint);
  mj_freeLastXML ();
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
mt_engine_load (MtEngine *engine, const char *path, GError **error)
{
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t before = uselocale (plain);
  const gboolean loaded = guard (&(Call){ .engine = engine, .path = path }, error);

  uselocale (before);
  freelocale (plain);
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
