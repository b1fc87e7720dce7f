#include "contact/collision-world.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "collision/contact.h"
#include "features/bores.h"
#include "geometry/polytope.h"
#include "geometry/primitive.h"
#include "model/allowed.h"
#include "model/ids.h"

static MtPartId
find_carrier (const MtScene *scene, const GArray *moved, MtPartId id)
{
  MtPartId carrier = MT_NO_PART;

  for (; moved && id != MT_NO_PART; id = mt_scene_get_part (scene, id)->joint.parent)
    if (mt_ids_contain (moved, id))
      carrier = id;

  return carrier;
}

/* The root that the part is fixed to, or NULL if a joint moves it. */
static const MtPart *
find_rigid_root (const MtScene *scene, const MtPart *part)
{
  while (!mt_part_is_root (part) && !mt_part_moves (part))
    part = mt_scene_get_part (scene, part->joint.parent);

  return mt_part_is_root (part) ? part : NULL;
}

/* In place, since a drag makes a new world for each frame. */
static void
init_solid (const MtCollisionWorld *self, MtSolid *solid, const MtPart *part)
{
  const MtScene *scene = self->scene;
  const MtPairFilter *filter = &self->filter;
  const MtPart *root = find_rigid_root (scene, part);

  solid->id = part->id;
  solid->body.mesh = part->solid;
  solid->body.frame = mt_scene_get_frame (scene, part->id);
  solid->box = mt_box_transform (part->solid->bounds, &solid->body.frame);
  solid->link = filter->tree ? filter->tree->seats[part->id].link : 0;
  solid->carrier = find_carrier (scene, filter->moved, part->id);
  solid->stands_firm = root && root->role != MT_ROLE_FLOATING;

  if (filter->groups)
    solid->group = filter->groups[solid->link];
  else if (filter->tree)
    solid->group = root && root->role == MT_ROLE_ENVIRONMENT ? MT_GROUP_STILL : solid->link;
  else
    solid->group = part->id;

  solid->moves = filter->moved ? solid->carrier != MT_NO_PART : solid->group != MT_GROUP_STILL;
}

MtCollisionWorld *
mt_collision_world_new (const MtScene *scene, MtPairFilter filter)
{
  const guint count = mt_scene_count_parts (scene);
  MtCollisionWorld *self = g_new (MtCollisionWorld, 1);

  *self = (MtCollisionWorld){
    .scene = scene,
    .filter = filter,
    .settings = mt_scene_get_settings (scene),
    .solids = g_new (MtSolid, count + 1),
    .by_id = g_new0 (MtSolid *, (count > 0 ? mt_scene_part_at (scene, count - 1)->id : 0) + 1),
    .skipped = g_array_new (FALSE, FALSE, sizeof (MtPartPair)),
    .meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_mesh_unref),
  };

  for (guint i = 0; i < count; i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    /* Parts and meshes lie far apart in memory, and waiting for them is most of the time. */
    if (i + 2 < count) {
      __builtin_prefetch (&mt_scene_part_at (scene, i + 2)->solid);
      __builtin_prefetch (mt_scene_part_at (scene, i + 1)->solid);
    }

    if (!part->solid || (filter.present && !mt_ids_contain (filter.present, part->id)))
      continue;

    init_solid (self, &self->solids[self->n_solids], part);
    if (self->solids[self->n_solids].group != MT_GROUP_ABSENT)
      self->by_id[part->id] = &self->solids[self->n_solids++];
  }

  return self;
}

void
mt_collision_world_free (MtCollisionWorld *self)
{
  g_free (self->solids);
  g_free (self->by_id);
  g_array_unref (self->skipped);
  g_ptr_array_unref (self->meshes);
  g_free (self);
}

static gboolean
meets_floor (const MtCollisionWorld *self, const MtSolid *solid)
{
  return solid->moves && !(self->filter.tree && solid->stands_firm);
}

