#include "formats/revise.h"

#include "edit/drift.h"
#include "edit/follow.h"
#include "edit/new-bodies.h"
#include "edit/part.h"
#include "edit/seal.h"
#include "formats/counted-bodies.h"
#include "geometry/bodies.h"
#include "geometry/inventory.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/proxies.h"

/* The bodies of a file as one inventory has them, and how many of them the assembly uses. */
typedef struct {
  const GArray *matches;
  const MtMesh *file;
  guint n_found;
  guint n_gone;
} Stock;

typedef struct {
  const MtScene *scene;
  MtMeshFiles *files;
  const char *old_path;
  const char *path;
  MtRevision *revision;

  MtScene *draft;
  GHashTable *changes; /* As edit/follow.h takes them. */
  GArray *stocks;
  GArray *emptied; /* The parts (MtPartId) that go with their bodies. */
} Revising;

static const MtShape *
shape_at (const MtPart *part, guint index)
{
  return &g_array_index (part->shapes, MtShape, index);
}

static void
count_body (const Revising *revising, const MtShape *shape)
{
  const GArray *matches = mt_mesh_files_match (revising->files, shape);
  guint index = 0;

  while (index < revising->stocks->len &&
         g_array_index (revising->stocks, Stock, index).matches != matches)
    index++;
  if (index == revising->stocks->len)
    g_array_append_vals (
      revising->stocks,
      &(Stock){ matches, mt_mesh_files_read (revising->files, shape, NULL)->mesh, 0, 0 }, 1);

  g_array_index (revising->stocks, Stock, index).n_found += shape->source != NULL;
  g_array_index (revising->stocks, Stock, index).n_gone += shape->source == NULL;
}

static MtShapeChange
describe_no_change (const MtPart *part, const MtShape *shape)
{
  const MtSignature signature = mt_mesh_get_signature (shape->source);
  const MtTransform to_part = mt_shape_get_file_transform (shape, part->scale);

  return (MtShapeChange){ to_part,       signature,     signature, MT_TRANSFORM_IDENTITY,
                          shape->source, shape->source, FALSE,     to_part };
}

/* @shape has been filled anew, and still has the inventory of @old. */
static MtShapeChange
describe_change (const Revising *revising, const MtPart *part, const MtShape *old,
                 const MtShape *shape)
{
  const guint index = mt_inventory_find (shape->inventory, shape->body);
  MtShapeChange change = describe_no_change (part, shape);

  change.before = mt_inventory_at (shape->inventory, index)->signature;
  change.motion =
    g_array_index (mt_mesh_files_match (revising->files, shape), MtBodyMatch, index).motion;
  change.old_mesh =
    old->source && mt_signature_is_same (mt_mesh_get_signature (old->source), change.before)
      ? old->source
      : NULL;
  change.is_body = shape->body != NULL;

  if (!mt_signature_is_same (change.before, change.after))
    mt_revision_add (revising->revision,
                     mt_signature_is_congruent (change.before, change.after) ? MT_REVISED_MOVED
                                                                             : MT_REVISED_CHANGED,
                     mt_part_name_shape (part, shape));
  return change;
}

static gboolean
is_revised (const Revising *revising, const MtShape *shape)
{
  return g_strcmp0 (shape->path, revising->old_path) == 0;
}

/* Whether the body is not found, but may be in a file that its own refers to. */
static gboolean
may_be_elsewhere (MtMeshFiles *files, const MtShape *shape)
{
  const MtPartFile *file = shape->source ? NULL : mt_mesh_files_read (files, shape, NULL);

  return file && file->lacks_files;
}

static gboolean
revise_shape (const Revising *revising, const MtPart *part, const MtShape *old, MtShape *shape,
              GArray *changes, GError **error)
{
  g_ref_string_release (shape->path);
  shape->path = g_ref_string_new (revising->path);
  if (!mt_mesh_files_read (revising->files, shape, error))
    return FALSE;

  mt_mesh_files_fill (revising->files, shape);
  if (may_be_elsewhere (revising->files, shape))
    return mt_fail_at (
      error, revising->path, 0,
      _ ("“%s” is not found, but the files of some parts are missing. Put those back first."),
      mt_part_name_shape (part, shape));
  if (shape->inventory && shape->body)
    count_body (revising, shape);
  if (!shape->source)
    return TRUE;

  const MtShapeChange change = shape->inventory ? describe_change (revising, part, old, shape)
                                                : describe_no_change (part, shape);

  g_array_append_val (changes, change);
  if (shape->inventory)
    mt_mesh_files_adopt (revising->files, shape);
  return TRUE;
}

