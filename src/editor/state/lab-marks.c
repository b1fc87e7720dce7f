#include "editor/state/lab-marks.h"

/* In millimetres: more than a file's rounding moves a part. */
#define STILL 1e-4

/* Whether the part is in both scenes, in different places. */
static gboolean
has_moved (const MtScene *scene, const MtScene *other, MtPartId id)
{
  if (!mt_scene_get_part (other, id))
    return FALSE;

  const MtTransform frames[] = { mt_scene_get_frame (scene, id), mt_scene_get_frame (other, id) };

  return !mt_transform_is_near (&frames[0], &frames[1], STILL);
}

void
mt_presence_hold_moved (MtPresence *presence, const MtScene *preview, const MtScene *revision)
{
  for (guint i = 0; preview != revision && i < mt_scene_count_parts (preview); i++) {
    const MtPart *part = mt_scene_part_at (preview, i);

    if (has_moved (preview, revision, part->id))
      mt_presence_hold (presence, part->name, mt_scene_get_frame (preview, part->id));
  }
}

static MtPartMark *
get_mark (GHashTable *marks, MtPartId id)
{
  if (!g_hash_table_contains (marks, GUINT_TO_POINTER (id)))
    g_hash_table_insert (marks, GUINT_TO_POINTER (id), g_new0 (MtPartMark, 1));
  return g_hash_table_lookup (marks, GUINT_TO_POINTER (id));
}

static void
mark_for (GHashTable *marks, const MtScene *scene, const MtPerson *person)
{
  const MtPresence *presence = &person->presence;
  const MtColour colour = mt_person_colour (person->colour);

  for (guint i = 0; i < presence->selection->len; i++) {
    const MtPart *part = mt_scene_find_part (scene, presence->selection->pdata[i], NULL);

    if (part)
      get_mark (marks, part->id)->colour = colour;
  }

  for (guint i = 0; i < presence->held->len; i++) {
    const MtHeldPart *held = &g_array_index (presence->held, MtHeldPart, i);
    const MtPart *part = mt_scene_find_part (scene, held->name, NULL);

    if (part)
      *get_mark (marks, part->id) = (MtPartMark){ colour, TRUE, held->frame };
  }
}

void
mt_lab_marks_fill (GHashTable *marks, const MtLabView *view, const MtScene *scene, gboolean lags)
{
  for (guint i = 0; lags && scene != view->scene && i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;

    if (has_moved (scene, view->scene, id))
      *get_mark (marks, id) =
        (MtPartMark){ .is_moved = TRUE, .frame = mt_scene_get_frame (view->scene, id) };
  }

  for (guint i = 0; i < view->people->len; i++)
    if (((const MtPerson *) view->people->pdata[i])->number != view->number)
      mark_for (marks, scene, view->people->pdata[i]);
}
