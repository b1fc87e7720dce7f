#include "formats/mjcf/writer.h"

/* An MJCF's settings, and its tree of bodies. */
#include "formats/mjcf/frames.h"
#include "formats/mjcf/sections.h"

#include "base/number.h"
#include "base/tolerance.h"

#define DEFAULT_PIECES 32

/* MuJoCo's parser of XML stops at a depth of 100, so deeper bodies go in included files. */
#define DEEPEST_BODY 80

/* @attributes are names and values in turn, up to a NULL. */
static xmlNode *
add (xmlNode *parent, const char *name, const char *const *attributes)
{
  xmlNode *element = mt_xml_add_child (parent, name);

  for (; attributes && *attributes; attributes += 2)
    mt_xml_set (element, attributes[0], attributes[1], NULL);
  return element;
}

#define ATTRIBUTES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Equalities are soft, and slip visibly unless they are as stiff as the step allows. A loop opens
 * by the square of the step, and a joint's friction creeps likewise. MuJoCo 2 keeps only one
 * contact for each pair of meshes unless it is told otherwise; and its usual pyramid of friction
 * holds 29% less on a diagonal. */
static void
add_settings (xmlNode *root, const MtScene *scene, gboolean is_simulated)
{
  const double step = mt_scene_get_loops (scene)->len > 0 ? MT_TIME_STEP / 4 : MT_TIME_STEP;
  g_autofree char *stiffest = g_strconcat (mt_number_significant (2 * step, 6).text, " 1", NULL);

  add (root, "compiler",
       ATTRIBUTES ("angle", "radian", "meshdir", "meshes", "inertiafromgeom", "false"));
  add (add (root, "option",
            ATTRIBUTES ("timestep", mt_number_significant (step, 6).text, "cone", "elliptic")),
       "flag", ATTRIBUTES ("multiccd", "enable"));
  if (is_simulated)
    add (root, "size", ATTRIBUTES ("nconmax", "800", "njmax", "2500"));

  xmlNode *defaults = add (root, "default", NULL);

  add (defaults, "equality", ATTRIBUTES ("solref", stiffest, "solimp", "0.99 0.999 0.001"));
  add (defaults, "joint",
       ATTRIBUTES ("solreffriction", stiffest, "solimpfriction", "0.9999 0.9999 0.001"));
  add (defaults, "geom", ATTRIBUTES ("solref", "0.005 1"));
  add (add (defaults, "default", ATTRIBUTES ("class", "visual")), "geom",
       ATTRIBUTES ("contype", "0", "conaffinity", "0", "group", "2"));
  add (add (defaults, "default", ATTRIBUTES ("class", "collision")), "geom",
       ATTRIBUTES ("group", "3"));
}

static void
add_inertial (xmlNode *element, const MtMass *mass)
{
  xmlNode *inertial = add (element, "inertial", ATTRIBUTES ("pos", "0 0 0"));
  MtTransform axes = MT_TRANSFORM_IDENTITY;
  const gboolean is_diagonal =
    mt_vec3_length (mass->inertia.products) <= 1e-14 * mt_vec3_length (mass->inertia.moments);
  const MtVec3 moments =
    mt_vec3_scale (is_diagonal ? mass->inertia.moments : mt_tensor_principal (mass->inertia, &axes),
                   1 / MT_SQUARE_METRE);

  axes.origin = mass->centre;
  mt_mjcf_set_frame (inertial, axes);
  mt_export_set_number (inertial, "mass", mass->mass);
  mt_export_set_numbers (inertial, "diaginertia", 3,
                         (const double[]){ moments.x, moments.y, moments.z });
}

/* A joint that follows has no range, which would fight what leads it. */
static void
add_joint (xmlNode *body, const MtPart *part, double armature, double value)
{
  const MtJoint *joint = &part->joint;
  xmlNode *element = add (body, "joint",
                          ATTRIBUTES ("name", joint->name, "type",
                                      joint->type == MT_JOINT_PRISMATIC ? "slide" : "hinge"));
  const MtSpan limits = mt_servo_get_limits (joint);

  mt_export_set_vec3 (element, "axis", mt_vec3_normalize (joint->axis));
  mt_mjcf_set_frame (element, mt_transform_translation (joint->pivot));

  if (value != 0)
    mt_export_set_number (element, "ref", value * mt_joint_si_unit (joint));

  if (mt_joint_type_has_limits (joint->type) && mt_part_is_driven (part)) {
    mt_xml_set (element, "limited", "true", NULL);
    mt_export_set_numbers (element, "range", 2, (const double[]){ limits.from, limits.to });
  }

  if (joint->damping > 0)
    mt_export_set_number (element, "damping", joint->damping);
  if (joint->friction > 0)
    mt_export_set_number (element, "frictionloss", joint->friction);
  mt_export_set_number (element, "armature", armature);
}

