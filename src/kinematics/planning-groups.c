#include "kinematics/planning-groups.h"

#include "kinematics/kinematic-tree.h"
#include "model/compound.h"
#include "model/control.h"
#include "model/ids.h"
#include "model/mass-properties.h"

/* Branches are fingers at the end of so many joints, if none reaches further than this share of
 * the way there. */
#define LEAST_ARM_JOINTS 3
#define FINGER_SHARE 0.6

#define FINGER_JOINT "grip|jaw|finger|knuckle|claw|thumb"
#define FINGER_PART "jaw|finger|knuckle|claw|thumb"
#define GRIPPER_GROUP "grip|hand|jaw|finger|claw"
#define TIP_PART "tool0|tcp|(^|[_ ])(tip|tool|ee)([_ ]|$)"

/* Of a link, and all that it carries. */
typedef struct {
  gboolean is_limb; /* A motor moves it, and it is no wheel and steers none. */
  gboolean is_finger;
  guint n_motors;
  guint n_branches;     /* Its children that move, wheels aside. */
  guint n_arm_branches; /* Those of them that have a motor and are no fingers. */
  double reach;
  guint depth; /* The joints since the tree last forked, and the way along them. */
  double way;
  guint group; /* From 1, the one that its joint is in or lies within. */
} Branch;

typedef struct {
  const MtScene *scene;
  const MtKinematicTree *tree;
  Branch *branches;
  GArray *groups;
} Search;

static gboolean
says (const char *name, const char *pattern)
{
  return name && g_regex_match_simple (pattern, name, G_REGEX_CASELESS, 0);
}

static gboolean
is_step_of_compound (const MtScene *scene, const MtPart *part)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *last = mt_scene_part_at (scene, i);
    const MtCompound compound =
      last->joint.compound_name ? mt_scene_get_compound (scene, last) : (MtCompound){ 0 };

    for (guint k = 0; k < compound.count; k++)
      if (compound.steps[k] == part)
        return TRUE;
  }

  return FALSE;
}

gboolean
mt_scene_has_motor (const MtScene *scene, const MtPart *part)
{
  return mt_part_is_driven (part) && mt_scene_get_control (scene, part) != MT_CONTROL_NONE &&
         mt_scene_is_in_robot (scene, part->id) &&
         (part->joint.control != MT_CONTROL_AUTO || !is_step_of_compound (scene, part));
}

static void
measure_branches (const Search *self)
{
  const MtKinematicTree *tree = self->tree;
  g_autofree gboolean *has_wheel = g_new0 (gboolean, tree->n_links + 1);

  for (guint i = tree->n_links; i-- > 0;) {
    const MtLink *link = &tree->links[i];
    Branch *own = &self->branches[i];
    const gboolean is_wheel = mt_scene_get_wheel_radius (self->scene, link->part) > 0;
    const gboolean steers =
      has_wheel[i] && own->n_branches == 0 &&
      fabs (mt_scene_get_joint_line (self->scene, link->part->id).axis.z) > 0.5;

    if (link->parent == MT_NO_LINK)
      continue;

    has_wheel[link->parent] |= is_wheel;
    if (is_wheel || steers)
      continue;

    own->is_limb = mt_scene_has_motor (self->scene, link->part);
    own->n_motors += (guint) own->is_limb;
    own->reach =
      mt_max (own->reach, link->part->solid ? mt_box_diagonal (link->part->solid->bounds) : 0);
    self->branches[link->parent].n_motors += own->n_motors;
    self->branches[link->parent].n_branches++;
    self->branches[link->parent].reach =
      mt_max (self->branches[link->parent].reach, own->reach + mt_vec3_length (link->rest.origin));
  }
}

static gboolean
is_palm (const Branch *branch)
{
  return branch->n_branches >= 2 &&
         ((branch->depth > 0 && branch->n_motors == 1U + (guint) branch->is_limb &&
           branch->reach < branch->way) ||
          (branch->depth >= LEAST_ARM_JOINTS && branch->reach < FINGER_SHARE * branch->way));
}

static void
find_fingers (const Search *self)
{
  for (guint i = 0; i < self->tree->n_links; i++) {
    const MtLink *link = &self->tree->links[i];
    Branch *own = &self->branches[i];

    if (link->parent == MT_NO_LINK)
      continue;

    Branch *parent = &self->branches[link->parent];

    own->depth = (parent->n_branches == 1 ? parent->depth : 0) + 1;
    own->way = (parent->n_branches == 1 ? parent->way : 0) + mt_vec3_length (link->rest.origin);
    own->is_finger = parent->is_finger || is_palm (parent) ||
                     says (link->part->joint.name, FINGER_JOINT) ||
                     says (link->part->name, FINGER_PART);
    parent->n_arm_branches += !own->is_finger && own->n_motors > 0;
  }
}

