/* How a proposal of links and joints is shown. @scene is the one that it was found in. */
#pragma once

#include "articulation/proposal.h"
#include "render/camera.h"
#include "render/drawing.h"

/* Links whose numbers are near get colours that are far apart. */
MtColour mt_proposal_view_colour (const MtProposal *proposal, guint link);

/* The MtColour of each of the scene's parts, in their order: that of its link, or grey. */
GArray *mt_proposal_view_paint (const MtProposal *proposal, const MtScene *scene);

/* The MtTransform of each, while the joint of @link rocks. One swing takes a @phase of 2π, starts
 * where the link stands, and keeps within the limits. */
GArray *mt_proposal_view_rock (const MtProposal *proposal, const MtScene *scene, guint link,
                               double phase);

/* The axis of each joint. If @pointed is not 0, only that of the joint that this link hangs on. */
void mt_proposal_view_draw (const MtProposal *proposal, guint pointed, const MtCamera *camera,
                            MtDrawing *drawing);

/* The link whose joint has its pivot at @pixel, or 0. */
guint mt_proposal_view_pick (const MtProposal *proposal, const MtCamera *camera, MtPixel pixel);
