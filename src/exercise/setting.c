#include "exercise/setting.h"

#include "base/limits.h"
#include "base/text.h"
#include "edit/attempts.h"
#include "edit/copy.h"
#include "edit/joint.h"
#include "edit/layout.h"
#include "edit/part.h"
#include "edit/seal.h"
#include "exercise/joins.h"
#include "exercise/mateable.h"
#include "geometry/signature.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/rules.h"
#include "model/slot.h"

/* Beyond what any fit forgives, and growing with each round of decoys. */
#define DECOY_FACTOR 1.25

static gboolean
are_alike (const MtPart *a, const MtPart *b)
{
  return mt_signature_is_congruent (mt_mesh_get_signature (mt_part_get_shown_mesh (a)),
                                    mt_mesh_get_signature (mt_part_get_shown_mesh (b)));
}

/* The longest of @kinds that begins its name; or else that of the first part that is like it. */
static const char *
choose_kind (const MtScene *scene, guint index, const char *const *kinds,
             const MtExerciseGoal *goal)
{
  const MtPart *part = mt_scene_part_at (scene, index);
  const char *kind = NULL;

  for (; kinds && *kinds; kinds++)
    if (g_str_has_prefix (part->name, *kinds) && (!kind || strlen (*kinds) > strlen (kind)))
      kind = *kinds;

  for (guint i = 0; i < index && !kind; i++)
    if (mt_part_get_shown_mesh (mt_scene_part_at (scene, i)) &&
        are_alike (mt_scene_part_at (scene, i), part))
      kind = g_hash_table_lookup (goal->kinds, mt_scene_part_at (scene, i)->name);

  return kind ? kind : part->name;
}

static gboolean
is_of_kind (gpointer part, gpointer kind, gpointer wanted)
{
  return g_str_equal (kind, wanted);
}

static gboolean
sort_into_kinds (const MtScene *scene, const char *const *kinds, MtExerciseGoal *goal,
                 GError **error)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_part_get_shown_mesh (mt_scene_part_at (scene, i)))
      g_hash_table_insert (goal->kinds, g_strdup (mt_scene_part_at (scene, i)->name),
                           g_strdup (choose_kind (scene, i, kinds, goal)));

  for (; kinds && *kinds; kinds++) {
    if (!mt_rules_check_name (*kinds, error))
      return FALSE;
    if (!g_hash_table_find (goal->kinds, is_of_kind, (gpointer) *kinds))
      return mt_refuse (error, _ ("No part’s name begins with “%s”."), *kinds);
  }

  return TRUE;
}

/* Whether a part of another shape may take its place. */
static gboolean
has_stand_in (const MtScene *scene, const MtExerciseGoal *goal, const MtPart *part)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *other = mt_scene_part_at (scene, i);

    if (g_strcmp0 (g_hash_table_lookup (goal->kinds, other->name),
                   g_hash_table_lookup (goal->kinds, part->name)) == 0 &&
        !are_alike (other, part))
      return TRUE;
  }

  return FALSE;
}

static guint
find_place (MtExerciseGoal *goal, GPtrArray *placed, const MtPart *part)
{
  guint place = placed->len;

  if (!g_ptr_array_find (placed, part, &place)) {
    place = placed->len;
    g_ptr_array_add (placed, (gpointer) part);
    g_ptr_array_add (goal->places, g_strdup (g_hash_table_lookup (goal->kinds, part->name)));
  }

  return place;
}

static gboolean
is_gear (const MtPart *part)
{
  for (guint i = 0; part->slots && i < part->slots->len; i++)
    if (mt_slot_is_gear (&g_array_index (part->slots, MtSlot, i)))
      return TRUE;

  return FALSE;
}

/* Returns the part in each place. */
static GPtrArray *
list_joins (const MtScene *scene, MtExerciseGoal *goal)
{
  g_autoptr (GArray) joins = mt_joins_list (scene);
  GPtrArray *placed = g_ptr_array_new ();

  for (guint i = 0; i < joins->len; i++) {
    MtJoin join = g_array_index (joins, MtJoin, i);

    for (int k = 0; k < 2; k++) {
      const MtPart *part = mt_scene_part_at (scene, join.ends[k]);

      join.ends[k] = find_place (goal, placed, part);
      if (join.type == MT_JOIN_FIXED && has_stand_in (scene, goal, part))
        join.n_measures = 1;
    }
    for (guint k = 0; k < join.n_measures; k++)
      join.measures[k] = round (1000 * join.measures[k]) / 1000;
    g_array_append_val (goal->joins, join);
  }

  for (guint a = 0; a < placed->len; a++)
    for (guint b = a + 1; b < placed->len && is_gear (placed->pdata[a]); b++)
      if (is_gear (placed->pdata[b]) &&
          mt_joins_check_mesh (scene, placed->pdata[a], placed->pdata[b], NULL))
        g_array_append_vals (goal->joins, &(MtJoin){ .ends = { a, b }, .type = MT_JOIN_GEARS }, 1);

  return placed;
}

