#include "model/feature-rules.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "model/feature-steps.h"

static gboolean
check_sizes (const MtShape *shape, GError **error)
{
  for (int i = 0; i < mt_shape_kind_count_sizes (shape->kind); i++) {
    const MtSizeRow *row = &mt_shape_kinds[shape->kind].sizes[i];
    const double size = mt_shape_get_size (shape, (guint) i);
    const gboolean may_vanish = shape->kind == MT_SHAPE_CONE ? i < 2 && shape->sizes[1 - i] > 0
                                                             : row->is_optional && row->usual == 0;

    if (!(size >= MT_TOUCH_TOLERANCE || (size == 0 && may_vanish)))
      return mt_refuse (error, _ ("Its “%s” is %s, and must be at least %s."), row->name,
                        mt_number (size).text, mt_number (MT_TOUCH_TOLERANCE).text);
  }

  return TRUE;
}

static gboolean
check_head (const MtShape *shape, GError **error)
{
  const double *sizes = shape->sizes;

  if (sizes[1] <= mt_shape_get_mean_diameter (shape))
    return mt_refuse (error, _ ("Its head must be wider than its hole."));
  if (shape->kind == MT_SHAPE_COUNTERSINK && sizes[2] >= 180)
    return mt_refuse (error, _ ("Its angle may be at most %d°."), 179);
  return sizes[3] == 0 || sizes[3] > mt_shape_get_head_depth (shape) ||
         mt_refuse (error, _ ("Its hole must be deeper than its head."));
}

static gboolean
check_outline (const MtShape *shape, GError **error)
{
  g_autoptr (GArray) outline = mt_shape_copy_outline (shape);

  if (outline->len < 3 || outline->len > MT_MAX_OUTLINE_CORNERS || shape->outline->len % 2 != 0)
    return mt_refuse (error, _ ("Its outline takes from 3 to %u corners, of two numbers each."),
                      MT_MAX_OUTLINE_CORNERS);
  if (mt_csg_outline_is_tangled (outline))
    return mt_refuse (error, _ ("Its outline crosses itself, or encloses nothing."));

  for (guint i = 0; shape->kind == MT_SHAPE_REVOLUTION && i < outline->len; i++)
    if (g_array_index (outline, MtCadCorner, i).x < 0)
      return mt_refuse (error, _ ("Its outline crosses the axis: no radius may be negative."));

  return shape->kind != MT_SHAPE_REVOLUTION || shape->sizes[0] <= 360 ||
         mt_refuse (error, _ ("Its angle may be at most %d°."), 360);
}

/* A count and what goes with it. */
static gboolean
is_sound_count (const double *numbers)
{
  return fabs (numbers[0] - round (numbers[0])) < MT_SAVED_EPSILON &&
         (numbers[0] >= 0.5 || (numbers[0] == 0 && numbers[1] == 0));
}

static gboolean
check_copies (const MtShape *shape, GError **error)
{
  const double *row = shape->row;

  if (!is_sound_count (row) || !is_sound_count (row + 2) || !is_sound_count (shape->circle) ||
      (row[2] > 0 && row[0] == 0))
    return mt_refuse (error,
                      _ ("The count of a row or a circle must be a whole number from 1 on."));
  if ((row[0] > 1 && row[1] == 0) || (row[2] > 1 && row[3] == 0))
    return mt_refuse (error, _ ("Its row has no spacing."));
  return mt_shape_count_copies (shape) <= MT_MAX_FEATURES ||
         mt_refuse (error, _ ("It has more copies than the limit of %u."), MT_MAX_FEATURES);
}

gboolean
mt_shape_check_feature (const MtShape *shape, GError **error)
{
  const double *sizes = shape->sizes;

  if (((shape->formulas || !mt_shape_is_plain (shape)) && !check_sizes (shape, error)) ||
      !check_copies (shape, error) ||
      !mt_size_tolerance_check (&shape->tolerance, shape->is_void, mt_shape_get_diameter (shape),
                                error))
    return FALSE;

  if (shape->kind == MT_SHAPE_TORUS && sizes[1] >= sizes[0])
    return mt_refuse (error, _ ("Its tube radius must be less than its ring radius."));
  if (shape->kind == MT_SHAPE_POCKET && 2 * sizes[3] > mt_min (sizes[0], sizes[1]))
    return mt_refuse (error, _ ("Its corner radius may be at most half of its shorter side."));
  if (shape->kind == MT_SHAPE_COUNTERBORE || shape->kind == MT_SHAPE_COUNTERSINK)
    return check_head (shape, error);
  return !mt_shape_kind_has_outline (shape->kind) || check_outline (shape, error);
}