static gboolean
has_gone (const Revising *revising, const MtShape *shape)
{
  return !shape->source && shape->inventory && g_str_equal (shape->path, revising->path);
}

/* Whether the robot is the same without the part. */
static gboolean
is_dispensable (const MtScene *scene, const MtPart *part)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.parent == part->id)
      return FALSE;

  return !mt_part_moves (part);
}

/* The cuts and blends of a body that has gone go with it. */
static void
drop_orphans (MtPart *part)
{
  for (guint i = part->shapes->len; i-- > 0;) {
    const guint member = shape_at (part, i)->member;
    gboolean has_solid = member == 0 && part->members;

    for (guint k = i + 1; !has_solid && k-- > 0;)
      has_solid = shape_at (part, k)->member == member && mt_shape_is_solid (shape_at (part, k));
    if (!has_solid)
      mt_part_remove_shape (part, i);
  }
}

/* A link that has lost all its bodies keeps them, marked as missing, and so its joints. */
static void
drop_bodies (const Revising *revising, MtPart *part)
{
  gboolean is_emptied = TRUE;

  for (guint i = 0; i < part->shapes->len; i++)
    is_emptied &=
      has_gone (revising, shape_at (part, i)) || !mt_shape_is_solid (shape_at (part, i));

  const gboolean stays = is_emptied && !is_dispensable (revising->scene, part);

  if (is_emptied && !stays)
    mt_ids_add (revising->emptied, part->id);

  for (guint i = part->shapes->len; i-- > 0;) {
    if (!has_gone (revising, shape_at (part, i)))
      continue;

    mt_revision_add (revising->revision, stays ? MT_REVISED_UNMATCHED : MT_REVISED_REMOVED,
                     mt_part_name_shape (part, shape_at (part, i)));
    if (!stays)
      mt_part_remove_shape (part, i);
  }

  drop_orphans (part);
}

static gboolean
has_changed (const Revising *revising, const MtPart *part, const GArray *changes)
{
  gboolean differs = FALSE;

  for (guint i = 0; i < changes->len; i++)
    differs |= !mt_signature_is_same (g_array_index (changes, MtShapeChange, i).before,
                                      g_array_index (changes, MtShapeChange, i).after);
  for (guint i = 0; i < part->shapes->len; i++)
    differs |= has_gone (revising, shape_at (part, i));

  return differs;
}

static gboolean
revise_part (const Revising *revising, const MtPart *old, GError **error)
{
  MtPart *part = mt_draft_edit_part (revising->draft, old->id);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (MtShapeChange));

  g_hash_table_insert (revising->changes, GUINT_TO_POINTER (part->id), changes);
  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (is_revised (revising, shape)) {
      if (!revise_shape (revising, part, shape_at (old, i), shape, changes, error))
        return FALSE;
    } else if (shape->source) {
      g_array_append_vals (changes, (MtShapeChange[]){ describe_no_change (part, shape) }, 1);
    }
  }

  if (has_changed (revising, part, changes))
    mt_part_drop_proxies (part);
  drop_bodies (revising, part);
  return mt_draft_bake_anyway (revising->draft, part, error);
}

static gboolean
uses_file (const Revising *revising, const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (is_revised (revising, shape_at (part, i)))
      return TRUE;

  return FALSE;
}

static gboolean
check_related (const Revising *revising, GError **error)
{
  for (guint i = 0; i < revising->stocks->len; i++)
    if (g_array_index (revising->stocks, Stock, i).n_found > 0)
      return TRUE;

  return revising->stocks->len == 0 ||
         mt_fail_at (error, revising->path, 0,
                     _ ("The file holds none of the bodies that the assembly is made of."));
}

/* Gives the shapes their new meshes, where the file has those. */
static MtScene *
refill (const Revising *revising, GError **error)
{
  for (guint i = 0; i < mt_scene_count_parts (revising->scene); i++)
    if (uses_file (revising, mt_scene_part_at (revising->scene, i)) &&
        !revise_part (revising, mt_scene_part_at (revising->scene, i), error))
      return NULL;

  return check_related (revising, error) &&
             mt_draft_vet_bodies (revising->draft, revising->files, revising->path, NULL,
                                  revising->revision->names[MT_REVISED_UNMATCHED], error)
           ? mt_draft_seal (revising->draft, error)
           : NULL;
}

static void
add_joints (const Revising *revising, MtRevisedKind kind, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    mt_revision_add (
      revising->revision, kind,
      mt_scene_get_part (revising->scene, g_array_index (ids, MtPartId, i))->joint.name);
}

