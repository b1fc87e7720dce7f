#include "formats/urdf/writer.h"

#include "base/tolerance.h"
#include "formats/export/mesh-file.h"
#include "formats/export/servo.h"
#include "formats/urdf/kept.h"

/* Where none is known: half a turn or half a metre in a second. */
#define TURNING_SPEED G_PI
#define SLIDING_SPEED 500.0

typedef struct {
  const MtPlan *plan;
  MtOutput *output;
  char *mesh_prefix;
  MtServo *servos;
  xmlNode *root;
  GHashTable *materials; /* The colour that each name stands for, as a number. */
} Writer;

MtVec3
mt_urdf_get_link_origin (const MtPart *part)
{
  const MtVec3 axis = mt_vec3_normalize (part->joint.axis);
  const MtVec3 off_axis = mt_vec3_cross (part->joint.pivot, axis);

  return mt_joint_type_turns (part->joint.type) && mt_vec3_length (off_axis) > MT_EPSILON
           ? part->joint.pivot
           : MT_VEC3_ZERO;
}

static void
add_origin (xmlNode *parent, MtTransform frame, const MtPart *holder)
{
  xmlNode *origin = mt_xml_add_child (parent, "origin");

  mt_plan_set_lengths (origin, "xyz",
                       holder ? mt_vec3_sub (frame.origin, mt_urdf_get_link_origin (holder))
                              : frame.origin);
  mt_plan_set_vec3 (origin, "rpy", mt_transform_to_angles (&frame));
}

static void
add_inertial (xmlNode *link, const MtPlanBody *body)
{
  static const char *const names[] = { "ixx", "ixy", "ixz", "iyy", "iyz", "izz" };
  const MtTensor t = mt_tensor_scale (body->mass.inertia, 1 / MT_SQUARE_METRE);
  const double entries[] = { t.moments.x, t.products.x, t.products.y,
                             t.moments.y, t.products.z, t.moments.z };
  xmlNode *inertial = mt_xml_add_child (link, "inertial");

  add_origin (inertial, mt_transform_translation (body->mass.centre), body->part);
  mt_plan_set_number (mt_xml_add_child (inertial, "mass"), "value", body->mass.mass);

  xmlNode *inertia = mt_xml_add_child (inertial, "inertia");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    mt_plan_set_number (inertia, names[i],
                        fabs (entries[i]) > 1e-15 * mt_vec3_largest (t.moments) ? entries[i] : 0);
}

/* Readers take a material's name for one colour throughout, so another needs another name. */
static void
add_material (const Writer *writer, xmlNode *visual, const char *given, MtColour colour)
{
  const guint rgba =
    (guint) colour.red << 24 | colour.green << 16 | colour.blue << 8 | colour.alpha;
  g_autofree char *made_up = g_strdup_printf ("colour_%08x", rgba);
  xmlNode *material = mt_xml_add_child (visual, "material");

  if (given && !g_hash_table_contains (writer->materials, given))
    g_hash_table_insert (writer->materials, (gpointer) given, GUINT_TO_POINTER (rgba));

  const gboolean fits =
    given && GPOINTER_TO_UINT (g_hash_table_lookup (writer->materials, given)) == rgba;

  mt_xml_set (material, "name", fits ? given : made_up, NULL);
  mt_plan_set_colour (mt_xml_add_child (material, "color"), "rgba", colour);
}

static void
add_geometry (const Writer *writer, xmlNode *element, const MtPlanShape *shape, const char *file)
{
  xmlNode *geometry =
    mt_xml_add_child (mt_xml_add_child (element, "geometry"), mt_shape_kind_names[shape->kind]);
  g_autofree char *reference = g_strconcat (writer->mesh_prefix, file, NULL);

  if (shape->kind == MT_SHAPE_MESH)
    mt_xml_set (geometry, "filename", reference, NULL);
  else if (shape->kind == MT_SHAPE_BOX)
    mt_plan_set_lengths (geometry, "size", shape->size);
  else
    mt_plan_set_number (geometry, "radius", shape->size.x / 2 / MT_METRE);

  if (shape->kind == MT_SHAPE_CYLINDER)
    mt_plan_set_number (geometry, "length", shape->size.z / MT_METRE);
}

