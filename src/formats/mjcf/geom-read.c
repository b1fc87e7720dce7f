/* A body's geoms, and its mass. */
#include "formats/mjcf/reading.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/mass-properties.h"
#include "model/rules.h"

/* MuJoCo's viewer shows the groups below this one. */
#define FIRST_HIDDEN_GROUP 3

static const xmlNode *
find_asset (GHashTable *assets, const xmlNode *user, const char *attribute)
{
  return mt_xml_get (user, attribute) ? g_hash_table_lookup (assets, mt_xml_get (user, attribute))
                                      : NULL;
}

/* An asset's vertices are moved and turned to its reference frame, and then scaled. */
static gboolean
read_mesh (const MtMjcfReading *self, const xmlNode *geom, MtShape *shape, GError **error)
{
  const xmlNode *asset = find_asset (self->meshes, geom, "mesh");
  double quaternion[] = { 1, 0, 0, 0 };
  MtVec3 at = MT_VEC3_ZERO;

  if (!asset)
    return mt_xml_require (geom, "mesh", error) &&
           mt_refuse (error, _ ("There is no mesh “%s” among the assets."),
                      mt_xml_get (geom, "mesh"));

  self->xml->current = asset;
  if (!mt_xml_read_vec3 (asset, "scale", &shape->scale, error) ||
      !mt_xml_read_vec3 (asset, "refpos", &at, error) ||
      !mt_xml_read_numbers (asset, "refquat", 4, quaternion, error))
    return FALSE;

  MtTransform reference = mt_mjcf_rotation_from_quaternion (quaternion);

  reference.origin = mt_vec3_scale (at, MT_METRE);
  if (!mt_transform_is_near (&reference, &MT_TRANSFORM_IDENTITY, 0) &&
      !mt_shape_set_transform (shape,
                               mt_transform_compose (mt_shape_get_transform (shape, MT_VEC3_ONE),
                                                     mt_transform_invert (reference))))
    return mt_refuse (error, _ ("A mesh that has a “refquat” needs the same scale on all axes."));

  if (mt_xml_get (asset, "vertex")) {
    shape->kind = MT_SHAPE_HULL;
    return mt_shape_set_hull (shape, mt_xml_get (asset, "vertex"), MT_METRE, error);
  }
  if (!mt_xml_require (asset, "file", error))
    return FALSE;

  g_autofree char *path = mt_mjcf_locate_asset (self, asset, "meshdir");

  shape->path = g_ref_string_new (path);
  mt_shape_take_scale_as_unit (shape, MT_METRE);
  mt_mesh_files_fill (self->xml->files, shape);
  return TRUE;
}

static gboolean
read_size (const xmlNode *geom, MtShape *shape, GError **error)
{
  double halves[3] = { 0 };

  if (!mt_mjcf_read_list (geom, "size", 3, halves, error))
    return FALSE;

  shape->size =
    mt_vec3_scale (mt_shape_kind_count_sizes (shape->kind) == 3
                     ? mt_vec3 (halves[0], halves[1], halves[2])
                     : mt_vec3 (halves[0], halves[0], halves[shape->kind != MT_SHAPE_SPHERE]),
                   2 * MT_METRE);
  return TRUE;
}

/* A geom's own colour comes before its material's, unless it is MuJoCo's usual grey. */
static gboolean
read_colour (const MtMjcfReading *self, const xmlNode *geom, MtShape *shape, GError **error)
{
  const xmlNode *material = find_asset (self->materials, geom, "material");
  double rgba[] = { 0.5, 0.5, 0.5, 1 };

  if (!mt_xml_read_numbers (geom, "rgba", 4, rgba, error))
    return FALSE;
  if (material && rgba[0] == 0.5 && rgba[1] == 0.5 && rgba[2] == 0.5 && rgba[3] == 1)
    for (int i = 0; i < 4; i++)
      rgba[i] = mt_mjcf_get_number (material, "rgba", i, 1);

  const xmlNode *texture = find_asset (self->textures, material, "texture");

  for (const xmlNode *layer = material ? material->children : NULL; layer; layer = layer->next)
    if (mt_xml_is (layer, "layer") && mt_mjcf_says (layer, "role", "rgb"))
      texture = find_asset (self->textures, layer, "texture");

  g_autofree char *path =
    mt_xml_get (texture, "file") ? mt_mjcf_locate_asset (self, texture, "texturedir") : NULL;

  mt_xml_cover_shape (self->xml, path, shape);
  shape->colour = mt_colour_from_shares (rgba[0], rgba[1], rgba[2], rgba[3]);
  return TRUE;
}

