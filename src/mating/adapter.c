#include "mating/adapter.h"

#include "base/error.h"
#include "base/formula.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "edit/joint.h"
#include "edit/part.h"
#include "edit/reroot.h"
#include "edit/seal.h"
#include "edit/shapes.h"
#include "mating/mate.h"
#include "model/dimensions.h"
#include "model/draft.h"
#include "model/measures.h"

/* In millimetres: the least matter between two holes; and how far a hole may be from its place in a
 * circle or a rectangle, and what places are rounded to. */
#define THINNEST_WALL 1.0
#define SLACK 0.01
#define GRAIN 1e-4

/* The upper part is turned in so many steps to a turn, to get its holes clear of the others. */
#define TURNS 72

/* A pattern as it is cut. */
typedef struct {
  const MtFlange *flange;
  MtTransform frame; /* The flange's, in that of the plate, whose z is 0 at its bottom. */
  MtShapeKind kind;
  gboolean is_tapped;
} Drilling;

static MtVec3
hole_at (const Drilling *drilling, guint index)
{
  const MtVec3 point =
    mt_transform_point (&drilling->frame, g_array_index (drilling->flange->holes, MtVec3, index));

  return mt_vec3 (point.x, point.y, 0);
}

static double
get_radius (const Drilling *drilling)
{
  const MtScrew *screw = drilling->flange->screw;

  return (drilling->kind == MT_SHAPE_COUNTERBORE ? screw->counterbore
                                                 : screw->holes[MT_SCREW_NORMAL]) /
         2;
}

static double
measure_wall (const Drilling *a, const Drilling *b)
{
  double least = INFINITY;

  for (guint i = 0; i < a->flange->holes->len; i++)
    for (guint k = 0; k < b->flange->holes->len; k++)
      least = mt_min (least, mt_vec3_distance (hole_at (a, i), hole_at (b, k)));

  return least - get_radius (a) - get_radius (b);
}

/* Upside down, and otherwise square to the plate, as near as can be to how it stands. */
static MtTransform
lay_on (const MtScene *scene, const MtFlange *upper, const MtTransform *plate)
{
  const MtTransform part = mt_scene_get_frame (scene, upper->part);
  const MtVec3 x = mt_transform_local_direction (
    plate, mt_transform_direction (&part, upper->frame.axes[MT_AXIS_X]));
  const double angle = round (atan2 (x.y, x.x) / G_PI_2) * G_PI_2;

  return mt_transform_from_angles (MT_VEC3_ZERO, mt_vec3 (G_PI, 0, angle));
}

/* Leaves it as it is if its holes are clear, and otherwise gives it the thickest walls. */
static gboolean
turn_clear (Drilling *upper, const Drilling *lower, GError **error)
{
  const Drilling start = *upper;

  for (int i = 1; i < TURNS && measure_wall (&start, lower) < THINNEST_WALL; i++) {
    Drilling turned = start;

    turned.frame = mt_transform_compose (
      mt_transform_rotation (mt_vec3_unit (MT_AXIS_Z), 2 * G_PI * i / TURNS), start.frame);
    if (measure_wall (&turned, lower) > measure_wall (upper, lower) + SLACK)
      *upper = turned;
  }

  return measure_wall (upper, lower) >= THINNEST_WALL ||
         mt_refuse (
           error,
           _ ("The holes of the two patterns run into each other, however they are turned."));
}

static double
tidy (double millimetres)
{
  return round (millimetres / GRAIN) * GRAIN;
}

static MtVec3
tidy_point (MtVec3 point, double z)
{
  return mt_vec3 (tidy (point.x), tidy (point.y), z);
}

/* A disc or a rectangle, whichever is smaller. */
static void
add_blank (GArray *shapes, const Drilling *drillings, double thickness)
{
  MtBox box = MT_BOX_EMPTY;
  double radius = 0;
  double corner = INFINITY;

  for (const Drilling *each = drillings; each < drillings + 2; each++) {
    const double rim = ceil (0.9 * each->flange->screw->counterbore);

    corner = mt_min (corner, rim);
    for (guint i = 0; i < each->flange->holes->len; i++) {
      box = mt_box_join (box, mt_box_widen ((MtBox){ hole_at (each, i), hole_at (each, i) }, rim));
      radius = mt_max (radius, mt_vec3_length (hole_at (each, i)) + rim);
    }
  }

  /* A round foot stands on the plate with all of its face. */
  const double foot = drillings[1].flange->width / 2;

  box = foot <= radius ? mt_box_join (box, mt_box_widen ((MtBox){ 0 }, foot)) : box;

  const MtVec3 size = mt_box_size (box);
  const gboolean is_round = G_PI * radius * radius < size.x * size.y;
  MtShape *blank = mt_shapes_add (shapes, is_round ? MT_SHAPE_CYLINDER : MT_SHAPE_BOX);

  blank->size = is_round ? mt_vec3 (2 * ceil (tidy (radius)), 2 * ceil (tidy (radius)), thickness)
                         : mt_vec3 (ceil (tidy (size.x)), ceil (tidy (size.y)), thickness);
  blank->placement.at = tidy_point (is_round ? MT_VEC3_ZERO : mt_box_centre (box), thickness / 2);
  if (!is_round) {
    MtShape *fillet = mt_shapes_add (shapes, MT_SHAPE_FILLET);

    fillet->sizes[0] = floor (corner / 2);
    fillet->edges = MT_CAD_EDGES_Z;
  }
}

