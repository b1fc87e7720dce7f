/* A URDF's <robot>, and what the writers of its links and joints share. */
#include "formats/urdf/writing.h"

#include "base/file.h"
#include "base/tolerance.h"
#include "formats/urdf/kept.h"
#include "formats/urdf/material.h"

MtVec3
mt_urdf_get_link_origin (const MtPart *part)
{
  const MtVec3 axis = mt_vec3_normalize (part->joint.axis);
  const MtVec3 off_axis = mt_vec3_cross (part->joint.pivot, axis);

  return mt_joint_type_turns (part->joint.type) && mt_vec3_length (off_axis) > MT_EPSILON
           ? part->joint.pivot
           : MT_VEC3_ZERO;
}

void
mt_urdf_add_origin (xmlNode *parent, MtTransform frame, const MtPart *holder)
{
  xmlNode *origin = mt_xml_add_child (parent, "origin");

  mt_plan_set_lengths (origin, "xyz",
                       holder ? mt_vec3_sub (frame.origin, mt_urdf_get_link_origin (holder))
                              : frame.origin);
  mt_plan_set_vec3 (origin, "rpy", mt_transform_to_angles (&frame));
}

void
mt_urdf_set_file (const MtUrdfWriter *writer, xmlNode *element, const char *file)
{
  g_autofree char *reference =
    writer->package ? g_strconcat ("package://", writer->package, "/meshes/", file, NULL)
                    : g_strconcat ("meshes/", file, NULL);

  mt_xml_set (element, "filename", reference, NULL);
}

const MtPlanBody *
mt_urdf_find_root (const MtPlan *plan)
{
  const MtPart *first = plan->bodies[0].part;
  guint n_roots = 0;

  for (const MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++) {
    if (body->is_world)
      return body;
    n_roots += mt_part_is_root (body->part);
  }

  return n_roots == 1 && (first->role == MT_ROLE_FLOATING ||
                          mt_transform_is_near (&first->origin, &MT_TRANSFORM_IDENTITY, MT_EPSILON))
           ? &plan->bodies[0]
           : NULL;
}

/* A visual may name a material that a later one defines. Returns the documents that hold those. */
static GPtrArray *
define_kept_materials (const MtPlan *plan, GHashTable *materials)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func ((GDestroyNotify) xmlFreeDoc);

  for (guint i = 0; i < mt_scene_count_parts (plan->scene); i++) {
    const MtPart *part = mt_scene_part_at (plan->scene, i);

    for (guint k = 0; plan->by_id[part->id] && part->colour.alpha == 0 && k < part->shapes->len;
         k++) {
      const MtShape *shape = &g_array_index (part->shapes, MtShape, k);
      xmlDoc *kept = mt_foreign_parse (shape->foreign);
      const xmlNode *material = mt_xml_find_child (xmlDocGetRootElement (kept), "material");
      MtColour colour;

      g_ptr_array_add (documents, kept);
      mt_urdf_materials_get_colour (materials, material, &colour, NULL);
      if (shape->colour.alpha == 0 || mt_colour_equal (colour, shape->colour))
        mt_urdf_materials_define (materials, material);
    }
  }

  return documents;
}

static guint
count_faces (const MtPlanBody *body)
{
  const MtMesh *mesh = body ? mt_part_get_shown_mesh (body->part) : NULL;

  return mesh ? mesh->n_faces : 0;
}

/* In the order of the parts, in which they may have come: it decides what a material's name means.
 */
static gboolean
add_links (const MtUrdfWriter *writer, const MtProgress *progress)
{
  const MtPlan *plan = writer->plan;
  double total = 1;
  double done = 0;

  for (guint i = 0; i < plan->n_bodies; i++)
    total += count_faces (&plan->bodies[i]);

  for (guint i = 0; i < mt_scene_count_parts (plan->scene); i++) {
    const MtPlanBody *body = plan->by_id[mt_scene_part_at (plan->scene, i)->id];
    const MtProgress stage =
      mt_progress_stage (progress, done / total, (done + count_faces (body)) / total);

    if (!mt_progress_report (&stage, 0, 1))
      return FALSE;
    if (body && !body->is_within_joint)
      mt_urdf_add_link (writer, body, &stage);
    done += count_faces (body);
  }

  return TRUE;
}

