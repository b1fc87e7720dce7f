#include "analysis/vigil.h"

struct MtVigil {
  MtRig *rig;
  MtChecker *checker;
};

MtVigil *
mt_vigil_new (void)
{
  return g_atomic_rc_box_new0 (MtVigil);
}

MtVigil *
mt_vigil_ref (MtVigil *vigil)
{
  return g_atomic_rc_box_acquire (vigil);
}

static void
clear_vigil (gpointer data)
{
  MtVigil *vigil = data;

  g_clear_pointer (&vigil->checker, mt_checker_free);
  g_clear_pointer (&vigil->rig, mt_rig_free);
}

void
mt_vigil_unref (MtVigil *vigil)
{
  g_atomic_rc_box_release_full (vigil, clear_vigil);
}

static void
move_on (MtVigil *vigil, const MtScene *scene, MtCheckFlags flags)
{
  MtRig *rig = mt_rig_new (scene);
  MtChecker *checker = mt_checker_new (rig, flags);

  if (vigil->checker)
    mt_checker_inherit (checker, vigil->checker);

  clear_vigil (vigil);
  *vigil = (MtVigil){ rig, checker };
}

GArray *
mt_vigil_look (MtVigil *vigil, const MtScene *scene, const GArray *moved, MtCheckFlags flags,
               GCancellable *cancellable)
{
  move_on (vigil, scene, flags);

  g_autoptr (GArray) collisions = mt_checker_list_at (vigil->checker, vigil->rig->saved);

  if (collisions->len == 0)
    return mt_contacts_find (scene, moved, vigil->checker, cancellable);

  GArray *contacts = g_array_new (FALSE, FALSE, sizeof (MtPartContact));

  for (guint i = 0; i < collisions->len; i++) {
    const MtCollision found = g_array_index (collisions, MtCollision, i);
    const MtPartContact contact = { found.pair.second,
                                    found.pair.first,
                                    { MT_CONTACT_COLLIDING, { 0, { found.where, found.where } } } };

    g_array_append_val (contacts, contact);
  }

  return contacts;
}