static gboolean
has_hole (const Drilling *drilling, MtVec3 point)
{
  for (guint i = 0; i < drilling->flange->holes->len; i++)
    if (mt_vec3_distance (hole_at (drilling, i), point) <= SLACK)
      return TRUE;

  return FALSE;
}

static gboolean
is_circle (const Drilling *drilling)
{
  const guint count = drilling->flange->holes->len;
  gboolean is_even = mt_vec3_length (hole_at (drilling, 0)) > SLACK;

  for (guint i = 1; i < count; i++) {
    const MtTransform turn = mt_transform_rotation (mt_vec3_unit (MT_AXIS_Z), 2 * G_PI * i / count);

    is_even &= has_hole (drilling, mt_transform_point (&turn, hole_at (drilling, 0)));
  }

  return is_even;
}

static gboolean
is_rectangle (const Drilling *drilling)
{
  const MtVec3 corner = mt_vec3_abs (hole_at (drilling, 0));

  return drilling->flange->holes->len == 4 && mt_min (corner.x, corner.y) > SLACK &&
         has_hole (drilling, corner) && has_hole (drilling, mt_vec3 (-corner.x, corner.y, 0)) &&
         has_hole (drilling, mt_vec3 (corner.x, -corner.y, 0));
}

/* As one feature where they allow that. With a @mouth of 0 they are cut from below. */
static void
add_holes (GArray *shapes, const Drilling *drilling, double mouth)
{
  g_autofree char *screw =
    mt_screw_spell (drilling->flange->screw, drilling->is_tapped ? MT_SCREW_TAP : MT_SCREW_NORMAL);
  g_auto (MtShape) hole = mt_shape_default (drilling->kind);
  const MtVec3 first = hole_at (drilling, 0);
  const gboolean are_one = is_rectangle (drilling) || is_circle (drilling);

  mt_shape_set_screw (&hole, screw, NULL);
  hole.placement = (MtPlacement){ { 0, 0, mouth }, { mouth == 0 ? G_PI : 0, 0, 0 } };

  if (is_rectangle (drilling)) {
    hole.placement.at = tidy_point (
      mt_vec3 (-fabs (first.x), mouth == 0 ? fabs (first.y) : -fabs (first.y), 0), mouth);
    hole.row[0] = hole.row[2] = 2;
    hole.row[1] = 2 * tidy (fabs (first.x));
    hole.row[3] = 2 * tidy (fabs (first.y));
  } else if (are_one) {
    hole.placement.rotate.z = mt_radians (tidy (
      mt_degrees (remainder (atan2 (first.y, first.x), 2 * G_PI / drilling->flange->holes->len))));
    hole.circle[0] = drilling->flange->holes->len;
    hole.circle[1] = tidy (2 * mt_vec3_length (first));
  }

  for (guint i = 0; i < (are_one ? 1 : drilling->flange->holes->len); i++)
    mt_shapes_add_copy (shapes, &hole)->placement.at =
      are_one ? hole.placement.at : tidy_point (hole_at (drilling, i), mouth);
}

/* A head lies below the face, with most of a screw's width of matter under it. */
static double
choose_thickness (const MtScrew *a, const MtScrew *b)
{
  const MtScrew *larger = MAX (a, b);

  return ceil (larger->counterbore_depth + 0.75 * larger->thread);
}

static MtShapeKind
choose_kind (const MtFlange *flange, double thickness)
{
  return thickness >= flange->screw->counterbore_depth + THINNEST_WALL ? MT_SHAPE_COUNTERBORE
                                                                       : MT_SHAPE_HOLE;
}

static MtScene *
fix_at (const MtScene *scene, MtPartId id, MtTransform frame, MtPartId parent, GError **error)
{
  g_autoptr (MtScene) placed = mt_edit_place (scene, id, mt_placement_from_frame (frame), error);

  if (!placed)
    return NULL;
  if (mt_part_is_root (mt_scene_get_part (placed, id)))
    return mt_edit_attach (placed, id, mt_joint_spec_default (placed, id, parent, MT_JOINT_FIXED),
                           error);

  MtJointSpec spec = mt_joint_spec_current (placed, id);

  spec.parent = parent;
  return mt_edit_joint (placed, id, spec, error);
}

/* The topmost of what is fixed to it takes the joint, so that a robot keeps its root. Where that
 * hangs on a joint that moves, its tree is turned round first. */