static xmlNode *
add_body (const MtMjcfWriter *writer, xmlNode *parent, const MtExportBody *body)
{
  const MtPart *part = body->part;
  xmlNode *element = add (parent, "body", ATTRIBUTES ("name", body->name));
  const double value =
    mt_mjcf_is_written_posed (writer) ? mt_scene_get_value (writer->robot->scene, part->id) : 0;

  mt_mjcf_set_frame (element, mt_part_get_local_frame (part, value));
  if (body->mass.mass > 0)
    add_inertial (element, &body->mass);

  if (mt_part_moves (part))
    add_joint (element, part, writer->servos[writer->robot->tree->seats[part->id].link].armature,
               value);
  else if (mt_part_is_root (part) && part->role == MT_ROLE_FLOATING)
    add (element, "freejoint", NULL);

  return element;
}

static void
move_to_own_file (const MtMjcfWriter *writer, xmlNode *body)
{
  g_autoptr (xmlDoc) document = mt_xml_new_document ("mujocoinclude");

  xmlAddChild (xmlDocGetRootElement (document), xmlDocCopyNode (body, document, 1));

  g_autoptr (GBytes) bytes = mt_xml_to_bytes (document);
  g_autofree char *file = g_strconcat (
    "meshes/", mt_output_add_mesh (writer->output, mt_xml_get (body, "name"), ".xml", bytes), NULL);

  xmlAddNextSibling (body, add (body->parent, "include", ATTRIBUTES ("file", file)));
  mt_xml_remove (body);
}

static void
add_world (const MtMjcfWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  const MtSettings settings = mt_scene_get_settings (robot->scene);
  g_autofree xmlNode **elements = g_new0 (xmlNode *, robot->n_bodies);
  g_autofree guint *depths = g_new0 (guint, robot->n_bodies);
  xmlNode *world = add (writer->root, "worldbody", NULL);

  add (world, "light", ATTRIBUTES ("pos", "0 0 4", "dir", "-0.2 0.3 -1", "directional", "true"));
  if (settings.has_floor)
    mt_mjcf_set_frame (add (world, "geom", ATTRIBUTES ("type", "plane", "size", "0 0 0.1")),
                       mt_transform_translation (mt_vec3 (0, 0, settings.floor)));

  for (guint i = 0; i < robot->n_bodies; i++) {
    const MtExportBody *body = &robot->bodies[i];
    const MtExportBody *parent = robot->by_id[body->part->joint.parent];

    depths[i] = parent ? depths[parent - robot->bodies] + 1 : 1;
    elements[i] = body->is_world
                    ? world
                    : add_body (writer, parent ? elements[parent - robot->bodies] : world, body);
    mt_mjcf_add_geoms (writer, elements[i], body);
  }

  for (guint i = robot->n_bodies; i-- > 0;)
    if (depths[i] % DEEPEST_BODY == 0)
      move_to_own_file (writer, elements[i]);
}

GBytes *
mt_mjcf_write (const MtExportModel *robot, MtMjcfOptions options, MtOutput *output,
               const MtProgress *progress)
{
  g_autoptr (GHashTable) found =
    mt_mjcf_find_pieces (robot, options.pieces > 0 ? options.pieces : DEFAULT_PIECES, progress);
  g_autoptr (GHashTable) asset_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) piece_stems = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree MtServo *servos = mt_servos_size (robot);
  g_autoptr (xmlDoc) document = mt_xml_new_document ("mujoco");
  xmlNode *root = xmlDocGetRootElement (document);
  const gboolean is_simulated = (robot->flags & MT_EXPORT_MODEL_SIMULATION) != 0;

  if (!found)
    return NULL;

  mt_xml_set (root, "model", options.name, NULL);
  add_settings (root, robot->scene, is_simulated);

  const MtMjcfWriter writer = { .robot = robot,
                                .is_simulated = is_simulated,
                                .output = output,
                                .servos = servos,
                                .root = root,
                                .assets = add (root, "asset", NULL),
                                .asset_names = asset_names,
                                .pieces = found,
                                .piece_stems = piece_stems };

  add_world (&writer);
  mt_mjcf_add_mechanism (&writer);

  /* The pieces' many numbers go last, out of a reader's way. */
  xmlUnlinkNode (writer.assets);
  xmlAddChild (root, writer.assets);
  return mt_xml_to_bytes (document);
}
