#include "dynamics/substeps.h"

#include "contact/collision-world.h"
#include "dynamics/engine.h"
#include "model/mass-properties.h"

/* In one step, two parts may close by this share of their thicknesses together. */
#define DEEPEST_SHARE 0.25

#define MOST_SUBSTEPS 200

/* In millimetres, and for one step. */
typedef struct {
  const MtPart *part;
  int body;
  double thickness;

  MtVec3 shift; /* Of its middle. */
  double swing; /* How much further its turn takes any point. */
  MtBox box;    /* Around where it is, and may soon be. */
} Mover;

struct MtSubsteps {
  MtCollisionWorld *world;
  GArray *movers; /* One for each solid. */
};

/* Twice the volume over the area is that of a plate or a wall, and less than that of anything else.
 * A mere surface has none. */
static double
measure_thickness (const MtPart *part)
{
  const MtVolume volume = mt_part_get_volume (part);

  return volume.method == MT_VOLUME_EXACT ? 2 * volume.body.mass / mt_mesh_area (part->solid) : 0;
}

MtSubsteps *
mt_substeps_new (const MtExportModel *robot, const mjModel *model)
{
  MtSubsteps *self = g_new (MtSubsteps, 1);

  *self =
    (MtSubsteps){ mt_collision_world_new (robot->scene, (MtPairFilter){ .tree = robot->tree }),
                  g_array_new (FALSE, FALSE, sizeof (Mover)) };

  for (guint i = 0; i < self->world->n_solids; i++) {
    const MtExportBody *body = robot->by_id[self->world->solids[i].id];
    const Mover mover = { .part = body->part,
                          .body = mj_name2id (model, mjOBJ_BODY, body->name),
                          .thickness = mt_max (measure_thickness (body->part), 0.5) };

    g_array_append_val (self->movers, mover);
  }

  return self;
}

void
mt_substeps_free (MtSubsteps *self)
{
  mt_collision_world_free (self->world);
  g_array_unref (self->movers);
  g_free (self);
}

static MtVec3
read_vec3 (const mjtNum *numbers, double factor)
{
  return mt_vec3_scale (mt_vec3 (numbers[0], numbers[1], numbers[2]), factor);
}

/* MuJoCo gives a body's velocity at the centre of mass of its whole tree. The frames are a step
 * old, so the box takes in two steps. A force can take a light part far even from rest. */
static double
follow (Mover *mover, const mjModel *model, const mjData *data, double length)
{
  const MtBox bounds = mover->part->solid->bounds;
  const MtTransform frame = mt_engine_read_frame (data->xpos, data->xmat, mover->body);
  const mjtNum *velocity = data->cvel + 6 * (gsize) mover->body;
  const MtVec3 turn = read_vec3 (velocity, length);
  const MtVec3 arm = mt_vec3_sub (
    mt_transform_point (&frame, mt_box_centre (bounds)),
    read_vec3 (data->subtree_com + 3 * (gsize) model->body_rootid[mover->body], MT_METRE));

  mover->shift =
    mt_vec3_add (read_vec3 (velocity + 3, length * MT_METRE), mt_vec3_cross (turn, arm));
  if (model->body_subtreemass[mover->body] > 0)
    mover->shift = mt_vec3_step (mover->shift, mover->part->force,
                                 length * length * MT_METRE / model->body_subtreemass[mover->body]);
  mover->swing = mt_vec3_length (turn) * mt_box_diagonal (bounds) / 2;

  const double travel = mt_vec3_length (mover->shift) + mover->swing;
  const MtBox box = mt_box_transform (bounds, &frame);

  mover->box = (MtBox){ mt_vec3_step (box.min, MT_VEC3_ONE, -2 * travel),
                        mt_vec3_step (box.max, MT_VEC3_ONE, 2 * travel) };
  return travel;
}

int
mt_substeps_count (MtSubsteps *self, const mjModel *model, const mjData *data, double length)
{
  Mover *movers = (Mover *) self->movers->data;
  double thinnest = INFINITY;
  double furthest = 0;
  double count = 1;

  for (guint i = 0; i < self->movers->len; i++) {
    furthest = mt_max (furthest, follow (&movers[i], model, data, length));
    thinnest = mt_min (thinnest, movers[i].thickness);
    self->world->solids[i].box = movers[i].box;
  }

  if (furthest <= DEEPEST_SHARE * thinnest)
    return 1;

  for (MtPairIter pair = MT_PAIRS (self->world, 0); mt_pair_iter_next (&pair);) {
    const Mover *a = &movers[pair.moving - self->world->solids];
    const Mover *b = &movers[pair.other - self->world->solids];

    count = mt_max (count, (mt_vec3_distance (a->shift, b->shift) + a->swing + b->swing) /
                             (DEEPEST_SHARE * (a->thickness + b->thickness)));
  }

  return (int) ceil (mt_min (count, MOST_SUBSTEPS));
}
