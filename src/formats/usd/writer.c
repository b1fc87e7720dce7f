#include "formats/usd/writer.h"

/* A USD layer's settings, and its links. */
#include "contact/collision-world.h"
#include "formats/usd/writing.h"

/* In tenths of a metre, as USD measures a lens. Only the ratio to the focal length tells. */
#define APERTURE 0.36

static GHashTable *
name_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* The names that are valid as they are go first, so that none is taken by another. */
static void
name_links (const MtUsdWriter *writer)
{
  const MtExportModel *robot = writer->robot;

  for (int is_valid = 1; is_valid >= 0; is_valid--) {
    for (guint i = 0; i < robot->n_bodies; i++) {
      const MtExportBody *body = &robot->bodies[i];
      MtUsdLink *link = &writer->links[i];
      const char *joint = body->joint_name ? body->joint_name : "root joint";
      const gboolean has_joint =
        link->rigid == body && (body->joint_name || body->part->role == MT_ROLE_FIXED);

      if (mt_usd_is_identifier (body->name) == is_valid)
        link->name = mt_usd_take_name (writer->names, body->name);
      if (has_joint && mt_usd_is_identifier (joint) == is_valid)
        link->joint_name = mt_usd_take_name (writer->joint_names, joint);
    }
  }
}

static void
plan_links (const MtUsdWriter *writer, const MtPosed *posed)
{
  const MtExportModel *robot = writer->robot;

  for (guint i = 0; i < robot->n_bodies; i++) {
    const MtExportBody *body = &robot->bodies[i];

    writer->links[i].rigid =
      mt_part_is_root (body->part) || mt_part_moves (body->part) || body->mass.mass > 0
        ? body
        : mt_usd_get_link (writer, body->part->joint.parent)->rigid;
  }

  for (guint i = 0; i < posed->nodes->len; i++) {
    const MtPosedNode *node = &g_array_index (posed->nodes, MtPosedNode, i);

    if (node->part->looks)
      mt_usd_get_link (writer, node->part->id)->look =
        &g_array_index (posed->looks, MtPosedLook, node->look);
  }
}

/* A camera looks along its negative z, with y up. */
static void
add_cameras (const MtUsdWriter *writer, const MtPart *part)
{
  static const MtTransform lens = { .axes = { { 0, -1, 0 }, { 0, 0, 1 }, { -1, 0, 0 } } };
  MtUsdText *text = writer->text;

  for (guint i = 0; i < mt_part_count_sensors (part); i++) {
    const MtSensor *sensor = mt_part_get_sensor (part, i);

    if (!mt_sensor_is_camera (sensor))
      continue;

    mt_usd_begin (text, "Camera", mt_usd_take_name (writer->names, sensor->name), "", sensor->name);
    mt_usd_place (text, mt_transform_compose (mt_placement_to_frame (sensor->placement), lens),
                  NULL);
    mt_usd_say (text, "float horizontalAperture = %f", APERTURE);
    mt_usd_say (text, "float verticalAperture = %f", APERTURE * sensor->height / sensor->width);
    mt_usd_say (text, "float focalLength = %f", APERTURE / 2 / tan (mt_radians (sensor->fov) / 2));
    mt_usd_say (text, "float2 clippingRange = (%f, %f)", sensor->near / MT_METRE,
                sensor->far / MT_METRE);
    mt_usd_end (text);
  }
}

/* With the parts that have no body of their own. */
static void
add_contents (const MtUsdWriter *writer, const MtExportBody *body)
{
  const MtExportModel *robot = writer->robot;

  mt_usd_add_visuals (writer, body);
  mt_usd_add_colliders (writer, body);
  add_cameras (writer, body->part);

  for (const MtExportBody *child = body + 1; child < robot->bodies + robot->n_bodies; child++) {
    const MtUsdLink *link = mt_usd_get_link (writer, child->part->id);

    if (child->part->joint.parent == body->part->id && link->rigid != child) {
      mt_usd_begin (writer->text, "Xform", link->name, "", child->name);
      mt_usd_place (writer->text, child->part->origin, NULL);
      add_contents (writer, child);
      mt_usd_end (writer->text);
    }
  }
}

static void
add_mass (MtUsdText *text, MtMass mass)
{
  MtTransform axes;
  const MtVec3 moments = mt_tensor_principal (mass.inertia, &axes);

  mt_usd_say (text, "float physics:mass = %f", mass.mass);
  mt_usd_say (text, "point3f physics:centerOfMass = %p", mass.centre);
  mt_usd_say (text, "float3 physics:diagonalInertia = %v",
              mt_vec3_scale (moments, 1 / MT_SQUARE_METRE));
  mt_usd_say (text, "quatf physics:principalAxes = %r", &axes);
}

