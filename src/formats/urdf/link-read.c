/* A URDF's <link>: its visual and collision shapes, their materials, and its inertia. */
#include "formats/urdf/elements.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/format.h"
#include "formats/urdf/package.h"
#include "model/rules.h"

/* COLLADA's up axis is ignored, as in ROS. A scale that stands for a unit becomes that unit. */
static gboolean
read_mesh (MtXmlReading *reading, const xmlNode *element, MtShape *shape, GError **error)
{
  const char *reference = mt_urdf_require (element, "filename", error);
  g_autofree char *path = NULL;
  g_autoptr (GError) cause = NULL;
  double factor = 1;

  if (!reference)
    return FALSE;
  if (mt_xml_get (element, "scale") && mt_xml_read_numbers (element, "scale", 1, &factor, NULL))
    shape->scale = mt_vec3_scale (MT_VEC3_ONE, factor);
  else if (!mt_xml_read_vec3 (element, "scale", &shape->scale, error))
    return FALSE;

  mt_urdf_locate (reading->path, reference, &path, &cause);
  shape->path = g_ref_string_new (path);
  shape->unit = MT_URDF_UNIT;
  shape->unit_from_file = mt_part_file_declares_unit (path);
  shape->up_from_file = mt_format_from_path (path) != MT_FORMAT_DAE;

  if (!shape->unit_from_file && mt_unit_name (shape->unit * shape->scale.x) &&
      shape->scale.x == shape->scale.y && shape->scale.x == shape->scale.z) {
    shape->unit *= shape->scale.x;
    shape->scale = MT_VEC3_ONE;
  }

  if (cause)
    mt_shape_set_problem (shape, cause->message);
  else
    mt_mesh_files_fill (reading->files, shape);
  return TRUE;
}

static const xmlNode *
find_colour (const MtXmlReading *reading, const xmlNode *material)
{
  const xmlNode *own = mt_xml_find_child (material, "color");
  const char *name = mt_xml_get (material, "name");

  return own || !name ? own : g_hash_table_lookup (reading->colours, name);
}

static gboolean
has_own_colours (const MtShape *shape)
{
  const MtFormat format = shape->path ? mt_format_from_path (shape->path) : MT_FORMAT_STL;

  for (guint i = 1; format == MT_FORMAT_OBJ && shape->source && i < shape->source->n_faces; i++)
    if (memcmp (&shape->source->faces[i].corners[0].colour,
                &shape->source->faces[0].corners[0].colour, sizeof (MtColour)) != 0)
      return TRUE;

  return format != MT_FORMAT_STL && format != MT_FORMAT_OBJ;
}

/* A mesh with colours of its own keeps them, as in ROS. Returns whether the shape now holds all
 * that the material says. A colour that cannot be read does not fail a robot. */
