#include "formats/xml/assembly.h"
#include "model/part-pair.h"

#include "base/file.h"
#include "base/tolerance.h"
#include "formats/borrowed-files.h"
#include "formats/format.h"
#include "formats/xml/attributes.h"
#include "formats/xml/comments.h"
#include "formats/xml/exercise.h"
#include "formats/xml/features.h"
#include "formats/xml/inclusions.h"
#include "formats/xml/mechanism.h"
#include "formats/xml/motion.h"
#include "formats/xml/schema.h"
#include "formats/xml/sources.h"
#include "model/allowed.h"
#include "model/kept-mjcf.h"
#include "model/mass-properties.h"

typedef struct {
  const char *path; /* Of the assembly. */
  MtSources *sources;
} Writing;

static void
write_mesh (xmlNode *element, const MtShape *shape, const Writing *writing)
{
  g_autofree char *relative = mt_path_relate (writing->path, shape->path);

  /* The reader drops space at the start of a value. */
  g_autofree char *file = g_strconcat (g_ascii_isspace (*relative) ? "./" : "", relative, NULL);

  mt_xml_set (element, "file", file, NULL);
  mt_xml_set (element, "body", shape->body, NULL);
  mt_xml_set (element, "fineness", mt_fineness_names[shape->fineness],
              mt_fineness_names[MT_FINENESS_NORMAL]);

  if (!shape->unit_from_file && mt_unit_name (shape->unit))
    mt_xml_set (element, "unit", mt_unit_name (shape->unit), NULL);
  else if (!shape->unit_from_file)
    mt_xml_write_factor (element, "unit", shape->unit, NULL);

  if (!shape->up_from_file)
    mt_xml_set (element, "up", mt_axis_names[shape->up], NULL);
  mt_sources_note (writing->sources, element, shape);
}

static void
write_points (xmlNode *element, const MtMesh *hull)
{
  g_autofree double *numbers = g_new (double, 3 * (gsize) hull->n_vertices);

  for (guint i = 0; i < 3 * hull->n_vertices; i++)
    numbers[i] = mt_vec3_get (hull->vertices[i / 3], (int) (i % 3));

  mt_xml_write_numbers (element, "points", 3 * (int) hull->n_vertices, numbers, NULL);
}

static void
write_triangles (xmlNode *element, const MtMesh *mesh)
{
  g_autofree double *numbers = g_new (double, 3 * (gsize) mesh->n_faces);

  for (gsize face = 0; face < mesh->n_faces; face++)
    for (gsize k = 0; k < 3; k++)
      numbers[3 * face + k] = mesh->faces[face].corners[k].vertex;

  mt_xml_write_numbers (element, "triangles", 3 * (int) mesh->n_faces, numbers, NULL);
}

static void
write_sensor (xmlNode *parent, const MtSensor *sensor)
{
  xmlNode *element = mt_xml_add_child (parent, "sensor");

  mt_xml_set (element, "name", sensor->name, NULL);
  mt_xml_set (element, "type", mt_sensor_type_names[sensor->type], NULL);
  mt_xml_write_placement (element, sensor->placement);
  mt_xml_write_properties (element, MT_OWNER_SENSOR, sensor);
  mt_xml_write_foreign (element, "mjcf", sensor->mjcf);
}

static void
write_shape (xmlNode *parent, const MtShape *shape, const Writing *writing)
{
  xmlNode *element = mt_xml_add_child (parent, mt_shape_kind_names[shape->kind]);

  if (shape->kind == MT_SHAPE_MESH)
    write_mesh (element, shape, writing);
  else if (shape->surface)
    write_points (element, shape->surface);

  if (shape->surface && shape->kind == MT_SHAPE_POLYHEDRON)
    write_triangles (element, shape->surface);

  mt_xml_write_feature (element, shape);
  mt_xml_write_properties (element, MT_OWNER_SHAPE, shape);
  mt_xml_set (element, "proxy", shape->is_proxy ? "true" : NULL, NULL);
  mt_xml_set (element, "replaced", shape->is_replaced ? "true" : NULL, NULL);
  mt_xml_set (element, "texture", shape->texture, NULL);
  mt_xml_set (element, "material", shape->material, NULL);
  mt_xml_set (element, "name", shape->name, NULL);
  mt_xml_write_foreign (element, "urdf", shape->foreign);
  mt_xml_write_foreign (element, "mjcf", shape->mjcf);
}

