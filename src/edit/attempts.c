#include "edit/attempts.h"

#include "base/limits.h"
#include "edit/seal.h"
#include "model/draft.h"

static MtScene *
set_attempts (const MtScene *scene, const GPtrArray *attempts, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_set_exercise (draft, mt_scene_get_goal (scene), attempts);
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_note_attempt (const MtScene *scene, const char *who, const char *command,
                      const char *reason, GError **error)
{
  g_autoptr (GPtrArray) attempts = mt_attempts_new (mt_scene_get_attempts (scene));
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *when = g_date_time_format (now, "%FT%TZ");

  if (attempts->len >= MT_MAX_ATTEMPTS) {
    mt_refuse (error, _ ("The exercise has had its limit of %u attempts."), MT_MAX_ATTEMPTS);
    return NULL;
  }

  mt_attempts_add (attempts, (MtAttempt){ when, (char *) who, (char *) command, (char *) reason });
  return set_attempts (scene, attempts, error);
}

MtScene *
mt_edit_keep_attempts (const MtScene *scene, const MtScene *later)
{
  const GPtrArray *attempts = mt_scene_get_attempts (later);
  MtScene *kept = attempts && mt_scene_get_goal (scene) && attempts != mt_scene_get_attempts (scene)
                    ? set_attempts (scene, attempts, NULL)
                    : NULL;

  return kept ? kept : mt_scene_ref (scene);
}

MtScene *
mt_edit_forget_attempts (const MtScene *scene, GError **error)
{
  g_autoptr (GPtrArray) none = mt_attempts_new (NULL);

  return set_attempts (scene, none, error);
}