static gboolean
read_material (MtXmlReading *reading, const xmlNode *material, MtShape *shape)
{
  const xmlNode *colour = has_own_colours (shape) ? NULL : find_colour (reading, material);
  g_autoptr (GError) error = NULL;
  double rgba[4];

  reading->current = material;
  shape->material = mt_xml_read_text (material, "name");

  if (mt_xml_get (colour, "rgba") && mt_xml_read_numbers (colour, "rgba", 4, rgba, &error))
    shape->colour = mt_colour_from_shares (rgba[0], rgba[1], rgba[2], rgba[3]);
  if (error)
    mt_xml_warn (reading, "%s", error->message);

  const gulong n_held = colour && colour->parent == material && shape->colour.alpha > 0 ? 1 : 0;

  return xmlChildElementCount ((xmlNode *) material) == n_held;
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

  if (!mt_urdf_require (element, shape->kind == MT_SHAPE_BOX ? "size" : "radius", error) ||
      (shape->kind == MT_SHAPE_CYLINDER && !mt_urdf_require (element, "length", error)) ||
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

  const gboolean holds_material = !material || read_material (reading, material, shape);

  shape->foreign = mt_urdf_keep_unknown (
    element, (const char *[]){ "origin", "geometry", holds_material ? "material" : NULL, NULL });
  return mt_rules_check_shape (part, shape, error);
}

/* Bullet and Drake write capsules. */
static gboolean
add_capsule (MtXmlReading *reading, const xmlNode *element, const xmlNode *capsule, MtPart *part,
             GError **error)
{
  const guint first = part->shapes->len;

  if (!add_shape (reading, element, capsule, MT_SHAPE_CYLINDER, part, error))
    return FALSE;

  for (int side = -1; side <= 1 && part->shapes->len > first; side += 2) {
    MtShape end = mt_shape_copy (&g_array_index (part->shapes, MtShape, first));
    const MtTransform frame = mt_placement_to_frame (end.placement);

    end.kind = MT_SHAPE_SPHERE;
    end.placement.at = mt_transform_point (&frame, mt_vec3 (0, 0, side * end.size.z / 2));
    end.size.z = end.size.x;
    g_clear_pointer (&end.name, g_ref_string_release);
    g_array_append_val (part->shapes, end);
  }

  return TRUE;
}

static gboolean
read_shape (MtXmlReading *reading, const xmlNode *element, MtPart *part, GError **error)
{
  const xmlNode *geometry =
    xmlFirstElementChild ((xmlNode *) mt_xml_find_child (element, "geometry"));
  const int kind =
    geometry ? mt_text_index (mt_shape_kind_names, (const char *) geometry->name) : -1;

  if (part->shapes->len > MT_MAX_PARTS)
    return mt_rules_check_shapes (part, error);

  if (kind >= 0)
    return add_shape (reading, element, geometry, (MtShapeKind) kind, part, error);
  if (geometry && g_str_equal (geometry->name, "capsule"))
    return add_capsule (reading, element, geometry, part, error);

  mt_xml_warn (reading, _ ("Skipped a <%s> of “%s” that has no box, cylinder, sphere or mesh."),
               element->name, part->name);
  return TRUE;
}

static gboolean
read_inertial (MtXmlReading *reading, const xmlNode *element, MtPart *part, GError **error)
{
  static const char *const names[] = { "ixx", "iyy", "izz", "ixy", "ixz", "iyz" };
  const xmlNode *inertia = mt_xml_find_child (element, "inertia");
  MtPlacement placement;
  MtMass mass = { 0 };
  double entries[6] = { 0 };

  if (!mt_urdf_read_origin (reading, element, &placement, error) ||
      !mt_xml_read_numbers (mt_xml_find_child (element, "mass"), "value", 1, &mass.mass, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (!mt_xml_read_numbers (inertia, names[i], 1, &entries[i], error))
      return FALSE;

  const MtTransform frame = mt_placement_to_frame (placement);

  mass.inertia = mt_tensor_scale (
    (MtTensor){ { entries[0], entries[1], entries[2] }, { entries[3], entries[4], entries[5] } },
    MT_SQUARE_METRE);
  part->mass = (MtMassSpec){ .source = MT_MASS_GIVEN, .given = mt_mass_move (mass, &frame) };

  if (!mt_tensor_is_possible (mass.inertia))
    mt_xml_warn (
      reading,
      _ (
        "No body can have the inertia of “%s”: one principal moment is more than the other two together."),
      part->name);
  return mt_rules_check_mass (part, error);
}

/* A shape that is given alike for looks and for collision becomes one for both. */
static void
merge_twins (GArray *shapes)
{
  for (guint i = 0; i < shapes->len; i++) {
    MtShape *visual = &g_array_index (shapes, MtShape, i);

    for (guint k = 0; k < shapes->len && visual->use == MT_SHAPE_FOR_LOOKS; k++) {
      const MtShape *other = &g_array_index (shapes, MtShape, k);

      if (other->use == MT_SHAPE_FOR_COLLISION && !other->foreign && !visual->foreign &&
          g_strcmp0 (other->name, visual->name) == 0 && mt_shape_is_congruent (visual, other)) {
        visual->use = MT_SHAPE_FOR_BOTH;
        g_array_remove_index (shapes, k);
        i -= k < i;
        break;
      }
    }
  }
}

gboolean
mt_urdf_read_link (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const char *name = mt_urdf_require (element, "name", error);
  MtPart *part = name ? mt_xml_begin_part (reading, element, name) : NULL;

  if (!part || !mt_rules_check_part (reading->draft, part, error))
    return FALSE;

  part->role = MT_ROLE_FIXED;
  part->foreign =
    mt_urdf_keep_unknown (element, (const char *[]){ "visual", "collision", "inertial", NULL });

  for (const xmlNode *child = element->children; child; child = child->next) {
    reading->current = child;
    if (((mt_xml_is (child, "visual") || mt_xml_is (child, "collision")) &&
         !read_shape (reading, child, part, error)) ||
        (mt_xml_is (child, "inertial") && !read_inertial (reading, child, part, error)))
      return FALSE;
  }

  merge_twins (part->shapes);
  return mt_xml_finish_part (reading, part, error);
}
