#include "model/split.h"

#include "base/error.h"
#include "base/limits.h"
#include "geometry/bodies.h"
#include "model/draft.h"

static const MtMesh *
get_whole_file (const MtPart *part)
{
  const MtShape *shape = part->shapes->len == 1 ? &g_array_index (part->shapes, MtShape, 0) : NULL;

  return shape && !shape->body ? shape->source : NULL;
}

guint
mt_part_count_bodies (const MtPart *part)
{
  return get_whole_file (part) ? mt_mesh_count_bodies (get_whole_file (part)) : 1;
}

static gboolean
stands_alone (const MtScene *scene, const MtPart *part)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.parent == part->id)
      return FALSE;

  return mt_part_is_root (part);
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
  g_clear_pointer (&part->slots, g_array_unref);
  if (part->role == MT_ROLE_FIXED)
    part->role = MT_ROLE_FLOATING;
  if (!loose)
    fix_to (draft, part, whole->id);

  return part;
}

static gboolean
take_body (MtScene *draft, MtPart *part, const MtMeshBody *body, GError **error)
{
  MtShape *shape = &g_array_index (part->shapes, MtShape, 0);

  mt_mesh_unref (shape->source);
  shape->source = mt_mesh_ref (body->mesh);
  shape->body = g_ref_string_new (body->name);

  return mt_draft_bake (draft, part, error);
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

MtScene *
mt_edit_split (const MtScene *scene, MtPartId id, GError **error)
{
  const MtPart *whole = mt_scene_get_part (scene, id);
  const GArray *bodies = find_bodies (whole, error);
  const gboolean loose = stands_alone (scene, whole);
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; bodies && i < bodies->len; i++) {
    const MtMeshBody *body = &g_array_index (bodies, MtMeshBody, i);
    g_autofree char *wanted =
      body->named ? g_strdup (body->name) : g_strdup_printf ("%s %s", whole->name, body->name);
    g_autofree char *name = mt_scene_free_part_name (draft, wanted);
    MtPart *part =
      i == 0 ? mt_draft_edit_part (draft, id) : add_sibling (draft, whole, name, loose);

    if (i == 0 && loose && !g_str_equal (wanted, whole->name)) {
      g_free (part->name);
      part->name = g_steal_pointer (&name);
    }
    if (!take_body (draft, part, body, error))
      return NULL;
  }

  return bodies ? mt_draft_seal (draft, error) : NULL;
}
