#include "geometry/section.h"

GArray *
mt_section_clip (GArray *polygon, MtHalfSpace wall)
{
  GArray *clipped = g_array_sized_new (FALSE, FALSE, sizeof (MtVec3), polygon->len + 1);

  for (guint i = 0; i < polygon->len; i++) {
    const MtVec3 a = g_array_index (polygon, MtVec3, i);
    const MtVec3 b = g_array_index (polygon, MtVec3, (i + 1) % polygon->len);
    const double height_a = mt_half_space_height (wall, a);
    const double height_b = mt_half_space_height (wall, b);

    if (height_a <= 0)
      g_array_append_val (clipped, a);
    if ((height_a <= 0) != (height_b <= 0))
      g_array_append_vals (clipped,
                           (MtVec3[]){ mt_section_find_crossing (a, height_a, b, height_b) }, 1);
  }

  g_array_unref (polygon);
  return clipped;
}

GArray *
mt_section_new (MtHalfSpace plane, const GArray *walls, MtBox box)
{
  const MtVec3 middle = mt_box_centre (box);
  const MtVec3 centre = mt_vec3_step (middle, plane.normal, -mt_half_space_height (plane, middle));
  MtVec3 arm = mt_vec3_scale (mt_vec3_perpendicular (plane.normal), mt_box_diagonal (box));
  GArray *section = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (int i = 0; i < 4; i++) {
    g_array_append_vals (section, (MtVec3[]){ mt_vec3_add (centre, arm) }, 1);
    arm = mt_vec3_cross (plane.normal, arm);
  }

  for (guint i = 0; i < walls->len; i++)
    section = mt_section_clip (section, g_array_index (walls, MtHalfSpace, i));

  return section;
}
