/* An SDF's <link>: its inertia and its shapes. */
#include "formats/export/mesh-file.h"
#include "formats/sdf/values.h"
#include "formats/sdf/writing.h"

/* A link that says nothing of its mass would have a kilogram. */
void
mt_sdf_add_inertial (xmlNode *link, MtMass mass)
{
  static const char *const paths[] = { "inertia/ixx", "inertia/ixy", "inertia/ixz",
                                       "inertia/iyy", "inertia/iyz", "inertia/izz" };
  const MtTensor t = mt_tensor_scale (mass.inertia, 1 / MT_SQUARE_METRE);
  const double entries[] = { t.moments.x, t.products.x, t.products.y,
                             t.moments.y, t.products.z, t.moments.z };
  xmlNode *inertial = mt_xml_add_child (link, "inertial");

  mt_sdf_set_pose (inertial, mt_transform_translation (mass.centre));
  mt_sdf_set_number (inertial, "mass", mass.mass);
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    mt_sdf_set_number (inertial, paths[i],
                       fabs (entries[i]) > 1e-15 * mt_vec3_largest (t.moments) ? entries[i] : 0);
}

static void
set_file (const MtSdfWriter *writer, xmlNode *element, const char *path, const char *file)
{
  g_autofree char *uri = g_strconcat (writer->meshes, file, NULL);

  mt_sdf_set_text (element, path, uri);
}

static void
set_primitive (xmlNode *element, const MtExportShape *shape)
{
  const MtVec3 size = mt_vec3_scale (shape->size, 1 / MT_METRE);
  xmlNode *form =
    mt_xml_add_child (mt_xml_add_child (element, "geometry"), mt_shape_kind_names[shape->kind]);

  if (shape->kind == MT_SHAPE_BOX)
    mt_sdf_set_vec3 (form, "size", size);
  else if (shape->kind == MT_SHAPE_ELLIPSOID)
    mt_sdf_set_vec3 (form, "radii", mt_vec3_scale (size, 0.5));
  else
    mt_sdf_set_number (form, "radius", size.x / 2);

  if (mt_shape_kind_count_sizes (shape->kind) == 2)
    mt_sdf_set_number (form, "length", size.z);
}

static void
paint (xmlNode *visual, MtColour colour)
{
  const double rgba[] = { round (colour.red / 0.255) / 1000, round (colour.green / 0.255) / 1000,
                          round (colour.blue / 0.255) / 1000, 1 };

  mt_sdf_set_numbers (visual, "material/ambient", 4, rgba);
  mt_sdf_set_numbers (visual, "material/diffuse", 4, rgba);
  if (colour.alpha < 255)
    mt_sdf_set_number (visual, "transparency", round (1000 - colour.alpha / 0.255) / 1000);
}

static void
set_looks (const MtSdfWriter *writer, xmlNode *visual, const MtExportBody *body,
           const MtExportShape *shape)
{
  g_autofree char *stem = mt_export_model_name_files (body, shape);
  const MtMesh *mesh = shape->mesh;
  const gboolean may_have_image = body->part->colour.alpha == 0;
  const MtImage *image = may_have_image && !mesh ? shape->shape->image : NULL;
  const MtColour own = mesh ? mesh->faces[0].corners[0].colour : MT_COLOUR_DEFAULT;

  if (mesh && ((may_have_image && mesh->images) || mesh->n_faces > MT_MOST_STL_FACES ||
               (shape->colour.alpha == 0 && mt_mesh_has_many_colours (mesh)))) {
    set_file (writer, visual, "geometry/mesh/uri",
              mt_mesh_file_add_coloured (
                writer->output, stem, mesh,
                may_have_image && mesh->images ? (MtColour){ 0 } : shape->colour, NULL));
    return;
  }

  if (mesh)
    set_file (writer, visual, "geometry/mesh/uri",
              mt_mesh_file_add (writer->output, stem, mesh, NULL));
  else
    set_primitive (visual, shape);

  if (image) {
    paint (visual, (MtColour){ 255, 255, 255, 255 });
    set_file (
      writer, visual, "material/pbr/metal/albedo_map",
      mt_output_add_mesh (writer->output, stem, image->is_png ? ".png" : ".jpg", image->bytes));
  } else {
    paint (visual, shape->colour.alpha > 0 ? shape->colour : own);
  }
}

static void
set_solid (const MtSdfWriter *writer, xmlNode *collision, const MtExportBody *body,
           const MtExportShape *shape)
{
  static const char *const frictions[] = { "surface/friction/ode/mu", "surface/friction/ode/mu2",
                                           "surface/friction/bullet/friction",
                                           "surface/friction/bullet/friction2" };
  g_autofree char *stem = mt_export_model_name_files (body, shape);

  if (shape->mesh)
    set_file (writer, collision, "geometry/mesh/uri",
              mt_mesh_file_add (writer->output, stem, shape->mesh, NULL));
  else
    set_primitive (collision, shape);

  for (gsize i = 0; body->part->has_friction && i < G_N_ELEMENTS (frictions); i++)
    mt_sdf_set_number (collision, frictions[i], body->part->friction);
}

static xmlNode *
add_shape (xmlNode *link, const char *tag, guint number, const MtExportShape *shape)
{
  g_autofree char *name = g_strdup_printf ("%s_%u", tag, number);
  xmlNode *element = mt_xml_add_named (link, tag, name);

  mt_sdf_set_pose (element, shape->frame);
  return element;
}

xmlNode *
mt_sdf_add_link (const MtSdfWriter *writer, const MtExportBody *body, MtTransform frame)
{
  xmlNode *link = mt_xml_add_named (writer->model, "link", body->name);

  mt_sdf_set_pose (link, frame);
  for (guint i = 0; i < body->shapes->len; i++) {
    const MtExportShape *shape = mt_export_body_shape_at (body, i);

    if (shape->is_seen && !shape->shape->problem)
      set_looks (writer, add_shape (link, "visual", i + 1, shape), body, shape);
    if (shape->collides && !shape->shape->problem)
      set_solid (writer, add_shape (link, "collision", i + 1, shape), body, shape);
  }

  return link;
}
