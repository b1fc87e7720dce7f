/* A URDF's <robot>, and what the readers of its links and joints share. */
#include "formats/urdf/elements.h"

#include "base/text.h"

const char *
mt_urdf_require (const xmlNode *element, const char *name, GError **error)
{
  const char *value = mt_xml_get (element, name);

  if (!value)
    mt_refuse (error, _ ("This <%s> has no “%s”."), element->name, name);
  return value;
}

gboolean
mt_urdf_read_origin (MtXmlReading *reading, const xmlNode *element, MtPlacement *placement,
                     GError **error)
{
  const xmlNode *origin = mt_xml_find_child (element, "origin");
  double q[] = { 0, 0, 0, 1 };

  *placement = (MtPlacement){ 0 };
  reading->current = origin ? origin : element;
  if (!mt_xml_read_vec3 (origin, "xyz", &placement->at, error) ||
      !mt_xml_read_vec3 (origin, "rpy", &placement->rotate, error) ||
      !mt_xml_read_numbers (origin, "quat_xyzw", 4, q, error))
    return FALSE;

  if (mt_xml_get (origin, "quat_xyzw")) {
    const MtVec3 axis = { q[0], q[1], q[2] };

    placement->rotate = mt_placement_from_frame (
                          mt_transform_rotation (axis, 2 * atan2 (mt_vec3_length (axis), q[3])))
                          .rotate;
  }

  placement->at = mt_vec3_scale (placement->at, MT_URDF_UNIT);
  reading->current = element;
  return TRUE;
}

char *
mt_urdf_keep_unknown (const xmlNode *element, const char *const *known)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const xmlNode *child = element->children; child; child = child->next) {
    if (child->type == XML_ELEMENT_NODE &&
        (mt_xml_has_prefix (child) || mt_text_index (known, (const char *) child->name) < 0)) {
      g_autofree char *kept = mt_xml_node_to_text (child);

      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", kept);
    }
  }

  return text->len > 0 ? g_ref_string_new (text->str) : NULL;
}

static gboolean
has_substitution (const xmlNode *element)
{
  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
    const char *value = attribute->children ? (const char *) attribute->children->content : "";

    if (strstr (value, "${") || strstr (value, "$(arg "))
      return TRUE;
  }

  return FALSE;
}

static gboolean
is_xacro (const xmlNode *element)
{
  return g_str_has_prefix ((const char *) element->name, "xacro:") ||
         (mt_xml_has_prefix (element) && g_str_equal (element->ns->prefix, "xacro"));
}

/* Other tools' elements may have substitutions of their own. */
static const xmlNode *
find_xacro (const xmlNode *element, gboolean is_ours)
{
  const xmlNode *found =
    is_xacro (element) || (is_ours && has_substitution (element)) ? element : NULL;

  for (const xmlNode *child = element->children; child && !found; child = child->next)
    if (child->type == XML_ELEMENT_NODE)
      found =
        find_xacro (child, is_ours && (!mt_xml_is (element, "robot") || mt_xml_is (child, "link") ||
                                       mt_xml_is (child, "joint")));

  return found;
}

static gboolean
check_expanded (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  const xmlNode *found = find_xacro (root, TRUE);
  g_autofree char *quoted = g_shell_quote (reading->path);

  if (!found)
    return TRUE;

  reading->current = found;
  return mt_refuse (
    error,
    _ (
      "This is a xacro file, which Mortise does not expand. Run “xacro %s > expanded.urdf”, and open the result. xacro comes with ROS, or with “pip install xacro”."),
    quoted);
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

/* In a URDF that gives masses, a fixed link without one weighs nothing. Any other gets the usual
 * density, since it could not be simulated without. */
static void
keep_weightless (MtScene *draft)
{
  gboolean has_masses = FALSE;

  for (guint i = 0; i < mt_scene_count_parts (draft); i++)
    has_masses |= mt_scene_part_at (draft, i)->mass.source == MT_MASS_GIVEN;

  for (guint i = 0; i < mt_scene_count_parts (draft) && has_masses; i++)
    if (mt_scene_part_at (draft, i)->shapes->len > 0 &&
        !mt_part_moves (mt_scene_part_at (draft, i)))
      mt_draft_edit_part (draft, mt_scene_part_at (draft, i)->id)->mass.source = MT_MASS_GIVEN;
}

static gboolean
read_robot (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  g_autoptr (GRefString) foreign =
    mt_urdf_keep_unknown (root, (const char *[]){ "link", "joint", NULL });

  if (!check_expanded (reading, root, error))
    return FALSE;
  if (reading->n_parts == 0)
    return mt_refuse (error, _ ("The robot has no links."));

  mt_draft_describe (reading->draft, mt_xml_get (root, "name"), foreign);
  if (!mt_xml_read_each (reading, root, "link", mt_urdf_read_link, error) ||
      !mt_xml_read_each (reading, root, "joint", mt_urdf_read_joint, error) ||
      !mt_xml_read_each (reading, root, "joint", mt_urdf_unfold_joint, error) ||
      !mt_xml_read_each (reading, root, "joint", mt_urdf_read_mimic, error))
    return FALSE;

  fix_root (reading);
  keep_weightless (reading->draft);
  reading->current = root;
  return TRUE;
}

static void
note_colour (GHashTable *colours, const xmlNode *element)
{
  const char *name = mt_xml_is (element, "material") ? mt_xml_get (element, "name") : NULL;
  const xmlNode *colour = name ? mt_xml_find_child (element, "color") : NULL;

  if (colour && !g_hash_table_contains (colours, name))
    g_hash_table_insert (colours, (gpointer) name, (gpointer) colour);
}

/* A material is defined at the top of the file, or by the first visual that gives it a colour. */
static GHashTable *
list_colours (xmlNode *root)
{
  GHashTable *colours = g_hash_table_new (g_str_hash, g_str_equal);

  for (const xmlNode *child = root->children; child; child = child->next)
    note_colour (colours, child);
  for (xmlNode *element = root; element; element = mt_xml_next_element (element))
    note_colour (colours, element);

  return colours;
}

MtScene *
mt_urdf_read (const char *path, xmlDoc *document, const MtProgress *progress, MtWarnings *warnings,
              GError **error)
{
  g_autoptr (GHashTable) colours = list_colours (xmlDocGetRootElement (document));
  const MtXmlReading reading = {
    .path = path, .colours = colours, .warnings = warnings, .progress = progress
  };

  return mt_xml_read_robot (reading, document, "link", read_robot, error);
}
