#include "mating/flange.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "collision/query.h"
#include "model/slot.h"

/* Only so many faces are looked at, and none under this share of the largest one's area. */
#define MOST_FACES 32
#define SMALLEST_FACE 0.02

/* Of more holes, as in a breadboard, only the nearest four are taken. */
#define MOST_HOLES 16

/* Directions and diameters are the same within this share. */
#define SAMENESS 0.02

/* A bolt circle is about so many times as wide as its screws. */
#define CIRCLE_TO_SCREW 16

typedef struct {
  const GArray *shapes;
  MtBody body; /* In the part's frame. */
  const MtFeatures *found;
  GArray *slots;
  gboolean has_near;
  MtVec3 near;
} Search;

void
mt_flange_clear (MtFlange *flange)
{
  g_clear_pointer (&flange->holes, g_array_unref);
}

static const MtFeature *
feature_at (const Search *self, guint index)
{
  return &g_array_index (self->found->features, MtFeature, index);
}

/* From the line through @point along @axis; or with no axis, from the point. */
static double
distance_to_corners (const Search *self, guint face, MtVec3 point, MtVec3 axis)
{
  double least = INFINITY;

  for (guint i = 0; i < self->body.mesh->n_faces; i++) {
    for (int k = 0; self->found->of_face[i] == face && k < 3; k++) {
      const MtVec3 apart = mt_vec3_sub (mt_mesh_triangle (self->body.mesh, i).corners[k], point);

      least =
        mt_min (least, mt_vec3_length (mt_vec3_step (apart, axis, -mt_vec3_dot (apart, axis))));
    }
  }

  return least;
}

/* It may do so through a counterbore or a chamfer. */
static gboolean
opens_on (const Search *self, const MtSlot *hole, guint face)
{
  const MtFeature *flat = feature_at (self, face);
  const double depth = mt_vec3_dot (mt_vec3_sub (flat->centre, hole->centre), flat->axis);

  return hole->type == MT_SLOT_HOLE && !hole->hidden &&
         mt_vec3_length (mt_vec3_cross (hole->axis, flat->axis)) < SAMENESS && depth > 0 &&
         depth - hole->length / 2 < 2 * hole->diameter &&
         mt_query_ray (&self->body, (MtRay){ hole->centre, flat->axis }, NULL) > depth &&
         distance_to_corners (self, face, hole->centre, flat->axis) < 1.25 * hole->diameter;
}

static gboolean
is_blind (const Search *self, const MtSlot *hole, MtVec3 outward)
{
  return mt_query_ray (&self->body, (MtRay){ hole->centre, mt_vec3_scale (outward, -1) }, NULL) <
         hole->length / 2 + hole->diameter;
}

/* MtSlot, the narrowest on each axis, if a screw goes with it. */
static GArray *
list_holes (const Search *self, guint face)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (MtSlot));
  GArray *holes = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; i < self->slots->len; i++)
    if (opens_on (self, &g_array_index (self->slots, MtSlot, i), face))
      g_array_append_val (open, g_array_index (self->slots, MtSlot, i));

  for (guint i = 0; i < open->len; i++) {
    const MtSlot *hole = &g_array_index (open, MtSlot, i);
    gboolean is_narrowest = mt_screw_for_hole (hole->diameter, FALSE) != NULL;

    for (guint k = 0; k < open->len; k++) {
      const MtSlot *other = &g_array_index (open, MtSlot, k);

      is_narrowest &= other->diameter >= hole->diameter ||
                      mt_vec3_length (mt_vec3_cross (mt_vec3_sub (other->centre, hole->centre),
                                                     hole->axis)) > SAMENESS * hole->diameter;
    }
    if (is_narrowest)
      g_array_append_vals (holes, hole, 1);
  }

  return holes;
}

