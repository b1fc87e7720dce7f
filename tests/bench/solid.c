/* Slides a part of 40,000 triangles over another, among few parts and among many, and has FCL
 * measure the distance of the same pair at the same places. */
#include "bench/race.h"
#include "edit/seal.h"

#include "edit/part.h"
#include "model/draft.h"
#include "model/ids.h"
#include "motion/collide-and-slide.h"
#include "support/solids.h"

#include <stdio.h>

#define TRIANGLES 40000
#define FEW 16
#define MANY 500
#define COLUMNS 22
#define SPACING 150
#define STEPS 100

typedef struct {
  MtScene *scene;
  MtVec3 shift;
  MtTransform reached;
} Step;

/* The steps of a drag that ran into something; the free ones would flatter the figure. */
typedef struct {
  Step steps[STEPS];
  guint count;
  FclModel *models[2];
} Drag;

/* Where the hand wants the part, which landed at @start and is now at @place. */
typedef MtVec3 (*Hand) (MtVec3 start, MtVec3 place, double angle);

static MtVec3
circle (MtVec3 start, MtVec3 place, double angle)
{
  return mt_vec3_add (start, mt_vec3 (2 * sin (angle), 2 - 2 * cos (angle), -5));
}

/* It goes on down, until the part is wedged among the other's bosses. */
static MtVec3
wedge (MtVec3 start, MtVec3 place, double angle)
{
  return mt_vec3_step (place, mt_vec3 (cos (angle), sin (angle), -1), 0.2);
}

/* The first part hangs above the second, and the others stand in rows beside that. */
static MtScene *
build_scene (guint count)
{
  g_autoptr (MtScene) draft = mt_draft_new ();

  for (guint i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf ("part %u", i);
    MtPart *part = mt_draft_add_part (draft, name);
    MtShape shape = mt_shape_default (MT_SHAPE_MESH);
    const guint row = (i - 1) / COLUMNS;

    shape.source =
      i < 2 ? race_bracket (TRIANGLES, i + 1) : mt_solid_torus (30 + i * 1e-3, 8, 50, 20);
    g_array_append_val (part->shapes, shape);
    mt_part_set_placement (
      part,
      (MtPlacement){ .at = i == 0 ? mt_vec3 (0, 0, 80)
                                  : mt_vec3 (SPACING * ((i - 1) % COLUMNS), SPACING * row, 0) });
    g_assert_true (mt_draft_bake (draft, part, NULL));
  }

  return mt_draft_seal (draft, NULL);
}

static MtScene *
move (const MtScene *scene, MtVec3 shift, gboolean *has_met)
{
  const MtPartId id = mt_scene_part_at (scene, 0)->id;
  g_autoptr (GArray) ids = mt_ids_new ();
  g_auto (MtGuidedMove) guided =
    mt_guided_move (scene, g_array_append_val (ids, id), mt_transform_translation (shift),
                    mt_scene_get_frame (scene, id).origin);

  *has_met = guided.met->len > 0;
  return mt_edit_move (scene, id, guided.motion, NULL);
}

static void
record (Drag *drag, const MtScene *built, Hand hand)
{
  const MtPartId id = mt_scene_part_at (built, 0)->id;
  gboolean has_met;
  g_autoptr (MtScene) scene = move (built, mt_vec3 (0, 0, -80), &has_met);
  const MtVec3 start = mt_scene_get_frame (scene, id).origin;

  for (guint i = 0; i < STEPS; i++) {
    const MtVec3 place = mt_scene_get_frame (scene, id).origin;
    const MtVec3 shift = mt_vec3_sub (hand (start, place, 2 * G_PI * i / STEPS), place);
    MtScene *moved = move (scene, shift, &has_met);

    if (has_met)
      drag->steps[drag->count++] =
        (Step){ mt_scene_ref (scene), shift, mt_scene_get_frame (moved, id) };
    mt_scene_advance (&scene, moved);
  }
}

static void
we_step (gpointer data, guint index)
{
  const Step *step = &((const Drag *) data)->steps[index];

  mt_scene_unref (move (step->scene, step->shift, &(gboolean){ FALSE }));
}

static void
they_measure (gpointer data, guint index)
{
  const Drag *drag = data;
  const MtTransform still = MT_TRANSFORM_IDENTITY;

  fcl_distance (drag->models[0], (const double *) &drag->steps[index].reached, drag->models[1],
                (const double *) &still, 0);
}

static double
time_drag (Drag drag, const MtScene *scene, Hand hand, void (*work) (gpointer data, guint index))
{
  record (&drag, scene, hand);

  const double time = race_time (work, &drag, drag.count);

  for (guint i = 0; i < drag.count; i++)
    mt_scene_unref (drag.steps[i].scene);

  return time;
}

int
main (void)
{
  g_autoptr (MtScene) small = build_scene (FEW);
  g_autoptr (MtScene) large = build_scene (MANY);
  const Drag drag = { .models = { race_model_new (mt_scene_part_at (small, 0)->solid),
                                  race_model_new (mt_scene_part_at (small, 1)->solid) } };

  printf ("Microseconds for a step of %u triangles in contact\n",
          mt_scene_part_at (small, 0)->solid->n_faces);
  printf ("%-8s %3d parts %3d parts %6s %9s %7s %9s\n", "", FEW, MANY, "ratio", "FCL", "of FCL",
          "steps/s");

  for (int i = 0; i < 2; i++) {
    const Hand hand = i == 0 ? circle : wedge;
    const double few = time_drag (drag, small, hand, we_step);
    const double many = time_drag (drag, large, hand, we_step);
    const double theirs = time_drag (drag, small, hand, they_measure);

    printf ("%-8s %9.1f %9.1f %6.2f %9.1f %7.3f %9.0f\n", i == 0 ? "sliding" : "wedging", few, many,
            many / few, theirs, many / theirs, 1e6 / many);
  }

  printf ("Targets: a ratio under 2, and under 0.2 of FCL's distance query.\n");
  fcl_model_free (drag.models[0]);
  fcl_model_free (drag.models[1]);
  return 0;
}
