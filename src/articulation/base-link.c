#include "articulation/base-link.h"

#include "articulation/skeleton.h"

/* Limbs are alike if their areas differ by less than this share. */
#define LIKENESS 0.1

/* Like limbs make a trunk once they are this share of the robot. A gripper's fingers are less. */
#define TRUNK_SHARE 0.15

/* A link with this share of the robot is its frame, even if it is no end of a chain. */
#define FRAME_SHARE 0.45

/* What comes within this share of the robot's height of its lowest point is on the ground. */
#define GROUND_SHARE 0.05

/* A link with all that hangs on it. */
typedef struct {
  const MtGroup *group;
  guint parent; /* Its place in the list, or G_MAXUINT. */
  guint first_child, n_children;
  double area;
  MtBox bounds;
} Limb;

static Limb *
get_limb (const GArray *limbs, guint index)
{
  return &g_array_index (limbs, Limb, index);
}

/* Breadth first, so that a link's children follow one another. */
static GArray *
list_limbs (const MtGroup *root)
{
  GArray *limbs = g_array_new (FALSE, FALSE, sizeof (Limb));

  g_array_append_vals (limbs, (Limb[]){ { root, G_MAXUINT, 0, 0, root->area, root->bounds } }, 1);

  for (guint i = 0; i < limbs->len; i++) {
    const Limb limb = *get_limb (limbs, i);
    g_autoptr (GPtrArray) joints = mt_group_list_joints (limb.group);

    get_limb (limbs, i)->first_child = limbs->len;
    get_limb (limbs, i)->n_children = joints->len - (i > 0);

    for (guint k = 0; k < joints->len; k++) {
      const MtGroup *other = mt_bond_get_other (joints->pdata[k], limb.group);

      if (i == 0 || other != get_limb (limbs, limb.parent)->group)
        g_array_append_vals (limbs, (Limb[]){ { other, i, 0, 0, other->area, other->bounds } }, 1);
    }
  }

  for (guint i = limbs->len - 1; i > 0; i--) {
    Limb *parent = get_limb (limbs, get_limb (limbs, i)->parent);

    parent->area += get_limb (limbs, i)->area;
    parent->bounds = mt_box_join (parent->bounds, get_limb (limbs, i)->bounds);
  }

  return limbs;
}

static gboolean
is_grounded (const GArray *limbs, MtBox bounds)
{
  const MtBox all = get_limb (limbs, 0)->bounds;

  return bounds.min.z <= all.min.z + GROUND_SHARE * mt_box_size (all).z;
}

/* The area of those of a link's limbs that are like another. All that lies towards the root is one
 * of its limbs too. */
static double
measure_like_limbs (const GArray *limbs, const Limb *limb)
{
  g_autofree double *areas = g_new (double, limb->n_children + 1);
  double sum = 0;

  areas[limb->n_children] = get_limb (limbs, 0)->area - limb->area;
  for (guint i = 0; i < limb->n_children; i++)
    areas[i] = get_limb (limbs, limb->first_child + i)->area;

  for (guint i = 0; i <= limb->n_children; i++)
    for (guint k = 0; k <= limb->n_children; k++)
      if (k != i && fabs (areas[i] - areas[k]) < LIKENESS * areas[i]) {
        sum += areas[i];
        break;
      }

  return sum;
}

static double
rate_base (const GArray *limbs, const Limb *limb)
{
  const guint n_joints = limb->n_children + (limb->parent != G_MAXUINT);
  const double whole = get_limb (limbs, 0)->area;
  const double like = measure_like_limbs (limbs, limb) / whole;
  const double share = limb->group->area / whole;

  /* The middle of any chain has two like halves. */
  if (like > TRUNK_SHARE &&
      (n_joints > 2 || (share > 1.0 / 3 && limb->n_children == limbs->len - 1)))
    return 4 + like;

  if (n_joints > 1 && share < FRAME_SHARE)
    return 0;
  return is_grounded (limbs, limb->group->bounds) ? 3 * share : share;
}

/* From its largest link. */
static GArray *
list_largest_tree (const MtGraph *graph)
{
  g_autofree gboolean *seen = g_new0 (gboolean, graph->groups->len);
  const MtGroup *root = NULL;
  double largest = 0;

  for (guint i = 0; i < graph->groups->len; i++) {
    const MtGroup *group = graph->groups->pdata[i];
    g_autoptr (GArray) limbs = seen[i] ? NULL : list_limbs (group);

    for (guint k = 0; limbs && limbs->len > 1 && k < limbs->len; k++) {
      const MtGroup *link = get_limb (limbs, k)->group;
      const double area = get_limb (limbs, 0)->area;

      seen[link->index] = TRUE;
      if (!root || area > largest || (area == largest && link->area > root->area)) {
        root = link;
        largest = area;
      }
    }
  }

  return root ? list_limbs (root) : NULL;
}

const MtGroup *
mt_graph_guess_base (const MtGraph *graph)
{
  g_autoptr (GArray) limbs = list_largest_tree (graph);
  const MtGroup *base = NULL;
  double best = 0;

  for (guint i = 0; limbs && i < limbs->len; i++) {
    const double rating = rate_base (limbs, get_limb (limbs, i));

    if (rating > best) {
      base = get_limb (limbs, i)->group;
      best = rating;
    }
  }

  return base;
}

gboolean
mt_group_is_mobile (const MtGroup *base)
{
  g_autoptr (GArray) limbs = list_limbs (base);
  const double height = base->bounds.min.z;
  guint n_feet = 0;

  for (guint i = 1; i <= get_limb (limbs, 0)->n_children; i++) {
    const Limb *limb = get_limb (limbs, i);

    n_feet +=
      limb->bounds.min.z < height && (limb->n_children > 0 || mt_group_is_disc (limb->group));
  }

  return n_feet >= 2;
}