static gboolean
read_shape (const MtMjcfReading *self, const xmlNode *geom, const MtPart *part, MtShape *shape,
            GError **error)
{
  shape->placement = mt_placement_from_frame (mt_mjcf_get_frame (geom));
  shape->name = mt_xml_read_text (geom, "name");
  if (!read_colour (self, geom, shape, error) ||
      !(shape->kind == MT_SHAPE_MESH ? read_mesh (self, geom, shape, error)
                                     : read_size (geom, shape, error)))
    return FALSE;

  self->xml->current = geom;
  return mt_rules_check_shape (part, shape, error);
}

static gboolean
weigh (const MtMjcfReading *self, const xmlNode *geom, const MtShape *shape, MtMass *sum,
       GError **error)
{
  const double group = mt_mjcf_get_number (geom, "group", 0, 0);
  double density = MT_DEFAULT_DENSITY;
  double mass = NAN;

  if (!mt_xml_read_numbers (geom, "mass", 1, &mass, error) ||
      !mt_xml_read_numbers (geom, "density", 1, &density, error))
    return FALSE;
  if (!sum || mass == 0 || (isnan (mass) && density == 0) ||
      group < mt_mjcf_get_number (self->compiler, "inertiagrouprange", 0, 0) ||
      group > mt_mjcf_get_number (self->compiler, "inertiagrouprange", 1, 5))
    return TRUE;

  const MtMass unit = mt_mjcf_measure (shape, find_asset (self->meshes, geom, "mesh"));

  if (mt_mjcf_says (geom, "shellinertia", "true"))
    mt_xml_warn (self->xml, _ ("“shellinertia” is not read: this geom is weighed as a solid."));
  if (unit.mass > 0)
    *sum =
      mt_mass_join (*sum, mt_mass_scale (unit, isnan (mass) ? density / (MT_METRE * MT_SQUARE_METRE)
                                                            : mass / unit.mass));
  return TRUE;
}

static guint
get_bits (const xmlNode *geom, const char *name)
{
  return (guint) CLAMP (mt_mjcf_get_number (geom, name, 0, 1), 0, G_MAXUINT);
}

/* Adds its mass to @sum, unless that is NULL. One that is neither seen nor collides stays where it
 * is, as does one that Mortise has no shape for. */
static gboolean
read_geom (const MtMjcfReading *self, xmlNode *geom, MtPart *part, MtMass *sum, MtMjcfMask *mask,
           GError **error)
{
  const char *type = mt_xml_get (geom, "type") ? mt_xml_get (geom, "type") : "sphere";
  const int kind =
    mt_xml_get (geom, "mesh") ? MT_SHAPE_MESH : mt_text_index (mt_shape_kind_names, type);

  self->xml->current = geom;
  if (kind < 0 || kind >= MT_SHAPE_HULL) {
    if (!mt_xml_get (geom, MT_MJCF_FLOOR_MARK))
      mt_mjcf_note_unheld (self, type);
    return g_str_equal (type, "plane") || g_str_equal (type, "hfield") ||
           mt_refuse (error, _ ("There is no type of geom “%s”."), type);
  }

  g_auto (MtShape) shape = mt_shape_default ((MtShapeKind) kind);

  if (!read_shape (self, geom, part, &shape, error) || !weigh (self, geom, &shape, sum, error))
    return FALSE;

  const gboolean collides = (get_bits (geom, "contype") | get_bits (geom, "conaffinity")) != 0;
  const gboolean is_seen =
    mt_mjcf_get_number (geom, "group", 0, 0) < FIRST_HIDDEN_GROUP && shape.colour.alpha > 0;

  if (kind == MT_SHAPE_MESH && !g_str_equal (type, "mesh"))
    mt_xml_warn (self->xml, _ ("This geom is taken as its mesh, and not as the %s that fits that."),
                 type);
  if (!collides && !is_seen && kind != MT_SHAPE_MESH)
    return TRUE;

  mask->type |= get_bits (geom, "contype");
  mask->affinity |= get_bits (geom, "conaffinity");
  shape.use = !collides ? MT_SHAPE_FOR_LOOKS : is_seen ? MT_SHAPE_FOR_BOTH : MT_SHAPE_FOR_COLLISION;
  mt_mjcf_keep (geom, "name type size pos quat mesh rgba mass density shellinertia", &shape.mjcf);
  mt_shapes_add_copy (part->shapes, &shape);

  self->xml->current = geom->parent;
  mt_xml_remove (geom);
  return part->shapes->len <= MT_MAX_PARTS || mt_rules_check_shapes (part, error);
}

