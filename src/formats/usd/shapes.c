/* A link's meshes and colliders, and their materials. */
#include "formats/usd/writing.h"

#include "base/number.h"
#include "formats/export/obj.h"
#include "geometry/topology.h"
#include "model/mass-properties.h"

/* Of metres, and of unit vectors and places in an image. */
#define PLACE_DECIMALS 8
#define DIRECTION_DECIMALS 4

static double
to_linear (guint8 component)
{
  const double value = component / 255.0;

  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

static MtVec3
get_linear (MtColour colour)
{
  return mt_vec3 (to_linear (colour.red), to_linear (colour.green), to_linear (colour.blue));
}

static void
add_texture (MtUsdText *text, const char *path, const char *file)
{
  mt_usd_begin (text, "Shader", "Places", "", NULL);
  mt_usd_say (text, "uniform token info:id = \"UsdPrimvarReader_float2\"");
  mt_usd_say (text, "string inputs:varname = \"st\"");
  mt_usd_say (text, "float2 outputs:result");
  mt_usd_end (text);

  mt_usd_begin (text, "Shader", "Image", "", NULL);
  mt_usd_say (text, "uniform token info:id = \"UsdUVTexture\"");
  mt_usd_say (text, "asset inputs:file = @./meshes/%s@", file);
  mt_usd_say (text, "float2 inputs:st.connect = <%s/Places.outputs:result>", path);
  mt_usd_say (text, "token inputs:wrapS = \"repeat\"");
  mt_usd_say (text, "token inputs:wrapT = \"repeat\"");
  mt_usd_say (text, "float3 outputs:rgb");
  mt_usd_end (text);
}

static void
bind_look (const MtUsdWriter *writer, const MtExportBody *body, const MtPosedPatch *patch)
{
  const MtImage *image = patch->image;
  const char *file = image ? mt_output_add_mesh (writer->output, body->name,
                                                 image->is_png ? ".png" : ".jpg", image->bytes)
                           : NULL;
  g_autofree char *name = file ? g_strdelimit (g_strconcat ("image_", file, NULL), ".", '_')
                               : mt_colour_name (patch->colour);
  g_autofree char *path = g_strjoin ("/", "", writer->root, writer->materials, name, NULL);
  MtUsdText *text = writer->material_text;

  mt_usd_say (writer->text, "rel material:binding = <%s>", path);
  if (!g_hash_table_add (writer->material_names, g_strdup (name)))
    return;

  mt_usd_begin (text, "Material", name, "", NULL);
  mt_usd_say (text, "token outputs:surface.connect = <%s/Surface.outputs:surface>", path);
  mt_usd_begin (text, "Shader", "Surface", "", NULL);
  mt_usd_say (text, "uniform token info:id = \"UsdPreviewSurface\"");
  if (file)
    mt_usd_say (text, "color3f inputs:diffuseColor.connect = <%s/Image.outputs:rgb>", path);
  else
    mt_usd_say (text, "color3f inputs:diffuseColor = %v", get_linear (patch->colour));
  mt_usd_say (text, "float inputs:opacity = %f", file ? 1 : patch->colour.alpha / 255.0);
  mt_usd_say (text, "token outputs:surface");
  mt_usd_end (text);

  if (file)
    add_texture (text, path, file);
  mt_usd_end (text);
}

/* Of two parts' frictions, the smaller holds. */
static void
bind_friction (const MtUsdWriter *writer, double friction)
{
  g_autofree char *name =
    g_strdelimit (g_strconcat ("friction_", mt_number_rounded (friction, 6).text, NULL), ".", '_');
  MtUsdText *text = writer->material_text;

  mt_usd_say (writer->text, "rel material:binding:physics = </%s/%s/%s>", writer->root,
              writer->materials, name);
  if (!g_hash_table_add (writer->material_names, g_strdup (name)))
    return;

  mt_usd_begin (text, "Material", name, "PhysicsMaterialAPI PhysxMaterialAPI", NULL);
  mt_usd_say (text, "float physics:staticFriction = %f", friction);
  mt_usd_say (text, "float physics:dynamicFriction = %f", friction);
  mt_usd_say (text, "uniform token physxMaterial:frictionCombineMode = \"min\"");
  mt_usd_end (text);
}

static void
say_extent (MtUsdText *text, MtBox box)
{
  mt_usd_say (text, "float3[] extent = [%p, %p]", box.min, box.max);
}

/* Both hold guint32: the corners of the triangles, and the vertices that they count among. */
static void
add_triangles (MtUsdText *text, const GArray *corners, guint n_vertices, GArray *used)
{
  g_autofree guint32 *numbers = g_new0 (guint32, n_vertices);

  mt_usd_say (text, "uniform token subdivisionScheme = \"none\"");
  mt_usd_begin_array (text, "int[] faceVertexCounts");
  for (guint i = 0; i < corners->len; i += 3)
    mt_usd_add_index (text, 3);
  mt_usd_end_array (text, NULL);

  mt_usd_begin_array (text, "int[] faceVertexIndices");
  for (guint i = 0; i < corners->len; i++) {
    const guint32 vertex = g_array_index (corners, guint32, i);

    if (numbers[vertex] == 0)
      numbers[vertex] = g_array_append_val (used, vertex)->len;
    mt_usd_add_index (text, numbers[vertex] - 1);
  }
  mt_usd_end_array (text, NULL);
}

static MtBox
add_point (MtUsdText *text, MtVec3 point, MtBox box)
{
  mt_usd_add_tuple (text, 3,
                    (const double[]){ point.x / MT_METRE, point.y / MT_METRE, point.z / MT_METRE },
                    PLACE_DECIMALS);
  return mt_box_include (box, point);
}

typedef enum {
  NORMALS,
  PLACES,
  COLOURS,
} Attribute;

static void
add_attribute (MtUsdText *text, const MtPosedLook *look, const GArray *used, Attribute attribute)
{
  static const char *const declarations[] = { "normal3f[] normals", "texCoord2f[] primvars:st",
                                              "color3f[] primvars:displayColor" };

  mt_usd_begin_array (text, declarations[attribute]);
  for (guint i = 0; i < used->len; i++) {
    const MtShadedVertex *v =
      &g_array_index (look->vertices, MtShadedVertex, g_array_index (used, guint32, i));
    const MtVec3 colour = attribute == COLOURS ? get_linear (v->colour) : MT_VEC3_ZERO;
    const double values[][3] = { { v->normal[0], v->normal[1], v->normal[2] },
                                 { v->spot.u, 1 - v->spot.v },
                                 { colour.x, colour.y, colour.z } };

    mt_usd_add_tuple (text, attribute == PLACES ? 2 : 3, values[attribute], DIRECTION_DECIMALS);
  }
  mt_usd_end_array (text, "vertex");
}

static void
add_patch (const MtUsdWriter *writer, const MtExportBody *body, const MtPosedLook *look,
           guint index)
{
  const MtPosedPatch *patch = &g_array_index (look->patches, MtPosedPatch, index);
  g_autofree char *name = g_strdup_printf ("mesh_%u", index + 1);
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (guint32));
  MtUsdText *text = writer->text;
  MtBox box = MT_BOX_EMPTY;

  mt_usd_begin (text, "Mesh", name, look->by_vertex ? "" : "MaterialBindingAPI", NULL);
  mt_usd_say (text, "uniform bool doubleSided = 1");
  add_triangles (text, patch->indices, look->vertices->len, used);

  mt_usd_begin_array (text, "point3f[] points");
  for (guint i = 0; i < used->len; i++) {
    const float *at =
      g_array_index (look->vertices, MtShadedVertex, g_array_index (used, guint32, i)).position;

    box = add_point (text, mt_vec3 (at[0], at[1], at[2]), box);
  }
  mt_usd_end_array (text, NULL);
  say_extent (text, box);

  add_attribute (text, look, used, NORMALS);
  if (patch->image)
    add_attribute (text, look, used, PLACES);
  if (look->by_vertex)
    add_attribute (text, look, used, COLOURS);
  else
    bind_look (writer, body, patch);
  mt_usd_end (text);
}

