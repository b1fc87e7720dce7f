#include "render/view.h"

#include "base/error.h"
#include "contact/contacts.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/kept-mjcf.h"
#include "render/overlays.h"
#include "render/sensor-view.h"

/* In pixels. */
#define FRAME_SIZE 26
#define JOINT_SIZE 56
#define FIELD_SIZE 170
#define UNSELECTED_JOINT_SIZE 26

#define SEE_THROUGH_OPACITY 0.28

/* More marks than these would hide what they are about. */
#define MOST_GAPS 3
#define MOST_EXPLAINED 8

static MtPartMark
get_mark (const MtView *view, MtPartId id)
{
  const MtPartMark *mark =
    view->marks ? g_hash_table_lookup (view->marks, GUINT_TO_POINTER (id)) : NULL;

  return mark ? *mark : (MtPartMark){ 0 };
}

/* Where a part is seen. An explosion moves it away from the foot of @all, so that nothing sinks
 * through the floor. */
static MtTransform
seen_frame (const MtView *view, const MtScene *scene, guint index, MtBox all)
{
  const MtPartId id = mt_scene_part_at (scene, index)->id;
  const MtVec3 source = { mt_box_centre (all).x, mt_box_centre (all).y, all.min.z };
  const MtPartMark mark = get_mark (view, id);
  MtTransform frame = mark.is_moved ? mark.frame : mt_scene_get_frame (scene, id);

  if (view->frames && index < view->frames->len)
    frame = g_array_index (view->frames, MtTransform, index);
  if (view->explosion > 0)
    frame.origin = mt_vec3_step (
      frame.origin, mt_vec3_sub (mt_box_centre (mt_scene_get_bounds (scene, id)), source),
      view->explosion);

  return frame;
}

static MtBox
exploding_box (const MtView *view, const MtScene *scene)
{
  return view->explosion > 0 ? mt_scene_get_bounds (scene, MT_NO_PART) : (MtBox){ 0 };
}

/* The scene as it is seen. */
static MtScene *
displace (const MtView *view, const MtScene *scene)
{
  if (!mt_view_displaces (view))
    return mt_scene_ref (scene);

  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  g_autoptr (GHashTable) indices = g_hash_table_new (NULL, NULL);
  const MtBox all = exploding_box (view, scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    g_hash_table_insert (indices, GUINT_TO_POINTER (mt_scene_part_at (scene, i)->id),
                         GUINT_TO_POINTER (i));

  for (guint i = 0; i < outline->len; i++) {
    const MtPartId id = g_array_index (outline, MtOutlineRow, i).part->id;

    mt_draft_stand_at (
      draft, id,
      seen_frame (view, scene,
                  GPOINTER_TO_UINT (g_hash_table_lookup (indices, GUINT_TO_POINTER (id))), all));
  }

  MtScene *displaced = mt_draft_seal (draft, NULL);

  return displaced ? displaced : mt_scene_ref (scene);
}

static MtHalfSpace
kept_side (const MtView *view)
{
  const double sign = view->section.flipped ? -1 : 1;

  if (!view->section.shown)
    return (MtHalfSpace){ 0 };

  return (MtHalfSpace){ mt_vec3_scale (mt_vec3_unit (view->section.axis), sign),
                        -sign * view->section.place };
}

gboolean
mt_view_check_handling (const MtView *view, GError **error)
{
  return !mt_view_displaces (view) ||
         mt_refuse (error, "%s",
                    view->frames ? _ ("Parts cannot be handled while a motion is shown")
                                 : _ ("Parts cannot be handled in an exploded view"));
}

MtPick
mt_view_pick (const MtView *view, const MtScene *scene, MtRay ray)
{
  g_autoptr (MtScene) seen = displace (view, scene);
  const MtHalfSpace side = kept_side (view);
  const double height = mt_vec3_dot (side.normal, ray.origin) + side.offset;
  const MtSpan kept = mt_span_narrow ((MtSpan){ 0, INFINITY }, (MtSpan){ -INFINITY, -height },
                                      mt_vec3_dot (side.normal, ray.direction));
  MtPick pick = { 0 };

  if (!mt_span_is_empty (kept))
    pick =
      mt_pick (seen, (MtRay){ mt_vec3_step (ray.origin, ray.direction, kept.from), ray.direction },
               view->hidden);

  return pick.part != MT_NO_PART && pick.distance <= kept.to - kept.from
           ? pick
           : (MtPick){ .distance = INFINITY };
}

static gboolean
is_framed (const MtCamera *camera, MtBox frame, MtVec3 point)
{
  const MtPixel pixel = mt_camera_project (camera, point);
  const MtRay ray = mt_camera_ray (camera, pixel);

  return mt_box_holds (frame, mt_vec3 (pixel.x, pixel.y, 0)) &&
         (camera->orthographic || mt_vec3_dot (ray.direction, mt_vec3_sub (point, ray.origin)) > 0);
}

GArray *
mt_view_pick_box (const MtView *view, const MtScene *scene, const MtCamera *camera, MtPixel from,
                  MtPixel to)
{
  const MtBox frame = mt_box_include (mt_box_include (MT_BOX_EMPTY, mt_vec3 (from.x, from.y, -1)),
                                      mt_vec3 (to.x, to.y, 1));
  const MtBox all = exploding_box (view, scene);
  GArray *ids = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtMesh *mesh = mt_part_get_shown_mesh (part);
    const MtTransform seen = seen_frame (view, scene, i, all);
    gboolean is_within =
      !mt_ids_contain (view->hidden, part->id) && (mesh || is_framed (camera, frame, seen.origin));

    for (guint k = 0; is_within && mesh && k < mesh->n_vertices; k++)
      is_within = is_framed (camera, frame, mt_transform_point (&seen, mesh->vertices[k]));
    if (is_within)
      g_array_append_val (ids, part->id);
  }

  return ids;
}

