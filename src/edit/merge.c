#include "edit/merge.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "edit/joint.h"
#include "edit/part.h"
#include "edit/reframe.h"
#include "edit/seal.h"
#include "features/fastener.h"
#include "model/allowed.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/feature-groups.h"
#include "model/foreign.h"
#include "model/groups.h"
#include "model/ids.h"
#include "model/loop.h"
#include "model/mass-properties.h"
#include "model/part-pair.h"
#include "model/slot.h"

/* A body that spans more than this share of its link is more than a fastener, whatever its shape.
 */
#define LARGEST_FASTENER 0.5

typedef struct {
  const MtScene *scene;
  const GArray *ids;
  GHashTable *merged; /* The same, as a set. */
  MtScene *draft;
  MtPartId keeper;
  MtPart *link; /* The keeper, or a copy of it. */
} Merging;

static const MtPart *
part_at (const Merging *merging, guint index)
{
  return mt_scene_get_part (merging->scene, g_array_index (merging->ids, MtPartId, index));
}

static gboolean
is_merged (const Merging *merging, MtPartId id)
{
  return g_hash_table_contains (merging->merged, GUINT_TO_POINTER (id));
}

static MtPartId
get_heir (const Merging *merging, MtPartId id)
{
  return is_merged (merging, id) ? merging->link->id : id;
}

/* The part whose joint, or freedom, the link takes over. */
static const MtPart *
find_keeper (const Merging *merging, GError **error)
{
  const MtPart *root = NULL;
  const MtPart *hung = NULL;

  for (guint i = 0; i < merging->ids->len; i++) {
    const MtPart *part = part_at (merging, i);

    if (mt_part_is_root (part)) {
      root = root ? root : part;
    } else if (!is_merged (merging, part->joint.parent)) {
      if (hung && (hung->joint.parent != part->joint.parent || mt_part_moves (hung) ||
                   mt_part_moves (part))) {
        mt_refuse (
          error,
          _ (
            "“%s” and “%s” hang on different joints, and a link has only one. Detach one of them first."),
          hung->name, part->name);
        return NULL;
      }
      hung = hung ? hung : part;
    }
  }

  return hung ? hung : root;
}

/* A typed mass is shared out. A centre and an inertia cannot be, and go to the first member. */
static void
share_out_mass (const MtPart *whole, GArray *members)
{
  const double sum = mt_part_sum_members (whole).mass;
  const double volume = mt_part_get_volume (whole).body.mass;

  for (guint i = 0; i < members->len; i++) {
    MtMassSpec *spec = &g_array_index (members, MtMember, i).mass;
    const MtMass own =
      mt_part_get_member_mass (whole, i < mt_part_count_members (whole) ? i + 1 : 0);
    const double share = sum > 0 && volume > 0 ? own.mass / sum : 1.0 / members->len;

    if (whole->mass.source == MT_MASS_GIVEN)
      *spec = i == 0 ? whole->mass : (MtMassSpec){ .source = MT_MASS_TYPED };
    else if (spec->source == MT_MASS_GIVEN && own.mass > 0)
      spec->given = mt_mass_rescale (own, share * whole->mass.given.mass);
    else
      *spec = (MtMassSpec){ .source = MT_MASS_TYPED, .given.mass = share * whole->mass.given.mass };
  }
}

void
mt_part_resolve_members (MtPart *part)
{
  g_autoptr (MtPart) whole = mt_part_copy (part);
  g_autoptr (GRefString) name = g_ref_string_new (part->name);
  GArray *members = mt_part_edit_members (part);
  const MtMember own = { name, part->group, whole->members ? (MtMassSpec){ 0 } : part->mass,
                         FALSE };
  guint number = whole->members ? 0 : mt_members_add (members, &own);

  if (whole->members && whole->built)
    mt_part_hand_down_cuts (part);
  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (shape->member == 0)
      shape->member = number = number > 0 ? number : mt_members_add (members, &own);
    if (part->colour.alpha > 0)
      shape->colour = part->colour;
  }

  if (whole->members && whole->mass.source != MT_MASS_BY_DENSITY)
    share_out_mass (whole, members);
  for (guint i = 0; whole->members && i < members->len; i++) {
    MtMassSpec *spec = &g_array_index (members, MtMember, i).mass;

    if (spec->source == MT_MASS_BY_DENSITY && spec->density == 0)
      spec->density = whole->mass.density;
  }

  part->colour = (MtColour){ 0 };
  part->mass = (MtMassSpec){ 0 };
}