static MtSparedReason
find_reason (const MtCollisionWorld *self, const MtSolid *a, const MtSolid *b)
{
  const MtKinematicTree *tree = self->filter.tree;

  if (mt_scene_allows (self->scene, a->id, b->id))
    return MT_SPARED_ALLOWED;
  if (!tree || self->filter.flags & MT_CHECK_ADJACENT)
    return MT_SPARED_NOT;
  if (mt_kinematic_tree_are_hinged (tree, a->link, b->link))
    return MT_SPARED_HINGED;

  return mt_kinematic_tree_get_carrier (tree, a->link) == b->link ||
             mt_kinematic_tree_get_carrier (tree, b->link) == a->link
           ? MT_SPARED_ADJACENT
           : MT_SPARED_NOT;
}

static gboolean
move_apart (const MtCollisionWorld *self, const MtSolid *a, const MtSolid *b)
{
  if (self->filter.move_as_one)
    return a->moves != b->moves;
  return !self->filter.moved || a->carrier != b->carrier;
}

static gboolean
is_skipped (const MtCollisionWorld *self, const MtSolid *a, const MtSolid *b)
{
  const MtPartPair pair = mt_part_pair (a->id, b->id);

  return self->skipped->len > 0 &&
         g_array_binary_search (self->skipped, &pair, mt_part_pair_compare, NULL);
}

gboolean
mt_collision_world_tests (const MtCollisionWorld *self, const MtSolid *a, const MtSolid *b)
{
  if (a->id == MT_NO_PART || b->id == MT_NO_PART)
    return meets_floor (self, a->id != MT_NO_PART ? a : b) && !is_skipped (self, a, b);

  return a->group != b->group && move_apart (self, a, b) &&
         find_reason (self, a, b) == MT_SPARED_NOT && !is_skipped (self, a, b);
}

gboolean
mt_collision_world_tests_parts (const MtCollisionWorld *self, MtPartId a, MtPartId b)
{
  return self->by_id[a] && self->by_id[b] &&
         mt_collision_world_tests (self, self->by_id[a], self->by_id[b]);
}

/* Of two that both move, the later is taken for the moving one. */
gboolean
mt_pair_iter_next (MtPairIter *pair)
{
  const MtCollisionWorld *world = pair->world;
  const MtSolid *end = world->solids + world->n_solids;
  const MtSolid *b = pair->other ? pair->other + 1 : world->solids;

  for (const MtSolid *a = pair->moving ? pair->moving : world->solids; a < end;
       a++, b = world->solids) {
    for (; a->moves && b < end; b++) {
      if ((!b->moves || b < a) &&
          (isinf (pair->reach) || mt_box_separation (a->box, b->box) <= pair->reach) &&
          mt_collision_world_tests (world, a, b)) {
        pair->moving = a;
        pair->other = b;
        return TRUE;
      }
    }
  }

  return FALSE;
}

double
mt_collision_world_measure_height (const MtCollisionWorld *self, const MtSolid *solid, double limit,
                                   MtVec3 *lowest)
{
  if (!self->settings.has_floor || !meets_floor (self, solid) ||
      solid->box.min.z - self->settings.floor >= limit)
    return INFINITY;

  *lowest =
    mt_polytope_support (mt_mesh_get_polytope (solid->body.mesh),
                         mt_transform_local_direction (&solid->body.frame, mt_vec3 (0, 0, -1)));
  return mt_transform_point (&solid->body.frame, *lowest).z - self->settings.floor;
}

MtBox
mt_collision_world_bound_moving (const MtCollisionWorld *self)
{
  MtBox box = MT_BOX_EMPTY;

  for (const MtSolid *solid = self->solids; solid < self->solids + self->n_solids; solid++)
    box = solid->moves ? mt_box_join (box, solid->box) : box;

  return box;
}