void
mt_usd_add_visuals (const MtUsdWriter *writer, const MtExportBody *body)
{
  const MtPosedLook *look = mt_usd_get_link (writer, body->part->id)->look;

  if (!look)
    return;

  mt_usd_begin (writer->text, "Scope", writer->visuals, "", NULL);
  for (guint i = 0; i < look->patches->len; i++)
    add_patch (writer, body, look, i);
  mt_usd_end (writer->text);
}

/* A moving body cannot collide by bare triangles, so the simulator splits a mesh that is not
 * convex. */
static void
describe_mesh (MtUsdText *text, const MtExportShape *shape)
{
  const MtMesh *mesh = shape->mesh;
  const gboolean is_convex =
    shape->shape->kind != MT_SHAPE_MESH && shape->shape->kind != MT_SHAPE_POLYHEDRON;
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (guint32));
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < 3 * mesh->n_faces; i++)
    g_array_append_vals (
      corners,
      (guint32[]){ mt_topology_vertex (mt_mesh_get_topology (mesh), mesh, i / 3, (int) (i % 3)) },
      1);

  mt_usd_say (text, "uniform token physics:approximation = %q",
              is_convex ? "convexHull" : "convexDecomposition");
  add_triangles (text, corners, mesh->n_vertices, used);
  mt_usd_begin_array (text, "point3f[] points");
  for (guint i = 0; i < used->len; i++)
    box = add_point (text, mesh->vertices[g_array_index (used, guint32, i)], box);
  mt_usd_end_array (text, NULL);
  say_extent (text, box);
}

