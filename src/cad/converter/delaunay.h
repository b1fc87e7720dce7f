/* The constrained Delaunay triangulation of a polygon with holes. */
#pragma once

#include <array>
#include <cstddef>
#include <vector>

using Spot = std::array<double, 2>;

/* Both count spots from 0. */
using Side = std::array<size_t, 2>;
using Triangle = std::array<size_t, 3>;

/* Fills what an odd number of the @sides part from the outside, anticlockwise. The sides may come
 * in any order and direction. There are no triangles if they cross. */
std::vector<Triangle> triangulate (const std::vector<Spot> &spots, const std::vector<Side> &sides);
