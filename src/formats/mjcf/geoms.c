/* A body's geoms: meshes by colour for the eye, and convex pieces to collide. */
#include "formats/mjcf/frames.h"
#include "formats/mjcf/sections.h"

#include "base/number.h"
#include "formats/export/mesh-file.h"
#include "model/kept-mjcf.h"

static xmlNode *
add_geom (xmlNode *element, const char *class, const MtExportShape *shape)
{
  xmlNode *geom = mt_xml_add_child (element, "geom");
  const MtVec3 half = mt_vec3_scale (shape->size, 0.5 / MT_METRE);

  mt_xml_set (geom, "class", class, NULL);
  mt_xml_set (geom, "type", mt_shape_kind_names[shape->kind], NULL);

  if (shape->kind == MT_SHAPE_BOX || shape->kind == MT_SHAPE_ELLIPSOID)
    mt_export_set_vec3 (geom, "size", half);
  else if (shape->kind != MT_SHAPE_MESH)
    mt_export_set_numbers (geom, "size", shape->kind == MT_SHAPE_SPHERE ? 1 : 2,
                           (const double[]){ half.x, half.z });

  mt_mjcf_set_frame (geom, shape->frame);
  return geom;
}

/* NULL if there is one of that name already. */
static xmlNode *
add_asset (const MtMjcfWriter *writer, const char *name)
{
  xmlNode *asset = g_hash_table_add (writer->asset_names, g_strdup (name))
                     ? mt_xml_add_child (writer->assets, "mesh")
                     : NULL;

  if (asset)
    mt_xml_set (asset, "name", name, NULL);
  return asset;
}

static void
set_mesh (const MtMjcfWriter *writer, xmlNode *geom, const char *file)
{
  g_autofree char *name = g_strndup (file, strcspn (file, "."));
  xmlNode *asset = add_asset (writer, name);

  if (asset)
    mt_xml_set (asset, "file", file, NULL);
  mt_xml_set (geom, "mesh", name, NULL);
}

/* MuJoCo reads only PNG. FALSE if the image is damaged. */
static gboolean
set_texture (const MtMjcfWriter *writer, xmlNode *geom, const char *stem, const MtImage *image)
{
  g_autoptr (GBytes) png = image ? mt_image_to_png (image) : NULL;

  if (!png)
    return FALSE;

  g_autofree char *image_stem = g_strconcat (stem, "_texture", NULL);
  const char *name = mt_output_add_mesh (writer->output, image_stem, ".png", png);
  g_autofree char *file = g_strconcat ("meshes/", name, NULL);

  mt_xml_set (geom, "material", name, NULL);
  if (!g_hash_table_add (writer->asset_names, g_strdup (name)))
    return TRUE;

  xmlNode *texture = mt_xml_add_child (writer->assets, "texture");
  xmlNode *material = mt_xml_add_child (writer->assets, "material");

  mt_xml_set (texture, "name", name, NULL);
  mt_xml_set (texture, "type", "2d", NULL);
  mt_xml_set (texture, "file", file, NULL);
  mt_xml_set (material, "name", name, NULL);
  mt_xml_set (material, "texture", name, NULL);
  return TRUE;
}

static gboolean
is_textured (const MtExportBody *body, const MtExportShape *shape)
{
  return body->part->colour.alpha == 0 &&
         (shape->shape->image || (shape->mesh && shape->mesh->images));
}

static void
add_looks (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body,
           const MtExportShape *shape)
{
  g_autofree char *stem = mt_export_model_name_files (body, shape);

  if (!shape->mesh) {
    xmlNode *geom = add_geom (element, "visual", shape);

    if (!is_textured (body, shape) || !set_texture (writer, geom, stem, shape->shape->image))
      mt_export_set_colour (geom, "rgba",
                            shape->colour.alpha > 0 ? shape->colour : MT_COLOUR_DEFAULT);
    return;
  }

  g_autoptr (GArray) files =
    shape->colour.alpha == 0 || is_textured (body, shape)
      ? mt_mesh_file_add_by_colour (writer->output, stem, shape->mesh)
      : g_array_append_vals (
          g_array_new (FALSE, FALSE, sizeof (MtMeshFile)),
          &(MtMeshFile){ mt_mesh_file_add (writer->output, stem, shape->mesh, NULL), shape->colour,
                         NULL },
          1);

  for (guint i = 0; i < files->len; i++) {
    const MtMeshFile file = g_array_index (files, MtMeshFile, i);
    xmlNode *geom = add_geom (element, "visual", shape);

    set_mesh (writer, geom, file.name);
    if (!set_texture (writer, geom, stem, file.image))
      mt_export_set_colour (geom, "rgba", file.colour);
  }
}

static void
set_vertices (xmlNode *asset, const GArray *corners)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 3 * corners->len; i++)
    g_string_append_printf (
      text, "%s%s", i > 0 ? " " : "",
      mt_number_rounded (
        mt_vec3_get (g_array_index (corners, MtVec3, i / 3), (int) (i % 3)) / MT_METRE, 9)
        .text);

  mt_xml_set (asset, "vertex", text->str, NULL);
}

