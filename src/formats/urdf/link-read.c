/* A URDF's <link>: its visual and collision shapes, their materials, and its inertia. */
#include "formats/urdf/elements.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/format.h"
#include "formats/urdf/material.h"
#include "formats/urdf/package.h"
#include "formats/urdf/remainder.h"
#include "model/rules.h"

/* COLLADA's up axis is ignored, as in ROS. */
void
mt_urdf_load_mesh (MtXmlReading *reading, const char *referrer, const char *reference,
                   MtShape *shape)
{
  g_autofree char *path = NULL;
  g_autoptr (GError) cause = NULL;

  mt_urdf_locate (referrer, reference, reading->options, &path, &cause);
  shape->path = g_ref_string_new (path);
  shape->unit = MT_URDF_UNIT;
  shape->unit_from_file = mt_part_file_declares_unit (path);
  shape->up_from_file = mt_format_from_path (path) != MT_FORMAT_DAE;
  if (!shape->unit_from_file)
    mt_shape_take_scale_as_unit (shape, MT_URDF_UNIT);

  if (cause)
    mt_shape_set_problem (shape, cause->message);
  else
    mt_mesh_files_fill (reading->files, shape);
}

static gboolean
read_mesh (MtXmlReading *reading, const xmlNode *element, MtShape *shape, GError **error)
{
  const char *reference = mt_xml_require (element, "filename", error);
  double factor = 1;

  if (!reference)
    return FALSE;
  if (mt_xml_get (element, "scale") && mt_xml_read_numbers (element, "scale", 1, &factor, NULL))
    shape->scale = mt_vec3_scale (MT_VEC3_ONE, factor);
  else if (!mt_xml_read_vec3 (element, "scale", &shape->scale, error))
    return FALSE;

  mt_urdf_load_mesh (reading, reading->path, reference, shape);
  return TRUE;
}

void
mt_urdf_load_texture (MtXmlReading *reading, const char *referrer, const char *reference,
                      MtShape *shape)
{
  g_autofree char *path = NULL;
  MtOpenOptions options = reading->options;

  /* Nobody is to be asked for a package for the sake of a picture. */
  options.needs = NULL;
  if (!(shape->source && shape->source->images) &&
      mt_urdf_locate (referrer, reference, options, &path, NULL))
    mt_xml_cover_shape (reading, path, shape);
}

/* A colour that cannot be read does not fail a robot. */
static void
read_material (MtXmlReading *reading, const xmlNode *material, MtShape *shape)
{
  g_autoptr (GError) error = NULL;

  reading->current = material;
  shape->material = mt_xml_read_text (material, "name");

  const xmlNode *defined =
    shape->material ? g_hash_table_lookup (reading->materials, shape->material) : NULL;
  const char *texture =
    mt_xml_get (mt_xml_find_child (defined ? defined : material, "texture"), "filename");

  if (texture && shape->use == MT_SHAPE_FOR_LOOKS)
    mt_urdf_load_texture (reading, reading->path, texture, shape);

  if (!mt_urdf_has_own_colours (shape) &&
      !mt_urdf_materials_get_colour (reading->materials, material, &shape->colour, &error))
    mt_xml_warn (reading, "%s", error->message);
}

/* The material stays whole, and so does the name of a mesh that cannot be read. */
static void
keep_shape (const xmlNode *element, MtShape *shape)
{
  MtRemainder rest = mt_remainder_begin (element);

  mt_remainder_take (&rest, "", "name");
  mt_remainder_take (&rest, "origin", "xyz rpy quat_xyzw");
  mt_remainder_take (&rest, "geometry/box", "size");
  mt_remainder_take (&rest, "geometry/cylinder", "radius length");
  mt_remainder_take (&rest, "geometry/capsule", "radius length");
  mt_remainder_take (&rest, "geometry/sphere", "radius");
  mt_remainder_take (&rest, "geometry/mesh", shape->problem ? "scale" : "scale filename");
  mt_remainder_end (&rest, shape->use == MT_SHAPE_FOR_LOOKS, &shape->foreign);
}

