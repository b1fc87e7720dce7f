/* A URDF's <robot>, and what the readers of its links and joints share. */
#include "formats/urdf/elements.h"
#include "model/draft.h"

#include "formats/urdf/material.h"
#include "formats/urdf/package.h"
#include "formats/urdf/remainder.h"

gboolean
mt_urdf_read_origin (MtXmlReading *reading, const xmlNode *element, MtPlacement *placement,
                     GError **error)
{
  const xmlNode *origin = mt_xml_find_child (element, "origin");
  double q[] = { 0, 0, 0, 1 };

  *placement = (MtPlacement){ 0 };
  if (reading)
    reading->current = origin ? origin : element;
  if (!mt_xml_read_vec3 (origin, "xyz", &placement->at, error) ||
      !mt_xml_read_vec3 (origin, "rpy", &placement->rotate, error) ||
      !mt_xml_read_numbers (origin, "quat_xyzw", 4, q, error))
    return FALSE;

  if (mt_xml_get (origin, "quat_xyzw"))
    placement->rotate = mt_placement_from_frame (
                          mt_transform_from_quaternion ((MtQuaternion){ q[0], q[1], q[2], q[3] }))
                          .rotate;

  placement->at = mt_vec3_scale (placement->at, MT_URDF_UNIT);
  if (reading)
    reading->current = element;
  return TRUE;
}

/* The first tree stands firm, and any further ones are loose. */
static void
fix_root (MtXmlReading *reading)
{
  const MtPart *first = NULL;

  for (guint i = 0; i < mt_scene_count_parts (reading->draft); i++) {
    const MtPart *part = mt_scene_part_at (reading->draft, i);

    if (!mt_part_is_root (part) || part->role != MT_ROLE_FIXED)
      continue;
    if (!first) {
      first = part;
      continue;
    }

    reading->current = g_hash_table_lookup (reading->part_elements, GUINT_TO_POINTER (part->id));
    mt_xml_warn (reading, _ ("No joint holds “%s” to “%s”, so it is loose."), part->name,
                 first->name);
    mt_draft_edit_part (reading->draft, part->id)->role = MT_ROLE_FLOATING;
  }
}

/* Those in a package are found from anywhere. The others must go along with an export. */
static void
find_textures (const MtXmlReading *reading, xmlNode *root)
{
  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    const char *name = mt_xml_is (element, "texture") ? mt_xml_get (element, "filename") : NULL;
    g_autofree char *path = NULL;

    if (name && !mt_urdf_is_in_package (name) &&
        mt_urdf_locate (reading->path, name, reading->options, &path, NULL) &&
        g_file_test (path, G_FILE_TEST_IS_REGULAR))
      g_hash_table_insert (reading->textures, g_strdup (name), g_steal_pointer (&path));
  }
}

static void
keep_robot (const MtXmlReading *reading, const xmlNode *root)
{
  MtRemainder rest = mt_remainder_begin (root);
  g_autoptr (GRefString) foreign = NULL;

  for (xmlNode *child = rest.copy->children, *next; child; child = next) {
    next = child->next;
    if (mt_xml_is (child, "link") || mt_xml_is (child, "joint"))
      mt_remainder_take_child (child);
  }

  mt_remainder_take (&rest, "", "name");
  mt_remainder_end (&rest, TRUE, &foreign);
  mt_draft_describe (reading->draft, mt_xml_get (root, "name"), foreign);
}

static gboolean
read_robot (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  if (reading->n_parts == 0)
    return mt_refuse (error, _ ("The robot has no links."));

  if (!mt_xml_read_each (reading, root, "link", mt_urdf_read_link, error) ||
      !mt_xml_read_each (reading, root, "joint", mt_urdf_read_joint, error) ||
      !mt_xml_read_each (reading, root, "joint", mt_urdf_read_mimic, error) ||
      !mt_xml_read_each (reading, root, "joint", mt_urdf_finish_joint, error))
    return FALSE;

  fix_root (reading);
  mt_urdf_read_devices (reading, (xmlNode *) root);
  mt_urdf_read_srdf (reading, mt_xml_get (root, "name"));
  keep_robot (reading, root);
  find_textures (reading, (xmlNode *) root);
  reading->current = root;
  return TRUE;
}

static GHashTable *
list_materials (xmlNode *root)
{
  GHashTable *materials = mt_urdf_materials_new (root);

  for (xmlNode *element = root; element; element = mt_xml_next_element (element))
    if (mt_xml_is (element, "material") && mt_xml_is (element->parent, "visual"))
      mt_urdf_materials_define (materials, element);

  return materials;
}

MtScene *
mt_urdf_read (MtXmlReading reading, xmlDoc *document, GError **error)
{
  xmlNode *root = xmlDocGetRootElement (document);
  g_autoptr (GHashTable) materials = list_materials (root);

  reading.materials = materials;
  reading.has_control = mt_xml_find_child (root, "ros2_control") != NULL;
  return mt_xml_read_robot (reading, document, "link", read_robot, error);
}