static void
group_clear (gpointer data)
{
  g_free (((MtPlanningGroup *) data)->name);
  g_array_unref (((MtPlanningGroup *) data)->joints);
}

static MtPlanningGroup *
group_at (const Search *self, guint index)
{
  return &g_array_index (self->groups, MtPlanningGroup, index);
}

/* Returns its number, from 1. */
static guint
add_group (const Search *self, const char *name, gboolean is_gripper)
{
  const MtPlanningGroup group = { .name = g_strdup (name),
                                  .is_gripper = is_gripper,
                                  .joints = mt_ids_new () };

  return g_array_append_val (self->groups, group)->len;
}

/* An arm goes on until the tree forks, and all the fingers of a palm are one gripper. */
static void
gather (const Search *self)
{
  g_autofree guint *grippers = g_new0 (guint, self->tree->n_links + 1);

  for (guint i = 0; i < self->tree->n_links; i++) {
    const MtLink *link = &self->tree->links[i];
    Branch *own = &self->branches[i];

    if (link->parent == MT_NO_LINK || own->n_motors == 0)
      continue;

    const Branch *parent = &self->branches[link->parent];

    if (own->is_finger && !parent->is_finger && grippers[link->parent] == 0)
      grippers[link->parent] = add_group (self, NULL, TRUE);

    if (own->is_finger)
      own->group = parent->is_finger ? parent->group : grippers[link->parent];
    else
      own->group = parent->group > 0 && parent->n_arm_branches == 1 ? parent->group
                                                                    : add_group (self, NULL, FALSE);

    if (own->is_limb && !link->part->planning_group)
      mt_ids_add (group_at (self, own->group - 1)->joints, link->part->id);
  }
}

static void
gather_named (const Search *self)
{
  for (guint i = 0; i < self->tree->n_links; i++) {
    const MtPart *part = self->tree->links[i].part;
    const char *name = part->planning_group;

    if (!name || g_str_equal (name, MT_NO_PLANNING_GROUP) ||
        !mt_scene_has_motor (self->scene, part))
      continue;

    MtPlanningGroup *group = (MtPlanningGroup *) mt_planning_groups_get (self->groups, name);

    if (!group)
      group = group_at (self, add_group (self, name, TRUE) - 1);
    group->is_gripper &= self->branches[i].is_finger || says (name, GRIPPER_GROUP);
    mt_ids_add (group->joints, part->id);
  }
}

static const MtPart *
get_joint (const Search *self, const MtPlanningGroup *group, guint index)
{
  return mt_scene_get_part (self->scene, g_array_index (group->joints, MtPartId, index));
}

/* The words that its joints' names all start with, such as "left". */
static char *
find_common_words (const Search *self, const MtPlanningGroup *group)
{
  g_autofree char *first = g_ascii_strdown (get_joint (self, group, 0)->joint.name, -1);
  gsize length = strlen (first);

  for (guint i = 1; i < group->joints->len; i++)
    while (g_ascii_strncasecmp (first, get_joint (self, group, i)->joint.name, length) != 0)
      length--;
  while (length > 0 && g_ascii_isalnum (first[length]))
    length--;

  g_autoptr (GRegex) noise =
    g_regex_new ("^[^a-z]+|(?<=gripper).*|[^a-z0-9]*(joint)?[^a-z0-9]*$", G_REGEX_RAW, 0, NULL);

  return g_strcanon (g_regex_replace_literal (noise, first, (gssize) length, 0, "", 0, NULL),
                     G_CSET_a_2_z G_CSET_DIGITS, '_');
}

static void
give_name (const Search *self, MtPlanningGroup *group, gboolean is_alone)
{
  const char *kind = group->is_gripper ? "gripper" : "arm";
  g_autofree char *words = is_alone ? g_strdup ("") : find_common_words (self, group);
  const gboolean says_enough =
    group->is_gripper ? says (words, GRIPPER_GROUP)
                      : says (words, "arm|leg|head|torso") || (*words && group->joints->len == 1);
  g_autofree char *stem =
    says_enough ? g_strdup (words) : g_strconcat (words, *words ? "_" : "", kind, NULL);
  char *name = g_strdup (stem);

  for (guint number = 2;
       mt_planning_groups_get (self->groups, name) || g_str_equal (name, MT_NO_PLANNING_GROUP);
       number++) {
    g_free (name);
    name = g_strdup_printf ("%s_%u", stem, number);
  }

  group->name = name;
}