void
mt_view_fit (const MtView *view, const MtScene *scene, MtCamera *camera)
{
  g_autoptr (MtScene) seen = displace (view, scene);
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  const gboolean all = !view->selected || view->selected->len == 0;

  for (guint i = 0; i < mt_scene_count_parts (seen); i++) {
    const MtPartId id = mt_scene_part_at (seen, i)->id;

    if (mt_ids_contain (view->hidden, id) || !(all || mt_ids_carry (view->selected, seen, id)))
      continue;

    for (int k = 0; k < 8; k++) {
      const MtVec3 corner = mt_box_corner (mt_scene_get_bounds (seen, id), k);

      g_array_append_val (corners, corner);
    }
  }

  if (all && view->region.surface)
    g_array_append_vals (corners, view->region.surface->vertices, view->region.surface->n_vertices);

  mt_camera_fit (camera, corners);
}

static MtColour
contact_colour (MtContactState state)
{
  return state == MT_CONTACT_COLLIDING ? MT_COLOUR_COLLIDING : MT_COLOUR_NEAR;
}

static void
add_surface (MtDrawing *drawing, const MtView *view, const MtPart *part, MtTransform frame,
             MtColour paint, gboolean selected)
{
  const MtMesh *stand_in =
    view->stand_ins ? g_hash_table_lookup (view->stand_ins, part->solid) : NULL;
  MtDrawItem *item =
    mt_drawing_add_item (drawing, stand_in ? stand_in : mt_part_get_shown_mesh (part), frame);
  const MtContactState state =
    mt_contacts_state_of (view->frames ? NULL : view->contacts, part->id);

  item->part = part->id;
  item->paint = stand_in ? (MtColour){ 0 } : paint;
  if (mt_ids_contain (view->see_through, part->id))
    item->opacity = SEE_THROUGH_OPACITY;

  if (get_mark (view, part->id).colour.alpha > 0) {
    item->edges = get_mark (view, part->id).colour;
    item->tint = mt_colour_with_alpha (item->edges, 0.55);
  }

  if (selected) {
    /* A colour that the user has just chosen must show. */
    item->tint =
      mt_colour_with_alpha (MT_COLOUR_ACCENT, part->colour.alpha > 0 || stand_in ? 0.08 : 0.5);
    item->edges = MT_COLOUR_ACCENT;
  }

  if (state != MT_CONTACT_CLEAR && !stand_in)
    item->tint = mt_colour_with_alpha (contact_colour (state), selected ? 0.8 : 0.5);
}

