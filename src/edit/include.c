/* To include a robot is to update one of which nothing is there yet. */
#include "edit/include.h"

#include "base/error.h"
#include "base/limits.h"
#include "edit/aspects.h"
#include "edit/guest.h"
#include "edit/seal.h"
#include "model/allowed.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/loop.h"
#include "model/part-pair.h"
#include "model/poses.h"
#include "model/proxies.h"
#include "model/slot.h"

typedef struct {
  const MtScene *host;
  const MtScene *guest; /* Prepared. */
  MtScene *draft;
  MtInclusion *inclusion;
  MtRevision *revision;

  GHashTable *known;      /* The MtIncludedLink of the last time, by name. Those that are met go. */
  GHashTable *host_names; /* What the file calls a part, by its MtPartId in the host. */
  GHashTable *guest_names; /* The same, in the guest. */
  GHashTable *places; /* The MtPartId in the draft, by that in the guest; none if it was deleted. */
  GHashTable *reallowed; /* The set of the guest's ids whose allowed pairs are new. */
  guint last_serial;
} Merging;

static MtPartId
find_place (MtPartId id, gpointer merging)
{
  return GPOINTER_TO_UINT (
    g_hash_table_lookup (((const Merging *) merging)->places, GUINT_TO_POINTER (id)));
}

static gboolean
has_all_leaders (Merging *self, const MtJoint *joint)
{
  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    if (find_place (mt_joint_leader (joint, i).leader, self) == MT_NO_PART)
      return FALSE;

  return TRUE;
}

/* A copy of the guest's part that names the draft's parts. */
static MtPart *
translate (Merging *self, const MtPart *theirs)
{
  MtPart *part = mt_part_copy (theirs);
  g_autoptr (GArray) slots = part->slots;

  part->joint.parent = find_place (theirs->joint.parent, self);
  if (!has_all_leaders (self, &part->joint))
    mt_joint_set_coupling (&part->joint, NULL, 0);
  mt_joint_rename_leaders (&part->joint, find_place, self);

  part->slots = slots ? g_array_copy (slots) : NULL;
  for (guint i = 0; slots && i < slots->len; i++)
    g_array_index (part->slots, MtSlot, i).partner =
      find_place (g_array_index (slots, MtSlot, i).partner, self);

  return part;
}

/* A link that has a new name is known by its joint's, or by being the root. */
static void
recognise_renamed (Merging *self, const MtInclusion *old)
{
  for (guint i = 0; i < old->links->len; i++) {
    MtIncludedLink *link = &g_array_index (old->links, MtIncludedLink, i);
    const MtPart *theirs = link->joint ? mt_scene_find_joint (self->guest, link->joint, NULL)
                                       : mt_guest_find_root (self->guest);

    if (theirs && !mt_scene_find_part (self->guest, link->name, NULL) &&
        !g_hash_table_contains (self->known, theirs->name)) {
      g_hash_table_remove (self->known, link->name);
      g_hash_table_insert (self->known, theirs->name, link);
    }
  }
}

/* A new link goes where its parent has a place. The guest's order of parts is kept. */
static void
give_places (Merging *self)
{
  g_autoptr (GArray) outline = mt_scene_outline (self->guest);
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *theirs = g_array_index (outline, MtOutlineRow, i).part;
    const MtIncludedLink *link = g_hash_table_lookup (self->known, theirs->name);
    const MtPartId parent = theirs->joint.parent;

    if (link && mt_scene_get_part (self->host, link->part))
      g_hash_table_insert (self->places, GUINT_TO_POINTER (theirs->id),
                           GUINT_TO_POINTER (link->part));
    else if (!link && (parent == MT_NO_PART || find_place (parent, self) ||
                       g_hash_table_contains (wanted, GUINT_TO_POINTER (parent))))
      g_hash_table_add (wanted, GUINT_TO_POINTER (theirs->id));
  }

  for (guint i = 0; i < mt_scene_count_parts (self->guest); i++) {
    const MtPart *theirs = mt_scene_part_at (self->guest, i);

    if (g_hash_table_contains (wanted, GUINT_TO_POINTER (theirs->id)))
      g_hash_table_insert (
        self->places, GUINT_TO_POINTER (theirs->id),
        GUINT_TO_POINTER (mt_draft_add_copy (self->draft, theirs, theirs->name)->id));
  }
}