static int
compare_nearer_first (gconstpointer a, gconstpointer b, gpointer point)
{
  const double first = mt_vec3_distance (((const MtSlot *) a)->centre, *(const MtVec3 *) point);
  const double second = mt_vec3_distance (((const MtSlot *) b)->centre, *(const MtVec3 *) point);

  return (first > second) - (first < second);
}

static GArray *
list_like (const GArray *holes, guint index)
{
  const double diameter = g_array_index (holes, MtSlot, index).diameter;
  GArray *like = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; i < holes->len; i++)
    if (fabs (g_array_index (holes, MtSlot, i).diameter - diameter) <= SAMENESS * diameter)
      g_array_append_val (like, g_array_index (holes, MtSlot, i));

  return like;
}

/* Two or more of one size: that of the nearest hole, or else the commonest. It may be empty. */
static GArray *
choose_pattern (const Search *self, guint face)
{
  g_autoptr (GArray) holes = list_holes (self, face);
  MtVec3 point = self->has_near ? self->near : feature_at (self, face)->centre;
  GArray *best = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  g_array_sort_with_data (holes, compare_nearer_first, &point);
  for (guint i = 0; i < holes->len && !(self->has_near && best->len > 0); i++) {
    g_autoptr (GArray) like = list_like (holes, i);

    if (like->len > MAX (best->len, 1))
      g_array_append_vals (g_array_set_size (best, 0), like->data, like->len);
  }

  return best->len > MOST_HOLES ? g_array_set_size (best, 4) : best;
}

/* The indices (guint) of the faces that are large enough, from the largest down. */
static GArray *
list_faces (const Search *self)
{
  GArray *faces = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->found->features->len && faces->len < MOST_FACES; i++)
    if (feature_at (self, i)->type == MT_FEATURE_FACE &&
        (faces->len == 0 ||
         feature_at (self, i)->area >=
           SMALLEST_FACE * feature_at (self, g_array_index (faces, guint, 0))->area))
      g_array_append_val (faces, i);

  return faces;
}

/* The higher, the likelier it is the one that is meant. */
static double
judge (const Search *self, guint face, MtVec3 facing, gboolean wants_holes)
{
  guint triangle = 0;

  if (self->has_near) {
    mt_query_nearest (&self->body, self->near, INFINITY, &triangle);
    return self->found->of_face[triangle] == face
             ? 1
             : -distance_to_corners (self, face, self->near, MT_VEC3_ZERO);
  }

  g_autoptr (GArray) pattern = wants_holes ? choose_pattern (self, face) : NULL;

  return (pattern && pattern->len > 0 ? 2 : 0) +
         (mt_vec3_dot (feature_at (self, face)->axis, facing) > G_SQRT2 / 2);
}

/* One size may be a screw's tap drill and a smaller one's clearance, but a feature says which. */
static const MtScrew *
find_screw (const Search *self, const MtSlot *hole, MtVec3 outward)
{
  for (guint i = 0; i < self->shapes->len; i++) {
    const MtShape *shape = &g_array_index (self->shapes, MtShape, i);
    MtScrewFit fit = MT_SCREW_NORMAL;
    const MtScrew *screw = shape->screw ? mt_screw_parse (shape->screw, &fit, NULL) : NULL;

    if (screw && fabs (screw->holes[fit] - hole->diameter) < MT_SAVED_EPSILON)
      return screw;
  }

  return mt_screw_for_hole (hole->diameter, is_blind (self, hole, outward));
}

