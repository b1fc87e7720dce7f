/* What ties an MJCF's bodies together beyond the tree: contacts, couplings and loops. */
#include "base/tolerance.h"
#include "contact/collision-world.h"
#include "formats/mjcf/sections.h"

/* In millimetres, from the pivot. */
#define HINGE_REACH 10.0

xmlNode *
mt_mjcf_add_to_section (const MtMjcfWriter *writer, const char *section, const char *name)
{
  return mt_xml_add_child (mt_xml_find_or_add_child (writer->root, section), name);
}

/* MuJoCo spares links that share a joint, unless the one is fixed to the world or a frame is
 * between. */
static gboolean
is_tested_by_mujoco (const MtExportModel *robot, const MtPart *child, const MtPart *base)
{
  const MtKinematicTree *tree = robot->tree;
  const guint link = tree->seats[base->id].link;
  const MtLink *hung = &tree->links[tree->seats[child->id].link];

  return mt_kinematic_tree_get_carrier (tree, tree->seats[child->id].link) == link &&
         (tree->links[link].stays ||
          (hung->parent != link && !robot->by_id[hung->part->joint.parent]->is_in_stack));
}

static void
exclude (const MtMjcfWriter *writer, MtPartPair pair)
{
  const MtExportBody *a = writer->robot->by_id[pair.first];
  const MtExportBody *b = writer->robot->by_id[pair.second];
  xmlNode *element = a && b ? mt_mjcf_add_to_section (writer, "contact", "exclude") : NULL;

  if (element) {
    mt_xml_set (element, "body1", a->name, NULL);
    mt_xml_set (element, "body2", b->name, NULL);
  }
}

static void
add_exclusions (const MtMjcfWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (robot->scene, (MtPairFilter){ .tree = robot->tree });
  g_autoptr (GArray) pairs = mt_collision_world_list_spared (world);

  for (guint i = 0; i < pairs->len; i++) {
    const MtSparedPair spared = g_array_index (pairs, MtSparedPair, i);
    const MtExportBody *a = robot->by_id[spared.pair.first];
    const MtExportBody *b = robot->by_id[spared.pair.second];

    if (a && b &&
        (spared.reason != MT_SPARED_ADJACENT || is_tested_by_mujoco (robot, a->part, b->part) ||
         is_tested_by_mujoco (robot, b->part, a->part)))
      exclude (writer, spared.pair);
  }

  for (MtPairIter each = MT_PAIRS (world, 0); mt_pair_iter_next (&each);) {
    const MtPartPair pair = mt_part_pair (each.moving->id, each.other->id);

    if (!mt_scene_get_part (robot->scene, pair.first)->mjcf &&
        mt_collision_world_is_pinned (world, pair))
      exclude (writer, pair);
  }
}

static void
add_term (xmlNode *tendon, const MtJoint *joint, double factor)
{
  xmlNode *term = mt_xml_add_child (tendon, "joint");

  mt_xml_set (term, "joint", joint->name, NULL);
  mt_export_set_number (term, "coef", factor);
}

/* A sum of leaders is a tendon that is held at a length. A leader that is left out stands still. */
static void
add_coupling (const MtMjcfWriter *writer, const MtPart *part)
{
  const MtJoint *joint = &part->joint;
  const MtExportModel *robot = writer->robot;
  const gboolean is_simple =
    joint->leaders->len == 1 && robot->by_id[mt_joint_leader (joint, 0).leader];
  xmlNode *tendon = is_simple ? NULL : mt_mjcf_add_to_section (writer, "tendon", "fixed");
  xmlNode *equality = mt_mjcf_add_to_section (writer, "equality", is_simple ? "joint" : "tendon");

  /* It counts from the pose that is written. */
  double polynomial[5] = { joint->offset - mt_mjcf_get_written_value (writer, part) };

  mt_xml_set (equality, is_simple ? "joint1" : "tendon1", joint->name, NULL);
  if (tendon) {
    mt_xml_set (tendon, "name", joint->name, NULL);
    add_term (tendon, joint, 1);
  }

  for (guint i = 0; i < joint->leaders->len; i++) {
    const MtCouplingTerm term = mt_joint_leader (joint, i);
    const MtJoint *leader = &mt_scene_get_part (robot->scene, term.leader)->joint;
    const double ratio = term.ratio * mt_joint_si_unit (joint) / mt_joint_si_unit (leader);

    polynomial[0] +=
      term.ratio * (robot->by_id[term.leader]
                      ? mt_mjcf_get_written_value (writer, robot->by_id[term.leader]->part)
                      : mt_scene_get_value (robot->scene, term.leader));
    if (is_simple) {
      mt_xml_set (equality, "joint2", leader->name, NULL);
      polynomial[1] = ratio;
    } else if (robot->by_id[term.leader]) {
      add_term (tendon, leader, -ratio);
    }
  }

  polynomial[0] = fabs (polynomial[0]) > MT_EPSILON ? polynomial[0] * mt_joint_si_unit (joint) : 0;
  mt_export_set_numbers (equality, "polycoef", G_N_ELEMENTS (polynomial), polynomial);
}

/* A hinge is two points on its axis that the bodies share. */
static void
add_loop (const MtMjcfWriter *writer, const MtLoop *loop)
{
  const MtExportBody *a = writer->robot->by_id[loop->parts[0]];
  const MtExportBody *b = writer->robot->by_id[loop->parts[1]];

  for (int side = -1; a && b && side <= 1; side += 2) {
    xmlNode *connect = mt_mjcf_add_to_section (writer, "equality", "connect");

    mt_xml_set (connect, "body1", a->name, NULL);
    mt_xml_set (connect, "body2", b->name, NULL);
    mt_export_set_lengths (
      connect, "anchor",
      mt_vec3_add (loop->lines[0].pivot, mt_vec3_scale (loop->lines[0].axis, side * HINGE_REACH)));
  }
}

static void
add_drive_tendon (const MtMjcfWriter *writer, const MtPart *part)
{
  xmlNode *tendon = mt_mjcf_add_to_section (writer, "tendon", "fixed");

  mt_xml_set (tendon, "name", part->joint.name, NULL);
  add_term (tendon, &part->joint, 1);
}

/* MuJoCo has no limit of speed, so it is there for a controller to read. */
static void
add_speed (const MtMjcfWriter *writer, const MtJoint *joint)
{
  xmlNode *numeric = mt_mjcf_add_to_section (writer, "custom", "numeric");
  g_autofree char *name = g_strconcat (joint->name, "_speed", NULL);

  mt_xml_set (numeric, "name", name, NULL);
  mt_export_set_limit (numeric, "data", joint->speed * mt_joint_si_unit (joint));
}

void
mt_mjcf_add_mechanism (const MtMjcfWriter *writer)
{
  const MtScene *scene = writer->robot->scene;

  add_exclusions (writer);

  for (guint i = 0; i < writer->robot->n_bodies; i++)
    if (writer->robot->bodies[i].part->joint.leaders)
      add_coupling (writer, writer->robot->bodies[i].part);

  for (guint i = 0; i < mt_scene_get_loops (scene)->len; i++)
    add_loop (writer, &g_array_index (mt_scene_get_loops (scene), MtLoop, i));

  for (guint i = 0; i < writer->robot->n_bodies; i++) {
    const MtPart *part = writer->robot->bodies[i].part;

    if (mt_part_is_driven (part) && writer->is_simulated)
      add_drive_tendon (writer, part);
    if (part->joint.speed > 0)
      add_speed (writer, &part->joint);
  }
}
