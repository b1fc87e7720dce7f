/* A bore that is meant to be round is a polygon in a mesh, and so catches on the corners of a pin
 * that fits it closely. */
#pragma once

#include "geometry/mesh.h"

/* @mesh, which stands at @frame, with each hole about that line widened until its flats clear the
 * circle through its corners. Returns a new reference, which is to @mesh itself if it has no such
 * hole. */
MtMesh *mt_mesh_round_bores (const MtMesh *mesh, const MtTransform *frame, MtVec3 point,
                             MtVec3 axis);
