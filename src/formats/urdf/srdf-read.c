/* MoveIt's description of a robot: which pairs its makers allow, and its named poses. */
#include "formats/urdf/elements.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/export/export-model.h"
#include "model/allowed.h"
#include "model/draft.h"
#include "model/part-pair.h"
#include "model/poses.h"

#define MOST_POSES 1000

/* One of the file's own name will do. Any other must name the robot. */
static xmlDoc *
load (const char *folder, const char *stem, const char *robot)
{
  g_autofree char *file = g_strconcat (stem, ".srdf", NULL);
  g_autofree char *path = g_build_filename (folder, file, NULL);
  g_autoptr (GBytes) bytes = mt_file_read_within (path, MT_MAX_EXPANSION_BYTES / 30, NULL);
  g_autoptr (xmlDoc) document = bytes ? mt_xml_parse (path, bytes, MT_XML_PLAIN, NULL) : NULL;
  const xmlNode *root = xmlDocGetRootElement (document);

  return mt_xml_is (root, "robot") && (!robot || mt_xml_is_named (root, "robot", robot))
           ? g_steal_pointer (&document)
           : NULL;
}

static xmlDoc *
find_srdf (const char *path, const char *robot)
{
  static const char *const places[] = { ".", "../srdf", "../config" };
  g_autofree char *stem = g_path_get_basename (path);
  xmlDoc *document = NULL;

  stem[strcspn (stem, ".")] = '\0';
  for (gsize i = 0; !document && i < 2 * G_N_ELEMENTS (places); i++) {
    g_autofree char *folder = mt_path_resolve (path, places[i % G_N_ELEMENTS (places)]);

    if (i < G_N_ELEMENTS (places))
      document = load (folder, stem, NULL);
    else if (robot && !strchr (robot, '/'))
      document = load (folder, robot, robot);
  }

  return document;
}

static const MtPart *
find_link (const MtScene *scene, const xmlNode *element, const char *attribute)
{
  return mt_xml_get (element, attribute)
           ? mt_scene_find_part (scene, mt_xml_get (element, attribute), NULL)
           : NULL;
}

/* The states of one name, which are each for a group, make one pose. */
static void
read_state (MtScene *draft, const xmlNode *state)
{
  g_autoptr (GRefString) name = mt_xml_read_text (state, "name");
  g_autoptr (GArray) values = name && mt_scene_has_pose (draft, name)
                                ? g_array_copy ((GArray *) mt_scene_get_pose (draft, name))
                                : g_array_new (FALSE, FALSE, sizeof (MtPoseValue));

  for (const xmlNode *child = state->children; child; child = child->next) {
    const char *joint = mt_xml_is (child, "joint") ? mt_xml_get (child, "name") : NULL;
    const MtPart *part = joint ? mt_scene_find_joint (draft, joint, NULL) : NULL;
    gboolean is_new = part && mt_part_is_driven (part);
    double value = 0;

    for (guint i = 0; is_new && i < values->len; i++)
      is_new = g_array_index (values, MtPoseValue, i).part != part->id;
    if (is_new && mt_xml_read_numbers (child, "value", 1, &value, NULL))
      g_array_append_vals (
        values,
        &(MtPoseValue){ part->id,
                        mt_joint_clamp (&part->joint, value / mt_joint_si_unit (&part->joint)) },
        1);
  }

  if (name && values->len > 0 && mt_scene_count_poses (draft) < MOST_POSES)
    mt_draft_put_pose (draft, name, values);
}

/* Neighbours are spared anyway, unless the user asks for them. */
void
mt_urdf_read_srdf (const MtXmlReading *reading, const char *name)
{
  g_autoptr (xmlDoc) document = find_srdf (reading->path, name);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (xmlNode *child = xmlFirstElementChild (xmlDocGetRootElement (document)); child;
       child = xmlNextElementSibling (child)) {
    const MtPart *a =
      mt_xml_is (child, "disable_collisions") ? find_link (reading->draft, child, "link1") : NULL;
    const MtPart *b = a ? find_link (reading->draft, child, "link2") : NULL;

    if (b && a != b && a->joint.parent != b->id && b->joint.parent != a->id)
      g_array_append_vals (pairs, (const MtPartPair[]){ mt_part_pair (a->id, b->id) }, 1);
    if (mt_xml_is (child, "group_state"))
      read_state (reading->draft, child);
  }

  mt_draft_allow (reading->draft, pairs, NULL);
}
