#include "formats/export/export-model.h"

#include "base/number.h"
#include "base/tolerance.h"
#include "formats/export/export-mass.h"
#include "formats/urdf/kept.h"
#include "model/compound.h"
#include "model/control.h"
#include "model/kept-mjcf.h"

static gboolean
is_square (MtVec3 a, MtVec3 b)
{
  return fabs (mt_vec3_dot (mt_vec3_normalize (a), mt_vec3_normalize (b))) <= MT_EPSILON;
}

static gboolean
is_alike (double a, double b)
{
  return fabs (a - b) <= MT_EPSILON * a;
}

/* Each primitive is its own mirror image, so a mirrored frame can be set right. */
static gboolean
stays_primitive (MtExportShape *robot, MtTransform map)
{
  const MtVec3 *axes = map.axes;
  const MtVec3 size = robot->shape->size;

  robot->size = mt_vec3 (size.x * mt_vec3_length (axes[0]), size.y * mt_vec3_length (axes[1]),
                         size.z * mt_vec3_length (axes[2]));
  robot->frame = (MtTransform){ { mt_vec3_normalize (axes[0]), mt_vec3_normalize (axes[1]),
                                  mt_vec3_normalize (mt_vec3_cross (axes[0], axes[1])) },
                                map.origin };

  const gboolean is_even = is_alike (mt_vec3_length (axes[0]), mt_vec3_length (axes[2]));

  return is_square (axes[0], axes[1]) && is_square (axes[1], axes[2]) &&
         is_square (axes[2], axes[0]) &&
         (mt_shape_kind_count_sizes (robot->kind) == 3 ||
          is_alike (robot->size.x, robot->size.y)) &&
         ((robot->kind != MT_SHAPE_SPHERE && robot->kind != MT_SHAPE_CAPSULE) || is_even);
}

/* A placement stays apart from the mesh if it can, so that the uses of one file share its copy. */
static gboolean
bake (MtExportShape *robot, const MtPart *part)
{
  g_autoptr (GArray) alone = mt_shapes_new ();
  MtShape shape = mt_shape_copy (robot->shape);
  const gboolean is_unscaled = mt_vec3_equal (part->scale, MT_VEC3_ONE);

  robot->kind = MT_SHAPE_MESH;
  robot->frame = is_unscaled ? mt_placement_to_frame (shape.placement) : MT_TRANSFORM_IDENTITY;
  shape.placement = is_unscaled ? (MtPlacement){ 0 } : shape.placement;
  shape.use = MT_SHAPE_FOR_BOTH;
  g_array_append_val (alone, shape);

  if (mt_part_get_built (part)->len == 1 && part->looks && robot->is_seen &&
      mt_transform_is_near (&robot->frame, &MT_TRANSFORM_IDENTITY, 0))
    robot->mesh = mt_mesh_ref (part->looks);

  return robot->mesh ||
         (mt_shapes_bake (alone, robot->is_seen ? MT_SHAPE_FOR_LOOKS : MT_SHAPE_FOR_COLLISION,
                          part->scale, &robot->mesh, NULL) &&
          robot->mesh);
}

static void
clear_shape (gpointer data)
{
  g_clear_pointer (&((MtExportShape *) data)->mesh, mt_mesh_unref);
}

static void
add_shape (MtExportBody *body, MtExportShape robot, MtExportModelFlags flags)
{
  const MtShape *shape = robot.shape;

  if (shape->problem)
    robot.frame = mt_placement_to_frame (shape->placement);

  if (shape->problem ||
      (mt_shape_kind_is_primitive (shape->kind) &&
       (shape->kind != MT_SHAPE_ELLIPSOID ||
        !(flags & (MT_EXPORT_MODEL_URDF | MT_EXPORT_MODEL_USD))) &&
       stays_primitive (&robot, mt_shape_get_transform (shape, body->part->scale))) ||
      bake (&robot, body->part))
    g_array_append_val (body->shapes, robot);
}

/* A shape that only weighs is left out, unless other elements of an MJCF may name it. */
static void
add_shapes (MtExportBody *body, MtExportModelFlags flags)
{
  const MtPart *part = body->part;
  const gboolean is_simulated = (flags & MT_EXPORT_MODEL_SIMULATION) != 0;

  for (guint i = 0; i < mt_part_get_built (part)->len; i++) {
    const MtShape *shape = &g_array_index (mt_part_get_built (part), MtShape, i);
    MtExportShape robot = { .shape = shape,
                            .kind = shape->kind,
                            .colour = part->colour.alpha > 0 ? part->colour : shape->colour,
                            .is_seen = mt_shape_serves (shape, MT_SHAPE_FOR_LOOKS) && !is_simulated,
                            .collides = is_simulated
                                          ? mt_part_collides_by (part, shape)
                                          : mt_shape_serves (shape, MT_SHAPE_FOR_COLLISION) };

    if (robot.is_seen && robot.collides && shape->decimation > 0) {
      MtExportShape looks = robot;

      looks.collides = robot.is_seen = FALSE;
      add_shape (body, looks, flags);
    }

    if (robot.is_seen || robot.collides || (shape->mjcf && shape->name))
      add_shape (body, robot, flags);
  }
}

