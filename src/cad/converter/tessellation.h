/* The tessellated geometry of AP242, which OpenCASCADE 7.6 does not read.
 *
 * The triangles are read here, and in the text that OpenCASCADE gets, each tessellated face is
 * replaced by one plain triangle. Such a stand-in is given its unit, placement, colour and product
 * like any other face, and passes them on. */
#pragma once

#include "cad/converter/converter.h"

#include <map>

/* The legs of a stand-in, along x and y from the origin, in its file's unit. */
constexpr double stand_in_size = 100;

struct Tessellations {
  std::map<uint64_t, std::shared_ptr<TessellatedFace>>
    faces;                          /* By the numbers of their entities. */
  std::vector<std::string> skipped; /* What has a surface, but cannot be read. */
};

/* Changes @text, that of a STEP file, if it has any. */
Tessellations replace_tessellations (std::string &text);

/* The pieces that the stand-ins @faces of one product stand for, but for those that are linked to
 * an exact shape. */
Pieces gather_tessellations (const Model &model, const std::vector<TopoDS_Shape> &faces,
                             const ShapeMap<Paint> &paints);

/* Not every writer links a tessellation to the shape that it was made from. This drops those that
 * have the place, the bounds and the area of an exact body. */
void drop_repeated_tessellations (std::vector<Body> &bodies);
