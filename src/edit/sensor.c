#include "edit/sensor.h"

#include "base/error.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/foreign.h"

/* What Gazebo was told of one of another type no longer holds. */
MtScene *
mt_edit_put_sensor (const MtScene *scene, MtPartId id, const MtSensor *sensor, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);
  const MtSensor *old = mt_part_find_sensor (part, sensor->name);

  if (old && old->type != sensor->type)
    mt_draft_forget_foreign_sensor (draft, part, sensor->name);
  return mt_part_put_sensor (part, sensor, error) ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_remove_sensor (const MtScene *scene, MtPartId id, const char *name, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);
  GArray *sensors = mt_part_edit_sensors (part);
  const MtSensor *sensor = mt_part_find_sensor (part, name);

  if (!sensor) {
    mt_refuse (error, _ ("“%s” has no sensor “%s”."), part->name, name);
    return NULL;
  }

  mt_draft_forget_foreign_sensor (draft, part, name);
  g_array_remove_index (sensors, (guint) (sensor - mt_part_get_sensor (part, 0)));
  return mt_draft_seal (draft, error);
}