static int
compare_made_first (gconstpointer a, gconstpointer b)
{
  const guint first = (*(const MtPlanBody *const *) a)->part->joint.serial;
  const guint second = (*(const MtPlanBody *const *) b)->part->joint.serial;

  return (first > second) - (first < second);
}

static void
add_joints (const MtUrdfWriter *writer, const MtPlanBody *root)
{
  const MtPlan *plan = writer->plan;
  g_autoptr (GPtrArray) bodies = g_ptr_array_new ();

  for (MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++)
    if (body != root && !body->is_within_joint)
      g_ptr_array_add (bodies, body);

  g_ptr_array_sort (bodies, compare_made_first);
  for (guint i = 0; i < bodies->len; i++) {
    const MtPlanBody *body = bodies->pdata[i];

    (mt_part_is_root (body->part) ? mt_urdf_hang_on_world : mt_urdf_add_joint) (writer, body);
  }
}

static void
rename_in_kept (const MtUrdfWriter *writer)
{
  const MtPlan *plan = writer->plan;

  for (const MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++) {
    const MtPart *part = body->part;

    if (!g_str_equal (body->name, part->name))
      mt_foreign_rename (writer->kept, MT_NAME_OF_PART, part->name, body->name, FALSE);
    if (g_strcmp0 (body->joint_name, part->joint.name) != 0)
      mt_foreign_rename (writer->kept, MT_NAME_OF_JOINT, part->joint.name, body->joint_name,
                         mt_scene_find_part (plan->scene, part->joint.name, NULL) != NULL);
  }
}

/* A texture keeps its name if it can lie where that leads. */
static void
copy_texture (const MtUrdfWriter *writer, xmlNode *element, const char *name, const char *path)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  if (!bytes || (!writer->package && mt_output_add_at (writer->output, name, bytes)))
    return;

  g_ptr_array_add (paths, (gpointer) path);

  g_autofree char *file = mt_output_add_copies (writer->output, "textures", paths);

  if (file)
    mt_urdf_set_file (writer, element, file);
}

static void
copy_textures (const MtUrdfWriter *writer, GHashTable *textures)
{
  for (xmlNode *element = writer->root; element; element = mt_xml_next_element (element)) {
    const char *name = mt_xml_is (element, "texture") ? mt_xml_get (element, "filename") : NULL;

    if (name && g_hash_table_contains (textures, name))
      copy_texture (writer, element, name, g_hash_table_lookup (textures, name));
  }
}

GBytes *
mt_urdf_write (const MtPlan *plan, const char *name, const char *package, MtOutput *output,
               const MtProgress *progress)
{
  g_autoptr (xmlDoc) document = mt_xml_new_document ("robot");
  g_autoptr (xmlDoc) kept = mt_foreign_parse (mt_scene_get_foreign (plan->scene));
  g_autoptr (GHashTable) materials = mt_urdf_materials_new (xmlDocGetRootElement (kept));
  g_autoptr (GPtrArray) definitions = define_kept_materials (plan, materials);
  g_autofree MtServo *servos = mt_servos_size (plan);
  const MtPlanBody *root = mt_urdf_find_root (plan);
  const MtUrdfWriter writer = { .plan = plan,
                                .output = output,
                                .package = package,
                                .servos = servos,
                                .root = xmlDocGetRootElement (document),
                                .kept = xmlDocGetRootElement (kept),
                                .materials = materials };

  mt_xml_set (writer.root, "name", name, NULL);
  if (!root)
    mt_xml_set (mt_xml_add_child (writer.root, "link"), "name", "world", NULL);
  if (!add_links (&writer, progress))
    return NULL;

  rename_in_kept (&writer);
  add_joints (&writer, root);
  mt_urdf_merge_kept (writer.root, writer.kept);
  if (mt_scene_get_textures (plan->scene))
    copy_textures (&writer, mt_scene_get_textures (plan->scene));

  mt_urdf_instruct_gazebo (&writer);
  mt_urdf_instruct_mujoco (&writer);
  return mt_xml_to_bytes (document);
}
