/* Keeps cuts and blends on the faces that they were put on. */
#pragma once

#include "model/shape.h"

/* The @shapes are the @old ones with other sizes and places. A cut or a blend whose origin lay on a
 * box or a cylinder before it goes where that face has gone, unless a formula places it. */
void mt_shapes_follow_faces (GArray *shapes, const GArray *old);