static void
finish_new_part (Merging *self, MtPart *part, const MtPart *theirs)
{
  g_autoptr (MtPart) translated = translate (self, theirs);

  mt_aspect_take (MT_ASPECT_ORIGIN, part, translated);
  mt_aspect_take (MT_ASPECT_COUPLING, part, translated);
  g_clear_pointer (&part->slots, g_array_unref);
  part->slots = g_steal_pointer (&translated->slots);
  part->joint.serial += mt_part_is_root (part) ? 0 : self->last_serial;
  if (part->role == MT_ROLE_FIXED && mt_scene_count_parts (self->host) > 0)
    part->role = MT_ROLE_FLOATING;

  mt_draft_set_value (self->draft, part->id, mt_scene_get_value (self->guest, theirs->id));
  g_hash_table_add (self->reallowed, GUINT_TO_POINTER (theirs->id));
  mt_revision_add (self->revision, MT_REVISED_ADDED, part->name);
}

/* A root's joint is the user's own, and a part that the user has freed has none. Limits and
 * couplings mean nothing apart from the axis. */
static gboolean
can_take (MtAspect aspect, const MtPart *part, const MtPart *theirs, const gboolean *is_edited)
{
  if (aspect >= MT_ASPECT_ORIGIN && (mt_part_is_root (part) || mt_part_is_root (theirs)))
    return FALSE;
  return !is_edited[aspect] &&
         !(aspect > MT_ASPECT_AXIS && aspect <= MT_ASPECT_COUPLING && is_edited[MT_ASPECT_AXIS]);
}

/* They hold for as long as the true ones do. */
static gboolean
keeps_lighter_shapes (MtAspect aspect, const MtPart *part, const double *now, const double *after)
{
  return aspect == MT_ASPECT_SHAPES && mt_aspect_is_same (now[aspect], after[aspect]) &&
         (mt_part_is_simplified (part) || mt_part_is_decimated (part));
}

static gboolean
revise_part (Merging *self, MtPart *part, const MtPart *theirs, const double *before,
             const double *after, GError **error)
{
  g_autoptr (MtPart) translated = translate (self, theirs);
  gboolean is_edited[MT_N_ASPECTS];
  double now[MT_N_ASPECTS];

  mt_aspects_sum (self->host, mt_scene_get_part (self->host, part->id), self->host_names, now);
  for (int i = 0; i < MT_N_ASPECTS; i++)
    is_edited[i] = !mt_aspect_is_same (now[i], before[i]) && i != MT_ASPECT_ALLOWED;

  for (int i = 0; i < MT_N_ASPECTS; i++) {
    const gboolean is_taken = can_take ((MtAspect) i, part, translated, is_edited);
    const gboolean is_of_joint = i >= MT_ASPECT_ORIGIN && part->joint.name;

    if (is_taken && !keeps_lighter_shapes ((MtAspect) i, part, now, after))
      mt_aspect_take ((MtAspect) i, part, translated);
    if (mt_aspect_is_same (before[i], after[i]) || mt_aspect_is_same (now[i], after[i]))
      continue;

    if (i == MT_ASPECT_ALLOWED)
      g_hash_table_add (self->reallowed, GUINT_TO_POINTER (theirs->id));
    else
      mt_revision_add (self->revision,
                       !is_taken     ? MT_REVISED_UNMATCHED
                       : is_of_joint ? MT_REVISED_JOINTS
                                     : MT_REVISED_CHANGED,
                       is_of_joint ? part->joint.name : part->name);
  }

  if (!part->joint.leaders && !part->joint.passive)
    mt_draft_set_value (self->draft, part->id,
                        mt_joint_clamp (&part->joint, mt_scene_get_value (self->host, part->id)));
  return mt_draft_bake_anyway (self->draft, part, error);
}

/* Returns whether *@name has changed. One that the user has given stays. */
static gboolean
take_name (char **name, const char *before, const char *after)
{
  if (!before || !after || g_strcmp0 (*name, before) != 0 || g_str_equal (before, after))
    return FALSE;

  g_free (*name);
  *name = g_strdup (after);
  return TRUE;
}

static void
revise_names (Merging *self, MtPart *part, const MtIncludedLink *old, const MtPart *theirs)
{
  if (take_name (&part->name, old->name, theirs->name))
    mt_revision_add (self->revision, MT_REVISED_CHANGED, part->name);
  if (take_name (&part->joint.name, old->joint, theirs->joint.name))
    mt_revision_add (self->revision, MT_REVISED_JOINTS, part->joint.name);
}

