#include "model/feature-groups.h"

#include "base/limits.h"
#include "model/feature-steps.h"

typedef struct {
  const MtPart *part;
  guint end;     /* The features from this index on are left out. */
  MtBox *bounds; /* Of each solid, and of each void as far as any solid reaches. */
} Features;

static const MtShape *
shape_at (const Features *self, guint index)
{
  return &g_array_index (self->part->shapes, MtShape, index);
}

static gboolean
is_matter (const MtShape *shape)
{
  return mt_shape_is_solid (shape) && !shape->is_off && !shape->is_proxy && !shape->problem;
}

static gboolean
go_together (const MtShape *a, const MtShape *b)
{
  return is_matter (a) && is_matter (b) && a->member == b->member && a->use == b->use &&
         a->is_replaced == b->is_replaced;
}

/* A file has a link's members before its own features, wherever they were in the list. */
static gboolean
acts_on (const Features *self, guint cutter, guint solid)
{
  const guint member = shape_at (self, cutter)->member;

  return member == shape_at (self, solid)->member ? solid < cutter : member == 0;
}

static Features
survey (const MtPart *part, guint end)
{
  const Features self = { part, end, g_new0 (MtBox, end + 1) };
  MtBox reach = MT_BOX_EMPTY;

  for (guint i = 0; i < end; i++) {
    if (is_matter (shape_at (&self, i))) {
      self.bounds[i] = mt_shape_measure_reach (shape_at (&self, i), MT_BOX_EMPTY);
      reach = mt_box_join (reach, self.bounds[i]);
    }
  }

  for (guint i = 0; !mt_box_is_empty (reach) && i < end; i++)
    if (shape_at (&self, i)->is_void && !shape_at (&self, i)->problem)
      self.bounds[i] = mt_shape_measure_reach (shape_at (&self, i), reach);
  return self;
}

/* The solid that is seen and nearest, and of those the last; or @blend itself if there is none. */
static guint
find_blended (const Features *self, guint blend)
{
  const MtVec3 at = shape_at (self, blend)->placement.at;
  guint nearest = blend;
  double least = INFINITY;

  for (guint i = 0; i < self->end; i++) {
    const double distance =
      mt_box_gap (self->bounds[i], (MtBox){ at, at }) +
      (mt_shape_serves (shape_at (self, i), MT_SHAPE_FOR_LOOKS) ? 0 : MT_MAX_MAGNITUDE);

    if (is_matter (shape_at (self, i)) && acts_on (self, blend, i) && distance <= least) {
      nearest = i;
      least = distance;
    }
  }

  return nearest;
}

/* Whether the feature at @index may change the imported or plain @solid, or join it. */
static gboolean
touches (const Features *self, guint index, guint solid)
{
  const MtShape *shape = shape_at (self, index);

  if (shape->is_off || shape->problem || index == solid)
    return FALSE;
  if (mt_shape_is_solid (shape))
    return go_together (shape, shape_at (self, solid)) &&
           !mt_shape_kind_is_imported (shape->kind) &&
           mt_box_gap (self->bounds[index], self->bounds[solid]) <= 0;
  if (!shape->is_void)
    return find_blended (self, index) == solid;
  return acts_on (self, index, solid) && mt_box_gap (self->bounds[index], self->bounds[solid]) <= 0;
}

/* An import that nothing touches is spared the converter, and keeps its textures. */
static gboolean
is_left_alone (const Features *self, guint solid)
{
  if (!mt_shape_kind_is_imported (shape_at (self, solid)->kind) ||
      mt_shape_is_repeated (shape_at (self, solid)))
    return FALSE;

  for (guint i = 0; i < self->end; i++)
    if (touches (self, i, solid))
      return FALSE;

  return TRUE;
}

static gboolean
belongs (const Features *self, guint index, guint first, MtBox reach)
{
  const MtShape *shape = shape_at (self, index);

  if (mt_shape_is_solid (shape))
    return index >= first && go_together (shape, shape_at (self, first)) &&
           !is_left_alone (self, index);
  if (shape->is_off || shape->problem || !acts_on (self, index, first))
    return FALSE;
  return shape->is_void
           ? mt_box_gap (self->bounds[index], reach) <= 0
           : go_together (shape_at (self, find_blended (self, index)), shape_at (self, first));
}

