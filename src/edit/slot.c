#include "edit/slot.h"

#include "edit/seal.h"
#include "model/draft.h"

MtScene *
mt_edit_slot (const MtScene *scene, MtPartId id, const MtSlot *old, const MtSlot *slot,
              GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  if (old)
    mt_part_remove_slot (part, *old);
  return !slot || mt_part_put_slot (part, *slot, error) ? mt_draft_seal (draft, error) : NULL;
}