static void
write_inertia (xmlNode *parent, const MtMass *mass)
{
  xmlNode *element = mt_xml_add_child (parent, "inertia");
  const MtTensor inertia = mt_tensor_scale (mass->inertia, 1 / MT_SQUARE_METRE);

  mt_xml_write_factor (element, "mass", mass->mass, NULL);
  mt_xml_write_vec3 (element, "at", mass->centre, "0 0 0");
  mt_xml_write_factor_vec3 (element, "moments", inertia.moments, NULL);
  mt_xml_write_factor_vec3 (element, "products", inertia.products, "0 0 0");
}

static void
write_matter (xmlNode *element, const MtMassSpec *spec, double usual_density)
{
  if (spec->source == MT_MASS_BY_DENSITY && spec->density != usual_density)
    mt_xml_write_factor (element, "density", spec->density, "0");
  if (spec->source == MT_MASS_TYPED)
    mt_xml_write_factor (element, "mass", spec->given.mass, NULL);
}

/* The shapes and the inertia of a part, or of its member with that @number. */
static void
write_contents (xmlNode *element, const MtPart *part, guint number, const Writing *writing)
{
  const MtMassSpec *spec = number > 0 ? &mt_part_get_member (part, number)->mass : &part->mass;

  for (guint i = 0; i < part->shapes->len; i++)
    if (g_array_index (part->shapes, MtShape, i).member == number)
      write_shape (element, &g_array_index (part->shapes, MtShape, i), writing);
  if (spec->source == MT_MASS_GIVEN)
    write_inertia (element, &spec->given);
}

static void
write_member (xmlNode *parent, const MtPart *part, guint number, const Writing *writing)
{
  xmlNode *element = mt_xml_add_child (parent, "member");
  const MtMember *member = mt_part_get_member (part, number);

  mt_xml_set (element, "name", member->name, NULL);
  mt_xml_set (element, "group", member->group, NULL);
  mt_xml_set (element, "fastener", member->is_fastener ? "true" : NULL, NULL);
  write_matter (element, &member->mass,
                part->mass.density > 0 ? part->mass.density : MT_DEFAULT_DENSITY);
  write_contents (element, part, number, writing);
}

static void
write_part (xmlNode *root, const MtScene *scene, const MtPart *part, const Writing *writing)
{
  xmlNode *element = mt_xml_add_child (root, "part");

  mt_xml_set (element, "name", part->name, NULL);
  mt_xml_set (element, "group", part->group, NULL);
  if (mt_part_is_root (part)) {
    mt_xml_set (element, "role", mt_role_names[part->role], mt_role_names[MT_ROLE_FLOATING]);
    mt_xml_write_placement (element, part->placement);
  }
  mt_xml_write_factor_vec3 (element, "scale", part->scale, "1 1 1");

  /* It stands before the mass, so that a file that is saved again shows no difference. */
  mt_xml_set (element, "colour", part->colour.alpha > 0 ? "" : NULL, NULL);

  write_matter (element, &part->mass, MT_DEFAULT_DENSITY);
  mt_xml_write_properties (element, MT_OWNER_PART, part);
  mt_xml_set (element, "planning-group", part->planning_group, NULL);

  for (guint number = 1; number <= mt_part_count_members (part); number++)
    write_member (element, part, number, writing);
  write_contents (element, part, 0, writing);
  for (guint i = 0; i < mt_part_count_sensors (part); i++)
    write_sensor (element, mt_part_get_sensor (part, i));
  mt_xml_write_slots (element, scene, part);
  mt_xml_write_path (element, part);
  mt_xml_write_foreign (element, "urdf", part->foreign);
  mt_xml_write_foreign (element, "mjcf", part->mjcf);
}

