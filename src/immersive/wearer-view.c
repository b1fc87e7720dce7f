#include "immersive/wearer-view.h"

#include "render/avatar-view.h"
#include "render/overlays.h"

/* In the wearer's millimetres. The floor's grid reaches about so far, and nothing is seen that is
 * nearer than a two-hundredth of it. */
#define SIGHT 2500

/* In those too. A mark that is nearer to the eye than the last grows no more. */
#define FINGER_WIDTH 7
#define TIP_SIZE 26
#define NEAREST_MARK 150

/* In pixels, for a mark at @point that is @size wide to the wearer. */
static double
measure_mark (const MtCamera *camera, MtVec3 point, double size)
{
  const double scale = camera->distance / SIGHT;
  const double distance = mt_vec3_distance (mt_camera_frame (camera).origin, point) / scale;

  return size * camera->height / (2 * camera->spread * mt_max (distance, NEAREST_MARK));
}

static void
update_item (MtDrawItem *item, const MtHandled *handled)
{
  if (!mt_scene_get_part (handled->scene, item->part))
    return;

  /* Others in a lab may be moving the rest. */
  if (handled->scene != handled->start) {
    const MtTransform before = mt_scene_get_frame (handled->start, item->part);
    const MtTransform now = mt_scene_get_frame (handled->scene, item->part);

    item->frame = mt_transform_is_near (&before, &now, 0) ? item->frame : now;
  }

  for (int side = 0; side < MT_N_SIDES; side++)
    if (handled->hands[side].hold.part == item->part) {
      item->edges = MT_COLOUR_ACCENT;
      item->tint =
        mt_colour_with_alpha (MT_COLOUR_ACCENT, handled->hands[side].is_holding ? 0.5 : 0.25);
    }
}

static void
add_table (MtDrawing *drawing, const MtStage *stage)
{
  const MtColour wood = { 152, 106, 68, 255 };
  const MtVec3 up = mt_vec3_unit (MT_AXIS_Z);
  const MtVec3 spoke = { stage->table_radius, 0, 0 };
  const MtVec3 middle = mt_vec3_step (stage->table, up, -stage->scale);
  const MtSpan turn = { 0, 2 * G_PI };

  mt_drawing_add_sector (drawing, (MtPen){ mt_colour_with_alpha (wood, 0.18), 0, MT_LAYER_AMONG },
                         middle, up, spoke, turn);
  mt_drawing_add_arc (drawing, (MtPen){ wood, 3, MT_LAYER_AMONG }, middle, up, spoke, turn);
}

static void
add_tip (MtDrawing *drawing, const MtHandled *handled, const MtCamera *camera)
{
  const MtVec3 tip = mt_scene_get_frame (handled->scene, handled->tip).origin;
  const double size = measure_mark (camera, tip, TIP_SIZE);
  const gboolean is_touched = handled->hands[MT_SIDE_LEFT].hold.kind == MT_HOLD_TIP ||
                              handled->hands[MT_SIDE_RIGHT].hold.kind == MT_HOLD_TIP;

  mt_drawing_add_dot (drawing, (MtPen){ { 255, 255, 255, 255 }, 1.25 * size, MT_LAYER_ON_TOP },
                      tip);
  mt_drawing_add_dot (
    drawing, (MtPen){ is_touched ? MT_COLOUR_ACCENT : MT_COLOUR_GUIDE, size, MT_LAYER_ON_TOP },
    tip);
}

/* A bare hand feels nothing, so contact is also seen. */
static void
add_hand (MtDrawing *drawing, const MtWearerView *view, const MtCamera *camera, MtSide side)
{
  const MtStage *stage = &view->handled->stage;
  const MtHandState *hand = &view->handled->hands[side];
  const MtAvatar placed = mt_stage_place_avatar (stage, view->wearer);
  const MtBone *bones = view->bones[side];
  const MtPen pen = { hand->vibration > 0 ? MT_COLOUR_NEAR : (MtColour){ 119, 118, 123, 255 },
                      measure_mark (camera, placed.hands[side].frame.origin, FINGER_WIDTH),
                      MT_LAYER_AMONG };

  if (hand->mate != MT_NO_PART)
    mt_overlay_add_slot (drawing, &hand->slot);
  if (!bones)
    mt_avatar_view_add_hand (drawing, &placed, side, pen);

  for (int i = 0; bones && i < MT_N_HAND_BONES; i++)
    mt_drawing_add_line (drawing, pen, mt_stage_place_point (stage, bones[i].ends[0]),
                         mt_stage_place_point (stage, bones[i].ends[1]));
}

MtDrawing *
mt_wearer_view_draw (const MtWearerView *view, const MtCamera *camera)
{
  const MtHandled *handled = view->handled;
  MtDrawing *seen = mt_drawing_copy (view->drawing);

  for (guint i = 0; i < seen->items->len; i++)
    update_item (&g_array_index (seen->items, MtDrawItem, i), handled);

  seen->floor = mt_min (seen->floor, handled->stage.table.z);
  if (handled->stage.table_radius > 0)
    add_table (seen, &handled->stage);
  if (handled->tip != MT_NO_PART)
    add_tip (seen, handled, camera);
  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++)
    add_hand (seen, view, camera, side);

  return seen;
}

MtCamera
mt_wearer_view_get_camera (const MtWearerView *view, MtCamera lens, MtTransform eye)
{
  lens.distance = SIGHT * view->handled->stage.scale;
  mt_camera_set_frame (&lens, mt_stage_place_frame (&view->handled->stage, eye));
  return lens;
}
