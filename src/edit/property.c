#include "edit/property.h"

#include "base/error.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/property.h"
#include "model/scene-private.h"

gconstpointer
mt_owner_find (const MtScene *scene, MtOwner owner)
{
  const MtPart *part = mt_scene_get_part (scene, owner.part);

  switch (owner.kind) {
  case MT_OWNER_PART:
    return part;
  case MT_OWNER_JOINT:
    return &part->joint;
  case MT_OWNER_SHAPE:
    return &g_array_index (part->shapes, MtShape, owner.index);
  case MT_OWNER_SENSOR:
    return mt_part_get_sensor (part, owner.index);
  default:
    return &scene->settings;
  }
}

MtScene *
mt_edit_set_property (const MtScene *scene, MtOwner owner, const MtProperty *property,
                      const char *text, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = owner.kind != MT_OWNER_ASSEMBLY ? mt_draft_edit_part (draft, owner.part) : NULL;

  if (part && owner.kind == MT_OWNER_SENSOR)
    mt_part_edit_sensors (part);
  if (part && owner.kind == MT_OWNER_JOINT && !mt_part_moves (part))
    mt_refuse (error, _ ("“%s” has no joint that moves."), part->name);
  else if (!mt_property_parse (property, (gpointer) mt_owner_find (draft, owner), text, ","))
    mt_refuse (error, _ ("“%s” is no value for “%s”."), text, property->name);
  else if (owner.kind != MT_OWNER_SHAPE || mt_draft_bake (draft, part, error))
    return mt_draft_seal (draft, error);

  return NULL;
}
