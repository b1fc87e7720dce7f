#include "edit/allowed.h"

#include "edit/seal.h"
#include "model/allowed.h"
#include "model/draft.h"

MtScene *
mt_edit_allow (const MtScene *scene, const GArray *pairs, gboolean allowed, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  if (!allowed)
    mt_draft_disallow (draft, pairs);
  return !allowed || mt_draft_allow (draft, pairs, error) ? mt_draft_seal (draft, error) : NULL;
}
