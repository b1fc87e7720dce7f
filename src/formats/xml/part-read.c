/* A <part> of an assembly, with its shapes and its mass. */
#include "formats/xml/reading.h"

#include "base/file.h"
#include "base/install.h"
#include "base/text.h"
#include "formats/xml/features.h"
#include "formats/xml/mechanism.h"
#include "model/rules.h"

/* Backslashes separate folders, unless a file really has one in its name. */
static char *
resolve_mesh (const MtXmlReading *reading, const char *reference)
{
  g_autofree char *as_written = mt_path_resolve (reading->path, reference);
  g_autofree char *with_slashes = g_strdelimit (g_strdup (reference), "\\", '/');

  if (g_file_test (as_written, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&as_written);
  g_autofree char *path = mt_path_resolve (reading->path, with_slashes);

  return mt_install_follow_sample (path);
}

static gboolean
read_mesh (MtXmlReading *reading, const xmlNode *element, MtShape *shape, GError **error)
{
  const char *file = mt_xml_get (element, "file");
  const char *unit = mt_xml_get (element, "unit");
  int up = MT_AXIS_Z;
  int fineness = MT_FINENESS_NORMAL;

  if (unit && !mt_unit_parse (unit, &shape->unit))
    return mt_refuse (
      error, _ ("The unit “%s” is not mm, cm, m, in or a positive number of millimetres."), unit);
  if (!mt_xml_read_word (element, "up", mt_axis_names, &up, error) ||
      !mt_xml_read_word (element, "fineness", mt_fineness_names, &fineness, error))
    return FALSE;

  /* Read as a path, a URL would be saved back as something else. */
  if (strstr (file, "://"))
    return mt_refuse (
      error, _ ("The mesh “%s” is a URL. Mortise fetches none: name a file by its path."), file);

  g_autofree char *path = resolve_mesh (reading, file);

  shape->path = g_ref_string_new (path);
  shape->body = mt_xml_read_text (element, "body");
  shape->fineness = (MtFineness) fineness;
  shape->up = (MtAxis) up;
  shape->unit_from_file = !unit;
  shape->up_from_file = !mt_xml_get (element, "up");

  if (!mt_sources_assign (reading->sources, element, shape, error))
    return FALSE;

  mt_mesh_files_fill (reading->files, shape);
  return TRUE;
}

gboolean
mt_xml_read_source (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  g_autofree char *path = resolve_mesh (reading, mt_xml_get (element, "file"));

  return mt_sources_read (reading->sources, element, path, error);
}

static gboolean
read_shape (MtXmlReading *reading, const xmlNode *element, MtPart *part, MtShapeKind kind,
            GError **error)
{
  MtShape *shape = mt_shapes_add (part->shapes, kind);

  if (!mt_xml_read_feature (element, shape, mt_scene_get_dimensions (reading->draft), error) ||
      !mt_xml_read_properties (element, MT_OWNER_SHAPE, shape, error))
    return FALSE;

  shape->is_proxy = mt_xml_is_true (element, "proxy");
  shape->is_replaced = mt_xml_is_true (element, "replaced");
  shape->name = mt_xml_read_text (element, "name");
  shape->material = mt_xml_read_text (element, "material");
  shape->texture = mt_xml_read_text (element, "texture");
  if (shape->texture)
    shape->image = mt_mesh_files_get_image (
      reading->files, g_hash_table_lookup (reading->textures, shape->texture));
  shape->foreign = mt_xml_read_foreign (element, "urdf");
  shape->mjcf = mt_xml_read_foreign (element, "mjcf");

  return (kind != MT_SHAPE_MESH || read_mesh (reading, element, shape, error)) &&
         ((kind != MT_SHAPE_HULL && kind != MT_SHAPE_POLYHEDRON) ||
          mt_mesh_files_fill_surface (reading->files, shape, mt_xml_get (element, "points"),
                                      mt_xml_get (element, "triangles"), error)) &&
         mt_rules_check_shape (part, shape, error);
}

static gboolean
read_inertia (const xmlNode *element, const MtPart *part, MtMassSpec *spec, GError **error)
{
  MtMass *given = &spec->given;

  if (spec->source != MT_MASS_BY_DENSITY || spec->density > 0)
    return mt_refuse (error, _ ("The mass of “%s” is given twice."), part->name);
  if (!mt_xml_read_numbers (element, "mass", 1, &given->mass, error) ||
      !mt_xml_read_vec3 (element, "at", &given->centre, error) ||
      !mt_xml_read_vec3 (element, "moments", &given->inertia.moments, error) ||
      !mt_xml_read_vec3 (element, "products", &given->inertia.products, error))
    return FALSE;

  spec->source = MT_MASS_GIVEN;
  given->inertia = mt_tensor_scale (given->inertia, MT_SQUARE_METRE);
  return spec != &part->mass || mt_rules_check_mass (part, error);
}

static gboolean
read_matter (const xmlNode *element, const MtPart *part, MtMassSpec *spec, GError **error)
{
  const gboolean has_density = mt_xml_get (element, "density") != NULL;
  const gboolean has_mass = mt_xml_get (element, "mass") != NULL;

  spec->source = has_mass ? MT_MASS_TYPED : MT_MASS_BY_DENSITY;

  if (!mt_xml_read_numbers (element, "density", 1, &spec->density, error) ||
      !mt_xml_read_numbers (element, "mass", 1, &spec->given.mass, error))
    return FALSE;

  if (has_density && has_mass)
    return mt_refuse (error, _ ("The mass of “%s” is given twice."), part->name);
  return !has_density || spec->density > 0 ||
         mt_refuse (error, _ ("A density must be more than zero."));
}

/* A shape or the inertia of a part, or of its member with that @number. */
static gboolean
read_content (MtXmlReading *reading, const xmlNode *element, MtPart *part, guint number,
              GError **error)
{
  MtMassSpec *spec =
    number > 0 ? &g_array_index (part->members, MtMember, number - 1).mass : &part->mass;
  const int kind = mt_text_index (mt_shape_kind_names, (const char *) element->name);

  reading->current = element;
  if (kind < 0)
    return !mt_xml_is (element, "inertia") || read_inertia (element, part, spec, error);
  if (!read_shape (reading, element, part, (MtShapeKind) kind, error))
    return FALSE;

  g_array_index (part->shapes, MtShape, part->shapes->len - 1).member = number;
  return TRUE;
}

static gboolean
read_member (MtXmlReading *reading, const xmlNode *element, MtPart *part, GError **error)
{
  g_autoptr (GRefString) name = g_ref_string_new (mt_xml_get (element, "name"));
  g_autoptr (GRefString) group = mt_xml_read_text (element, "group");
  MtMember member = { name, group, .is_fastener = mt_xml_is_true (element, "fastener") };

  if (!mt_rules_check_name (name, error) || !read_matter (element, part, &member.mass, error))
    return FALSE;

  const guint number =
    mt_members_add (part->members ? part->members : mt_part_edit_members (part), &member);

  for (const xmlNode *child = element->children; child; child = child->next)
    if (child->type == XML_ELEMENT_NODE && !read_content (reading, child, part, number, error))
      return FALSE;

  return TRUE;
}

static gboolean
read_sensor (const xmlNode *element, MtPart *part, GError **error)
{
  int type = MT_SENSOR_CAMERA;

  if (!mt_xml_read_word (element, "type", mt_sensor_type_names, &type, error))
    return FALSE;

  g_auto (MtSensor) sensor = mt_sensor_new (mt_xml_get (element, "name"), (MtSensorType) type);

  /* Zeros are not saved. */
  sensor.near = sensor.rate = 0;
  sensor.mjcf = mt_xml_read_foreign (element, "mjcf");
  if (mt_part_find_sensor (part, sensor.name))
    return mt_refuse (error, _ ("“%s” has two sensors named “%s”."), part->name, sensor.name);

  return mt_xml_read_placement (element, &sensor.placement, error) &&
         mt_xml_read_properties (element, MT_OWNER_SENSOR, &sensor, error) &&
         mt_part_put_sensor (part, &sensor, error);
}

gboolean
mt_xml_read_part (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  MtPart *part = mt_xml_begin_part (reading, element, mt_xml_get (element, "name"));
  MtPlacement placement = { 0 };
  int role = MT_ROLE_FLOATING;

  if (!mt_xml_read_placement (element, &placement, error) ||
      !mt_xml_read_vec3 (element, "scale", &part->scale, error) ||
      !mt_xml_read_word (element, "role", mt_role_names, &role, error) ||
      !mt_xml_read_properties (element, MT_OWNER_PART, part, error) ||
      !read_matter (element, part, &part->mass, error))
    return FALSE;

  part->role = (MtRole) role;
  part->group = mt_xml_read_text (element, "group");
  part->planning_group = mt_xml_read_text (element, "planning-group");
  part->foreign = mt_xml_read_foreign (element, "urdf");
  part->mjcf = mt_xml_read_foreign (element, "mjcf");
  mt_part_set_placement (part, placement);
  if (!mt_rules_check_part (reading->draft, part, error) || !mt_rules_check_shapes (part, error))
    return FALSE;

  for (xmlNode *child = xmlFirstElementChild ((xmlNode *) element); child;
       child = xmlNextElementSibling (child)) {
    if (!read_content (reading, child, part, 0, error) ||
        (mt_xml_is (child, "member") && !read_member (reading, child, part, error)) ||
        (mt_xml_is (child, "sensor") && !read_sensor (child, part, error)) ||
        (mt_xml_is (child, "path") && !mt_xml_read_path (child, part, error)))
      return FALSE;
  }

  return mt_xml_finish_part (reading, part, error);
}