static MtScene *
follow (const Revising *revising, const MtScene *scene, GError **error)
{
  g_autoptr (GArray) moved = mt_ids_new ();
  g_autoptr (GArray) lost = mt_ids_new ();
  MtScene *followed = mt_edit_follow (scene, revising->changes, moved, lost, error);

  add_joints (revising, MT_REVISED_JOINTS, moved);
  add_joints (revising, MT_REVISED_UNMATCHED, lost);
  return followed;
}

static gboolean
is_in_use (const MtScene *scene, const MtMesh *body)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    for (guint k = 0; k < mt_scene_part_at (scene, i)->shapes->len; k++)
      if (shape_at (mt_scene_part_at (scene, i), k)->source == body)
        return TRUE;

  return FALSE;
}

/* The bodies (guint) that are new. One who took only a few of a file's bodies wants no others. */
static GArray *
list_new_bodies (const MtScene *scene, const Stock *stock)
{
  g_autoptr (GArray) now = mt_mesh_take_inventory (stock->file, TRUE);
  g_autofree gboolean *is_known = g_new0 (gboolean, now->len + 1);
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (guint));
  const gboolean are_wanted =
    stock->n_found > 0 && 2 * (stock->n_found + stock->n_gone) > stock->matches->len;

  for (guint i = 0; i < stock->matches->len; i++)
    is_known[MIN (g_array_index (stock->matches, MtBodyMatch, i).index, now->len)] = TRUE;
  for (guint i = 0; are_wanted && i < now->len; i++)
    if (!is_known[i] &&
        !is_in_use (scene, g_array_index (mt_mesh_get_bodies (stock->file), MtMeshBody, i).mesh))
      g_array_append_val (indices, i);

  return indices;
}

static MtScene *
revise (const Revising *revising, GError **error)
{
  g_autoptr (MtScene) refilled = refill (revising, error);
  g_autoptr (MtScene) scene = refilled ? follow (revising, refilled, error) : NULL;

  for (guint i = 0; scene && i < revising->emptied->len; i++)
    if (!mt_scene_advance (
          &scene, mt_edit_remove (scene, g_array_index (revising->emptied, MtPartId, i), error)))
      return NULL;

  for (guint i = 0; scene && i < revising->stocks->len; i++) {
    const Stock *stock = &g_array_index (revising->stocks, Stock, i);
    g_autoptr (GArray) indices = list_new_bodies (scene, stock);

    if (indices->len > 0 &&
        !mt_scene_advance (&scene,
                           mt_edit_add_bodies (scene, stock->file, indices,
                                               revising->revision->names[MT_REVISED_ADDED], error)))
      return NULL;
  }

  return g_steal_pointer (&scene);
}

MtScene *
mt_revise_file (const MtScene *scene, MtMeshFiles *files, const char *old_path, const char *path,
                MtRevision *revision, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GHashTable) changes =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GArray) stocks = g_array_new (FALSE, FALSE, sizeof (Stock));
  g_autoptr (GArray) emptied = mt_ids_new ();

  return revise (
    &(Revising){ scene, files, old_path, path, revision, draft, changes, stocks, emptied }, error);
}

static gboolean
is_stale (const MtScene *scene, MtMeshFiles *files, const char *path)
{
  const GArray *compared = NULL;
  gboolean differs = FALSE;
  int n_more_found = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    for (guint k = 0; k < part->shapes->len; k++) {
      const MtShape *shape = shape_at (part, k);

      if (!shape->inventory || !g_str_equal (shape->path, path))
        continue;
      if (may_be_elsewhere (files, shape))
        return FALSE;

      n_more_found += shape->source ? 1 : -1;
      if (shape->source && shape->inventory != compared) {
        differs |= mt_mesh_files_has_changed (files, shape);
        compared = shape->inventory;
      }
    }
  }

  return differs && n_more_found >= 0;
}

MtScene *
mt_revise_stale_files (const MtScene *scene, MtMeshFiles *files, GError **error)
{
  g_autoptr (GPtrArray) paths = mt_scene_list_files (scene);
  g_autoptr (MtScene) revised = mt_scene_ref (scene);
  g_autoptr (MtRevision) revision = mt_revision_new ();

  for (guint i = 0; i < paths->len; i++)
    if (is_stale (revised, files, paths->pdata[i]) &&
        !mt_scene_advance (&revised, mt_revise_file (revised, files, paths->pdata[i],
                                                     paths->pdata[i], revision, error)))
      return NULL;

  if (revised == scene)
    return g_steal_pointer (&revised);

  g_autoptr (MtScene) draft = mt_draft_fork (revised);

  mt_draft_set_revision (draft, revision);
  return mt_draft_seal (draft, error);
}