static gboolean
is_plain_body (const MtPart *part)
{
  return !part->members && part->shapes->len == 1 && part->solid &&
         g_array_index (part->shapes, MtShape, 0).use == MT_SHAPE_FOR_BOTH;
}

static double
measure_largest (const Merging *merging)
{
  double size = 0;

  for (guint i = 0; i < merging->ids->len; i++)
    if (part_at (merging, i)->solid)
      size = mt_max (size, mt_box_diagonal (part_at (merging, i)->solid->bounds));

  return size;
}

/* The bounds (MtBox) of the fasteners, in the world. */
static GArray *
find_fasteners (const Merging *merging)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (MtBox));
  const double largest = LARGEST_FASTENER * measure_largest (merging);

  for (guint i = 0; i < merging->ids->len; i++) {
    const MtPart *part = part_at (merging, i);

    if (is_plain_body (part) && mt_box_diagonal (part->solid->bounds) <= largest &&
        mt_mesh_is_fastener (part->solid)) {
      const MtBox box =
        mt_box_widen (mt_scene_get_bounds (merging->scene, part->id), MT_TOUCH_TOLERANCE);

      g_array_append_val (boxes, box);
    }
  }

  return boxes;
}

/* What lies within a fastener's bounds counts too: CAD often makes a thread a body of its own. */
static gboolean
is_fastener (const Merging *merging, const MtPart *part, const GArray *boxes)
{
  const MtBox own = mt_scene_get_bounds (merging->scene, part->id);

  for (guint i = 0; is_plain_body (part) && i < boxes->len; i++)
    if (mt_box_holds (g_array_index (boxes, MtBox, i), own.min) &&
        mt_box_holds (g_array_index (boxes, MtBox, i), own.max))
      return TRUE;

  return FALSE;
}

/* Makes each part a list of members in the link's frame. */
static gboolean
prepare (const Merging *merging, GError **error)
{
  const MtTransform frame = mt_scene_get_frame (merging->scene, merging->link->id);
  g_autoptr (GArray) fasteners = find_fasteners (merging);

  for (guint i = 0; i < merging->ids->len; i++) {
    MtPart *part = mt_draft_edit_part (merging->draft, part_at (merging, i)->id);

    mt_part_resolve_members (part);
    if (is_fastener (merging, part_at (merging, i), fasteners)) {
      g_array_index (part->members, MtMember, 0).is_fastener = TRUE;
      g_array_index (part->shapes, MtShape, 0).use = MT_SHAPE_FOR_LOOKS;
    }
    if (!mt_draft_reframe (merging->draft, part->id, frame, error))
      return FALSE;
  }

  return TRUE;
}

static gboolean
absorb (const Merging *merging, const MtPart *part, GError **error)
{
  MtPart *link = merging->link;
  const guint n_before = link->members->len;
  g_autoptr (GRefString) group = link->group;

  link->group = mt_group_find_common (group, part->group);
  link->force = mt_vec3_add (link->force, part->force);
  if (part->role == MT_ROLE_FIXED && mt_part_is_root (link))
    link->role = MT_ROLE_FIXED;

  for (guint i = 0; i < part->members->len; i++)
    mt_members_add (link->members, &g_array_index (part->members, MtMember, i));
  for (guint i = 0; i < part->shapes->len; i++)
    mt_shapes_add_copy (link->shapes, &g_array_index (part->shapes, MtShape, i))->member +=
      n_before;

  for (guint i = 0; i < mt_part_count_sensors (part); i++) {
    MtSensor sensor = *mt_part_get_sensor (part, i);
    g_autofree char *longer = g_strconcat (part->name, "_", sensor.name, NULL);
    g_autoptr (GRefString) name =
      g_ref_string_new (mt_part_find_sensor (link, sensor.name) ? longer : sensor.name);

    sensor.name = name;
    if (!mt_part_put_sensor (link, &sensor, error))
      return FALSE;
  }

  for (guint i = 0; part->slots && i < part->slots->len; i++)
    if (!mt_part_put_slot (link, g_array_index (part->slots, MtSlot, i), error))
      return FALSE;

  return TRUE;
}

static void
inherit_slots (const Merging *merging, MtPartId id)
{
  MtPart *part = mt_draft_edit_part (merging->draft, id);
  g_autoptr (GArray) shared = part->slots;

  part->slots = shared ? g_array_copy (shared) : NULL;
  for (guint i = 0; shared && i < shared->len; i++) {
    MtSlot *slot = &g_array_index (part->slots, MtSlot, i);
    const MtPartId partner = get_heir (merging, slot->partner);

    slot->partner = partner == id ? MT_NO_PART : partner;
  }
}