static void
write_joint (xmlNode *root, const MtScene *scene, const MtPart *part)
{
  xmlNode *element = mt_xml_add_child (root, "joint");
  const MtJoint *joint = &part->joint;
  const double limits[] = { mt_joint_type_to_user (joint->type, joint->limits.from),
                            mt_joint_type_to_user (joint->type, joint->limits.to) };

  mt_xml_set (element, "name", joint->name, NULL);
  mt_xml_set (element, "type", mt_joint_type_names[joint->type],
              mt_joint_type_names[MT_JOINT_FIXED]);
  mt_xml_set (element, "parent", mt_scene_get_part (scene, joint->parent)->name, NULL);
  mt_xml_set (element, "child", part->name, NULL);
  mt_xml_write_origin (element, part);
  mt_xml_write_vec3 (element, "axis", joint->axis, "0 0 1");
  mt_xml_write_vec3 (element, "pivot", joint->pivot, "0 0 0");

  if (mt_joint_type_has_limits (joint->type))
    mt_xml_write_numbers (element, "limits", 2, limits,
                          joint->type == MT_JOINT_PRISMATIC ? "-100 100" : "-180 180");

  mt_xml_set (element, "passive", joint->passive ? "true" : NULL, NULL);
  mt_xml_set (element, "stacked", joint->is_stacked ? "true" : NULL, NULL);
  if (joint->compound_name) {
    mt_xml_set (element, "compound", mt_compound_type_names[joint->compound], NULL);
    mt_xml_set (element, "compound-name", joint->compound_name, NULL);
  }

  mt_xml_write_properties (element, MT_OWNER_JOINT, joint);
  mt_xml_write_foreign (element, "urdf", joint->foreign);
  mt_xml_write_foreign (element, "mjcf", joint->mjcf);
}

static int
compare_made_first (gconstpointer a, gconstpointer b)
{
  const guint first = (*(const MtPart *const *) a)->joint.serial;
  const guint second = (*(const MtPart *const *) b)->joint.serial;

  return (first > second) - (first < second);
}

/* In the order in which they were made, which decides the driver of a loop. */
static void
write_joints (xmlNode *root, const MtScene *scene)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (!mt_part_is_root (mt_scene_part_at (scene, i)))
      g_ptr_array_add (parts, (gpointer) mt_scene_part_at (scene, i));

  g_ptr_array_sort (parts, compare_made_first);
  for (guint i = 0; i < parts->len; i++)
    write_joint (root, scene, g_ptr_array_index (parts, i));
}

static void
write_coupling (xmlNode *root, const MtScene *scene, const MtJoint *joint)
{
  xmlNode *element = mt_xml_add_child (root, "coupling");

  mt_xml_set (element, "joint", joint->name, NULL);
  mt_xml_write_numbers (element, "offset", 1,
                        &(double){ mt_joint_type_to_user (joint->type, joint->offset) }, "0");

  for (guint i = 0; i < mt_joint_count_leaders (joint); i++) {
    const MtCouplingTerm term = mt_joint_leader (joint, i);
    const MtJoint *leader = &mt_scene_get_part (scene, term.leader)->joint;
    xmlNode *child = mt_xml_add_child (element, "leader");

    mt_xml_set (child, "joint", leader->name, NULL);
    mt_xml_write_factor (child, "ratio", term.ratio / mt_coupling_unit (joint->type, leader->type),
                         "1");
  }
}

static void
write_allowed (xmlNode *root, const MtScene *scene)
{
  const GArray *pairs = mt_scene_get_allowed (scene);

  for (guint i = 0; i < pairs->len; i++) {
    xmlNode *element = mt_xml_add_child (root, "allow");

    mt_xml_set (element, "part",
                mt_scene_get_part (scene, g_array_index (pairs, MtPartPair, i).first)->name, NULL);
    mt_xml_set (element, "with",
                mt_scene_get_part (scene, g_array_index (pairs, MtPartPair, i).second)->name, NULL);
  }
}