MtSolid *
mt_collision_world_add_floor (MtCollisionWorld *self, MtBox room)
{
  if (!self->settings.has_floor || mt_box_is_empty (room) || room.min.z > self->settings.floor)
    return NULL;

  const MtVec3 middle = mt_box_centre (room);
  const double size = 2 * mt_box_diagonal (room) + 1;
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_primitive_add_box (
    builder,
    mt_transform_translation (mt_vec3 (middle.x, middle.y, self->settings.floor - size / 2)),
    MT_COLOUR_DEFAULT, mt_vec3_scale (MT_VEC3_ONE, size));

  MtMesh *slab = mt_mesh_builder_finish (builder, NULL, NULL);

  if (!slab)
    return NULL;

  g_ptr_array_add (self->meshes, slab);
  self->solids[self->n_solids] = (MtSolid){ .body = { slab, MT_TRANSFORM_IDENTITY },
                                            .box = slab->bounds,
                                            .group = MT_GROUP_STILL };
  return &self->solids[self->n_solids++];
}

void
mt_collision_world_round_bores (MtCollisionWorld *self, MtPartId id)
{
  const MtJointLine line = mt_scene_get_joint_line (self->scene, id);
  const guint link = self->filter.tree->seats[id].link;

  for (MtSolid *solid = self->solids; solid < self->solids + self->n_solids; solid++) {
    if (solid->id != MT_NO_PART &&
        (solid->link == link || solid->link == self->filter.tree->links[link].parent)) {
      MtMesh *mesh =
        mt_mesh_round_bores (solid->body.mesh, &solid->body.frame, line.pivot, line.axis);

      g_ptr_array_add (self->meshes, mesh);
      solid->body.mesh = mesh;
    }
  }
}

void
mt_collision_world_skip_overlaps (MtCollisionWorld *self)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  MtVec3 where;

  for (MtPairIter pair = MT_PAIRS (self, MT_TOUCH_TOLERANCE); mt_pair_iter_next (&pair);)
    if (mt_contact_collides (&pair.moving->body, &pair.other->body, &where))
      g_array_append_vals (found, (MtPartPair[]){ mt_part_pair (pair.moving->id, pair.other->id) },
                           1);

  g_array_sort (g_array_append_vals (self->skipped, found->data, found->len), mt_part_pair_compare);
}

GArray *
mt_collision_world_list_spared (const MtCollisionWorld *self)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (MtSparedPair));

  for (const MtSolid *a = self->solids; a < self->solids + self->n_solids; a++) {
    for (const MtSolid *b = a + 1; b < self->solids + self->n_solids; b++) {
      const MtSparedPair spared = { { a->id, b->id }, find_reason (self, a, b) };

      if (spared.reason != MT_SPARED_NOT)
        g_array_append_val (pairs, spared);
    }
  }

  return pairs;
}

static MtPartId
find_leader (const MtCollisionWorld *self, const MtSolid *solid)
{
  const MtPart *part = self->filter.tree->links[solid->link].part;

  while (part->joint.leaders && part->joint.leaders->len == 1)
    part = mt_scene_get_part (self->scene, mt_joint_leader (&part->joint, 0).leader);
  return part->id;
}

gboolean
mt_collision_world_is_pinned (const MtCollisionWorld *self, MtPartPair pair)
{
  const MtSolid *a = self->by_id[pair.first];
  const MtSolid *b = self->by_id[pair.second];
  MtVec3 where;

  return a && b && a->link != b->link && find_leader (self, a) == find_leader (self, b) &&
         mt_contact_collides (&a->body, &b->body, &where);
}

gboolean
mt_scene_check_solids (const MtScene *scene, GError **error)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    for (guint k = 0; k < part->shapes->len; k++) {
      const MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      if (shape->problem && mt_part_collides_by (part, shape))
        return mt_refuse (error, _ ("The mesh of “%s” is missing. %s"), part->name, shape->problem);
    }
  }

  return mt_scene_check_built (scene, error);
}

char *
mt_collision_describe (const MtScene *scene, MtPartPair pair)
{
  const char *second = mt_scene_get_part (scene, pair.second)->name;

  if (pair.first == MT_NO_PART)
    return g_strdup_printf (_ ("%s and the floor"), second);

  /* Translators: two parts. */
  return g_strdup_printf (_ ("%s and %s"), mt_scene_get_part (scene, pair.first)->name, second);
}
