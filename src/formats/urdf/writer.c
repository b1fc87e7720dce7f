#include "formats/urdf/writer.h"

/* A URDF's <robot>, and what the writers of its links and joints share. */
#include "formats/textures.h"
#include "formats/urdf/frames.h"
#include "formats/urdf/writing.h"
#include "model/foreign.h"

#include "base/file.h"
#include "base/tolerance.h"
#include "formats/urdf/kept.h"
#include "formats/urdf/material.h"
#include "model/inclusion.h"

/* A visual may name a material that a later one defines. Returns the documents that hold those. */
static GPtrArray *
define_kept_materials (const MtExportModel *robot, GHashTable *materials)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func ((GDestroyNotify) xmlFreeDoc);

  for (guint i = 0; i < mt_scene_count_parts (robot->scene); i++) {
    const MtPart *part = mt_scene_part_at (robot->scene, i);

    for (guint k = 0;
         robot->by_id[part->id] && part->colour.alpha == 0 && k < mt_part_get_built (part)->len;
         k++) {
      const MtShape *shape = &g_array_index (mt_part_get_built (part), MtShape, k);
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
count_faces (const MtExportBody *body)
{
  const MtMesh *mesh = body ? mt_part_get_shown_mesh (body->part) : NULL;

  return mesh ? mesh->n_faces : 0;
}

/* In the order of the parts, in which they may have come: it decides what a material's name means.
 */
static gboolean
add_links (const MtUrdfWriter *writer, const MtProgress *progress)
{
  const MtExportModel *robot = writer->robot;
  double total = 1;
  double done = 0;

  for (guint i = 0; i < robot->n_bodies; i++)
    total += count_faces (&robot->bodies[i]);

  for (guint i = 0; i < mt_scene_count_parts (robot->scene); i++) {
    const MtExportBody *body = robot->by_id[mt_scene_part_at (robot->scene, i)->id];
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
  const guint first = (*(const MtExportBody *const *) a)->part->joint.serial;
  const guint second = (*(const MtExportBody *const *) b)->part->joint.serial;

  return (first > second) - (first < second);
}

static void
add_joints (const MtUrdfWriter *writer, const MtExportBody *root)
{
  const MtExportModel *robot = writer->robot;
  g_autoptr (GPtrArray) bodies = g_ptr_array_new ();

  for (MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (body != root && !body->is_within_joint)
      g_ptr_array_add (bodies, body);

  g_ptr_array_sort (bodies, compare_made_first);
  for (guint i = 0; i < bodies->len; i++) {
    const MtExportBody *body = bodies->pdata[i];

    (mt_part_is_root (body->part) ? mt_urdf_hang_on_world : mt_urdf_add_joint) (writer, body);
  }
}

static void
rename_in_kept (const MtUrdfWriter *writer)
{
  const MtExportModel *robot = writer->robot;

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtPart *part = body->part;

    if (!g_str_equal (body->name, part->name))
      mt_foreign_rename (writer->kept, MT_NAME_OF_PART, part->name, body->name, FALSE);
    if (g_strcmp0 (body->joint_name, part->joint.name) != 0)
      mt_foreign_rename (writer->kept, MT_NAME_OF_JOINT, part->joint.name, body->joint_name,
                         mt_scene_find_part (robot->scene, part->joint.name, NULL) != NULL);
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

    if (name && g_hash_table_contains (textures, name) &&
        mt_texture_is_picture (g_hash_table_lookup (textures, name)))
      copy_texture (writer, element, name, g_hash_table_lookup (textures, name));
  }
}

xmlDoc *
mt_urdf_write (const MtExportModel *robot, const char *name, const char *package, MtOutput *output,
               const MtProgress *progress)
{
  g_autoptr (xmlDoc) document = mt_xml_new_document ("robot");
  g_autoptr (xmlDoc) kept = mt_foreign_parse (mt_scene_get_foreign (robot->scene));
  g_autoptr (GHashTable) materials = mt_urdf_materials_new (xmlDocGetRootElement (kept));
  g_autoptr (GPtrArray) definitions = define_kept_materials (robot, materials);
  g_autofree MtServo *servos = mt_servos_size (robot);
  const MtExportBody *root = mt_urdf_find_root (robot);
  const MtUrdfWriter writer = { .robot = robot,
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
  mt_urdf_add_sensors (&writer);
  mt_urdf_update_controls (&writer);
  for (xmlNode *each = xmlFirstElementChild (writer.kept); each;
       each = xmlNextElementSibling (each))
    mt_xml_unset (each, MT_INCLUSION_MARK);

  mt_urdf_merge_kept (writer.root, writer.kept);
  if (mt_scene_get_textures (robot->scene))
    copy_textures (&writer, mt_scene_get_textures (robot->scene));

  mt_urdf_instruct_gazebo (&writer);
  mt_urdf_instruct_mujoco (&writer);
  return g_steal_pointer (&document);
}