static void
write_textures (xmlNode *root, GHashTable *textures, const char *path)
{
  g_autoptr (GList) names =
    g_list_sort (g_hash_table_get_keys (textures), (GCompareFunc) g_strcmp0);

  for (const GList *name = names; name; name = name->next) {
    xmlNode *element = mt_xml_add_child (root, "texture");
    g_autofree char *file = mt_path_relate (path, g_hash_table_lookup (textures, name->data));

    mt_xml_set (element, "name", name->data, NULL);
    mt_xml_set (element, "file", file, NULL);
  }
}

static void
write_assembly (xmlNode *root, const MtScene *scene, const char *path)
{
  const MtSettings settings = mt_scene_get_settings (scene);
  g_autoptr (MtSources) sources = mt_sources_new ();

  mt_xml_set (root, "version", G_STRINGIFY (MT_FORMAT_VERSION), NULL);
  mt_xml_set (root, "name", mt_scene_get_name (scene), NULL);
  mt_xml_write_properties (root, MT_OWNER_ASSEMBLY, &settings);
  mt_xml_write_dimensions (root, mt_scene_get_dimensions (scene));

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    write_part (root, scene, mt_scene_part_at (scene, i), &(Writing){ path, sources });

  write_joints (root, scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.leaders)
      write_coupling (root, scene, &mt_scene_part_at (scene, i)->joint);

  mt_xml_write_loops (root, scene);
  write_allowed (root, scene);
  mt_xml_write_motion (root, scene);
  mt_xml_write_placed_for (root, scene);
  mt_xml_write_exercise (root, scene);

  if (mt_scene_get_textures (scene))
    write_textures (root, mt_scene_get_textures (scene), path);
  mt_xml_write_foreign (root, "urdf", mt_scene_get_foreign (scene));
  mt_xml_write_foreign (root, "mjcf", mt_scene_get_mjcf (scene));
  mt_xml_write_inclusions (root, scene, path);
  mt_sources_write (sources, root);
  mt_xml_write_comments (root->doc, scene);
}

xmlDoc *
mt_assembly_to_document (const MtScene *scene, const char *path)
{
  xmlDoc *document = mt_xml_new_document ("assembly");

  write_assembly (xmlDocGetRootElement (document), scene, path);
  return document;
}

GBytes *
mt_assembly_document_to_bytes (xmlDoc *document, const char *path, GError **error)
{
  g_autoptr (MtWarnings) problems = mt_warnings_new ();

  /* What is checked is the bytes, as a reader will meet them. */
  g_autoptr (GBytes) bytes = mt_xml_to_bytes (document);
  g_autoptr (xmlDoc) reread = mt_xml_parse (path, bytes, MT_XML_STRICT, error);

  if (!reread)
    return NULL;

  if (mt_schema_check (reread, path, problems) != MT_SCHEMA_VALID) {
    mt_refuse (error, _ ("The assembly was not saved, since it would not be valid. %s"),
               (const char *) g_ptr_array_index (problems, 0));
    return NULL;
  }

  return g_steal_pointer (&bytes);
}

GBytes *
mt_assembly_serialise (const MtScene *scene, const char *path, GError **error)
{
  g_autoptr (xmlDoc) document = mt_assembly_to_document (scene, path);

  return mt_assembly_document_to_bytes (document, path, error);
}

gboolean
mt_assembly_save (const MtScene *scene, const char *path, GError **error)
{
  if (mt_format_from_path (path) == MT_FORMAT_ROBOT)
    return mt_fail_at (
      error, path, 0,
      _ ("That is the name of a URDF, MJCF or SDF. Give the assembly a name that ends in .xml."));
  if (mt_format_is_part (mt_format_from_path (path)))
    return mt_fail_at (
      error, path, 0,
      _ ("That is the name of a part file. Give the assembly a name that ends in .xml."));

  g_autoptr (MtScene) whole = mt_borrowed_files_keep (scene, path, error);
  g_autoptr (GBytes) bytes = whole ? mt_assembly_serialise (whole, path, error) : NULL;

  return bytes && mt_file_write (path, bytes, error);
}