static gboolean
is_world (const MtPart *part)
{
  return g_str_equal (part->name, "world") && mt_part_is_root (part) &&
         part->role == MT_ROLE_FIXED &&
         mt_transform_is_near (&part->origin, &MT_TRANSFORM_IDENTITY, MT_EPSILON);
}

static void
add_body (MtExportModel *robot, const MtPart *part)
{
  MtExportBody *body = robot->by_id[part->id] = &robot->bodies[robot->n_bodies++];

  body->part = body->first = part;
  body->is_world =
    is_world (part) && !(robot->flags & MT_EXPORT_MODEL_SDF &&
                         (part->shapes->len > 0 || mt_part_count_sensors (part) > 0));
  body->control = mt_scene_get_control (robot->scene, part);
  body->shapes = g_array_new (FALSE, FALSE, sizeof (MtExportShape));

  g_array_set_clear_func (body->shapes, clear_shape);
  if (robot->flags & MT_EXPORT_MODEL_SHAPES)
    add_shapes (body, robot->flags);
}

/* URDF has no ball joint. */
static void
find_compounds (MtExportModel *robot)
{
  for (MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtPart *part = body->part;
    const MtCompound compound = part->joint.compound != MT_COMPOUND_BALL
                                  ? mt_scene_get_compound (robot->scene, part)
                                  : (MtCompound){ 0 };
    MtExportBody *parent = robot->by_id[part->joint.parent];

    body->first = compound.count > 0 ? compound.steps[0] : part;
    for (guint i = 0; i + 1 < compound.count; i++)
      robot->by_id[compound.steps[i]->id]->is_within_joint = TRUE;
    if (part->joint.is_stacked && mt_part_moves (part) &&
        !(robot->flags & MT_EXPORT_MODEL_SIMULATION))
      parent->is_in_stack = mt_scene_is_between_joints (robot->scene, parent->part);
  }
}

/* Gazebo takes "::" for a path, and keeps the names in double underscores. */
static gboolean
is_reserved (const MtExportModel *robot, const char *name)
{
  return (g_str_equal (name, "world") && !(robot->flags & MT_EXPORT_MODEL_USD)) ||
         (robot->flags & (MT_EXPORT_MODEL_URDF | MT_EXPORT_MODEL_SDF) &&
          (strstr (name, "::") ||
           (g_str_has_prefix (name, "__") && g_str_has_suffix (name, "__"))));
}

static char *
make_name (const char *name, const char *suffix, GHashTable *taken)
{
  g_autofree char *stem = g_strdelimit (g_strdup (name), ":", '_');
  char *made = g_strconcat (stem, suffix, NULL);

  for (guint number = 2; !g_hash_table_add (taken, g_strdup (made)); number++) {
    g_free (made);
    made = g_strdup_printf ("%s%s_%u", stem, suffix, number);
  }

  return made;
}

/* In Gazebo, links and joints share one name space. A URDF's own clash is left to stand. */
static char *
name_joint (const MtExportModel *robot, const MtExportBody *body, GHashTable *taken)
{
  const MtJoint *joint = &body->part->joint;
  const gboolean is_urdf = (robot->flags & MT_EXPORT_MODEL_URDF) != 0;

  if (!joint->name || !(is_urdf || robot->flags & MT_EXPORT_MODEL_SDF))
    return g_strdup (joint->name);

  g_autofree char *given = is_urdf ? mt_urdf_get_kept (joint->foreign, "joint", "name") : NULL;

  if (is_urdf && body->first != body->part &&
      g_str_has_prefix (joint->name, joint->compound_name) &&
      g_hash_table_add (taken, g_strdup (joint->compound_name)))
    return g_strdup (joint->compound_name);

  return is_reserved (robot, joint->name) || (g_strcmp0 (given, joint->name) != 0 &&
                                              mt_scene_find_part (robot->scene, joint->name, NULL))
           ? make_name (joint->name, "_joint", taken)
           : g_strdup (joint->name);
}

static void
give_names (MtExportModel *robot)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  MtExportBody *end = robot->bodies + robot->n_bodies;

  for (const MtExportBody *body = robot->bodies; body < end; body++) {
    g_hash_table_add (taken, g_strdup (body->part->name));
    if (body->part->joint.name)
      g_hash_table_add (taken, g_strdup (body->part->joint.name));
  }

  for (MtExportBody *body = robot->bodies; body < end; body++) {
    body->name = is_reserved (robot, body->part->name) && !body->is_world
                   ? make_name (body->part->name, "_part", taken)
                   : g_strdup (body->part->name);
    body->joint_name = name_joint (robot, body, taken);
  }
}

typedef struct {
  const MtPart *part;
  MtPartId rank;
} Ranked;

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return (int) ((const Ranked *) a)->rank - (int) ((const Ranked *) b)->rank;
}

/* An MJCF's keys and controllers count its joints in order, so there the branches of the world
 * keep their places among the free bodies. */
