#include "formats/export/plan.h"

#include "base/number.h"
#include "base/tolerance.h"
#include "model/weight.h"

/* In kilograms: for a link with no mass at all, and for a part beside others that have one. */
#define TOKEN_MASS 1e-3
#define TRACE_MASS 1e-9

/* In kg·mm². MuJoCo takes less for none. */
#define LEAST_MOMENT 1e-8

/* How far within the triangle inequality a flat plate is put, so that it stays there as printed. */
#define MOMENT_MARGIN 1e-8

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
stays_primitive (MtPlanShape *plan, MtTransform map)
{
  const MtVec3 *axes = map.axes;
  const MtVec3 size = plan->shape->size;

  plan->size = mt_vec3 (size.x * mt_vec3_length (axes[0]), size.y * mt_vec3_length (axes[1]),
                        size.z * mt_vec3_length (axes[2]));
  plan->frame = (MtTransform){ { mt_vec3_normalize (axes[0]), mt_vec3_normalize (axes[1]),
                                 mt_vec3_normalize (mt_vec3_cross (axes[0], axes[1])) },
                               map.origin };

  return is_square (axes[0], axes[1]) && is_square (axes[1], axes[2]) &&
         is_square (axes[2], axes[0]) &&
         (plan->kind == MT_SHAPE_BOX || is_alike (plan->size.x, plan->size.y)) &&
         (plan->kind != MT_SHAPE_SPHERE || is_alike (plan->size.x, plan->size.z));
}

/* A placement stays apart from the mesh if it can, so that the uses of one file share its copy. */
static gboolean
bake (MtPlanShape *plan, const MtPart *part)
{
  g_autoptr (GArray) alone = mt_shapes_new ();
  MtShape shape = mt_shape_copy (plan->shape);
  const gboolean is_unscaled = mt_vec3_equal (part->scale, MT_VEC3_ONE);

  plan->kind = MT_SHAPE_MESH;
  plan->frame = is_unscaled ? mt_placement_to_frame (shape.placement) : MT_TRANSFORM_IDENTITY;
  shape.placement = is_unscaled ? (MtPlacement){ 0 } : shape.placement;

  return mt_shapes_bake (g_array_append_val (alone, shape), shape.use, part->scale, &plan->mesh,
                         NULL) &&
         plan->mesh;
}

static void
clear_shape (gpointer data)
{
  g_clear_pointer (&((MtPlanShape *) data)->mesh, mt_mesh_unref);
}

static void
add_shapes (MtPlanBody *body)
{
  const MtPart *part = body->part;

  for (guint i = 0; i < part->shapes->len; i++) {
    const MtShape *shape = &g_array_index (part->shapes, MtShape, i);
    MtPlanShape plan = { .shape = shape,
                         .kind = shape->kind,
                         .colour = part->colour.alpha > 0 ? part->colour : shape->colour };

    if ((shape->kind != MT_SHAPE_MESH &&
         stays_primitive (&plan, mt_shape_get_transform (shape, part->scale))) ||
        bake (&plan, part))
      g_array_append_val (body->shapes, plan);
  }
}

static void
make_sound (MtPlanBody *body, double link_mass)
{
  const MtVec3 moments = mt_tensor_principal (body->mass.inertia, NULL);
  double padding =
    moments.x + moments.y < moments.z * (1 + MOMENT_MARGIN) ? moments.z * MOMENT_MARGIN : 0;

  if (link_mass >= 0 && (body->mass.mass <= 0 || moments.x + padding < LEAST_MOMENT)) {
    body->is_padded = link_mass == 0 || (body->mass.mass > 0 && moments.z < LEAST_MOMENT);
    body->mass.mass = body->mass.mass > 0 ? body->mass.mass
                      : link_mass > 0     ? TRACE_MASS
                                          : TOKEN_MASS;
    padding = body->is_padded ? mt_max (body->mass.mass, LEAST_MOMENT) : LEAST_MOMENT;
  }

  body->mass.inertia.moments = mt_vec3_step (body->mass.inertia.moments, MT_VEC3_ONE, padding);
}

static void
weigh (MtPlan *plan)
{
  g_autofree double *link_masses = g_new0 (double, plan->rig->n_links + 1);

  for (MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++) {
    body->mass = mt_part_get_mass (body->part);
    link_masses[plan->rig->seats[body->part->id].link] += body->mass.mass;
  }

  for (MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++) {
    const guint link = plan->rig->seats[body->part->id].link;
    const gboolean moves =
      plan->rig->links[link].part == body->part && !plan->rig->links[link].stays;

    make_sound (body, moves ? link_masses[link] : -1);
  }
}

