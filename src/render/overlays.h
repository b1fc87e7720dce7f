/* The marks that explain a scene: frames, joints, bounds and gaps. */
#pragma once

#include "geometry/mass.h"
#include "model/slot.h"
#include "render/drawing.h"

/* Three arrows of @length. */
void mt_overlay_add_frame (MtDrawing *drawing, MtTransform frame, double length);

/* The axis, pivot, limits and value of the joint that the part, standing at @frame, hangs on. */
void mt_overlay_add_joint (MtDrawing *drawing, const MtPart *part, MtTransform frame, double value,
                           double size);

/* An arrow through the pivot, and a ring round it if it @turns. */
void mt_overlay_add_axis (MtDrawing *drawing, MtJointLine line, gboolean turns, double size);

/* A ring at each end of a slot, which is in the world frame, and its axis. */
void mt_overlay_add_slot (MtDrawing *drawing, const MtSlot *slot);

/* The half-space bounds of @mesh. */
void mt_overlay_add_bounds (MtDrawing *drawing, const MtMesh *mesh, MtTransform frame);

/* Rings round an ellipsoid, whose axes are its half axes. */
void mt_overlay_add_ellipsoid (MtDrawing *drawing, MtTransform ellipsoid);

/* A line between two dots. */
void mt_overlay_add_gap (MtDrawing *drawing, MtGap gap, MtColour colour);

/* A dot where something pushes, and an arrow from it. */
void mt_overlay_add_push (MtDrawing *drawing, MtVec3 point, MtVec3 push);

/* The line that @point draws as it is taken through @frames (MtTransform). */
void mt_overlay_add_way (MtDrawing *drawing, const GArray *frames, MtVec3 point);

/* One mesh of @pieces (MtPolytope), each in a colour of its own. */
MtMesh *mt_overlay_colour_pieces (const GPtrArray *pieces);

/* A body's centre of mass, which is in the world frame. @size is in pixels. */
void mt_overlay_add_centre (MtDrawing *drawing, MtVec3 centre, double size);

/* The even box that has the body's mass and inertia. */
void mt_overlay_add_inertia (MtDrawing *drawing, const MtMass *body);

/* What the part collides by, as a clear skin over its looks; nothing if that is its looks. */
void mt_overlay_add_solid (MtDrawing *drawing, const MtPart *part, MtTransform frame);