/* The file's root of old now hangs on another link, so the new root takes its place on the host. */
static void
remount (Merging *self, MtPart *part, const MtPart *theirs)
{
  const MtPartId root = find_place (mt_scene_get_root (self->guest, theirs->id), self);
  g_autoptr (MtPart) translated = translate (self, theirs);

  if (root == MT_NO_PART || mt_scene_get_part (self->host, root) ||
      !find_place (theirs->joint.parent, self))
    return;

  MtPart *top = mt_draft_edit_part (self->draft, root);
  const MtJoint none = top->joint;

  top->joint = part->joint;
  top->role = part->role;
  mt_part_set_placement (top, part->placement);
  part->joint = translated->joint;
  part->joint.serial += self->last_serial;
  part->role = translated->role;
  translated->joint = none;
  mt_part_set_placement (part, translated->placement);
  mt_draft_set_value (self->draft, root, mt_scene_get_value (self->host, part->id));
  mt_draft_set_value (self->draft, part->id, mt_scene_get_value (self->guest, theirs->id));
}

static gboolean
merge_part (Merging *self, const MtPart *theirs, GError **error)
{
  const MtPartId id = find_place (theirs->id, self);
  const MtIncludedLink *old = g_hash_table_lookup (self->known, theirs->name);
  MtIncludedLink *link =
    mt_inclusion_add_link (self->inclusion, theirs->name, theirs->joint.name, id);

  mt_aspects_sum (self->guest, theirs, self->guest_names, link->sums);
  g_hash_table_remove (self->known, theirs->name);
  if (id != MT_NO_PART && !old)
    finish_new_part (self, mt_draft_edit_part (self->draft, id), theirs);
  if (id != MT_NO_PART && old)
    revise_names (self, mt_draft_edit_part (self->draft, id), old, theirs);

  return id == MT_NO_PART || !old ||
         revise_part (self, mt_draft_edit_part (self->draft, id), theirs, old->sums, link->sums,
                      error);
}

static gboolean
carries_any (const MtScene *scene, MtPartId id)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.parent == id)
      return TRUE;

  return FALSE;
}

/* A link that the file no longer has goes, unless the user has changed it or hung anything on it.
 */
static void
remove_lost (Merging *self)
{
  g_autoptr (GArray) outline = mt_scene_outline (self->host);

  for (guint i = outline->len; i-- > 0;) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;
    const char *name = g_hash_table_lookup (self->host_names, GUINT_TO_POINTER (part->id));
    const MtIncludedLink *link = name ? g_hash_table_lookup (self->known, name) : NULL;
    gboolean stays = link && carries_any (self->draft, part->id);
    double now[MT_N_ASPECTS];

    if (!link)
      continue;

    mt_aspects_sum (self->host, part, self->host_names, now);
    for (int k = 0; k < MT_N_ASPECTS; k++)
      stays |= k != MT_ASPECT_ALLOWED && !mt_aspect_is_same (now[k], link->sums[k]);

    mt_revision_add (self->revision, stays ? MT_REVISED_UNMATCHED : MT_REVISED_REMOVED, part->name);
    if (!stays) {
      mt_draft_remap_couplings (self->draft, part->id, (MtRemap){ .factor = 0 });
      mt_draft_remove_part (self->draft, part->id);
    } else if (part->joint.name && mt_scene_find_joint (self->guest, part->joint.name, NULL)) {
      MtJoint *joint = &mt_draft_edit_part (self->draft, part->id)->joint;
      g_autofree char *taken = joint->name;

      joint->name = mt_scene_free_joint_name (self->draft, taken, part->id);
    }
  }
}

static gboolean
merge_allowed (Merging *self, GError **error)
{
  const GArray *theirs = mt_scene_get_allowed (self->guest);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (guint i = 0; i < theirs->len; i++) {
    const MtPartPair pair = g_array_index (theirs, MtPartPair, i);
    const MtPartPair ours =
      mt_part_pair (find_place (pair.first, self), find_place (pair.second, self));

    if (ours.first != MT_NO_PART &&
        g_hash_table_contains (self->reallowed, GUINT_TO_POINTER (pair.first)) &&
        g_hash_table_contains (self->reallowed, GUINT_TO_POINTER (pair.second)))
      g_array_append_val (pairs, ours);
  }

  return mt_draft_allow (self->draft, pairs, error);
}

/* A loop that the user has opened stays open. */
static gboolean
merge_loops (Merging *self, GError **error)
{
  const GArray *theirs = mt_scene_get_loops (self->guest);

  for (guint i = 0; i < theirs->len; i++) {
    MtLoop loop = g_array_index (theirs, MtLoop, i);
    GArray *ours = mt_draft_edit_loops (self->draft);

    for (int end = 0; end < 2; end++)
      loop.parts[end] = find_place (loop.parts[end], self);
    for (guint k = 0; k < ours->len; k++)
      if (mt_loop_joins (&g_array_index (ours, MtLoop, k), loop.parts[0], loop.parts[1]))
        g_array_index (ours, MtLoop, k) = loop;

    if (loop.parts[0] && loop.parts[1] &&
        (!mt_scene_get_part (self->host, loop.parts[0]) ||
         !mt_scene_get_part (self->host, loop.parts[1])) &&
        !mt_draft_add_loop (self->draft, loop, error))
      return FALSE;
  }

  return TRUE;
}

