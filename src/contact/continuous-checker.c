#include "contact/continuous-checker.h"

#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/screw-cast.h"
#include "contact/floor.h"
#include "features/bores.h"
#include "model/allowed.h"

typedef struct {
  MtPartId id;
  const MtMesh *mesh;
  guint group;
  MtTransform frames[2]; /* Before and after the stride. */
  MtBox box;             /* Around all of that. */
} Solid;

struct MtContinuousChecker {
  const MtScene *scene;
  const MtCollisionChecker *filter;
  MtMesh *floor;
  GArray *solids;
  GArray *skipped;
  GPtrArray *rounded; /* MtMesh that stand in for the parts' own. */
};

MtContinuousChecker *
mt_continuous_checker_new (const MtKinematicTree *tree, const guint *groups,
                           const MtCollisionChecker *filter, double travel)
{
  const MtScene *scene = tree->scene;
  const MtBox all = mt_scene_get_bounds (scene, MT_NO_PART);
  MtContinuousChecker *self = g_new (MtContinuousChecker, 1);

  *self = (MtContinuousChecker){ scene,
                                 filter,
                                 mt_floor_new (
                                   scene, (MtBox){ mt_vec3_step (all.min, MT_VEC3_ONE, -travel),
                                                   mt_vec3_step (all.max, MT_VEC3_ONE, travel) }),
                                 g_array_new (FALSE, FALSE, sizeof (Solid)),
                                 g_array_new (FALSE, FALSE, sizeof (MtPartPair)),
                                 g_ptr_array_new_with_free_func ((GDestroyNotify) mt_mesh_unref) };

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (part->solid)
      g_array_append_vals (self->solids,
                           &(Solid){ .id = part->id,
                                     .mesh = part->solid,
                                     .group = groups[tree->seats[part->id].link] },
                           1);
  }

  if (self->floor)
    g_array_append_vals (self->solids, &(Solid){ .mesh = self->floor, .group = MT_GROUP_STILL }, 1);

  return self;
}

void
mt_continuous_checker_free (MtContinuousChecker *self)
{
  g_clear_pointer (&self->floor, mt_mesh_unref);
  g_array_unref (self->solids);
  g_array_unref (self->skipped);
  g_ptr_array_unref (self->rounded);
  g_free (self);
}

void
mt_continuous_checker_round_bores (MtContinuousChecker *self, const MtKinematicTree *tree,
                                   MtPartId id)
{
  const MtJointLine line = mt_scene_get_joint_line (self->scene, id);
  const guint link = tree->seats[id].link;

  for (guint i = 0; i < self->solids->len; i++) {
    Solid *solid = &g_array_index (self->solids, Solid, i);

    if (solid->id != MT_NO_PART && (tree->seats[solid->id].link == link ||
                                    tree->seats[solid->id].link == tree->links[link].parent)) {
      const MtTransform frame = mt_scene_get_frame (self->scene, solid->id);
      MtMesh *mesh = mt_mesh_round_bores (solid->mesh, &frame, line.pivot, line.axis);

      g_ptr_array_add (self->rounded, mesh);
      solid->mesh = mesh;
    }
  }
}

/* The most that a joint turns. Frames cannot tell that, for they hide whole turns. */
static double
measure_turn (const MtScene *before, const MtScene *after)
{
  double turn = 0;

  for (guint i = 0; i < mt_scene_count_parts (before); i++) {
    const MtPart *part = mt_scene_part_at (before, i);

    if (mt_joint_type_turns (part->joint.type))
      turn = mt_max (
        turn, fabs (mt_scene_get_value (after, part->id) - mt_scene_get_value (before, part->id)));
  }

  return turn;
}

double
mt_continuous_checker_place (MtContinuousChecker *self, const MtScene *before, const MtScene *after)
{
  double turn = measure_turn (before, after);

  for (guint i = 0; i < self->solids->len; i++) {
    Solid *solid = &g_array_index (self->solids, Solid, i);

    solid->frames[0] = mt_scene_get_frame (before, solid->id);
    solid->frames[1] = mt_scene_get_frame (after, solid->id);

    const MtScrew screw = mt_screw_between (&solid->frames[0], &solid->frames[1]);
    const double bulge =
      mt_screw_measure (&screw, solid->mesh->bounds, &solid->frames[0]) * screw.angle +
      MT_TOUCH_TOLERANCE;
    const MtBox box = mt_box_join (mt_box_transform (solid->mesh->bounds, &solid->frames[0]),
                                   mt_box_transform (solid->mesh->bounds, &solid->frames[1]));

    solid->box = (MtBox){ mt_vec3_step (box.min, MT_VEC3_ONE, -bulge),
                          mt_vec3_step (box.max, MT_VEC3_ONE, bulge) };
    turn = mt_max (turn, screw.angle);
  }

  return turn;
}

/* Each pair once, with a part that moves first. */
static gboolean
may_meet (const MtContinuousChecker *self, const Solid *a, const Solid *b)
{
  const MtPartPair pair = mt_part_pair (a->id, b->id);

  return a->group != b->group && a->group != MT_GROUP_STILL &&
         (b->group == MT_GROUP_STILL || a > b) && mt_box_separation (a->box, b->box) <= 0 &&
         !mt_scene_allows (self->scene, a->id, b->id) &&
         (!self->filter || b->id == MT_NO_PART ||
          mt_collision_checker_tests (self->filter, a->id, b->id)) &&
         !g_array_binary_search (self->skipped, &pair, mt_part_pair_compare, NULL);
}

GArray *
mt_continuous_checker_skip_overlaps (MtContinuousChecker *self)
{
  const Solid *solids = (const Solid *) self->solids->data;
  MtVec3 where;

  mt_continuous_checker_place (self, self->scene, self->scene);

  for (const Solid *a = solids; a < solids + self->solids->len; a++)
    for (const Solid *b = solids; b < solids + self->solids->len; b++)
      if (may_meet (self, a, b) && mt_contact_collides (&(MtBody){ a->mesh, a->frames[0] },
                                                        &(MtBody){ b->mesh, b->frames[0] }, &where))
        g_array_sort (g_array_append_vals (self->skipped,
                                           (const MtPartPair[]){ mt_part_pair (a->id, b->id) }, 1),
                      mt_part_pair_compare);

  return g_array_ref (self->skipped);
}

double
mt_continuous_checker_try (const MtContinuousChecker *self, MtPartId met[2])
{
  const Solid *solids = (const Solid *) self->solids->data;
  double least = 1;
  MtVec3 where;

  for (const Solid *a = solids; a < solids + self->solids->len; a++) {
    for (const Solid *b = solids; a->group != MT_GROUP_STILL && b < solids + self->solids->len;
         b++) {
      if (!may_meet (self, a, b))
        continue;

      const MtTransform from = mt_transform_relative (&b->frames[0], &a->frames[0]);
      const MtTransform to = mt_transform_relative (&b->frames[1], &a->frames[1]);
      const MtScrew screw = mt_screw_between (&from, &to);
      const double share = mt_screw_cast (
        &(MtBody){ a->mesh, from }, &(MtBody){ b->mesh, MT_TRANSFORM_IDENTITY }, &screw, &where);

      if (share < least) {
        least = share;
        met[0] = a->id;
        met[1] = b->id;
      }
    }
  }

  return least;
}
