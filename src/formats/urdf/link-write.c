/* A URDF's <link>: its inertia, its visual and collision shapes, and their materials. */
#include "formats/urdf/frames.h"
#include "formats/urdf/writing.h"
#include "model/foreign.h"

#include "base/tolerance.h"
#include "formats/companions.h"
#include "formats/export/mesh-file.h"
#include "formats/export/obj.h"
#include "formats/format.h"
#include "formats/urdf/elements.h"
#include "formats/urdf/kept.h"
#include "formats/urdf/material.h"

typedef struct {
  const MtUrdfWriter *writer;
  const MtExportBody *body;
  xmlNode *element;
  const MtProgress *progress;
  GHashTable *files; /* For an MtExportShape, the file of its visual, if it serves collision too. */
} Link;

static gboolean
is_near (MtVec3 a, MtVec3 b, double scale)
{
  return mt_vec3_distance (a, b) <= MT_EPSILON * scale;
}

static gboolean
inertial_stands (const xmlNode *kept, const MtExportBody *body)
{
  const MtMass *own = &body->mass;
  const double size = mt_vec3_length (own->inertia.moments);
  MtMass came;

  return body->part->mass.source == MT_MASS_GIVEN && mt_xml_find_child (kept, "mass") &&
         mt_urdf_read_inertial (NULL, kept, &came, NULL) &&
         fabs (came.mass - own->mass) <= MT_EPSILON * own->mass &&
         is_near (came.centre, mt_vec3_sub (own->centre, mt_urdf_get_link_origin (body->part)),
                  MT_METRE) &&
         is_near (came.inertia.moments, own->inertia.moments, size) &&
         is_near (came.inertia.products, own->inertia.products, size);
}

static void
add_inertial (xmlNode *link, const MtExportBody *body)
{
  static const char *const names[] = { "ixx", "ixy", "ixz", "iyy", "iyz", "izz" };
  const MtTensor t = mt_tensor_scale (body->mass.inertia, 1 / MT_SQUARE_METRE);
  const double entries[] = { t.moments.x, t.products.x, t.products.y,
                             t.moments.y, t.products.z, t.moments.z };
  xmlNode *inertial = mt_xml_add_child (link, "inertial");

  mt_urdf_add_origin (inertial, mt_transform_translation (body->mass.centre), body->part);
  mt_export_set_number (mt_xml_add_child (inertial, "mass"), "value", body->mass.mass);

  xmlNode *inertia = mt_xml_add_child (inertial, "inertia");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    mt_export_set_number (inertia, names[i],
                          fabs (entries[i]) > 1e-15 * mt_vec3_largest (t.moments) ? entries[i] : 0);
}

/* Whether it is a URDF's visual, which has a material only if it came with one. */
static gboolean
came_as_visual (const xmlNode *kept)
{
  return mt_xml_find_child (kept, "visual") != NULL;
}

/* A material's name stands for one colour throughout, so another colour needs another name. */
static void
add_material (const Link *self, xmlNode *visual, const char *name, MtColour colour)
{
  xmlNode *material = mt_xml_add_child (visual, "material");
  g_autofree char *made_up = mt_colour_name (colour);
  MtColour meant;

  mt_xml_set (material, "name", name ? name : made_up, NULL);
  mt_export_set_colour (mt_xml_add_child (material, "color"), "rgba", colour);
  mt_urdf_materials_get_colour (self->writer->materials, material, &meant, NULL);

  if (!mt_colour_equal (meant, colour))
    mt_xml_set (material, "name", made_up, NULL);
}

/* The material that was kept stands, unless the shape has another colour by now. */
static void
paint (const Link *self, xmlNode *visual, const MtExportShape *shape, xmlNode *kept,
       gboolean file_has_colours)
{
  const gboolean is_repainted = self->body->part->colour.alpha > 0;
  xmlNode *material = mt_xml_find_child (kept, "material");
  MtColour colour = shape->colour;
  MtColour came;

  mt_urdf_materials_get_colour (self->writer->materials, material, &came, NULL);
  if (!is_repainted && (material || came_as_visual (kept)) &&
      (colour.alpha == 0 || mt_colour_equal (came, colour)))
    return;

  mt_xml_remove (material);
  if (colour.alpha == 0 && file_has_colours)
    return;

  if (colour.alpha == 0)
    colour = shape->mesh ? shape->mesh->faces[0].corners[0].colour : MT_COLOUR_DEFAULT;
  add_material (self, visual, is_repainted ? NULL : shape->shape->material, colour);
}