/* A pose of the same name becomes one of both robots. */
static void
merge_poses (Merging *self)
{
  for (guint i = 0; i < mt_scene_count_poses (self->guest); i++) {
    const char *name = mt_scene_pose_name (self->guest, i);
    const GArray *theirs = mt_scene_get_pose (self->guest, name);
    g_autoptr (GArray) values = mt_scene_has_pose (self->host, name)
                                  ? g_array_copy ((GArray *) mt_scene_get_pose (self->host, name))
                                  : g_array_new (FALSE, FALSE, sizeof (MtPoseValue));
    const guint before = values->len;

    for (guint k = 0; k < theirs->len; k++) {
      const MtPoseValue value = { find_place (g_array_index (theirs, MtPoseValue, k).part, self),
                                  g_array_index (theirs, MtPoseValue, k).value };

      if (value.part != MT_NO_PART && !mt_scene_get_part (self->host, value.part))
        g_array_append_val (values, value);
    }

    if (values->len > before)
      mt_draft_put_pose (self->draft, name, values);
  }
}

static gboolean
merge (Merging *self, const MtInclusion *old, GError **error)
{
  if (old)
    recognise_renamed (self, old);
  give_places (self);
  if (mt_scene_count_parts (self->draft) > MT_MAX_PARTS)
    return mt_refuse (error, _ ("There are more parts than the limit of %u."), MT_MAX_PARTS);

  for (guint i = 0; i < mt_scene_count_parts (self->guest); i++)
    if (!merge_part (self, mt_scene_part_at (self->guest, i), error))
      return FALSE;

  for (guint i = 0; old && i < old->links->len; i++) {
    const MtIncludedLink *link = &g_array_index (old->links, MtIncludedLink, i);
    const MtPart *theirs = link->joint ? NULL : mt_scene_find_part (self->guest, link->name, NULL);

    if (theirs && !mt_part_is_root (theirs) && find_place (theirs->id, self))
      remount (self, mt_draft_edit_part (self->draft, link->part), theirs);
  }

  remove_lost (self);
  merge_poses (self);
  mt_guest_hand_over_xml (self->guest, self->inclusion, self->draft);
  mt_draft_put_inclusion (self->draft, self->inclusion);
  return merge_allowed (self, error) && merge_loops (self, error);
}

MtScene *
mt_edit_update_inclusion (const MtScene *scene, const MtInclusion *old, const MtScene *guest,
                          MtInclusion *inclusion, MtRevision *revision, GError **error)
{
  g_autoptr (MtScene) prepared = mt_guest_prepare (guest, inclusion, error);
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) host_names = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) guest_names = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) reallowed = g_hash_table_new (NULL, NULL);
  Merging self = { scene,      prepared,    draft,  inclusion, revision, known,
                   host_names, guest_names, places, reallowed, 0 };

  if (!prepared)
    return NULL;

  for (guint i = 0; old && i < old->links->len; i++) {
    MtIncludedLink *link = &g_array_index (old->links, MtIncludedLink, i);

    g_hash_table_insert (known, link->name, link);
    if (link->part != MT_NO_PART)
      g_hash_table_insert (host_names, GUINT_TO_POINTER (link->part), link->name);
  }

  for (guint i = 0; i < mt_scene_count_parts (prepared); i++)
    g_hash_table_insert (guest_names, GUINT_TO_POINTER (mt_scene_part_at (prepared, i)->id),
                         mt_scene_part_at (prepared, i)->name);
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    self.last_serial = MAX (self.last_serial, mt_scene_part_at (scene, i)->joint.serial);

  return merge (&self, old, error) ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_include (const MtScene *scene, const MtScene *guest, MtInclusion *inclusion, MtPartId *root,
                 GError **error)
{
  g_autoptr (MtRevision) unused = mt_revision_new ();
  g_autofree char *clash = mt_guest_find_clash (guest, inclusion->prefix, scene);

  if (mt_scene_count_parts (guest) == 0)
    mt_refuse (error, _ ("The assembly has no parts."));
  else if (clash)
    mt_refuse (error, _ ("The name “%s” is taken. Choose another prefix."), clash);

  MtScene *joined = mt_scene_count_parts (guest) > 0 && !clash
                      ? mt_edit_update_inclusion (scene, NULL, guest, inclusion, unused, error)
                      : NULL;

  if (joined)
    *root = g_array_index (inclusion->links, MtIncludedLink,
                           mt_scene_index_of (guest, mt_guest_find_root (guest)->id))
              .part;
  return joined;
}