static void
take_face (const Search *self, guint face, gboolean wants_holes, MtFlange *flange)
{
  const MtFeature *flat = feature_at (self, face);
  g_autoptr (GArray) pattern = choose_pattern (self, face);
  const guint count = wants_holes ? pattern->len : 0;
  MtVec3 middle = flat->centre;

  for (guint i = 0; i < count; i++)
    middle = mt_vec3_mix (middle, g_array_index (pattern, MtSlot, i).centre, 1.0 / (i + 1));

  flange->frame = mt_transform_from_normal (
    mt_vec3_step (middle, flat->axis, mt_vec3_dot (mt_vec3_sub (flat->centre, middle), flat->axis)),
    flat->axis);
  flange->width = flat->diameter;
  flange->holes = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  for (guint i = 0; i < count; i++) {
    const MtSlot *hole = &g_array_index (pattern, MtSlot, i);
    const MtVec3 local = mt_transform_local_point (&flange->frame, hole->centre);

    g_array_append_vals (flange->holes, (const MtVec3[]){ { local.x, local.y, 0 } }, 1);
    flange->screw = find_screw (self, hole, flat->axis);
    flange->is_threaded = hole->diameter < flange->screw->thread * (1 + SAMENESS);
  }
}

static const MtPart *
find_shown_part (const MtScene *scene, MtPartId id)
{
  const MtPart *part = mt_scene_get_part (scene, id);
  const MtPart *shown = mt_part_get_slotted_mesh (part) ? part : NULL;

  for (guint i = 0; !shown && i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.parent == id &&
        !mt_part_moves (mt_scene_part_at (scene, i)))
      shown = find_shown_part (scene, mt_scene_part_at (scene, i)->id);

  return shown;
}

gboolean
mt_flange_find (const MtScene *scene, MtPartId id, MtFlangeHint hint, MtFlange *flange,
                GError **error)
{
  const MtPart *part = find_shown_part (scene, id);

  if (!part)
    return mt_refuse (error, _ ("“%s” has no flat face."), mt_scene_get_part (scene, id)->name);

  const MtTransform frame = mt_scene_get_frame (scene, part->id);
  const MtMesh *mesh = mt_part_get_slotted_mesh (part);
  g_autoptr (GArray) slots = mt_part_list_slots (part);
  const Search self = { part->shapes,
                        { mesh, MT_TRANSFORM_IDENTITY },
                        mt_mesh_get_features (mesh),
                        slots,
                        hint.near != NULL,
                        mt_transform_local_point (&frame, hint.near ? *hint.near : MT_VEC3_ZERO) };
  g_autoptr (GArray) faces = list_faces (&self);
  double highest = -INFINITY;
  guint best = 0;

  if (faces->len == 0)
    return mt_refuse (error, _ ("“%s” has no flat face."), part->name);

  for (guint i = 0; i < faces->len; i++) {
    const double merit =
      judge (&self, g_array_index (faces, guint, i),
             mt_transform_local_direction (&frame, hint.facing), hint.wants_holes);

    best = merit > highest ? i : best;
    highest = mt_max (highest, merit);
  }

  *flange = (MtFlange){ .part = part->id };
  take_face (&self, g_array_index (faces, guint, best), hint.wants_holes, flange);
  return TRUE;
}

/* Makers put the holes of a foot between its axes. */
void
mt_flange_set_circle (MtFlange *flange, guint count, double diameter)
{
  const MtScrew *suiting = mt_screws;

  while (suiting[1].name && suiting[1].thread * CIRCLE_TO_SCREW <= diameter)
    suiting++;

  flange->screw = suiting;
  flange->is_threaded = FALSE;
  g_array_set_size (flange->holes, count);
  for (guint i = 0; i < count; i++) {
    const double angle = 2 * G_PI * (i + 0.5) / count;

    g_array_index (flange->holes, MtVec3, i) =
      mt_vec3 (diameter / 2 * cos (angle), diameter / 2 * sin (angle), 0);
  }
}

char *
mt_flange_describe (const MtScene *scene, const MtFlange *flange)
{
  const char *name = mt_scene_get_part (scene, flange->part)->name;

  if (flange->holes->len == 0)
    return g_strdup_printf (_ ("That face of “%s” shows no bolt holes."), name);
  /* Translators: there are at least two. */
  return g_strdup_printf (_ ("“%s” has %u holes for %s."), name, flange->holes->len,
                          flange->screw->name);
}
