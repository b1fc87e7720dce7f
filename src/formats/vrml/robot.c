/* A link's shape is its body in the robot's own file, moved back from where it stands there. */
#include "formats/vrml/robot.h"

#include "base/file.h"
#include "base/limits.h"
#include "edit/seal.h"
#include "formats/mesh-files.h"
#include "geometry/bodies.h"
#include "model/draft.h"

/* OpenHRP models are in metres, with z up. */
#define UNIT 1000.0

typedef struct {
  const char *path;
  const MtPartFile *file;
  MtScene *draft;
  MtWarnings *warnings;
} Building;

static MtTransform
frame_of (const Building *building, guint number)
{
  MtTransform frame = number > 0
                        ? g_array_index (building->file->links, MtLinkDescription, number - 1).frame
                        : MT_TRANSFORM_IDENTITY;

  frame.origin = mt_vec3_scale (frame.origin, UNIT);
  return frame;
}

static void
add_shape (const Building *building, MtPart *part, const char *body)
{
  g_autofree char *absolute = mt_path_absolute (building->path);
  MtShape shape = mt_shape_default (MT_SHAPE_MESH);

  shape.path = g_ref_string_new (absolute);
  mt_shape_set_body (&shape, body, building->file->mesh);
  shape.unit = UNIT;
  shape.up_from_file = TRUE;
  shape.placement = mt_placement_from_frame (mt_transform_invert (frame_of (building, part->id)));

  mt_shape_fill (&shape, building->file);
  g_array_append_val (part->shapes, shape);
}

/* What is drawn outside every joint goes with the first link. */
static gboolean
add_shapes (const Building *building, MtPart *part, GError **error)
{
  const GArray *bodies = mt_mesh_get_bodies (building->file->mesh);

  if (bodies->len == 0)
    return mt_refuse (error, _ ("“%s” falls into more bodies than the limit of %u."), part->name,
                      MT_MAX_BODIES);

  for (guint i = 0; i < bodies->len; i++)
    if (MAX (g_array_index (bodies, MtMeshBody, i).number, 1) == part->id)
      add_shape (building, part, g_array_index (bodies, MtMeshBody, i).name);

  return mt_draft_bake (building->draft, part, error);
}

static void
add_joint (const Building *building, const MtLinkDescription *link, MtPart *part)
{
  g_autofree char *fallback = g_strconcat (part->name, "_joint", NULL);
  const double unit = link->type == MT_JOINT_PRISMATIC ? UNIT : 1;
  const double most = mt_joint_type_from_user (link->type, MT_MAX_MAGNITUDE / 10);

  part->joint = (MtJoint){
    .name = mt_scene_free_joint_name (
      building->draft, link->joint_name && *link->joint_name ? link->joint_name : fallback,
      MT_NO_PART),
    .parent = link->parent,
    .type = link->type,
    .axis = link->type == MT_JOINT_FIXED ? mt_vec3_unit (MT_AXIS_Z) : link->axis,
    .pivot = mt_vec3_scale (link->pivot, UNIT),
    .limits = mt_joint_type_default_limits (link->type),
    .speed = mt_min (link->speed * unit, most),
  };

  if (link->has_limits && mt_joint_type_has_limits (link->type))
    part->joint.limits =
      (MtSpan){ mt_max (link->limits.from * unit, -most), mt_min (link->limits.to * unit, most) };
  else if (link->type == MT_JOINT_PRISMATIC)
    mt_warn_at (building->warnings, building->path, link->line,
                _ ("The joint “%s” has no limits, and gets the default ones."), part->joint.name);
}

static gboolean
add_link (const Building *building, const MtLinkDescription *link, GError **error)
{
  const char *given = link->name && *link->name ? link->name : link->joint_name;
  g_autofree char *name =
    mt_scene_free_part_name (building->draft, given && *given ? given : "link");
  MtPart *part = mt_draft_add_part (building->draft, name);
  const guint parent = link->is_free ? 0 : link->parent;

  if (parent > 0)
    add_joint (building, link, part);
  else
    part->role = link->is_free ? MT_ROLE_FLOATING : MT_ROLE_FIXED;

  if (parent == 0 && link->type != MT_JOINT_FIXED)
    mt_warn_at (building->warnings, building->path, link->line,
                _ ("The joint of “%s” has no link to hang on, so that part stands firm."), name);

  mt_part_set_origin (part, mt_transform_compose (mt_transform_invert (frame_of (building, parent)),
                                                  frame_of (building, part->id)));

  if (link->mass.mass > 0)
    part->mass = (MtMassSpec){ .source = MT_MASS_GIVEN,
                               .given = { link->mass.mass, mt_vec3_scale (link->mass.centre, UNIT),
                                          mt_tensor_scale (link->mass.inertia, MT_SQUARE_METRE) } };

  return add_shapes (building, part, error);
}

/* In a new scene, parts count from 1 as links do. */
MtScene *
mt_vrml_build_robot (const char *path, const MtPartFile *file, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_new ();
  g_autoptr (GError) cause = NULL;
  const Building building = { path, file, draft, warnings };

  for (guint i = 0; i < file->links->len && !cause; i++)
    add_link (&building, &g_array_index (file->links, MtLinkDescription, i), &cause);

  MtScene *scene = cause ? NULL : mt_draft_seal (draft, &cause);

  if (!scene)
    mt_fail_at (error, path, 0, "%s", cause->message);
  return scene;
}
