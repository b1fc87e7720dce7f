#include "render/proposal-view.h"

#include "render/overlays.h"

/* How far a joint rocks each way: in radians, or as a share of the size of the whole. */
#define SWING (G_PI / 8)
#define STROKE 0.06

/* In pixels. */
#define AXIS_SIZE 30
#define POINTED_AXIS_SIZE 80
#define PIVOT_REACH 9

/* From GNOME's palette. Its blue is that of the selection, and its red that of a collision.
 */
static const MtColour link_colours[] = {
  { 181, 131, 90, 255 }, { 87, 227, 137, 255 }, { 255, 163, 72, 255 }, { 220, 138, 221, 255 },
  { 248, 228, 92, 255 }, { 51, 199, 222, 255 }, { 246, 97, 81, 255 },  { 38, 162, 105, 255 },
  { 145, 65, 172, 255 }, { 198, 70, 0, 255 },
};
static const MtColour stray_colour = { 154, 153, 150, 255 };

MtColour
mt_proposal_view_colour (const MtProposal *proposal, guint link)
{
  if (link == MT_NO_LINK)
    return stray_colour;
  return link_colours[(mt_proposal_get_link (proposal, link)->serial - 1) %
                      G_N_ELEMENTS (link_colours)];
}

GArray *
mt_proposal_view_paint (const MtProposal *proposal, const MtScene *scene)
{
  GArray *paints = g_array_new (FALSE, FALSE, sizeof (MtColour));

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtColour colour = mt_proposal_view_colour (
      proposal, mt_proposal_find_link (proposal, mt_scene_part_at (scene, i)->id));

    g_array_append_val (paints, colour);
  }

  return paints;
}

static MtTransform
swing (const MtProposedJoint *joint, const MtScene *scene, double phase)
{
  const MtJointCandidate *chosen = mt_proposed_joint_get_chosen (joint);
  const MtJoint motion = { .type = chosen->type,
                           .axis = chosen->line.axis,
                           .pivot = chosen->line.pivot,
                           .limits = joint->limits };
  const double reach = mt_joint_type_turns (chosen->type)
                         ? SWING
                         : STROKE * mt_box_diagonal (mt_scene_get_bounds (scene, MT_NO_PART));

  return mt_joint_motion (&motion, mt_joint_clamp (&motion, copysign (reach, sin (phase))) *
                                     fabs (sin (phase)));
}

GArray *
mt_proposal_view_rock (const MtProposal *proposal, const MtScene *scene, guint link, double phase)
{
  const MtTransform motion = swing (mt_proposal_get_joint (proposal, link - 1), scene, phase);
  g_autofree gboolean *moves = g_new0 (gboolean, proposal->links->len);
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (MtTransform));

  for (guint i = link; i < proposal->links->len; i++)
    moves[i] = i == link || moves[mt_proposal_get_joint (proposal, i - 1)->parent];

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;
    const guint own = mt_proposal_find_link (proposal, id);
    MtTransform frame = mt_scene_get_frame (scene, id);

    if (own != MT_NO_LINK && moves[own])
      frame = mt_transform_compose (motion, frame);
    g_array_append_val (frames, frame);
  }

  return frames;
}

void
mt_proposal_view_draw (const MtProposal *proposal, guint pointed, const MtCamera *camera,
                       MtDrawing *drawing)
{
  for (guint i = 0; i < proposal->joints->len; i++) {
    const MtProposedJoint *joint = mt_proposal_get_joint (proposal, i);
    const MtJointCandidate *chosen = mt_proposed_joint_get_chosen (joint);

    if (chosen->type != MT_JOINT_FIXED && (pointed == 0 || pointed == joint->child))
      mt_overlay_add_axis (drawing, chosen->line, mt_joint_type_turns (chosen->type),
                           (pointed != 0 ? POINTED_AXIS_SIZE : AXIS_SIZE) *
                             mt_camera_pixel_size (camera, chosen->line.pivot));
  }
}

guint
mt_proposal_view_pick (const MtProposal *proposal, const MtCamera *camera, MtPixel pixel)
{
  double nearest = PIVOT_REACH;
  guint link = 0;

  for (guint i = 0; i < proposal->joints->len; i++) {
    const MtProposedJoint *joint = mt_proposal_get_joint (proposal, i);
    const MtPixel pivot =
      mt_camera_project (camera, mt_proposed_joint_get_chosen (joint)->line.pivot);
    const double distance = hypot (pivot.x - pixel.x, pivot.y - pixel.y);

    if (distance < nearest) {
      nearest = distance;
      link = joint->child;
    }
  }

  return link;
}
