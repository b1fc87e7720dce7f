#include "render/avatar-view.h"

/* In pixels. */
#define VISOR_WIDTH 3

/* @at is in the wearer's millimetres. */
static MtVec3
place (const MtAvatar *avatar, const MtTransform *frame, MtVec3 at)
{
  return mt_transform_point (frame, mt_vec3_scale (at, avatar->scale));
}

void
mt_avatar_view_add_head (MtDrawing *drawing, const MtAvatar *avatar, MtColour colour)
{
  const MtBox visor = { { -90, -45, -60 }, { 90, 45, 30 } };
  const MtPen glass = { mt_colour_with_alpha (colour, 0.5), 0, MT_LAYER_AMONG };
  MtVec3 corners[8];

  for (int i = 0; i < 8; i++)
    corners[i] = place (avatar, &avatar->head, mt_box_corner (visor, i));

  for (int i = 0; i < 8; i++)
    for (int bit = 1; bit < 8; bit *= 2)
      if (i & bit)
        mt_drawing_add_line (drawing, (MtPen){ colour, VISOR_WIDTH, MT_LAYER_AMONG }, corners[i],
                             corners[i - bit]);

  for (int i = 0; i < 2; i++)
    mt_drawing_add_triangle (drawing, glass,
                             (MtTriangle){ { corners[i], corners[i + 1], corners[i + 2] } });
}

void
mt_avatar_view_add_hand (MtDrawing *drawing, const MtAvatar *avatar, MtSide side, MtPen pen)
{
  const MtAvatarHand *hand = &avatar->hands[side];

  if (!hand->is_tracked)
    return;

  const MtVec3 palm = place (avatar, &hand->frame, mt_vec3 (0, 0, 70));

  mt_drawing_add_line (drawing, pen, palm, place (avatar, &hand->frame, mt_vec3 (0, 0, 130)));
  for (int sign = -1; sign <= 1; sign += 2) {
    const MtVec3 knuckle = place (avatar, &hand->frame, mt_vec3 (sign * 22, 0, 40));

    mt_drawing_add_line (drawing, pen, palm, knuckle);
    mt_drawing_add_line (
      drawing, pen, knuckle,
      place (avatar, &hand->frame, mt_vec3 (hand->is_closed ? 0 : sign * 20, 0, 0)));
  }
}