/* Sets *@usable to whether the shape has a volume. */
static gboolean
read_geometry (MtXmlReading *reading, const xmlNode *element, MtShape *shape, gboolean *usable,
               GError **error)
{
  reading->current = element;
  *usable = TRUE;
  if (shape->kind == MT_SHAPE_MESH)
    return read_mesh (reading, element, shape, error);

  if (!mt_xml_require (element, shape->kind == MT_SHAPE_BOX ? "size" : "radius", error) ||
      (mt_shape_kind_count_sizes (shape->kind) == 2 &&
       !mt_xml_require (element, "length", error)) ||
      !mt_xml_read_primitive (element, shape, error))
    return FALSE;

  shape->size = mt_vec3_scale (shape->size, MT_URDF_UNIT);
  *usable = mt_min (shape->size.x, mt_min (shape->size.y, shape->size.z)) >= MT_MIN_SCALE;
  return TRUE;
}

static gboolean
add_shape (MtXmlReading *reading, const xmlNode *element, const xmlNode *geometry, MtShapeKind kind,
           MtPart *part, GError **error)
{
  const xmlNode *material = mt_xml_find_child (element, "material");
  MtShape *shape = mt_shapes_add (part->shapes, kind);
  gboolean usable;

  if (!mt_urdf_read_origin (reading, element, &shape->placement, error) ||
      !read_geometry (reading, geometry, shape, &usable, error))
    return FALSE;

  if (!usable) {
    mt_xml_warn (reading, _ ("Skipped a <%s> of “%s” that has no size."), geometry->name,
                 part->name);
    g_array_set_size (part->shapes, part->shapes->len - 1);
    return TRUE;
  }

  shape->use = mt_xml_is (element, "visual") ? MT_SHAPE_FOR_LOOKS : MT_SHAPE_FOR_COLLISION;
  shape->name = mt_xml_read_text (element, "name");

  if (material)
    read_material (reading, material, shape);

  keep_shape (element, shape);
  return mt_rules_check_shape (part, shape, error);
}

static gboolean
read_shape (MtXmlReading *reading, const xmlNode *element, MtPart *part, GError **error)
{
  const xmlNode *geometry = xmlFirstElementChild (mt_xml_find_child (element, "geometry"));
  const int kind =
    geometry ? mt_text_index (mt_shape_kind_names, (const char *) geometry->name) : -1;

  if (part->shapes->len > MT_MAX_PARTS)
    return mt_rules_check_shapes (part, error);

  /* Bullet and Drake write capsules. */
  if (kind >= 0 && kind <= MT_SHAPE_CAPSULE)
    return add_shape (reading, element, geometry, (MtShapeKind) kind, part, error);

  mt_xml_warn (reading, _ ("Skipped a <%s> of “%s” that has no box, cylinder, sphere or mesh."),
               element->name, part->name);
  return TRUE;
}

