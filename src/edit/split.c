#include "edit/split.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "collision/query.h"
#include "edit/merge.h"
#include "edit/seal.h"
#include "geometry/bodies.h"
#include "geometry/product-tree.h"
#include "model/allowed.h"
#include "model/draft.h"
#include "model/foreign.h"
#include "model/ids.h"
#include "model/part-pair.h"
#include "model/proxies.h"
#include "model/slot.h"

/* A slot's material is looked for this share of its size under its surface. */
#define DEPTH 0.05
#define SOUNDINGS 4

static const MtMesh *
get_whole_file (const MtPart *part)
{
  const MtShape *shape = part->shapes->len == 1 ? &g_array_index (part->shapes, MtShape, 0) : NULL;

  return shape && !shape->body && !part->built ? shape->source : NULL;
}

guint
mt_part_count_bodies (const MtPart *part)
{
  if (part->members)
    return part->members->len;
  return get_whole_file (part) ? mt_mesh_count_bodies (get_whole_file (part)) : 1;
}

static void
fix_to (MtScene *draft, MtPart *part, MtPartId parent)
{
  g_autofree char *name = g_strconcat (part->name, "_joint", NULL);

  mt_joint_clear (&part->joint);
  part->joint = (MtJoint){ .name = mt_scene_free_joint_name (draft, name, MT_NO_PART),
                           .parent = parent,
                           .axis = { 0, 0, 1 } };
  part->role = MT_ROLE_FLOATING;
  mt_part_set_placement (part, (MtPlacement){ 0 });
}

/* A mass that was given stays with the first body. Those fixed to it add none. */
static MtPart *
add_sibling (MtScene *draft, const MtPart *whole, const char *name, gboolean loose)
{
  MtPart *part = mt_draft_add_copy (draft, whole, name);

  part->mass.given = (MtMass){ 0 };
  if (loose)
    part->mass.source = MT_MASS_BY_DENSITY;

  g_clear_pointer (&part->foreign, g_ref_string_release);
  g_clear_pointer (&part->mjcf, g_ref_string_release);
  g_clear_pointer (&part->sensors, g_array_unref);
  g_clear_pointer (&part->slots, g_array_unref);
  g_clear_pointer (&part->path, g_array_unref);
  part->force = MT_VEC3_ZERO;
  if (part->role == MT_ROLE_FIXED)
    part->role = MT_ROLE_FLOATING;
  if (!loose)
    fix_to (draft, part, whole->id);

  return part;
}

static void
rename_part (MtScene *draft, MtPart *part, const char *wanted)
{
  if (g_str_equal (wanted, part->name))
    return;

  char *name = mt_scene_free_part_name (draft, wanted);

  mt_draft_rename_in_foreign (draft, MT_NAME_OF_PART, part->name, name);
  g_free (part->name);
  part->name = name;
}

/* The first piece is the part itself. A file's keeps its name where joints know it by that. */
static MtPart *
begin_piece (MtScene *draft, const MtPart *whole, const char *wanted, gboolean loose,
             GArray *pieces)
{
  g_autofree char *name = mt_scene_free_part_name (draft, wanted);
  MtPart *part = pieces->len == 0 ? mt_draft_edit_part (draft, whole->id)
                                  : add_sibling (draft, whole, name, loose);

  if (pieces->len == 0 && (loose || whole->members))
    rename_part (draft, part, wanted);

  g_array_append_val (pieces, part->id);
  return part;
}

static gboolean
take_body (MtScene *draft, MtPart *part, const MtMeshBody *body, const char *group, GError **error)
{
  MtShape *shape = &g_array_index (part->shapes, MtShape, 0);
  g_autoptr (MtMesh) file = shape->source;
  g_autoptr (GRefString) outer = part->group;
  g_autofree char *path =
    outer && group ? g_strjoin ("/", outer, group, NULL) : g_strdup (outer ? outer : group);

  part->group = path ? g_ref_string_new (path) : NULL;
  mt_shape_set_body (shape, body->name, file);
  shape->source = mt_mesh_ref (body->mesh);

  return mt_draft_bake (draft, part, error);
}