static MtScene *
mount (const MtScene *scene, MtPartId id, MtTransform frame, MtPartId plate, GError **error)
{
  const MtPart *top = mt_scene_get_part (scene, id);

  while (!mt_part_is_root (top) && !mt_part_moves (top) &&
         !mt_scene_is_carried_by (scene, plate, top->joint.parent))
    top = mt_scene_get_part (scene, top->joint.parent);

  if (mt_scene_is_carried_by (scene, plate, id) ||
      (mt_part_moves (top) && mt_scene_get_root (scene, id) == mt_scene_get_root (scene, plate))) {
    mt_refuse (
      error,
      _ (
        "“%s” is joined to the other part already. Detach it first, or name the two the other way round."),
      mt_scene_get_part (scene, id)->name);
    return NULL;
  }

  const MtTransform motion =
    mt_transform_compose (frame, mt_transform_invert (mt_scene_get_frame (scene, id)));
  g_autoptr (MtScene) freed =
    mt_part_moves (top) ? mt_edit_reroot (scene, top->id, error) : mt_scene_ref (scene);

  return freed ? fix_at (freed, top->id,
                         mt_transform_compose (motion, mt_scene_get_frame (scene, top->id)), plate,
                         error)
               : NULL;
}

/* The plate's thickness becomes a dimension, which its top and all on it follow. */
static MtScene *
name_thickness (const MtScene *scene, MtPartId id, double thickness, GError **error)
{
  const MtPart *plate = mt_scene_get_part (scene, id);
  g_autoptr (GArray) dimensions = mt_dimensions_copy (mt_scene_get_dimensions (scene));
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autofree char *name = g_strdup ("thickness");

  for (guint i = 2; mt_dimensions_find (dimensions, name, NULL); i++) {
    g_free (name);
    name = g_strdup_printf ("thickness_%u", i);
  }

  g_autofree char *half = g_strconcat (name, "/2", NULL);
  MtShape *blank = &g_array_index (mt_draft_edit_part (draft, id)->shapes, MtShape, 0);
  guint culprit;
  gboolean is_named =
    mt_dimensions_put (dimensions, name, mt_number (thickness).text, error) &&
    mt_dimensions_solve (dimensions, &culprit, error) &&
    mt_shape_type_measures (blank, MT_MEASURE_AT + MT_AXIS_Z, (const char *[]){ half, NULL },
                            dimensions, error) &&
    mt_shape_type_measures (blank, MT_MEASURE_SIZE + mt_shape_kind_count_sizes (blank->kind) - 1,
                            (const char *[]){ name, NULL }, dimensions, error);

  for (guint i = 0; is_named && i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    g_autofree char *height = mt_formula_shift (name, part->placement.at.z - thickness);

    is_named = part->joint.parent != plate->id ||
               mt_part_type_origin (mt_draft_edit_part (draft, part->id), MT_MEASURE_AT + MT_AXIS_Z,
                                    (const char *[]){ height, NULL }, dimensions, error);
  }

  mt_draft_set_dimensions (draft, dimensions);
  return is_named ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_add_adapter (const MtScene *scene, const MtFlange *lower, const MtFlange *upper,
                     MtAdapterOptions options, GError **error)
{
  const double thickness =
    options.thickness > 0 ? options.thickness : choose_thickness (lower->screw, upper->screw);
  const MtTransform frame =
    mt_transform_compose (mt_scene_get_frame (scene, lower->part), lower->frame);
  Drilling drillings[] = {
    { lower, MT_TRANSFORM_IDENTITY, choose_kind (lower, thickness), FALSE },
    { upper, lay_on (scene, upper, &frame),
      upper->is_threaded ? choose_kind (upper, thickness) : MT_SHAPE_HOLE, !upper->is_threaded },
  };
  g_autoptr (GArray) shapes = mt_shapes_new ();

  if (!turn_clear (&drillings[1], &drillings[0], error))
    return NULL;

  add_blank (shapes, drillings, thickness);
  add_holes (shapes, &drillings[0], thickness);
  add_holes (shapes, &drillings[1], drillings[1].kind == MT_SHAPE_HOLE ? thickness : 0);
  drillings[1].frame.origin.z = thickness;

  const MtTransform seat = mt_transform_compose (
    frame, mt_transform_compose (drillings[1].frame, mt_transform_invert (upper->frame)));
  g_autoptr (MtScene) edited = mt_edit_add (scene, options.name, NULL, error);
  const MtPartId plate =
    edited ? mt_scene_part_at (edited, mt_scene_count_parts (scene))->id : MT_NO_PART;
  const gboolean is_made =
    edited && mt_scene_advance (&edited, mt_edit_add_shapes (edited, plate, shapes, error)) &&
    mt_scene_advance (&edited, fix_at (edited, plate, frame, lower->part, error)) &&
    mt_scene_advance (&edited, mount (edited, upper->part, seat, plate, error)) &&
    mt_scene_advance (
      &edited,
      mt_edit_take_slots (
        edited, (MtFit){ .kind = MT_MATE_PATTERN, .moved = plate, .still = lower->part }, error)) &&
    mt_scene_advance (
      &edited,
      mt_edit_take_slots (
        edited, (MtFit){ .kind = MT_MATE_PATTERN, .moved = upper->part, .still = plate }, error));

  return is_made ? name_thickness (edited, plate, thickness, error) : NULL;
}
