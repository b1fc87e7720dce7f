/* An SDF's <link>: its shapes, its inertia and its sensors. */
#include "formats/sdf/reading.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/sdf/sensor.h"
#include "formats/urdf/material.h"
#include "formats/urdf/urdf.h"
#include "formats/xml/attributes.h"
#include "model/draft.h"
#include "model/rules.h"

static gboolean
read_mesh (const MtSdfReading *self, const xmlNode *mesh, MtShape *shape, GError **error)
{
  g_autofree char *uri = mt_sdf_get_text (mesh, "uri");

  if (!mt_sdf_read_vec3 (mesh, "scale", &shape->scale, error))
    return FALSE;
  if (mt_xml_find_child (mesh, "submesh"))
    mt_xml_warn (self->xml, _ ("<submesh> is not read: all of “%s” is taken."), uri);

  mt_urdf_load_mesh (self->xml, mt_xml_get_file (mesh, self->xml->path), uri, shape);
  return TRUE;
}

static gboolean
read_primitive (const xmlNode *form, MtShape *shape, GError **error)
{
  MtVec3 numbers = MT_VEC3_ONE;

  if (!mt_sdf_read_vec3 (form, "size", &numbers, error) ||
      !mt_sdf_read_vec3 (form, "radii", &numbers, error) ||
      !mt_sdf_read_numbers (form, "radius", 1, &numbers.x, error) ||
      !mt_sdf_read_numbers (form, "length", 1, &numbers.y, error))
    return FALSE;

  shape->size = mt_vec3_scale (mt_shape_size_from_numbers (shape->kind, numbers),
                               shape->kind == MT_SHAPE_ELLIPSOID ? 2 * MT_METRE : MT_METRE);
  return TRUE;
}

/* A colour that cannot be read does not fail a robot. */
static void
read_colour (const xmlNode *visual, MtShape *shape)
{
  g_autofree char *text = mt_sdf_get_text (
    visual, mt_sdf_find (visual, "material/diffuse") ? "material/diffuse" : "material/ambient");
  double rgba[4] = { [3] = 1 };
  double clear = 0;

  mt_sdf_read_numbers (visual, "transparency", 1, &clear, NULL);
  if (mt_number_parse_list (text, " \t\r\n", rgba, 4) >= 3 && !mt_urdf_has_own_colours (shape))
    shape->colour = mt_colour_from_shares (rgba[0], rgba[1], rgba[2], rgba[3] * (1 - clear));
}

static void
read_floor (const MtSdfReading *self, MtTransform frame, const xmlNode *plane)
{
  MtSettings settings = mt_scene_get_settings (self->xml->draft);
  MtVec3 normal = { 0, 0, 1 };

  mt_sdf_read_vec3 (plane, "normal", &normal, NULL);
  if (mt_vec3_normalize (mt_transform_direction (&frame, normal)).z > 1 - 1e-12)
    mt_draft_set_settings (self->xml->draft,
                           (MtSettings){ settings.threshold, TRUE, frame.origin.z });
  else
    mt_xml_warn (self->xml, _ ("Skipped a <%s>, which Mortise has no shape for."), "plane");
}

static gboolean
read_shape (MtSdfReading *self, const xmlNode *element, const MtSdfFrame *link, MtPart *part,
            GError **error)
{
  const xmlNode *form = xmlFirstElementChild (mt_xml_find_child (element, "geometry"));
  const int kind = form ? mt_text_index (mt_shape_kind_names, (const char *) form->name) : -1;
  MtTransform frame;

  if (!mt_sdf_place (self, element, link, link, &frame, error))
    return FALSE;

  if (mt_xml_is (form, "plane"))
    read_floor (self, mt_transform_compose (link->pose, frame), form);
  else if (form && !mt_xml_is (form, "empty") && (kind < 0 || kind >= MT_SHAPE_HULL))
    mt_xml_warn (self->xml, _ ("Skipped a <%s>, which Mortise has no shape for."), form->name);
  if (kind < 0 || kind >= MT_SHAPE_HULL)
    return TRUE;

  MtShape *shape = mt_shapes_add (part->shapes, (MtShapeKind) kind);

  shape->placement = mt_placement_from_frame (frame);
  shape->use = mt_xml_is (element, "visual") ? MT_SHAPE_FOR_LOOKS : MT_SHAPE_FOR_COLLISION;
  shape->name = mt_xml_read_text (element, "name");
  if (!(kind == MT_SHAPE_MESH ? read_mesh (self, form, shape, error)
                              : read_primitive (form, shape, error)))
    return FALSE;

  g_autofree char *map = mt_sdf_get_text (element, "material/pbr/metal/albedo_map");

  if (*map)
    mt_urdf_load_texture (self->xml, mt_xml_get_file (element, self->xml->path), map, shape);
  read_colour (element, shape);
  if (mt_sdf_find (element, "surface/friction/ode/mu") &&
      mt_sdf_read_numbers (element, "surface/friction/ode/mu", 1, &part->friction, NULL)) {
    part->has_friction = TRUE;
    part->friction = CLAMP (part->friction, 0, 100);
  }

  return mt_rules_check_shape (part, shape, error) &&
         (part->shapes->len <= MT_MAX_PARTS || mt_rules_check_shapes (part, error));
}