static gboolean
take_apart (MtScene **scene, const GPtrArray *placed, GError **error)
{
  for (guint i = placed->len; i-- > 0;) {
    const MtPart *part = mt_scene_get_part (*scene, ((const MtPart *) placed->pdata[i])->id);

    if (mt_joins_find_carrier (*scene, part) &&
        !mt_scene_advance (scene, mt_edit_detach (*scene, part->id, error)))
      return FALSE;
  }

  return TRUE;
}

/* The first part is left out, since all else is measured against it. */
static gboolean
add_decoy (MtScene **scene, const GPtrArray *placed, guint number, GError **error)
{
  const MtPart *model = placed->pdata[placed->len - 1 - number % (placed->len - 1)];
  const guint turn = number / (placed->len - 1);
  const guint index = mt_scene_count_parts (*scene);
  const double factor = pow (DECOY_FACTOR, (number % 2 == 0 ? 1 : -1) * (turn + 1.0));

  return mt_scene_advance (scene, mt_edit_duplicate (*scene, model->id, FALSE, error)) &&
         mt_scene_advance (scene, mt_edit_scale (*scene, mt_scene_part_at (*scene, index)->id,
                                                 mt_vec3_scale (model->scale, factor), error));
}

static gboolean
lay_out (MtScene **scene, const MtPart *first, GError **error)
{
  g_autoptr (GArray) loose = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (*scene); i++) {
    const MtPart *part = mt_scene_part_at (*scene, i);

    if (mt_part_is_root (part) && part->role == MT_ROLE_FLOATING &&
        part->id != mt_scene_get_root (*scene, first->id))
      g_array_append_val (loose, part->id);
  }

  return mt_scene_advance (scene, mt_layout_spread (*scene, loose, error));
}

static gboolean
check_suitable (const MtScene *solved, guint n_decoys, GError **error)
{
  MtBody body;

  if (mt_scene_get_goal (solved))
    return mt_refuse (error, _ ("This is an exercise already."));
  if (mt_scene_count_parts (solved) + n_decoys > MT_MAX_EXERCISE_PARTS)
    return mt_refuse (error, _ ("There are more parts than the limit of %u."),
                      MT_MAX_EXERCISE_PARTS);

  for (guint i = 0; i < mt_scene_count_parts (solved); i++)
    if (mt_part_get_problem (mt_scene_part_at (solved, i)))
      return mt_scene_get_body (solved, mt_scene_part_at (solved, i)->id, &body, error);

  return TRUE;
}

MtScene *
mt_exercise_start_over (const MtScene *exercise, GError **error)
{
  const MtExerciseGoal *goal = mt_scene_get_goal (exercise);
  g_autoptr (MtScene) scene = mt_scene_ref (exercise);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  const MtPart *first = NULL;

  for (guint i = 0; i < mt_scene_count_parts (exercise); i++) {
    const MtPart *part = mt_scene_part_at (exercise, i);
    const char *kind = g_hash_table_lookup (goal->kinds, part->name);

    if (kind)
      g_ptr_array_add (parts, (gpointer) part);
    if (!first && goal->places->len > 0 && g_strcmp0 (kind, goal->places->pdata[0]) == 0)
      first = part;
  }

  if (mt_scene_get_attempts (exercise)->len > 0 && first &&
      (!take_apart (&scene, parts, error) || !lay_out (&scene, first, error)))
    return NULL;

  return mt_edit_forget_attempts (scene, error);
}

MtScene *
mt_exercise_set (const MtScene *solved, MtExerciseOptions options, GError **error)
{
  g_autoptr (MtExerciseGoal) goal = mt_exercise_goal_new ();
  g_autoptr (GPtrArray) attempts = mt_attempts_new (NULL);
  g_autoptr (MtScene) scene = mt_scene_ref (solved);

  if (!check_suitable (solved, options.n_decoys, error) ||
      !sort_into_kinds (solved, options.kinds, goal, error))
    return NULL;

  g_autoptr (GPtrArray) placed = list_joins (solved, goal);
  gboolean is_ready =
    placed->len > 1
      ? take_apart (&scene, placed, error)
      : mt_refuse (error, _ ("No parts are joined, so there would be nothing to do."));

  if (is_ready)
    mt_goal_warn_of_unmateable (goal, placed, scene, options.warnings);
  for (guint i = 0; is_ready && i < options.n_decoys; i++)
    is_ready = add_decoy (&scene, placed, i, error);
  if (!is_ready || !lay_out (&scene, placed->pdata[0], error))
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  goal->task = options.task ? mt_text_tidy (options.task) : NULL;
  goal->tolerance = options.tolerance;
  mt_draft_set_exercise (draft, goal, attempts);
  return mt_draft_seal (draft, error);
}