/* One of the points in the material all round a slot. */
static MtVec3
sound (const MtSlot *slot, int index)
{
  const gboolean is_hollow =
    slot->type == MT_SLOT_HOLE || slot->type == MT_SLOT_SOCKET || slot->type == MT_SLOT_INNER_GEAR;
  const gboolean is_upright = index % 2;
  const MtVec3 direction = is_upright ? mt_vec3_cross (slot->axis, slot->across) : slot->across;
  const double size = is_upright && mt_slot_is_rectangular (slot) ? slot->height : slot->diameter;
  const double reach = size * (is_hollow ? 0.5 + DEPTH : 0.5 - DEPTH);
  const MtVec3 point = mt_vec3_step (slot->centre, direction, index < 2 ? reach : -reach);

  return slot->type == MT_SLOT_FACE ? mt_vec3_step (point, slot->axis, -DEPTH * DEPTH * size)
                                    : point;
}

static gboolean
is_found_in (const MtMesh *mesh, const MtSlot *slot)
{
  const GArray *features = mt_mesh_get_features (mesh)->features;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; i < features->len; i++)
    g_array_append_vals (
      found, (MtSlot[]){ mt_slot_from_feature (&g_array_index (features, MtFeature, i)) }, 1);

  return mt_slots_find (found, slot) < found->len;
}

/* Highest for a body that has the slot as a feature. Then come those that hold most of its
 * material, and then the nearest. Its centre would not do: a hole's lies in the pin. */
static double
measure_claim (const MtMesh *mesh, const MtSlot *slot)
{
  const MtBody body = { mesh, MT_TRANSFORM_IDENTITY };
  const MtVec3 nearest =
    mt_vec3_max (mesh->bounds.min, mt_vec3_min (slot->centre, mesh->bounds.max));
  const double distance = mt_vec3_distance (slot->centre, nearest);
  int held = 0;

  if (distance > slot->diameter + slot->height)
    return -distance;
  if (is_found_in (mesh, slot))
    return INFINITY;

  for (int i = 0; i < SOUNDINGS; i++)
    held += mt_query_contains (&body, sound (slot, i));
  return held > 0 ? held : -distance;
}

static MtPartId
find_owner (const MtScene *draft, const GArray *pieces, const MtSlot *slot)
{
  MtPartId owner = g_array_index (pieces, MtPartId, 0);
  double best = -INFINITY;

  for (guint i = 0; i < pieces->len; i++) {
    const MtPart *piece = mt_scene_get_part (draft, g_array_index (pieces, MtPartId, i));
    const MtMesh *mesh = piece->solid ? piece->solid : piece->looks;
    const double claim = mesh ? measure_claim (mesh, slot) : -INFINITY;

    if (claim > best) {
      owner = piece->id;
      best = claim;
    }
  }

  return owner;
}

/* What was mated onto a slot hangs on its new owner, so that the slot stays taken. The pieces have
 * one frame, so nothing moves. */
static void
hand_over (MtScene *draft, MtPartId child, MtPartId whole, MtPartId owner)
{
  const MtPart *shared = mt_scene_get_part (draft, child);

  if (owner == whole || !shared || shared->joint.parent != whole)
    return;

  MtPart *part = mt_draft_edit_part (draft, child);
  g_autoptr (GArray) slots = g_steal_pointer (&part->slots);

  part->joint.parent = owner;
  part->slots = slots ? g_array_copy (slots) : NULL;
  for (guint i = 0; slots && i < slots->len; i++)
    if (g_array_index (slots, MtSlot, i).partner == whole)
      g_array_index (part->slots, MtSlot, i).partner = owner;
}

static gboolean
share_out_slots (MtScene *draft, const MtPart *whole, const GArray *pieces, GError **error)
{
  g_clear_pointer (&mt_draft_edit_part (draft, whole->id)->slots, g_array_unref);

  for (guint i = 0; whole->slots && i < whole->slots->len; i++) {
    const MtSlot *slot = &g_array_index (whole->slots, MtSlot, i);
    const MtPartId owner = find_owner (draft, pieces, slot);

    if (!mt_part_put_slot (mt_draft_edit_part (draft, owner), *slot, error))
      return FALSE;
    hand_over (draft, slot->partner, whole->id, owner);
  }

  return TRUE;
}