/* MuJoCo takes the friction of the geom with the higher priority, so the smaller gets that. */
static void
set_friction (xmlNode *geom, const MtPart *part)
{
  if (!part->has_friction)
    return;

  mt_export_set_number (geom, "friction", part->friction);
  mt_export_set_number (geom, "priority", round (1000 * (MT_DEFAULT_FRICTION - part->friction)));
}

/* A file's name has no hyphen, so no piece is named as a file is. */
static void
add_pieces (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body,
            const MtExportShape *shape)
{
  GPtrArray *pieces = g_hash_table_lookup (writer->pieces, shape);
  g_autofree char *plain = mt_output_plain_name (body->name, "mesh");

  if (!pieces)
    return;
  if (!g_hash_table_contains (writer->piece_stems, pieces))
    g_hash_table_insert (
      writer->piece_stems, pieces,
      g_strdup_printf ("%s-%u", plain, g_hash_table_size (writer->piece_stems) + 1));

  for (guint i = 0; i < pieces->len; i++) {
    g_autofree char *name = g_strdup_printf (
      "%s-%u", (const char *) g_hash_table_lookup (writer->piece_stems, pieces), i + 1);
    xmlNode *asset = add_asset (writer, name);
    xmlNode *geom = add_geom (element, "collision", shape);

    if (asset)
      set_vertices (asset, g_ptr_array_index (pieces, i));
    mt_xml_set (geom, "mesh", name, NULL);
    set_friction (geom, body->part);
  }
}

/* What the user has changed since comes before what was kept. */
static void
set_use (xmlNode *geom, const MtExportShape *shape)
{
  const gboolean is_seen = mt_shape_serves (shape->shape, MT_SHAPE_FOR_LOOKS);

  if (!shape->collides) {
    mt_xml_set (geom, "contype", "0", NULL);
    mt_xml_set (geom, "conaffinity", "0", NULL);
  } else if (mt_mjcf_get_number (geom, "contype", 0, 1) == 0 &&
             mt_mjcf_get_number (geom, "conaffinity", 0, 1) == 0) {
    mt_mjcf_unset_all (geom, "contype conaffinity");
  }

  if (shape->collides && is_seen != (mt_mjcf_get_number (geom, "group", 0, 0) < 3))
    mt_xml_set (geom, "group", is_seen ? "0" : "3", NULL);
}

/* One geom, as it was. */
static void
add_as_it_came (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body,
                const MtExportShape *shape)
{
  xmlNode *geom = add_geom (
    element, mt_scene_get_mjcf (writer->robot->scene) ? MT_MJCF_PLAIN_CLASS : NULL, shape);

  mt_xml_set (geom, "name", shape->shape->name, NULL);
  mt_export_set_colour (geom, "rgba", shape->colour.alpha > 0 ? shape->colour : MT_COLOUR_DEFAULT);
  if (shape->mesh) {
    g_autofree char *stem = mt_export_model_name_files (body, shape);
    g_autoptr (GArray) mapped =
      shape->shape->image ? mt_mesh_file_add_by_colour (writer->output, stem, shape->mesh) : NULL;

    set_mesh (writer, geom,
              mapped && mapped->len == 1
                ? g_array_index (mapped, MtMeshFile, 0).name
                : mt_mesh_file_add (writer->output, stem, shape->mesh, NULL));
  }

  set_friction (geom, body->part);
  mt_mjcf_restore (writer, geom, shape->shape->mjcf);
  set_use (geom, shape);
}

/* MuJoCo 2 goes through all geoms of two bodies that come near, even those that are only seen. So
 * the many meshes of a link that was merged are seen as one. Returns whether they are. */
static gboolean
add_merged_looks (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body)
{
  MtExportShape whole = { .kind = MT_SHAPE_MESH,
                          .frame = MT_TRANSFORM_IDENTITY,
                          .mesh = body->part->looks,
                          .colour = body->part->colour,
                          .is_seen = TRUE };

  for (guint i = 0; i < body->shapes->len; i++) {
    const MtExportShape *shape = mt_export_body_shape_at (body, i);

    if (shape->is_seen && (!shape->mesh || mt_mjcf_is_as_it_came (writer->robot, shape)))
      return FALSE;
    if (shape->is_seen && !whole.shape)
      whole.shape = shape->shape;
  }

  if (!body->part->members || !whole.shape || !whole.mesh)
    return FALSE;

  add_looks (writer, element, body, &whole);
  return TRUE;
}

void
mt_mjcf_add_geoms (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body)
{
  const gboolean is_drawn = add_merged_looks (writer, element, body);

  for (guint i = 0; i < body->shapes->len; i++) {
    const MtExportShape *shape = &g_array_index (body->shapes, MtExportShape, i);

    if (shape->shape->problem)
      continue;
    if (mt_mjcf_is_as_it_came (writer->robot, shape)) {
      add_as_it_came (writer, element, body, shape);
      continue;
    }

    if (shape->is_seen && !is_drawn)
      add_looks (writer, element, body, shape);

    if (shape->collides && shape->mesh)
      add_pieces (writer, element, body, shape);
    else if (shape->collides)
      set_friction (add_geom (element, "collision", shape), body->part);
  }
}