/* A material that was kept as it was read stands, unless the user has chosen a colour since. */
static void
paint (const Writer *writer, xmlNode *visual, const MtPlanBody *body, const MtPlanShape *shape,
       MtColour own)
{
  xmlNode *kept = (xmlNode *) mt_xml_find_child (visual, "material");
  const gboolean is_own = shape->colour.alpha == 0;

  if (kept && body->part->colour.alpha == 0 &&
      (!is_own || !shape->mesh || mt_xml_find_child (kept, "texture")))
    return;

  xmlUnlinkNode (kept);
  xmlFreeNode (kept);
  add_material (writer, visual,
                is_own || body->part->colour.alpha > 0 ? NULL : shape->shape->material,
                is_own ? own : shape->colour);
}

static void
add_shape (const Writer *writer, xmlNode *link, const MtPlanBody *body, const MtPlanShape *shape,
           MtShapeUse use)
{
  g_autofree char *stem = mt_plan_name_files (body, shape);
  g_autoptr (GArray) files =
    shape->mesh ? mt_mesh_file_add (writer->output, stem, shape->mesh,
                                    use == MT_SHAPE_FOR_LOOKS && shape->colour.alpha == 0)
                : NULL;

  for (guint i = 0; i < (files ? files->len : 1); i++) {
    const MtMeshFile file =
      files ? g_array_index (files, MtMeshFile, i) : (MtMeshFile){ NULL, MT_COLOUR_DEFAULT };
    xmlNode *element = mt_xml_add_child (link, use == MT_SHAPE_FOR_LOOKS ? "visual" : "collision");

    mt_xml_set (element, "name", i == 0 ? shape->shape->name : NULL, NULL);
    add_origin (element, shape->frame, body->part);
    add_geometry (writer, element, shape, file.name);
    mt_urdf_add_kept (element, i == 0 ? shape->shape->foreign : NULL);

    if (use == MT_SHAPE_FOR_LOOKS)
      paint (writer, element, body, shape, file.colour);
  }
}

static void
add_link (const Writer *writer, const MtPlanBody *body)
{
  xmlNode *link = mt_xml_add_child (writer->root, "link");

  mt_xml_set (link, "name", body->name, NULL);
  if (body->mass.mass > 0 || !mt_vec3_equal (body->mass.inertia.moments, MT_VEC3_ZERO))
    add_inertial (link, body);

  for (MtShapeUse use = MT_SHAPE_FOR_LOOKS; use <= MT_SHAPE_FOR_COLLISION; use++)
    for (guint i = 0; i < body->shapes->len; i++)
      if (mt_shape_serves (g_array_index (body->shapes, MtPlanShape, i).shape, use))
        add_shape (writer, link, body, &g_array_index (body->shapes, MtPlanShape, i), use);

  mt_urdf_add_kept (link, body->part->foreign);
}

static xmlNode *
add_joint_between (const Writer *writer, const char *name, const char *type, const char *parent,
                   const MtPlanBody *child)
{
  xmlNode *joint = mt_xml_add_child (writer->root, "joint");
  MtTransform origin = child->part->origin;

  mt_xml_set (joint, "name", name, NULL);
  mt_xml_set (joint, "type", type, NULL);
  mt_xml_set (mt_xml_add_child (joint, "parent"), "link", parent, NULL);
  mt_xml_set (mt_xml_add_child (joint, "child"), "link", child->name, NULL);

  origin.origin = mt_transform_point (&origin, mt_urdf_get_link_origin (child->part));
  add_origin (joint, origin, mt_scene_get_part (writer->plan->scene, child->part->joint.parent));
  return joint;
}

static void
add_limit (xmlNode *element, const MtJoint *joint, const MtServo *servo)
{
  xmlNode *limit = mt_xml_add_child (element, "limit");
  const double unit = mt_plan_unit_of (joint);
  const double usual_speed = joint->type == MT_JOINT_PRISMATIC ? SLIDING_SPEED : TURNING_SPEED;

  if (mt_joint_type_has_limits (joint->type)) {
    const MtSpan limits = mt_servo_get_limits (joint);

    mt_plan_set_number (limit, "lower", limits.from);
    mt_plan_set_number (limit, "upper", limits.to);
  }

  mt_plan_set_number (limit, "effort", joint->effort > 0 ? joint->effort : servo->effort);
  mt_plan_set_number (limit, "velocity", (joint->speed > 0 ? joint->speed : usual_speed) * unit);
}

gboolean
mt_urdf_holds_coupling (const MtPlan *plan, const MtJoint *joint)
{
  return !joint->leaders ||
         (joint->leaders->len == 1 && plan->by_id[mt_joint_leader (joint, 0).leader]);
}