static gboolean
read_inertial (const xmlNode *element, MtMass *mass, GError **error)
{
  const MtTransform frame = mt_mjcf_get_frame (element);
  double entries[6] = { 0 };

  if (!mt_xml_require (element, "mass", error) ||
      !mt_xml_read_numbers (element, "mass", 1, &mass->mass, error) ||
      !mt_xml_read_numbers (element, "diaginertia", 3, entries, error) ||
      !mt_xml_read_numbers (element, "fullinertia", 6, entries, error))
    return FALSE;

  mass->inertia = mt_tensor_scale (
    (MtTensor){ { entries[0], entries[1], entries[2] }, { entries[3], entries[4], entries[5] } },
    MT_SQUARE_METRE);
  *mass = mt_mass_move (*mass, &frame);
  return TRUE;
}

/* What the compiler is told to do to each body. */
static MtMass
bound (const xmlNode *compiler, MtMass mass)
{
  const double least = MT_SQUARE_METRE * mt_mjcf_get_number (compiler, "boundinertia", 0, 0);
  MtTransform axes;
  const MtVec3 principal = mt_tensor_principal (mass.inertia, &axes);
  MtVec3 moments = mt_vec3_max (principal, mt_vec3_scale (MT_VEC3_ONE, least));

  mass.mass = mt_max (mass.mass, mt_mjcf_get_number (compiler, "boundmass", 0, -INFINITY));
  if (moments.x + moments.y < moments.z && mt_mjcf_says (compiler, "balanceinertia", "true"))
    moments = mt_vec3_scale (MT_VEC3_ONE, mt_vec3_dot (moments, MT_VEC3_ONE) / 3);

  axes.origin = mass.centre;
  return mt_vec3_equal (moments, principal)
           ? mass
           : mt_mass_move ((MtMass){ .mass = mass.mass, .inertia.moments = moments }, &axes);
}

gboolean
mt_mjcf_read_matter (MtMjcfReading *self, xmlNode *body, MtPart *part, GError **error)
{
  xmlNode *inertial = mt_xml_find_child (body, "inertial");
  const gboolean is_world = mt_xml_is (body, "worldbody");
  const gboolean from_geoms =
    !is_world && (inertial ? mt_mjcf_says (self->compiler, "inertiafromgeom", "true")
                           : !mt_mjcf_says (self->compiler, "inertiafromgeom", "false"));
  MtMjcfMask mask = { .part = part->id };
  MtMass mass = { 0 };

  for (xmlNode *child = body->children, *next; child; child = next) {
    next = child->next;
    if (mt_xml_is (child, "geom") &&
        !read_geom (self, child, part, from_geoms ? &mass : NULL, &mask, error))
      return FALSE;
  }

  self->xml->current = inertial;
  if (inertial && mass.mass == 0 && !read_inertial (inertial, &mass, error))
    return FALSE;

  self->xml->current = body;
  mt_xml_remove (inertial);
  mass = is_world ? mass : bound (self->compiler, mass);
  part->mass = mass.mass != 0 ? (MtMassSpec){ .source = MT_MASS_GIVEN, .given = mass }
                              : (MtMassSpec){ .source = MT_MASS_TYPED };
  if (mask.type || mask.affinity)
    g_array_append_val (self->masks, mask);
  return TRUE;
}