/* Of the solid at @first, which is not left alone. */
static MtFeatureGroup
gather (const Features *self, guint first)
{
  MtFeatureGroup group = { g_array_new (FALSE, FALSE, sizeof (guint)), TRUE };
  const guint member = shape_at (self, first)->member;
  MtBox reach = MT_BOX_EMPTY;

  for (guint turn = 0; turn < 2 * self->end; turn++) {
    const guint index = turn % self->end;
    const MtShape *shape = shape_at (self, index);

    if ((shape->member == member) != (turn < self->end) || !belongs (self, index, first, reach))
      continue;

    g_array_append_val (group.indices, index);
    group.is_plain &= mt_shape_is_plain (shape);
    if (mt_shape_is_solid (shape))
      reach = mt_box_join (reach, self->bounds[index]);
  }

  return group;
}

static void
clear_group (gpointer data)
{
  g_array_unref (((MtFeatureGroup *) data)->indices);
}

GArray *
mt_part_group_features (const MtPart *part, guint end)
{
  const Features self = survey (part, end);
  g_autofree gboolean *is_taken = g_new0 (gboolean, end + 1);
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (MtFeatureGroup));

  g_array_set_clear_func (groups, clear_group);
  for (guint i = 0; i < end; i++) {
    const MtShape *shape = shape_at (&self, i);

    if (is_taken[i] || shape->is_off || !(mt_shape_is_solid (shape) || shape->problem))
      continue;

    const MtFeatureGroup group =
      is_matter (shape) && !is_left_alone (&self, i)
        ? gather (&self, i)
        : (MtFeatureGroup){ g_array_append_val (g_array_new (FALSE, FALSE, sizeof (guint)), i),
                            TRUE };

    for (guint k = 0; k < group.indices->len; k++)
      is_taken[g_array_index (group.indices, guint, k)] = TRUE;
    g_array_append_val (groups, group);
  }

  g_free (self.bounds);
  return groups;
}

/* Whether that member has been given the feature at @index, which it then is. */
static gboolean
note_gift (GHashTable *given, guint member, guint index)
{
  return !g_hash_table_add (given, g_strdup_printf ("%u %u", member, index));
}

void
mt_part_hand_down_cuts (MtPart *part)
{
  g_autoptr (GArray) groups = mt_part_group_features (part, part->shapes->len);
  g_autoptr (GArray) shapes = mt_shapes_new ();
  g_autoptr (GArray) gifts = mt_shapes_new ();
  g_autoptr (GHashTable) given = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *is_given = g_new0 (gboolean, part->shapes->len + 1);
  const Features self = { part, part->shapes->len, NULL };
  gboolean has_own_solid = FALSE;

  for (guint i = 0; i < groups->len; i++) {
    const GArray *indices = g_array_index (groups, MtFeatureGroup, i).indices;
    const guint member = shape_at (&self, g_array_index (indices, guint, 0))->member;

    for (guint k = 0; member > 0 && k < indices->len; k++) {
      const guint index = g_array_index (indices, guint, k);

      if (shape_at (&self, index)->member == 0 && !note_gift (given, member, index)) {
        mt_shapes_add_copy (gifts, shape_at (&self, index))->member = member;
        is_given[index] = TRUE;
      }
    }
  }

  for (guint i = 0; i < self.end; i++) {
    const MtShape *shape = shape_at (&self, i);

    has_own_solid |= shape->member == 0 && mt_shape_is_solid (shape);
    if (shape->member > 0 || (has_own_solid && (shape->is_void || !is_given[i])))
      mt_shapes_add_copy (shapes, shape);
    else if (!is_given[i])
      mt_shapes_add_copy (gifts, shape)->member = 1;
  }

  for (guint i = 0; i < gifts->len; i++)
    mt_shapes_add_copy (shapes, &g_array_index (gifts, MtShape, i));
  g_array_unref (part->shapes);
  part->shapes = g_steal_pointer (&shapes);
}