static void
add_mimic (const Writer *writer, xmlNode *element, const MtJoint *joint)
{
  const MtCouplingTerm term = mt_joint_leader (joint, 0);
  const MtJoint *leader = &mt_scene_get_part (writer->plan->scene, term.leader)->joint;
  xmlNode *mimic = mt_xml_add_child (element, "mimic");

  mt_xml_set (mimic, "joint", leader->name, NULL);
  mt_plan_set_number (mimic, "multiplier",
                      term.ratio * mt_plan_unit_of (joint) / mt_plan_unit_of (leader));
  mt_plan_set_number (mimic, "offset", joint->offset * mt_plan_unit_of (joint));
}

static void
add_joint (const Writer *writer, const MtPlanBody *body)
{
  const MtJoint *joint = &body->part->joint;
  xmlNode *element = add_joint_between (writer, joint->name, mt_joint_type_names[joint->type],
                                        writer->plan->by_id[joint->parent]->name, body);

  if (mt_part_moves (body->part)) {
    mt_plan_set_vec3 (mt_xml_add_child (element, "axis"), "xyz", mt_vec3_normalize (joint->axis));
    add_limit (element, joint, &writer->servos[writer->plan->rig->seats[body->part->id].link]);
  }

  if (joint->leaders && mt_urdf_holds_coupling (writer->plan, joint))
    add_mimic (writer, element, joint);
  mt_urdf_add_kept (element, joint->foreign);
}

/* A URDF has one root, which stands at the origin. */
const char *
mt_urdf_get_root_name (const MtPlan *plan)
{
  for (guint i = 1; i < plan->n_bodies; i++)
    if (mt_part_is_root (plan->bodies[i].part))
      return "world";

  return mt_transform_is_near (&plan->bodies[0].part->origin, &MT_TRANSFORM_IDENTITY, MT_EPSILON)
           ? plan->bodies[0].name
           : "world";
}

static void
hang_on_world (const Writer *writer, const MtPlanBody *body)
{
  g_autofree char *wanted = g_strconcat ("world_to_", body->name, NULL);
  g_autofree char *name = mt_scene_free_joint_name (writer->plan->scene, wanted, MT_NO_PART);

  add_joint_between (writer, name, body->part->role == MT_ROLE_FIXED ? "fixed" : "floating",
                     "world", body);
}

static xmlNode *
find_or_add (xmlNode *parent, const char *name)
{
  xmlNode *found = (xmlNode *) mt_xml_find_child (parent, name);

  return found ? found : mt_xml_add_child (parent, name);
}

/* Left to itself, MuJoCo misses the meshes, drops the visuals, and invents or misplaces masses. */
static void
instruct_mujoco (xmlNode *root, gboolean in_package)
{
  xmlNode *compiler = find_or_add (find_or_add (root, "mujoco"), "compiler");

  xmlUnsetProp (compiler, (const xmlChar *) "meshdir");
  mt_xml_set (compiler, "meshdir", in_package ? "../meshes" : NULL, NULL);
  mt_xml_set (compiler, "strippath", in_package ? "true" : "false", NULL);
  mt_xml_set (compiler, "discardvisual", "false", NULL);
  mt_xml_set (compiler, "fusestatic", "false", NULL);
  mt_xml_set (compiler, "inertiafromgeom", "false", NULL);
}

GBytes *
mt_urdf_write (const MtPlan *plan, const char *name, const char *package, MtOutput *output)
{
  g_autoptr (xmlDoc) document = mt_xml_new_document ("robot");
  g_autofree char *mesh_prefix =
    package ? g_strconcat ("package://", package, "/meshes/", NULL) : g_strdup ("meshes/");
  g_autofree MtServo *servos = mt_servos_size (plan);
  g_autoptr (GHashTable) materials = g_hash_table_new (g_str_hash, g_str_equal);
  const Writer writer = { plan,     output, mesh_prefix, servos, xmlDocGetRootElement (document),
                          materials };
  const gboolean on_world = g_str_equal (mt_urdf_get_root_name (plan), "world");
  const MtPart *world = mt_scene_find_part (plan->scene, "world", NULL);

  mt_xml_set (writer.root, "name", name, NULL);
  if (on_world && !(world && plan->by_id[world->id] && plan->by_id[world->id]->is_world))
    mt_xml_set (mt_xml_add_child (writer.root, "link"), "name", "world", NULL);

  for (const MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++) {
    if (!mt_part_is_root (body->part))
      add_joint (&writer, body);
    else if (on_world && !body->is_world)
      hang_on_world (&writer, body);
    add_link (&writer, body);
  }

  mt_urdf_add_kept (writer.root, mt_scene_get_foreign (plan->scene));
  instruct_mujoco (writer.root, package != NULL);
  return mt_xml_to_bytes (document);
}
