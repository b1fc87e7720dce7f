/* The elements of a URDF that one simulator alone reads. */
#include "formats/urdf/frames.h"
#include "formats/urdf/writing.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "model/foreign-text.h"

/* In kg and kg·m²: what MuJoCo gives a link that moves and has none. */
#define LEAST_MASS "1e-6"
#define LEAST_MOMENT "1e-12"

/* Gazebo places these in the frame of their link, which a pivot may have moved. */
static void
shift_poses (xmlNode *gazebo, MtVec3 shift)
{
  static const char *const placed[] = { "sensor", "light", "projector", NULL };

  for (xmlNode *child = xmlFirstElementChild (gazebo); child;
       child = xmlNextElementSibling (child)) {
    const xmlNode *old = mt_xml_find_child (child, "pose");
    g_autofree char *text = mt_xml_get_content (old);
    g_autoptr (GString) shifted = g_string_new (NULL);
    double numbers[7] = { 0 };
    const int count = mt_number_parse_list (text, " \t\r\n", numbers, G_N_ELEMENTS (numbers));

    if (mt_text_index (placed, (const char *) child->name) < 0 || count < 0 ||
        mt_xml_get (old, "relative_to"))
      continue;

    for (int i = 0; i < MAX (count, 6); i++)
      g_string_append_printf (
        shifted, "%s%s", i > 0 ? " " : "",
        mt_number_rounded (numbers[i] - (i < 3 ? mt_vec3_get (shift, i) / MT_METRE : 0), 12).text);

    mt_xml_set_content (mt_xml_find_or_add_child (child, "pose"), shifted->str);
  }
}

static gboolean
is_anchor (const xmlNode *joint)
{
  g_autofree char *parent = mt_xml_get_content (mt_xml_find_child (joint, "parent"));

  return g_str_equal (g_strstrip (parent), "world") &&
         g_strcmp0 (mt_xml_get (joint, "type"), "fixed") == 0;
}

static void
add_anchor (const MtUrdfWriter *writer, const MtExportBody *root)
{
  g_autofree char *name = g_strconcat ("world_to_", root->name, "_in_gazebo", NULL);
  xmlNode *joint = mt_xml_add_child (mt_xml_add_child (writer->root, "gazebo"), "joint");

  mt_xml_set (joint, "name", name, NULL);
  mt_xml_set (joint, "type", "fixed", NULL);
  mt_xml_set_content (mt_xml_add_child (joint, "parent"), "world");
  mt_xml_set_content (mt_xml_add_child (joint, "child"), root->name);
}

/* A robot that was only added to the assembly leaves no <robot> among what is kept. */
static gboolean
came_as_urdf (const MtScene *scene)
{
  g_autoptr (xmlDoc) kept = mt_foreign_parse (mt_scene_get_foreign (scene));

  return mt_xml_find_child (xmlDocGetRootElement (kept), "robot") != NULL;
}

/* To Gazebo a root is free, unless it is called "world" or a joint of its own holds it. A URDF's
 * root stands firm here only for want of knowing better, so it gets no such joint but in a package,
 * which is to run as it is. */
void
mt_urdf_instruct_gazebo (const MtUrdfWriter *writer)
{
  const MtScene *scene = writer->robot->scene;
  const MtExportBody *root = mt_urdf_find_root (writer->robot);
  const gboolean is_plain_root = root && !root->is_world;
  const gboolean stands_firm = is_plain_root && root->part->role == MT_ROLE_FIXED;
  gboolean has_anchor = FALSE;

  for (xmlNode *child = writer->root->children; child; child = child->next) {
    const char *name = mt_xml_is (child, "gazebo") ? mt_xml_get (child, "reference") : NULL;
    const MtPart *part = name ? mt_scene_find_part (scene, name, NULL) : NULL;
    xmlNode *joint = mt_xml_is (child, "gazebo") ? mt_xml_find_child (child, "joint") : NULL;

    if (part && !mt_vec3_equal (mt_urdf_get_link_origin (part), MT_VEC3_ZERO))
      shift_poses (child, mt_urdf_get_link_origin (part));
    has_anchor |= is_anchor (joint);
    if (!stands_firm && !(root && root->is_world) && is_anchor (joint))
      mt_xml_remove (joint);
  }

  if (stands_firm && !has_anchor && (writer->package || !came_as_urdf (scene)))
    add_anchor (writer, root);
}

static void
set_default (xmlNode *element, const char *name, const char *value)
{
  if (!mt_xml_get (element, name))
    mt_xml_set (element, name, value, NULL);
}

/* It reads STL and OBJ alone, and in a package only from one folder. */
static gboolean
can_show_visuals (const MtUrdfWriter *writer)
{
  for (xmlNode *element = writer->root; element; element = mt_xml_next_element (element)) {
    const char *file = mt_xml_is (element, "mesh") && mt_xml_is (element->parent->parent, "visual")
                         ? mt_xml_get (element, "filename")
                         : NULL;
    const char *within = file ? g_strrstr (file, "meshes/") : NULL;

    if (file && (!within || strchr (within + strlen ("meshes/"), '/') ||
                 (!writer->package && within != file) ||
                 !(mt_path_has_extension (file, ".stl") || mt_path_has_extension (file, ".obj"))))
      return FALSE;
  }

  return TRUE;
}

/* Left to itself, MuJoCo misses the meshes, drops the visuals, and invents or misplaces masses. It
 * takes a floating joint only on a body of the world, into which fixed links must then be fused. */
void
mt_urdf_instruct_mujoco (const MtUrdfWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  xmlNode *compiler =
    mt_xml_find_or_add_child (mt_xml_find_or_add_child (writer->root, "mujoco"), "compiler");
  gboolean must_fuse = FALSE;

  mt_xml_unset (compiler, "meshdir");
  mt_xml_set (compiler, "meshdir", writer->package ? "../meshes" : NULL, NULL);
  mt_xml_set (compiler, "strippath", writer->package ? "true" : "false", NULL);
  mt_xml_set (compiler, "discardvisual", can_show_visuals (writer) ? NULL : "true", NULL);
  set_default (compiler, "discardvisual", "false");
  set_default (compiler, "inertiafromgeom", "false");

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtLink *link = &robot->tree->links[robot->tree->seats[body->part->id].link];
    const MtVec3 moments = mt_tensor_principal (body->mass.inertia, NULL);

    must_fuse |= body->first != body->part && !robot->by_id[body->first->joint.parent]->is_world;
    if (body->is_as_given && moments.x + moments.y < moments.z * (1 + 1e-12))
      set_default (compiler, "balanceinertia", "true");

    if (body->is_as_given && link->part == body->part && !link->stays &&
        (body->mass.mass <= 0 || moments.x < 1e-12 * MT_SQUARE_METRE)) {
      set_default (compiler, "boundmass", LEAST_MASS);
      set_default (compiler, "boundinertia", LEAST_MOMENT);
    }
  }

  set_default (compiler, "fusestatic", must_fuse ? "true" : "false");
}