/* With no numbers, a link has 1 kg and 1 kg·m² about each axis. */
static gboolean
read_inertial (MtSdfReading *self, const MtSdfFrame *link, MtPart *part, GError **error)
{
  static const char *const paths[] = { "inertia/ixx", "inertia/iyy", "inertia/izz",
                                       "inertia/ixy", "inertia/ixz", "inertia/iyz" };
  const xmlNode *inertial = mt_xml_find_child (link->element, "inertial");
  double entries[6] = { 1, 1, 1 };
  MtMass mass = { .mass = 1 };
  MtTransform frame = MT_TRANSFORM_IDENTITY;

  if (mt_xml_is_true (inertial, "auto"))
    return mt_sdf_read_numbers (inertial, "density", 1, &part->mass.density, error) &&
           mt_sdf_read_numbers (link->element, "collision/density", 1, &part->mass.density, error);
  if (inertial && (!mt_sdf_place (self, inertial, link, link, &frame, error) ||
                   !mt_sdf_read_numbers (inertial, "mass", 1, &mass.mass, error)))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (!mt_sdf_read_numbers (inertial, paths[i], 1, &entries[i], error))
      return FALSE;

  mass.inertia = mt_tensor_scale (
    (MtTensor){ { entries[0], entries[1], entries[2] }, { entries[3], entries[4], entries[5] } },
    MT_SQUARE_METRE);
  part->mass = (MtMassSpec){ .source = MT_MASS_GIVEN, .given = mt_mass_move (mass, &frame) };
  return TRUE;
}

/* Each is kept too, for its noise and its plugins. */
gboolean
mt_sdf_read_sensors (MtSdfReading *self, const MtSdfFrame *holder, const MtSdfFrame *link,
                     GError **error)
{
  MtPart *part = mt_draft_edit_part (self->xml->draft, link->part);

  for (xmlNode *child = holder->element->children; child; child = child->next) {
    g_auto (MtSensor) sensor = { 0 };
    MtTransform frame;

    if (!mt_xml_is (child, "sensor"))
      continue;
    if (!mt_sdf_place (self, child, holder, link, &frame, error))
      return FALSE;

    xmlNode *gazebo = mt_xml_add_child (self->kept, "gazebo");

    mt_sdf_set_pose (child, frame);
    mt_xml_set (gazebo, "reference", holder->name, NULL);
    xmlAddChild (gazebo, xmlDocCopyNode (child, gazebo->doc, 1));
    if (mt_sdf_read_sensor (child, &sensor) && mt_rules_check_sensor (part, &sensor, NULL) &&
        !mt_part_put_sensor (part, &sensor, error))
      return FALSE;
  }

  return TRUE;
}

static gboolean
is_static (const MtSdfFrame *frame)
{
  while (frame && !mt_sdf_is_true (frame->element, "static"))
    frame = frame->model;
  return frame != NULL;
}

gboolean
mt_sdf_read_link (MtSdfReading *self, MtSdfFrame *link, GError **error)
{
  MtPart *part = mt_xml_begin_part (self->xml, link->element, link->name);
  const gboolean is_in_world =
    mt_xml_is (((const MtSdfFrame *) self->frames->pdata[0])->element, "world");

  link->part = part->id;
  mt_part_set_origin (part, link->pose);
  if (is_static (link->model))
    part->role = is_in_world ? MT_ROLE_ENVIRONMENT : MT_ROLE_FIXED;

  for (const xmlNode *child = link->element->children; child; child = child->next)
    if ((mt_xml_is (child, "visual") || mt_xml_is (child, "collision")) &&
        !read_shape (self, child, link, part, error))
      return FALSE;

  if (!read_inertial (self, link, part, error) || !mt_sdf_read_sensors (self, link, link, error))
    return FALSE;

  self->xml->current = link->element;
  return mt_rules_check_part (self->xml->draft, part, error) &&
         mt_xml_finish_part (self->xml, part, error);
}