/* The paths of the earlier bodies that @rigid is not to collide with, as the items of a list. */
static char *
list_filtered (const MtUsdWriter *writer, const MtCollisionWorld *world, const MtExportBody *rigid)
{
  const MtExportModel *robot = writer->robot;
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GString *paths = g_string_new (NULL);

  for (const MtExportBody *own = rigid; own < robot->bodies + robot->n_bodies; own++) {
    if (!own->part->solid || mt_usd_get_link (writer, own->part->id)->rigid != rigid)
      continue;

    for (const MtExportBody *other = robot->bodies; other < robot->bodies + robot->n_bodies;
         other++) {
      const MtExportBody *theirs = mt_usd_get_link (writer, other->part->id)->rigid;

      if (other->part->solid && theirs < rigid &&
          (!mt_collision_world_tests_parts (world, own->part->id, other->part->id) ||
           mt_collision_world_is_pinned (world, mt_part_pair (own->part->id, other->part->id))) &&
          g_hash_table_add (listed, (gpointer) theirs))
        g_string_append_printf (paths, "%s</%s/%s>", paths->len > 0 ? ", " : "", writer->root,
                                mt_usd_get_link (writer, theirs->part->id)->name);
    }
  }

  return g_string_free (paths, FALSE);
}

static void
add_rigid_body (const MtUsdWriter *writer, const MtCollisionWorld *world, const MtExportBody *body)
{
  const MtUsdLink *link = mt_usd_get_link (writer, body->part->id);
  const gboolean begins = !link->joint_name && mt_usd_is_articulated (writer, body);
  g_autofree char *filtered = list_filtered (writer, world, body);
  g_autofree char *schemas =
    g_strconcat ("PhysicsRigidBodyAPI PhysicsMassAPI", *filtered ? " PhysicsFilteredPairsAPI" : "",
                 begins ? " PhysicsArticulationRootAPI" : "", NULL);

  mt_usd_begin (writer->text, "Xform", link->name, schemas, body->name);
  mt_usd_place (writer->text, mt_scene_get_frame (writer->robot->scene, body->part->id), NULL);
  add_mass (writer->text, body->mass);
  if (*filtered)
    mt_usd_say (writer->text, "rel physics:filteredPairs = [%s]", filtered);
  add_contents (writer, body);
  mt_usd_end (writer->text);
}

static void
add_settings (MtUsdText *text, const char *root)
{
  mt_usd_say (text, "#usda 1.0");
  mt_usd_say (text, "(");
  mt_usd_say (text, "    defaultPrim = %q", root);
  mt_usd_say (text, "    kilogramsPerUnit = 1");
  mt_usd_say (text, "    metersPerUnit = 1");
  mt_usd_say (text, "    upAxis = \"Z\"");
  mt_usd_say (text, ")");
  mt_usd_say (text, "");
}

GBytes *
mt_usd_write (const MtExportModel *robot, const char *name, MtOutput *output,
              const MtProgress *progress)
{
  g_autoptr (GString) layer = g_string_new (NULL);
  g_autoptr (GString) materials = g_string_new (NULL);
  g_autoptr (GHashTable) top_names = name_set_new ();
  g_autoptr (GHashTable) names = name_set_new ();
  g_autoptr (GHashTable) joint_names = name_set_new ();
  g_autoptr (GHashTable) material_names = name_set_new ();
  g_autofree MtUsdLink *links = g_new0 (MtUsdLink, robot->n_bodies);
  g_auto (MtPosed) posed = mt_posed_new (robot->scene);
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (robot->scene, (MtPairFilter){ .tree = robot->tree });
  MtUsdWriter writer = { .robot = robot,
                         .output = output,
                         .text = &(MtUsdText){ layer, 0 },
                         .links = links,
                         .names = names,
                         .joint_names = joint_names,
                         .root = mt_usd_take_name (top_names, name),
                         .material_text = &(MtUsdText){ materials, 2 },
                         .material_names = material_names };

  plan_links (&writer, &posed);
  name_links (&writer);
  writer.joints = mt_usd_take_name (names, "Joints");
  writer.materials = mt_usd_take_name (names, "Looks");
  writer.visuals = mt_usd_take_name (names, "visuals");
  writer.colliders = mt_usd_take_name (names, "collisions");

  add_settings (writer.text, writer.root);
  mt_usd_begin (writer.text, "Xform", writer.root, "", name);
  for (guint i = 0; i < robot->n_bodies; i++) {
    if (!mt_progress_report (progress, i, robot->n_bodies))
      return NULL;
    if (links[i].rigid == &robot->bodies[i])
      add_rigid_body (&writer, world, &robot->bodies[i]);
  }

  mt_usd_add_joints (&writer);
  mt_usd_begin (writer.text, "Scope", writer.materials, "", NULL);
  g_string_append (layer, materials->str);
  mt_usd_end (writer.text);
  mt_usd_end (writer.text);
  return g_string_free_to_bytes (g_steal_pointer (&layer));
}