/* Names the shape's own file, rather than one that is baked from it. */
static void
set_scale (xmlNode *mesh, const MtShape *shape, MtVec3 part_scale)
{
  const double unit = shape->unit_from_file ? 1 : shape->unit / MT_URDF_UNIT;
  const double scale[] = { unit * shape->scale.x * part_scale.x,
                           unit * shape->scale.y * part_scale.y,
                           unit * shape->scale.z * part_scale.z };

  if (scale[0] != 1 || scale[1] != 1 || scale[2] != 1)
    mt_export_set_numbers (mesh, "scale", 3, scale);
}

/* Baking would lose its textures, or cannot read it. */
static gboolean
copy_own_file (const Link *self, xmlNode *mesh, const MtExportShape *planned, const xmlNode *kept)
{
  const MtShape *shape = planned->shape;
  const MtVec3 part_scale = self->body->part->scale;
  const gboolean is_untouched = came_as_visual (kept) && mt_vec3_equal (part_scale, MT_VEC3_ONE) &&
                                !shape->body && shape->unit_from_file == shape->declares_unit &&
                                self->body->part->colour.alpha == 0 &&
                                (shape->up_from_file || shape->up == MT_AXIS_Z) &&
                                mt_format_from_path (shape->path) != MT_FORMAT_STL &&
                                mt_xml_is (mesh->parent->parent, "visual");
  gboolean has_textures = FALSE;
  g_autoptr (GPtrArray) paths =
    is_untouched || shape->problem ? mt_companions_list (shape->path, &has_textures, NULL) : NULL;
  g_autofree char *file = paths && (has_textures || shape->problem)
                            ? mt_output_add_copies (self->writer->output, self->body->name, paths)
                            : NULL;

  if (file)
    mt_urdf_set_file (self->writer, mesh, file);
  if (file || shape->problem)
    set_scale (mesh, shape, part_scale);
  return file || shape->problem;
}

/* Returns whether the file has colours. RViz paints no OBJ in the colour of a material. */
static gboolean
set_mesh (const Link *self, xmlNode *mesh, const MtExportShape *shape, const xmlNode *kept)
{
  if (shape->shape->path && copy_own_file (self, mesh, shape, kept))
    return TRUE;

  const gboolean is_visual = mt_xml_is (mesh->parent->parent, "visual");
  const gboolean is_textured = shape->mesh->images && self->body->part->colour.alpha == 0;
  const gboolean shows_own =
    is_textured || (shape->colour.alpha == 0 &&
                    (mt_mesh_has_many_colours (shape->mesh) ||
                     (came_as_visual (kept) && mt_urdf_has_own_colours (shape->shape))));
  const gboolean is_large = shape->mesh->n_faces > MT_MOST_STL_FACES;
  const gboolean has_colours = is_visual && (shows_own || is_large);
  g_autofree char *stem = mt_export_model_name_files (self->body, shape);
  const char *file = g_hash_table_lookup (self->files, shape);

  if (has_colours)
    file =
      mt_mesh_file_add_coloured (self->writer->output, stem, shape->mesh,
                                 is_textured ? (MtColour){ 0 } : shape->colour, self->progress);
  else if (!file)
    file = mt_mesh_file_add (self->writer->output, stem, shape->mesh, self->progress);

  if (is_large || !has_colours)
    g_hash_table_insert (self->files, (gpointer) shape, (gpointer) file);
  mt_urdf_set_file (self->writer, mesh, file);
  return has_colours;
}

static void
set_primitive (xmlNode *element, const MtExportShape *shape)
{
  if (shape->kind == MT_SHAPE_BOX)
    mt_export_set_lengths (element, "size", shape->size);
  else
    mt_export_set_number (element, "radius", shape->size.x / 2 / MT_METRE);

  if (shape->kind == MT_SHAPE_CYLINDER)
    mt_export_set_number (element, "length", shape->size.z / MT_METRE);
}

/* A missing mesh is left out, unless it came by a name that may mean something elsewhere. */
static void
add_shape (const Link *self, const MtExportShape *shape, MtShapeUse use)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse (shape->shape->foreign);
  xmlNode *kept = xmlDocGetRootElement (document);
  const gboolean is_visual = use == MT_SHAPE_FOR_LOOKS;
  gboolean has_colours = FALSE;

  if (shape->shape->problem &&
      !mt_xml_get (mt_xml_find_child (mt_xml_find_child (kept, "geometry"), "mesh"), "filename"))
    return;

  xmlNode *element = mt_xml_add_child (self->element, is_visual ? "visual" : "collision");

  mt_xml_set (element, "name", shape->shape->name, NULL);
  mt_urdf_add_origin (element, shape->frame, self->body->part);

  xmlNode *form =
    mt_xml_add_child (mt_xml_add_child (element, "geometry"), mt_shape_kind_names[shape->kind]);

  if (shape->kind == MT_SHAPE_MESH)
    has_colours = set_mesh (self, form, shape, kept);
  else
    set_primitive (form, shape);

  if (is_visual)
    paint (self, element, shape, kept, has_colours);
  if (is_visual || !came_as_visual (kept))
    mt_urdf_merge_kept (element, kept);

  mt_urdf_materials_define (self->writer->materials, mt_xml_find_child (element, "material"));
}