/* A cube has sides of one metre, and is scaled. */
static void
describe_primitive (MtUsdText *text, const MtExportShape *shape)
{
  MtVec3 half = mt_vec3_scale (
    shape->kind == MT_SHAPE_BOX ? mt_vec3_scale (MT_VEC3_ONE, MT_METRE) : shape->size, 0.5);

  if (shape->kind == MT_SHAPE_BOX)
    mt_usd_say (text, "double size = 1");
  else
    mt_usd_say (text, "double radius = %f", half.x / MT_METRE);

  if (mt_shape_kind_count_sizes (shape->kind) == 2) {
    mt_usd_say (text, "double height = %f", shape->size.z / MT_METRE);
    mt_usd_say (text, "uniform token axis = \"Z\"");
  }

  half.z += shape->kind == MT_SHAPE_CAPSULE ? half.x : 0;
  say_extent (text, (MtBox){ mt_vec3_scale (half, -1), half });
}

void
mt_usd_add_colliders (const MtUsdWriter *writer, const MtExportBody *body)
{
  static const char *const types[] = { "Mesh", "Cube", "Cylinder", "Sphere", "Capsule" };
  MtUsdText *text = writer->text;
  guint count = 0;

  for (guint i = 0; i < body->shapes->len; i++) {
    const MtExportShape *shape = mt_export_body_shape_at (body, i);
    const MtVec3 scale = mt_vec3_scale (shape->size, 1 / MT_METRE);

    if (!shape->collides || shape->shape->problem)
      continue;
    if (count++ == 0)
      mt_usd_begin (text, "Scope", writer->colliders, "", NULL);

    g_autofree char *name = g_strdup_printf ("%s_%u", mt_shape_kind_names[shape->kind], count);

    mt_usd_begin (text, types[shape->kind], name,
                  shape->mesh ? "PhysicsCollisionAPI PhysicsMeshCollisionAPI MaterialBindingAPI"
                              : "PhysicsCollisionAPI MaterialBindingAPI",
                  NULL);
    mt_usd_say (text, "uniform token purpose = \"guide\"");
    mt_usd_place (text, shape->frame, shape->kind == MT_SHAPE_BOX ? &scale : NULL);
    (shape->mesh ? describe_mesh : describe_primitive) (text, shape);
    bind_friction (writer, mt_part_get_friction (body->part));
    mt_usd_end (text);
  }

  if (count > 0)
    mt_usd_end (text);
}