static guint
count_between (const MtScene *scene, MtPartId from, MtPartId to)
{
  guint count = 0;

  for (const MtPart *part = mt_scene_get_part (scene, to); part && part->id != from;
       part = mt_scene_get_part (scene, part->joint.parent))
    count += (guint) mt_part_is_driven (part);

  return count;
}

/* The part that the user has chosen; or one that is named as a tip; or a plain frame; or the last.
 */
static MtPartId
choose_tip (const Search *self, const MtPlanningGroup *group, const MtPart *last)
{
  MtPartId tip = last->id;
  int best = 0;

  for (guint i = 0; i < mt_scene_count_parts (self->scene); i++) {
    const MtPart *part = mt_scene_part_at (self->scene, i);
    const gboolean is_chosen = !mt_part_is_driven (part) &&
                               g_strcmp0 (part->planning_group, group->name) == 0 &&
                               mt_scene_is_carried_by (self->scene, part->id, last->id);
    const gboolean is_on_link =
      self->tree->seats[part->id].link == self->tree->seats[last->id].link;
    const int score =
      8 * is_chosen + (is_on_link
                         ? 1 + 4 * says (part->name, TIP_PART) +
                             2 * (part->shapes->len == 0 && mt_part_count_sensors (part) == 0 &&
                                  !says (part->name, "optical|camera|imu|ft_frame"))
                         : 0);

    if (score > best || (score == best && score > 1 &&
                         mt_scene_is_carried_by (self->scene, part->id, tip) && is_on_link)) {
      best = score;
      tip = part->id;
    }
  }

  return tip;
}

static void
find_ends (const Search *self, MtPlanningGroup *group)
{
  const MtPart *last = get_joint (self, group, group->joints->len - 1);

  group->base = get_joint (self, group, 0)->joint.parent;
  for (guint i = 0; i < group->joints->len; i++)
    if (group->is_gripper ||
        !mt_scene_is_carried_by (self->scene, last->id, get_joint (self, group, i)->id))
      return;

  const MtPartId tip = choose_tip (self, group, last);

  group->tip =
    count_between (self->scene, group->base, tip) == group->joints->len ? tip : MT_NO_PART;
}

GArray *
mt_planning_groups_find (const MtScene *scene)
{
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autofree Branch *branches = g_new0 (Branch, tree->n_links + 1);
  const Search self = { scene, tree, branches,
                        g_array_new (FALSE, FALSE, sizeof (MtPlanningGroup)) };
  guint counts[2] = { 0, 0 };

  g_array_set_clear_func (self.groups, group_clear);
  measure_branches (&self);
  find_fingers (&self);
  gather (&self);
  gather_named (&self);

  for (guint i = self.groups->len; i-- > 0;) {
    if (group_at (&self, i)->joints->len == 0)
      g_array_remove_index (self.groups, i);
    else
      counts[group_at (&self, i)->is_gripper]++;
  }

  for (guint i = 0; i < self.groups->len; i++) {
    if (!group_at (&self, i)->name)
      give_name (&self, group_at (&self, i), counts[group_at (&self, i)->is_gripper] == 1);
    find_ends (&self, group_at (&self, i));
  }

  return self.groups;
}

const MtPlanningGroup *
mt_planning_groups_get (const GArray *groups, const char *name)
{
  for (guint i = 0; i < groups->len; i++)
    if (g_strcmp0 (g_array_index (groups, MtPlanningGroup, i).name, name) == 0)
      return &g_array_index (groups, MtPlanningGroup, i);

  return NULL;
}

const MtPlanningGroup *
mt_planning_groups_find_arm (const GArray *groups, const MtScene *scene,
                             const MtPlanningGroup *gripper)
{
  const MtPart *part = mt_scene_get_part (scene, gripper->base);

  while (!mt_part_is_root (part) && !mt_part_is_driven (part))
    part = mt_scene_get_part (scene, part->joint.parent);

  for (guint i = 0; i < groups->len; i++) {
    const MtPlanningGroup *arm = &g_array_index (groups, MtPlanningGroup, i);

    if (arm->tip != MT_NO_PART &&
        g_array_index (arm->joints, MtPartId, arm->joints->len - 1) == part->id)
      return arm;
  }

  return NULL;
}