/* ROS has none, but a cylinder and two spheres are just as exact. */
static void
add_capsule (const Link *self, const MtExportShape *capsule, MtShapeUse use)
{
  MtShape nameless = *capsule->shape;
  MtExportShape piece = *capsule;

  piece.kind = MT_SHAPE_CYLINDER;
  add_shape (self, &piece, use);

  nameless.name = NULL;
  piece.shape = &nameless;
  piece.kind = MT_SHAPE_SPHERE;
  for (int side = -1; side <= 1; side += 2) {
    piece.frame.origin =
      mt_transform_point (&capsule->frame, mt_vec3 (0, 0, side * capsule->size.z / 2));
    add_shape (self, &piece, use);
  }
}

/* RViz paints all visuals of a link in the material of the first. So a link that is to show several
 * colours gets one mesh that has them, unless its visuals are a URDF's own. */
static gboolean
needs_one_visual (const MtPart *part)
{
  guint count = 0;

  for (guint i = 0; i < mt_part_get_built (part)->len; i++) {
    const MtShape *shape = &g_array_index (mt_part_get_built (part), MtShape, i);

    if (mt_shape_serves (shape, MT_SHAPE_FOR_LOOKS) && (shape->foreign || shape->material))
      return FALSE;
    count += mt_shape_serves (shape, MT_SHAPE_FOR_LOOKS);
  }

  return count > 1 && part->looks && part->colour.alpha == 0 &&
         (part->looks->images || mt_mesh_has_many_colours (part->looks));
}

static void
add_one_visual (const Link *self)
{
  const MtPart *part = self->body->part;
  xmlNode *visual = mt_xml_add_child (self->element, "visual");

  mt_urdf_add_origin (visual, MT_TRANSFORM_IDENTITY, part);
  mt_urdf_set_file (self->writer, mt_xml_add_child (mt_xml_add_child (visual, "geometry"), "mesh"),
                    mt_mesh_file_add_coloured (self->writer->output, self->body->name, part->looks,
                                               (MtColour){ 0 }, self->progress));
}

static void
add_shapes (const Link *self, MtShapeUse use)
{
  const GArray *shapes = self->body->shapes;

  for (guint i = 0; i < shapes->len; i++) {
    const MtExportShape *shape = &g_array_index (shapes, MtExportShape, i);

    if (use == MT_SHAPE_FOR_LOOKS ? shape->is_seen : shape->collides)
      (shape->kind == MT_SHAPE_CAPSULE ? add_capsule : add_shape) (self, shape, use);
  }
}

void
mt_urdf_add_link (const MtUrdfWriter *writer, const MtExportBody *body, const MtProgress *progress)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse (body->part->foreign);
  g_autoptr (GHashTable) files = g_hash_table_new (NULL, NULL);
  xmlNode *kept = xmlDocGetRootElement (document);
  xmlNode *inertial = mt_xml_find_child (kept, "inertial");
  const Link self = { writer, body, mt_xml_add_child (writer->root, "link"), progress, files };

  mt_xml_set (self.element, "name", body->name, NULL);
  if (!inertial_stands (inertial, body)) {
    mt_xml_remove (mt_xml_find_child (inertial, "origin"));
    if (body->mass.mass > 0 || !mt_vec3_equal (body->mass.inertia.moments, MT_VEC3_ZERO))
      add_inertial (self.element, body);
    else
      mt_xml_remove (inertial);
  }

  if (needs_one_visual (body->part))
    add_one_visual (&self);
  else
    add_shapes (&self, MT_SHAPE_FOR_LOOKS);

  add_shapes (&self, MT_SHAPE_FOR_COLLISION);
  mt_urdf_merge_kept (self.element, kept);
}

void
mt_urdf_set_file (const MtUrdfWriter *writer, xmlNode *element, const char *file)
{
  g_autofree char *reference =
    writer->package ? g_strconcat ("package://", writer->package, "/meshes/", file, NULL)
                    : g_strconcat ("meshes/", file, NULL);

  mt_xml_set (element, "filename", reference, NULL);
}
