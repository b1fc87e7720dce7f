/* A path in a joint space: its corners, with straight lines between them. */
#pragma once

#include <glib.h>
#include <math.h>

/* In the space's units: the longest step between two rows of a motion, about 2°. */
#define MT_LONGEST_STEP 0.035

/* Each element is a whole point. */
typedef GArray MtWaypoints;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtWaypoints, g_array_unref)

static inline MtWaypoints *
mt_waypoints_new (guint n_coordinates)
{
  return g_array_new (FALSE, TRUE, MAX (n_coordinates, 1) * sizeof (double));
}

static inline guint
mt_waypoints_count_coordinates (const MtWaypoints *path)
{
  return g_array_get_element_size ((MtWaypoints *) path) / sizeof (double);
}

static inline double *
mt_waypoints_at (const MtWaypoints *path, guint index)
{
  return &g_array_index (path, double, (gsize) index *mt_waypoints_count_coordinates (path));
}

/* Appends a point of zeros. It stays where it is until the next is added. */
static inline double *
mt_waypoints_add (MtWaypoints *path)
{
  return mt_waypoints_at (path, g_array_set_size (path, path->len + 1)->len - 1);
}

static inline double
mt_point_square_distance (const double *a, const double *b, guint n_coordinates)
{
  double sum = 0;

  for (guint k = 0; k < n_coordinates; k++)
    sum += (a[k] - b[k]) * (a[k] - b[k]);
  return sum;
}

static inline void
mt_point_mix (const double *a, const double *b, double share, guint n_coordinates, double *mixed)
{
  for (guint k = 0; k < n_coordinates; k++)
    mixed[k] = a[k] + share * (b[k] - a[k]);
}

/* The length of the segment that ends at the corner @index. */
static inline double
mt_waypoints_measure_segment (const MtWaypoints *path, guint index)
{
  return sqrt (mt_point_square_distance (mt_waypoints_at (path, index - 1),
                                         mt_waypoints_at (path, index),
                                         mt_waypoints_count_coordinates (path)));
}

static inline double
mt_waypoints_measure (const MtWaypoints *path)
{
  double length = 0;

  for (guint i = 1; i < path->len; i++)
    length += mt_waypoints_measure_segment (path, i);
  return length;
}