static void
add_body (MtPlan *plan, const MtPart *part, gboolean with_shapes)
{
  MtPlanBody *body = plan->by_id[part->id] = &plan->bodies[plan->n_bodies++];
  const gboolean is_named_world = g_str_equal (part->name, "world");

  body->part = part;
  body->is_world = is_named_world && mt_part_is_root (part) && part->role == MT_ROLE_FIXED &&
                   mt_transform_is_near (&part->origin, &MT_TRANSFORM_IDENTITY, MT_EPSILON);
  body->name = is_named_world && !body->is_world
                 ? mt_scene_free_part_name (plan->scene, "world_part")
                 : g_strdup (part->name);
  body->shapes = g_array_new (FALSE, FALSE, sizeof (MtPlanShape));

  g_array_set_clear_func (body->shapes, clear_shape);
  if (with_shapes)
    add_shapes (body);
}

MtPlan *
mt_plan_new (const MtScene *scene, MtPlanFlags flags)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  MtPlan *plan = g_new0 (MtPlan, 1);
  gboolean in_robot = FALSE;

  plan->scene = scene;
  plan->rig = mt_rig_new (scene);
  plan->bodies = g_new0 (MtPlanBody, outline->len + 1);
  plan->by_id = g_new0 (
    MtPlanBody *, (outline->len > 0 ? mt_scene_part_at (scene, outline->len - 1)->id : 0) + 1);

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;

    in_robot = mt_part_is_root (part) ? part->role != MT_ROLE_ENVIRONMENT : in_robot;
    if (in_robot || flags & MT_PLAN_OBSTACLES)
      add_body (plan, part, (flags & MT_PLAN_SHAPES) != 0);
  }

  weigh (plan);
  return plan;
}

void
mt_plan_free (MtPlan *plan)
{
  for (guint i = 0; i < plan->n_bodies; i++) {
    g_free (plan->bodies[i].name);
    g_array_unref (plan->bodies[i].shapes);
  }

  mt_rig_free (plan->rig);
  g_free (plan->bodies);
  g_free (plan->by_id);
  g_free (plan);
}

char *
mt_plan_name_files (const MtPlanBody *body, const MtPlanShape *shape)
{
  const gboolean is_one_of_files =
    shape->shape->path && !shape->shape->body && body->shapes->len > 2;
  g_autofree char *stem =
    is_one_of_files ? g_path_get_basename (shape->shape->path) : g_strdup (body->name);

  if (is_one_of_files && strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';

  return g_strconcat (stem, shape->shape->use == MT_SHAPE_FOR_COLLISION ? "_collision" : "", NULL);
}

double
mt_plan_unit_of (const MtJoint *joint)
{
  return joint->type == MT_JOINT_PRISMATIC ? 1 / MT_METRE : 1;
}

void
mt_plan_set_numbers (xmlNode *element, const char *name, int count, const double *values)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            mt_number_significant (values[i], 15).text);

  mt_xml_set (element, name, text->str, NULL);
}

void
mt_plan_set_number (xmlNode *element, const char *name, double value)
{
  mt_plan_set_numbers (element, name, 1, &value);
}

/* For places, angles and directions, in which anything so small is the noise of arithmetic. */
void
mt_plan_set_vec3 (xmlNode *element, const char *name, MtVec3 value)
{
  double values[] = { value.x, value.y, value.z };

  for (int i = 0; i < 3; i++)
    values[i] = fabs (values[i]) < 1e-14 ? 0 : values[i];

  mt_plan_set_numbers (element, name, 3, values);
}

void
mt_plan_set_lengths (xmlNode *element, const char *name, MtVec3 value)
{
  mt_plan_set_vec3 (element, name, mt_vec3_scale (value, 1 / MT_METRE));
}

void
mt_plan_set_colour (xmlNode *element, const char *name, MtColour colour)
{
  const guint8 bytes[] = { colour.red, colour.green, colour.blue, colour.alpha };
  double shares[4];

  for (int i = 0; i < 4; i++)
    shares[i] = round (bytes[i] / 0.255) / 1000;

  mt_plan_set_numbers (element, name, 4, shares);
}
