#include "formats/mjcf/writer.h"

/* An MJCF's settings, and its tree of bodies. */
#include "formats/mjcf/frames.h"
#include "formats/mjcf/sections.h"

#include "base/number.h"
#include "model/foreign-text.h"
#include "model/kept-mjcf.h"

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
  if (is_simulated || !mt_scene_get_mjcf (scene))
    return;

  xmlNode *plain = add (defaults, "default", ATTRIBUTES ("class", MT_MJCF_PLAIN_CLASS));

  add (plain, "equality", ATTRIBUTES ("solref", "0.02 1", "solimp", "0.9 0.95 0.001"));
  add (plain, "joint", ATTRIBUTES ("solreffriction", "0.02 1", "solimpfriction", "0.9 0.95 0.001"));
  add (plain, "geom", ATTRIBUTES ("solref", "0.02 1"));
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

/* Appends to @deep the bodies that are to begin files of their own. */
static void
add_world (const MtMjcfWriter *writer, GPtrArray *deep)
{
  const MtExportModel *robot = writer->robot;
  const MtSettings settings = mt_scene_get_settings (robot->scene);
  g_autofree xmlNode **elements = g_new0 (xmlNode *, robot->n_bodies);
  g_autofree guint *depths = g_new0 (guint, robot->n_bodies);
  xmlNode *world = mt_xml_find_child (writer->root, "worldbody");

  if (!mt_xml_find_child (mt_xml_find_child (writer->kept, "worldbody"), "light"))
    add (world, "light", ATTRIBUTES ("pos", "0 0 4", "dir", "-0.2 0.3 -1", "directional", "true"));
  if (settings.has_floor)
    mt_mjcf_set_frame (add (world, "geom", ATTRIBUTES ("type", "plane", "size", "0 0 0.1")),
                       mt_transform_translation (mt_vec3 (0, 0, settings.floor)));

  for (guint i = 0; i < robot->n_bodies; i++) {
    const MtExportBody *body = &robot->bodies[i];
    const MtExportBody *parent = robot->by_id[body->part->joint.parent];

    xmlNode *above = parent ? elements[parent - robot->bodies] : world;

    elements[i] = body->is_world ? world : mt_mjcf_add_body (writer, above, body);
    depths[i] = (parent ? depths[parent - robot->bodies] : 0) + (elements[i] != above);
    if (elements[i] != above && depths[i] % DEEPEST_BODY == 0)
      g_ptr_array_add (deep, elements[i]);

    mt_mjcf_add_geoms (writer, elements[i], body);
    mt_mjcf_add_sensors (writer, elements[i], body->part);
  }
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
  g_autoptr (xmlDoc) kept =
    mt_foreign_parse (is_simulated ? NULL : mt_scene_get_mjcf (robot->scene));
  g_autoptr (GHashTable) site_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) camera_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) driven = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) deep = g_ptr_array_new ();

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
                                .kept = xmlDocGetRootElement (kept),
                                .site_names = site_names,
                                .camera_names = camera_names,
                                .driven = driven,
                                .asset_names = asset_names,
                                .pieces = found,
                                .piece_stems = piece_stems };

  add (root, "worldbody", NULL);
  if (!is_simulated)
    mt_mjcf_add_actuators (&writer);
  add_world (&writer, deep);
  mt_mjcf_add_mechanism (&writer);
  if (!is_simulated) {
    mt_mjcf_add_kept (&writer);
    mt_mjcf_add_keys (&writer);
  }

  for (guint i = deep->len; i-- > 0;)
    move_to_own_file (&writer, deep->pdata[i]);

  /* The pieces' many numbers go last, out of a reader's way. */
  xmlUnlinkNode (writer.assets);
  xmlAddChild (root, writer.assets);
  return mt_xml_to_bytes (document);
}