gboolean
mt_urdf_read_inertial (MtXmlReading *reading, const xmlNode *element, MtMass *mass, GError **error)
{
  static const char *const names[] = { "ixx", "iyy", "izz", "ixy", "ixz", "iyz" };
  const xmlNode *inertia = mt_xml_find_child (element, "inertia");
  MtPlacement placement;
  double entries[6] = { 0 };

  *mass = (MtMass){ 0 };
  if (!mt_urdf_read_origin (reading, element, &placement, error) ||
      !mt_xml_read_numbers (mt_xml_find_child (element, "mass"), "value", 1, &mass->mass, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (!mt_xml_read_numbers (inertia, names[i], 1, &entries[i], error))
      return FALSE;

  const MtTransform frame = mt_placement_to_frame (placement);

  mass->inertia = mt_tensor_scale (
    (MtTensor){ { entries[0], entries[1], entries[2] }, { entries[3], entries[4], entries[5] } },
    MT_SQUARE_METRE);
  *mass = mt_mass_move (*mass, &frame);
  return TRUE;
}

/* An <inertial> stays whole if the model would not give it back: for its own axes, or as all that
 * tells a mass of zero from none. */
static gboolean
read_mass (MtXmlReading *reading, const MtRemainder *rest, MtPart *part, GError **error)
{
  const xmlNode *element = mt_xml_find_child (rest->source, "inertial");
  MtPlacement placement;

  part->mass.source = element ? MT_MASS_GIVEN : MT_MASS_TYPED;
  if (!element)
    return TRUE;
  if (!mt_urdf_read_origin (reading, element, &placement, error) ||
      !mt_urdf_read_inertial (reading, element, &part->mass.given, error))
    return FALSE;

  if (part->mass.given.mass > 0 && mt_vec3_equal (placement.rotate, MT_VEC3_ZERO)) {
    mt_remainder_take (rest, "inertial/origin", "xyz rpy quat_xyzw");
    mt_remainder_take (rest, "inertial/mass", "value");
    mt_remainder_take (rest, "inertial/inertia", "ixx iyy izz ixy ixz iyz");
  }

  if (!mt_tensor_is_possible (part->mass.given.inertia))
    mt_xml_warn (
      reading,
      _ (
        "No body can have the inertia of “%s”: one principal moment is more than the other two together."),
      part->name);
  return mt_rules_check_mass (part, error);
}

/* What is skipped stays in the remainder. */
static gboolean
read_shapes (MtXmlReading *reading, const MtRemainder *rest, const char *tag, MtPart *part,
             GError **error)
{
  const xmlNode *child = rest->source->children;

  for (xmlNode *copy = rest->copy->children, *next; copy; copy = next) {
    const guint before = part->shapes->len;

    next = copy->next;
    if (!mt_xml_is (copy, tag))
      continue;

    while (!mt_xml_is (child, tag))
      child = child->next;

    reading->current = child;
    if (!read_shape (reading, child, part, error))
      return FALSE;
    if (part->shapes->len > before)
      mt_remainder_take_child (copy);
    child = child->next;
  }

  return TRUE;
}

/* The shapes for looks come first. As long as those for collision are alike and in the same order,
 * each two become one for both. */
static void
merge_twins (GArray *shapes)
{
  MtShape *all = (MtShape *) shapes->data;
  guint n_looks = 0;
  guint count = 0;

  while (n_looks < shapes->len && all[n_looks].use == MT_SHAPE_FOR_LOOKS)
    n_looks++;

  for (; count < n_looks && n_looks + count < shapes->len; count++) {
    const MtShape *twin = &all[n_looks + count];

    if (twin->foreign || g_strcmp0 (twin->name, all[count].name) != 0 ||
        !mt_shape_is_congruent (&all[count], twin))
      break;
    all[count].use = MT_SHAPE_FOR_BOTH;
  }

  if (count > 0)
    g_array_remove_range (shapes, n_looks, count);
}

gboolean
mt_urdf_read_link (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const char *name = mt_xml_require (element, "name", error);
  MtPart *part = name ? mt_xml_begin_part (reading, element, name) : NULL;

  if (!part || !mt_rules_check_part (reading->draft, part, error))
    return FALSE;

  MtRemainder rest = mt_remainder_begin (element);
  const gboolean read = read_shapes (reading, &rest, "visual", part, error) &&
                        read_shapes (reading, &rest, "collision", part, error) &&
                        read_mass (reading, &rest, part, error);

  mt_remainder_take (&rest, "", "name");
  mt_remainder_end (&rest, FALSE, &part->foreign);

  part->role = MT_ROLE_FIXED;
  merge_twins (part->shapes);
  return read && mt_xml_finish_part (reading, part, error);
}
