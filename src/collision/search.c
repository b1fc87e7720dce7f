#include "collision/search.h"

#define N_BOX_AXES 6

/* The shifts of the moving box along @axis at which its shadow meets the still box's. */
static inline MtSpan
meeting_shifts (const MtSearchAxis *axis, const MtTreeNode *moving, const MtTreeNode *still)
{
  const double apart = mt_vec3_dot (axis->in_still, still->centre) -
                       mt_vec3_dot (axis->in_moving, moving->centre) - axis->offset;
  const double reach = mt_vec3_dot (mt_vec3_abs (axis->in_still), still->half_size) +
                       mt_vec3_dot (mt_vec3_abs (axis->in_moving), moving->half_size);

  return (MtSpan){ apart - reach, apart + reach };
}

static inline double
separation (const MtSearchAxis *axis, const MtTreeNode *moving, const MtTreeNode *still)
{
  const MtSpan shifts = meeting_shifts (axis, moving, still);

  return mt_max (mt_max (shifts.from, -shifts.to), 0);
}

double
mt_search_box_gap (const MtSearch *search, const MtTreeNode *moving, const MtTreeNode *still)
{
  double squared[2] = { 0, 0 };

  for (int i = 0; i < N_BOX_AXES; i++) {
    const double apart = separation (&search->axes[i], moving, still);

    squared[i / 3] += apart * apart;
  }

  return sqrt (mt_max (squared[0], squared[1]));
}

double
mt_search_box_passing_gap (const MtSearch *search, const MtTreeNode *moving,
                           const MtTreeNode *still)
{
  double gap = 0;

  for (int i = N_BOX_AXES; i < search->n_axes; i++)
    gap = mt_max (gap, separation (&search->axes[i], moving, still));

  return gap;
}

MtSpan
mt_search_box_span (const MtSearch *search, const MtTreeNode *moving, const MtTreeNode *still,
                    double margin)
{
  MtSpan span = MT_SPAN_ALL;

  /* The axes across the sweep come last, and rule out the most. */
  for (int i = search->n_axes - 1; i >= 0 && !mt_span_is_empty (span); i--) {
    const MtSpan shifts = meeting_shifts (&search->axes[i], moving, still);

    span = mt_span_narrow (span, (MtSpan){ shifts.from - margin, shifts.to + margin },
                           search->axes[i].speed);
  }

  return span;
}

static void
descend (MtSearch *search, const MtTreeNode *moving, const MtTreeNode *still)
{
  if (mt_tree_is_leaf (moving) && mt_tree_is_leaf (still)) {
    const MtTriangle own = mt_mesh_triangle (search->moving->mesh, moving->face);
    const MtTriangle a = mt_triangle_transform (&own, &search->relative);
    const MtTriangle b = mt_mesh_triangle (search->still->mesh, still->face);

    search->visit (search, &a, &b);
    return;
  }

  const gboolean split_moving =
    mt_tree_is_leaf (still) || (!mt_tree_is_leaf (moving) && mt_vec3_largest (moving->half_size) >
                                                               mt_vec3_largest (still->half_size));
  const MtTreeNode *movings[2];
  const MtTreeNode *stills[2];
  double ranks[2];

  for (int side = 0; side < 2; side++) {
    movings[side] = split_moving ? mt_tree_child (moving, side) : moving;
    stills[side] = split_moving ? still : mt_tree_child (still, side);
    ranks[side] = search->rank (search, movings[side], stills[side]);
  }

  for (int i = 0; i < 2; i++) {
    const int side = i ^ (ranks[1] < ranks[0]);

    if (ranks[side] < search->cutoff)
      descend (search, movings[side], stills[side]);
  }
}

static void
add_axis (MtSearch *search, MtVec3 axis, double speed)
{
  search->axes[search->n_axes++] = (MtSearchAxis){
    .in_still = axis,
    .in_moving = mt_transform_local_direction (&search->relative, axis),
    .offset = mt_vec3_dot (axis, search->relative.origin),
    .speed = speed,
  };
}

static void
choose_axes (MtSearch *search)
{
  search->n_axes = 0;

  for (int i = 0; i < N_BOX_AXES; i++) {
    const MtVec3 axis = i < 3 ? mt_vec3_unit (i) : search->relative.axes[i - 3];

    add_axis (search, axis, mt_vec3_dot (axis, search->direction));
  }

  for (int i = 0; i < N_BOX_AXES; i++) {
    const MtVec3 across = mt_vec3_cross (search->axes[i].in_still, search->direction);

    /* A short cross product is not square enough to the sweep. */
    if (mt_vec3_length (across) > 1e-3)
      add_axis (search, mt_vec3_normalize (across), 0);
  }
}

void
mt_search_run (MtSearch *search, const MtBody *moving, const MtBody *still, MtVec3 direction)
{
  const MtTreeNode *moving_root = mt_mesh_get_tree (moving->mesh);
  const MtTreeNode *still_root = mt_mesh_get_tree (still->mesh);

  search->moving = moving;
  search->still = still;
  search->relative = mt_transform_compose (mt_transform_invert (still->frame), moving->frame);
  search->direction = mt_transform_local_direction (&still->frame, direction);
  choose_axes (search);

  if (search->rank (search, moving_root, still_root) < search->cutoff)
    descend (search, moving_root, still_root);
}