static void
add_bodies (MtExportModel *robot, const GArray *outline)
{
  g_autoptr (GArray) ranked = g_array_new (FALSE, FALSE, sizeof (Ranked));
  const MtPart *root = NULL;
  MtPartId rank = MT_NO_PART;

  for (guint i = 0; i < outline->len; i++) {
    const MtOutlineRow row = g_array_index (outline, MtOutlineRow, i);

    root = !root || row.depth == 0 ? row.part : root;
    if (row.depth == (is_world (root) ? 1 : 0))
      rank = row.part->id;
    if ((root->role == MT_ROLE_ENVIRONMENT) == ((robot->flags & MT_EXPORT_MODEL_OBSTACLES) != 0) ||
        robot->flags & MT_EXPORT_MODEL_SIMULATION)
      g_array_append_vals (ranked, &(Ranked){ row.part, is_world (row.part) ? 0 : rank }, 1);
  }

  if (mt_scene_get_mjcf (robot->scene) && !(robot->flags & MT_EXPORT_MODEL_URDF))
    g_array_sort (ranked, compare_ranks);
  for (guint i = 0; i < ranked->len; i++)
    add_body (robot, g_array_index (ranked, Ranked, i).part);
}

MtExportModel *
mt_export_model_new (const MtScene *scene, MtExportModelFlags flags)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const guint n_ids = (outline->len > 0 ? mt_scene_part_at (scene, outline->len - 1)->id : 0) + 1;
  MtExportModel *robot = g_new0 (MtExportModel, 1);

  robot->scene = scene;
  robot->flags = flags;
  robot->tree = mt_kinematic_tree_new (scene);
  robot->bodies = g_new0 (MtExportBody, outline->len + 1);
  robot->by_id = g_new0 (MtExportBody *, n_ids);

  add_bodies (robot, outline);
  find_compounds (robot);
  give_names (robot);
  mt_export_model_weigh (robot);
  return robot;
}

void
mt_export_model_free (MtExportModel *robot)
{
  for (guint i = 0; i < robot->n_bodies; i++) {
    g_free (robot->bodies[i].name);
    g_free (robot->bodies[i].joint_name);
    g_array_unref (robot->bodies[i].shapes);
  }

  mt_kinematic_tree_free (robot->tree);
  g_free (robot->bodies);
  g_free (robot->by_id);
  g_free (robot);
}

char *
mt_export_model_name_files (const MtExportBody *body, const MtExportShape *shape)
{
  const gboolean is_one_of_files =
    shape->shape->path && !shape->shape->body && body->shapes->len > 2;
  g_autofree char *stem =
    is_one_of_files ? g_path_get_basename (shape->shape->path) : g_strdup (body->name);

  if (is_one_of_files && strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';

  return g_strconcat (stem, shape->is_seen ? "" : "_collision", NULL);
}

const MtExportBody *
mt_export_model_find_leader (const MtExportModel *robot, const MtJoint *joint, double *ratio)
{
  const MtExportBody *leader =
    mt_joint_count_leaders (joint) == 1 ? robot->by_id[mt_joint_leader (joint, 0).leader] : NULL;

  if (leader && ratio)
    *ratio = mt_joint_leader (joint, 0).ratio * mt_joint_si_unit (joint) /
             mt_joint_si_unit (&leader->part->joint);
  return leader;
}

double
mt_joint_si_unit (const MtJoint *joint)
{
  return joint->type == MT_JOINT_PRISMATIC ? 1 / MT_METRE : 1;
}

void
mt_export_set_numbers (xmlNode *element, const char *name, int count, const double *values)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            mt_number_significant (values[i], 15).text);

  mt_xml_set (element, name, text->str, NULL);
}

void
mt_export_set_number (xmlNode *element, const char *name, double value)
{
  mt_export_set_numbers (element, name, 1, &value);
}

/* An assembly keeps nine decimals of a degree, which would show as noise in a round radian. */
static double
tidy (double value)
{
  const double round_value = round (value * 1e8) / 1e8;

  return fabs (value - round_value) < 1e-11 ? round_value : value;
}

void
mt_export_set_limit (xmlNode *element, const char *name, double value)
{
  mt_export_set_number (element, name, tidy (value));
}

/* For places, angles and directions. */
void
mt_export_set_vec3 (xmlNode *element, const char *name, MtVec3 value)
{
  mt_export_set_numbers (element, name, 3,
                         (const double[]){ tidy (value.x), tidy (value.y), tidy (value.z) });
}

void
mt_export_set_lengths (xmlNode *element, const char *name, MtVec3 value)
{
  mt_export_set_vec3 (element, name, mt_vec3_scale (value, 1 / MT_METRE));
}

void
mt_export_set_colour (xmlNode *element, const char *name, MtColour colour)
{
  const guint8 bytes[] = { colour.red, colour.green, colour.blue, colour.alpha };
  double shares[4];

  for (int i = 0; i < 4; i++)
    shares[i] = round (bytes[i] / 0.255) / 1000;

  mt_export_set_numbers (element, name, 4, shares);
}