static gboolean
share_out_allowed (MtScene *draft, const MtScene *scene, const GArray *pieces, GError **error)
{
  const MtPartId whole = g_array_index (pieces, MtPartId, 0);
  const GArray *allowed = mt_scene_get_allowed (scene);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (guint i = 0; i < allowed->len; i++) {
    const MtPartPair old = g_array_index (allowed, MtPartPair, i);

    for (guint k = 1; (old.first == whole || old.second == whole) && k < pieces->len; k++) {
      const MtPartPair pair = mt_part_pair (old.first == whole ? old.second : old.first,
                                            g_array_index (pieces, MtPartId, k));

      g_array_append_val (pairs, pair);
    }
  }

  return mt_draft_allow (draft, pairs, error);
}

static const GArray *
find_bodies (const MtPart *part, GError **error)
{
  const GArray *bodies = get_whole_file (part) ? mt_mesh_get_bodies (get_whole_file (part)) : NULL;

  if (bodies && bodies->len > 1)
    return bodies;

  if (bodies && bodies->len == 0)
    mt_refuse (error, _ ("“%s” falls into more bodies than the limit of %u."), part->name,
               MT_MAX_BODIES);
  else
    mt_refuse (error, _ ("“%s” is not one file of several bodies."), part->name);
  return NULL;
}

static gboolean
split_file (MtScene *draft, const MtPart *whole, gboolean loose, GArray *pieces, GError **error)
{
  const GArray *bodies = find_bodies (whole, error);
  g_autoptr (GArray) places = bodies ? mt_mesh_place_bodies (get_whole_file (whole)) : NULL;

  for (guint i = 0; bodies && i < bodies->len; i++) {
    const MtMeshBody *body = &g_array_index (bodies, MtMeshBody, i);
    const MtBodyPlace *place = &g_array_index (places, MtBodyPlace, i);
    g_autofree char *name =
      place->title ? g_strdup (place->title) : g_strdup_printf ("%s %s", whole->name, body->name);

    if (!take_body (draft, begin_piece (draft, whole, name, loose, pieces), body, place->group,
                    error))
      return FALSE;
  }

  return bodies != NULL;
}

static gboolean
take_member (MtScene *draft, MtPart *part, const MtPart *link, guint number, GError **error)
{
  const MtMember *member = mt_part_get_member (link, number);

  g_clear_pointer (&part->members, g_array_unref);
  g_clear_pointer (&part->group, g_ref_string_release);
  g_array_unref (part->shapes);
  part->shapes = mt_shapes_copy_member (link->shapes, number);
  part->group = mt_text_share (member->group);
  part->mass = member->mass;
  part->colour = (MtColour){ 0 };

  if (part->shapes->len == 1) {
    MtShape *only = &g_array_index (part->shapes, MtShape, 0);

    part->colour = only->colour;
    only->colour = (MtColour){ 0 };
    only->use = member->is_fastener ? MT_SHAPE_FOR_BOTH : only->use;
  }

  return mt_draft_bake (draft, part, error);
}

static gboolean
split_link (MtScene *draft, const MtPart *whole, gboolean loose, GArray *pieces, GError **error)
{
  g_autoptr (MtPart) link = mt_part_copy (whole);

  mt_part_resolve_members (link);
  for (guint number = 1; number <= link->members->len; number++) {
    MtPart *part =
      begin_piece (draft, whole, mt_part_get_member (link, number)->name, loose, pieces);

    if (!take_member (draft, part, link, number, error))
      return FALSE;
  }

  return TRUE;
}

MtScene *
mt_edit_split (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) pieces = mt_ids_new ();

  mt_part_drop_proxies (mt_draft_edit_part (draft, id));

  g_autoptr (MtPart) whole = mt_part_copy (mt_scene_get_part (draft, id));

  return (whole->members ? split_link : split_file) (
           draft, whole, mt_scene_stands_alone (scene, id), pieces, error) &&
             share_out_slots (draft, whole, pieces, error) &&
             share_out_allowed (draft, scene, pieces, error)
           ? mt_draft_seal (draft, error)
           : NULL;
}