/* A model from MuJoCo may have sites by the dozen, and a frame before each further joint of a body.
 */
static gboolean
is_only_a_mark (const MtPart *part)
{
  return mt_part_is_site (part) || (part->joint.mjcf && part->mass.source == MT_MASS_BY_DENSITY);
}

static void
add_part (MtDrawing *drawing, const MtView *view, const MtScene *scene, const MtCamera *camera,
          guint index, MtTransform frame)
{
  const MtPart *part = mt_scene_part_at (scene, index);
  const MtColour paint = view->paints && index < view->paints->len
                           ? g_array_index (view->paints, MtColour, index)
                           : part->colour;
  const gboolean has_surface = mt_part_get_shown_mesh (part) != NULL;
  const gboolean selected = mt_ids_contain (view->selected, part->id);
  const gboolean explained =
    selected && view->selected->len <= MOST_EXPLAINED && !view->bare_selection && !view->frames;

  if (has_surface)
    add_surface (drawing, view, part, frame, paint, selected);

  if (view->show_solids)
    mt_overlay_add_solid (drawing, part, frame);
  if (view->show_bounds && part->solid && (selected || !view->selected || view->selected->len == 0))
    mt_overlay_add_bounds (drawing, part->solid, frame);

  if (mt_part_get_problem (part))
    mt_drawing_add_dot (drawing, (MtPen){ MT_COLOUR_COLLIDING, 12, MT_LAYER_ON_TOP }, frame.origin);

  if ((!has_surface && (selected || !is_only_a_mark (part))) ||
      (explained && !mt_part_moves (part)))
    mt_overlay_add_frame (drawing, frame, FRAME_SIZE * mt_camera_pixel_size (camera, frame.origin));
  if (view->show_frames && mt_part_moves (part))
    mt_overlay_add_frame (drawing, frame,
                          2.5 * FRAME_SIZE * mt_camera_pixel_size (camera, frame.origin));

  for (guint i = 0; i < mt_part_count_sensors (part) && (explained || view->show_sensors) &&
                    !mt_view_displaces (view);
       i++)
    mt_sensor_view_add_field (drawing, scene, part, mt_part_get_sensor (part, i),
                              FIELD_SIZE * mt_camera_pixel_size (camera, frame.origin));

  if (mt_part_moves (part) && (explained || view->show_joints))
    mt_overlay_add_joint (
      drawing, part, frame, mt_scene_get_value (scene, part->id),
      (selected ? JOINT_SIZE : UNSELECTED_JOINT_SIZE) *
        mt_camera_pixel_size (camera, mt_transform_point (&frame, part->joint.pivot)));
}

static void
add_gaps (MtDrawing *drawing, const GArray *contacts)
{
  for (guint i = 0; i < MIN (contacts->len, MOST_GAPS); i++) {
    const MtPartContact *pair = &g_array_index (contacts, MtPartContact, i);

    if (pair->contact.state != MT_CONTACT_CLEAR && !pair->is_designed)
      mt_overlay_add_gap (drawing, pair->contact.gap, contact_colour (pair->contact.state));
  }
}

MtDrawing *
mt_view_draw (const MtView *view, const MtScene *scene, const MtCamera *camera)
{
  const MtBox all = exploding_box (view, scene);
  const MtSettings settings = mt_scene_get_settings (scene);
  MtDrawing *drawing = mt_drawing_new ();

  drawing->dark = view->dark;
  drawing->floor = settings.has_floor ? settings.floor : 0;
  drawing->section = kept_side (view);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (!mt_ids_contain (view->hidden, mt_scene_part_at (scene, i)->id))
      add_part (drawing, view, scene, camera, i, seen_frame (view, scene, i, all));

  if (view->explosion == 0)
    mt_voxel_view_draw (&view->region, drawing);

  if (view->contacts && !mt_view_displaces (view))
    add_gaps (drawing, view->contacts);

  return drawing;
}
