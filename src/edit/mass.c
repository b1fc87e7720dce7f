#include "edit/mass.h"

#include "base/error.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/mass-properties.h"

MtScene *
mt_edit_set_density (const MtScene *scene, MtPartId id, double density, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);
  GArray *members = part->members ? mt_part_edit_members (part) : NULL;

  part->mass = (MtMassSpec){ .source = MT_MASS_BY_DENSITY, .density = density };
  for (guint i = 0; members && i < members->len; i++)
    g_array_index (members, MtMember, i).mass = part->mass;

  return density > 0 || mt_refuse (error, _ ("A density must be more than zero."))
           ? mt_draft_seal (draft, error)
           : NULL;
}

static void
set_mass (MtMassSpec *spec, double mass)
{
  if (spec->source == MT_MASS_GIVEN && spec->given.mass > 0)
    spec->given = mt_mass_rescale (spec->given, mass);
  else
    *spec = (MtMassSpec){ .source = MT_MASS_TYPED, .given.mass = mass };
}

static double
get_volume (const MtScene *scene, const GArray *ids, guint index)
{
  return mt_part_get_volume (mt_scene_get_part (scene, g_array_index (ids, MtPartId, index)))
    .body.mass;
}

MtScene *
mt_edit_set_mass (const MtScene *scene, const GArray *ids, double mass, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  double volume = 0;

  for (guint i = 0; ids->len > 1 && i < ids->len; i++)
    volume += get_volume (scene, ids, i);

  for (guint i = 0; i < ids->len; i++)
    set_mass (&mt_draft_edit_part (draft, g_array_index (ids, MtPartId, i))->mass,
              volume > 0 ? mass * get_volume (scene, ids, i) / volume : mass / ids->len);

  return mass > 0 || mt_refuse (error, _ ("A mass must be more than zero."))
           ? mt_draft_seal (draft, error)
           : NULL;
}

MtScene *
mt_edit_spread_mass (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtMassSpec *spec = &mt_draft_edit_part (draft, id)->mass;

  *spec = (MtMassSpec){ spec->given.mass > 0 ? MT_MASS_TYPED : MT_MASS_BY_DENSITY,
                        spec->density,
                        { .mass = spec->given.mass } };
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_repair_inertia (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if ((id == MT_NO_PART || id == part->id) && !mt_tensor_is_possible (part->mass.given.inertia))
      mt_draft_edit_part (draft, part->id)->mass.given.inertia =
        mt_tensor_make_possible (part->mass.given.inertia);
  }

  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_set_role (const MtScene *scene, MtPartId id, MtRole role, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  if (!mt_part_is_root (part)) {
    mt_refuse (error, _ ("“%s” hangs on a joint, so it has the role of “%s”."), part->name,
               mt_scene_get_part (scene, mt_scene_get_root (scene, id))->name);
    return NULL;
  }

  part->role = role;
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_set_inertia (const MtScene *scene, MtPartId id, MtMass mass, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_edit_part (draft, id)->mass = (MtMassSpec){ .source = MT_MASS_GIVEN, .given = mass };
  return mass.mass > 0 || mt_refuse (error, _ ("A mass must be more than zero."))
           ? mt_draft_seal (draft, error)
           : NULL;
}