/* All the merged parts have the link's frame by now, so only ids change. */
static void
inherit_joints (const Merging *merging)
{
  GArray *loops = mt_draft_edit_loops (merging->draft);

  for (guint i = 0; i < mt_scene_count_parts (merging->draft); i++) {
    const MtPartId id = mt_scene_part_at (merging->draft, i)->id;
    const MtPartId parent = mt_scene_part_at (merging->draft, i)->joint.parent;

    if (is_merged (merging, parent))
      mt_draft_edit_part (merging->draft, id)->joint.parent = merging->link->id;
    if (mt_scene_part_at (merging->draft, i)->slots)
      inherit_slots (merging, id);
  }

  for (guint i = loops->len; i-- > 0;) {
    MtPartId *ends = g_array_index (loops, MtLoop, i).parts;

    ends[0] = get_heir (merging, ends[0]);
    ends[1] = get_heir (merging, ends[1]);
    if (ends[0] == ends[1])
      g_array_remove_index (loops, i);
  }
}

static gboolean
inherit_allowed (const Merging *merging, GError **error)
{
  const GArray *allowed = mt_scene_get_allowed (merging->scene);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (guint i = 0; i < allowed->len; i++) {
    const MtPartPair old = g_array_index (allowed, MtPartPair, i);
    const MtPartPair pair =
      mt_part_pair (get_heir (merging, old.first), get_heir (merging, old.second));

    if (pair.first != pair.second)
      g_array_append_val (pairs, pair);
  }

  return mt_draft_allow (merging->draft, pairs, error);
}

static gboolean
absorb_all (const Merging *merging, const char *name, GError **error)
{
  for (guint i = 0; i < merging->ids->len; i++) {
    const MtPart *part = mt_scene_get_part (merging->draft, part_at (merging, i)->id);

    mt_draft_rename_in_foreign (merging->draft, MT_NAME_OF_PART, part->name, name);
    if (part == merging->link)
      continue;
    if (part->id != merging->keeper && !absorb (merging, part, error))
      return FALSE;

    mt_draft_remap_couplings (merging->draft, part->id, (MtRemap){ .factor = 0 });
    mt_draft_remove_part (merging->draft, part->id);
  }

  g_free (merging->link->name);
  merging->link->name = g_strdup (name);
  return TRUE;
}

static MtScene *
merge (const MtScene *scene, const GArray *ids, const char *name, gboolean is_last, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GHashTable) merged = g_hash_table_new (NULL, NULL);
  Merging merging = { scene, ids, merged, draft, MT_NO_PART, NULL };

  for (guint i = 0; i < ids->len; i++)
    g_hash_table_add (merged, GUINT_TO_POINTER (g_array_index (ids, MtPartId, i)));

  const MtPart *keeper = find_keeper (&merging, error);

  if (!keeper)
    return NULL;

  merging.keeper = keeper->id;
  merging.link = mt_draft_edit_part (draft, keeper->id);
  if (ids->len > 1 && !prepare (&merging, error))
    return NULL;

  /* With no joint, it is in no pose and no coupling. */
  if (is_last && mt_part_is_root (keeper))
    merging.link = mt_draft_add_copy (draft, merging.link, name);
  if (!absorb_all (&merging, name, error))
    return NULL;

  inherit_joints (&merging);
  return inherit_allowed (&merging, error) && mt_draft_bake (draft, merging.link, error)
           ? mt_draft_seal (draft, error)
           : NULL;
}

/* A tool frame, say, whose place would be lost in a link. */
static gboolean
is_marker (const MtScene *scene, const MtPart *part)
{
  for (guint i = 0; part->shapes->len == 0 && i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.parent == part->id)
      return FALSE;

  return part->shapes->len == 0 && !mt_part_moves (part);
}

MtScene *
mt_edit_merge (const MtScene *scene, const GArray *ids, const char *name, gboolean is_last,
               GError **error)
{
  g_autoptr (GArray) markers = mt_ids_new ();
  g_autoptr (GArray) others = mt_ids_new ();

  for (guint i = 0; i < ids->len; i++) {
    const MtPartId id = g_array_index (ids, MtPartId, i);

    g_array_append_val (is_marker (scene, mt_scene_get_part (scene, id)) ? markers : others, id);
  }

  if (markers->len == 0 || others->len == 0)
    return merge (scene, ids, name, is_last, error);

  g_autoptr (MtScene) merged = merge (scene, others, name, is_last, error);

  return merged
           ? mt_edit_reparent (merged, markers, mt_scene_find_part (merged, name, NULL)->id, error)
           : NULL;
}
