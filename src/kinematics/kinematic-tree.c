#include "kinematics/kinematic-tree.h"

#include "kinematics/couplings.h"
#include "kinematics/settle.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/loop.h"

/* The link's frame in that of its topmost part. */
static MtTransform
joint_frame (const MtPart *part)
{
  if (!mt_part_moves (part))
    return MT_TRANSFORM_IDENTITY;

  const MtVec3 z = mt_vec3_normalize (part->joint.axis);
  const MtVec3 x = mt_vec3_perpendicular (z);

  return (MtTransform){ { x, mt_vec3_cross (z, x), z }, part->joint.pivot };
}

static void
add_part (MtKinematicTree *tree, const MtPart *part)
{
  const MtLinkOffset *above = &tree->seats[part->joint.parent];
  const MtTransform origin = mt_transform_compose (above->offset, part->origin);

  if (!mt_part_is_root (part) && !mt_part_moves (part)) {
    tree->seats[part->id] = (MtLinkOffset){ above->link, origin };
    return;
  }

  tree->seats[part->id] = (MtLinkOffset){ tree->n_links, mt_transform_invert (joint_frame (part)) };
  tree->links[tree->n_links] = (MtLink){
    .part = part,
    .parent = above->link,
    .rest = mt_transform_compose (origin, joint_frame (part)),
    .variable = tree->n_variables,
    .stays = mt_part_is_root (part) && part->role != MT_ROLE_FLOATING,
    .value = mt_scene_get_value (tree->scene, part->id),
  };

  if (mt_part_is_driven (part)) {
    tree->driven[tree->n_variables] = tree->n_links;
    tree->saved[tree->n_variables++] = mt_scene_get_value (tree->scene, part->id);
  }
  tree->n_links++;
}

MtKinematicTree *
mt_kinematic_tree_new (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const guint count = outline->len;
  MtKinematicTree *tree = g_new0 (MtKinematicTree, 1);

  tree->scene = mt_scene_ref (scene);
  tree->links = g_new0 (MtLink, count + 1);
  tree->driven = g_new0 (guint, count + 1);
  tree->saved = g_new0 (double, count + 1);
  tree->seats =
    g_new0 (MtLinkOffset, (count > 0 ? mt_scene_part_at (scene, count - 1)->id : 0) + 1);
  tree->seats[MT_NO_PART] = (MtLinkOffset){ MT_NO_LINK, MT_TRANSFORM_IDENTITY };

  for (guint i = 0; i < count; i++)
    add_part (tree, g_array_index (outline, MtOutlineRow, i).part);

  tree->followers = mt_couplings_order (scene, NULL);
  for (guint i = 0; i < tree->followers->len; i++)
    g_array_index (tree->followers, guint, i) =
      tree->seats[g_array_index (tree->followers, MtPartId, i)].link;

  return tree;
}

void
mt_kinematic_tree_free (MtKinematicTree *tree)
{
  mt_scene_unref (tree->scene);
  g_free (tree->links);
  g_free (tree->driven);
  g_free (tree->saved);
  g_free (tree->seats);
  g_array_unref (tree->followers);
  g_free (tree);
}

gboolean
mt_kinematic_tree_are_hinged (const MtKinematicTree *tree, guint a, guint b)
{
  const GArray *loops = mt_scene_get_loops (tree->scene);

  for (guint i = 0; i < loops->len; i++) {
    const MtPartId *parts = g_array_index (loops, MtLoop, i).parts;
    const guint links[] = { tree->seats[parts[0]].link, tree->seats[parts[1]].link };

    if ((links[0] == a && links[1] == b) || (links[0] == b && links[1] == a))
      return TRUE;
  }

  return FALSE;
}

typedef struct {
  const MtKinematicTree *tree;
  const double *values;
} ByLink;

static double
get_value (gconstpointer data, MtPartId leader)
{
  const ByLink *self = data;

  return self->values[self->tree->seats[leader].link];
}

void
mt_kinematic_tree_apply_couplings (const MtKinematicTree *tree, double *values, gboolean are_rates)
{
  for (guint i = 0; i < tree->followers->len; i++) {
    const guint link = g_array_index (tree->followers, guint, i);
    const MtJoint *joint = &tree->links[link].part->joint;

    values[link] = (are_rates ? 0 : joint->offset) +
                   mt_coupling_sum (joint, get_value, &(ByLink){ tree, values });
  }
}

/* Whether any passive joint was not known to move before. */
static gboolean
pass_round_loop (const MtKinematicTree *tree, const MtLoop *loop, double *gains)
{
  g_autoptr (GArray) way = mt_scene_find_way (tree->scene, loop->parts[0], loop->parts[1], NULL);
  gboolean moves = FALSE;
  gboolean is_news = FALSE;

  for (guint i = 0; i < way->len; i++)
    moves |= gains[tree->seats[g_array_index (way, MtPartId, i)].link] != 0;

  for (guint i = 0; moves && i < way->len; i++) {
    const guint link = tree->seats[g_array_index (way, MtPartId, i)].link;

    if (tree->links[link].part->joint.passive && gains[link] == 0) {
      gains[link] = NAN;
      is_news = TRUE;
    }
  }

  return is_news;
}

void
mt_kinematic_tree_find_gains (const MtKinematicTree *tree, guint variable, double *gains)
{
  const GArray *loops = mt_scene_get_loops (tree->scene);
  gboolean is_news = TRUE;

  for (guint link = 0; link < tree->n_links; link++)
    gains[link] = link == tree->driven[variable];

  while (is_news) {
    is_news = FALSE;
    mt_kinematic_tree_apply_couplings (tree, gains, TRUE);

    for (guint i = 0; i < loops->len; i++)
      is_news |= pass_round_loop (tree, &g_array_index (loops, MtLoop, i), gains);
  }
}

guint *
mt_kinematic_tree_group (const MtKinematicTree *tree, const double *gains)
{
  guint *groups = g_new0 (guint, tree->n_links + 1);

  for (guint link = 0; link < tree->n_links; link++) {
    const guint parent = tree->links[link].parent;
    const guint above = parent != MT_NO_LINK ? groups[parent] : MT_GROUP_STILL;

    groups[link] = gains[link] != 0 ? link : above;
  }

  return groups;
}

MtSpan
mt_kinematic_tree_get_range (const MtKinematicTree *tree, guint variable)
{
  const MtJoint *joint = mt_kinematic_tree_get_joint (tree, variable);

  return joint->type == MT_JOINT_CONTINUOUS ? (MtSpan){ -G_PI, G_PI } : joint->limits;
}

void
mt_kinematic_tree_sample (const MtKinematicTree *tree, GRand *random, double *variables)
{
  for (guint i = 0; i < tree->n_variables; i++)
    variables[i] = g_rand_double_range (random, mt_kinematic_tree_get_range (tree, i).from,
                                        mt_kinematic_tree_get_range (tree, i).to);
}

MtScene *
mt_kinematic_tree_take_pose (const MtKinematicTree *tree, const double *variables, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (tree->scene);

  for (guint i = 0; i < tree->n_variables; i++)
    mt_draft_set_value (draft, tree->links[tree->driven[i]].part->id, variables[i]);

  return mt_draft_settle (draft, error);
}
