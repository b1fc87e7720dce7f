/* Points are inserted one by one, with Lawson's flips, and sides are then forced in by Sloan's.
 * Rows of holes are full of points on one line or circle, so all is decided exactly, on a fine
 * grid. */
#include "cad/converter/delaunay.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <optional>

namespace
{

/* With the frame of eight times that, the test of a circle fits in 128 bits. */
constexpr int64_t grid = 1 << 26;
constexpr size_t none = SIZE_MAX;

__extension__ using Wide = __int128;

struct Point {
  int64_t x, y;
};

/* A triangle is three of these in a row. */
struct HalfEdge {
  size_t from = none;
  size_t twin = none;
  int sides = 0; /* How many lie on it. */
};

size_t
next (size_t edge)
{
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

size_t
previous (size_t edge)
{
  return next (next (edge));
}

class Triangulation
{
public:
  explicit Triangulation (std::vector<Point> all)
      : points (std::move (all)), leaving (points.size () + 3, none)
  {
    const size_t count = points.size ();

    points.insert (points.end (),
                   { { -2 * grid, -2 * grid }, { 6 * grid, -2 * grid }, { -2 * grid, 6 * grid } });
    edges.resize (3);
    for (size_t k = 0; k < 3; k++)
      put (k, { count + k });

    /* Every 2^n-th first: near enough to the last for a short walk, and spread enough for few
     * flips. */
    for (size_t stride = grid; stride > 0; stride /= 2)
      for (size_t i = stride - 1; i < count; i += 2 * stride)
        insert (i);
  }

  bool force (const Side &side)
  {
    const auto &[a, b] = side;
    std::optional<std::deque<Side>> crossing =
      leaving[a] != none && leaving[b] != none ? list_crossing (a, b) : std::nullopt;

    for (; crossing && !crossing->empty (); crossing->pop_front ()) {
      const size_t edge = find (crossing->front ());
      const size_t left = apex (edge);
      const size_t right = apex (edges[edge].twin);

      if (turn (left, right, edges[edge].from) * turn (left, right, to (edge)) >= 0) {
        crossing->push_back (crossing->front ());
        continue;
      }

      flip (edge);
      if (turn (a, b, left) * turn (a, b, right) < 0)
        crossing->push_back ({ left, right });
    }

    if (crossing)
      edges[edges[find (side)].twin].sides = ++edges[find (side)].sides;
    return crossing.has_value ();
  }

  std::vector<Triangle> finish ()
  {
    std::vector<size_t> all (edges.size ());

    for (size_t i = 0; i < all.size (); i++)
      all[i] = i;
    legalise (all);
    return list_inner ();
  }

private:
  size_t to (size_t edge) const
  {
    return edges[next (edge)].from;
  }

  size_t apex (size_t edge) const
  {
    return edges[previous (edge)].from;
  }

  /* The next edge from the same point, anticlockwise. */
  size_t around (size_t edge) const
  {
    return edges[previous (edge)].twin;
  }

  /* 1 if @c lies to the left of the way from @a to @b, -1 to the right, and 0 on it. */
  int turn (size_t a, size_t b, size_t c) const
  {
    const int64_t area = (points[b].x - points[a].x) * (points[c].y - points[a].y) -
                         (points[b].y - points[a].y) * (points[c].x - points[a].x);

    return static_cast<int> (area > 0) - static_cast<int> (area < 0);
  }

  bool encircles (size_t edge, size_t point) const
  {
    const auto offset = [&] (size_t corner) {
      return Point{ points[edges[corner].from].x - points[point].x,
                    points[edges[corner].from].y - points[point].y };
    };
    Wide sum = 0;

    for (const size_t corner : { edge, next (edge), previous (edge) }) {
      const Point a = offset (corner);
      const Point b = offset (next (corner));
      const Point c = offset (previous (corner));

      sum += static_cast<Wide> (a.x * a.x + a.y * a.y) * (b.x * c.y - b.y * c.x);
    }

    return sum > 0;
  }

  void put (size_t index, HalfEdge edge)
  {
    edges[index] = edge;
    leaving[edge.from] = index;
    if (edge.twin != none)
      edges[edge.twin].twin = index;
  }

  /* The edge and its twin keep their indices. */
  void flip (size_t edge)
  {
    const size_t twin = edges[edge].twin;
    const std::array<HalfEdge, 4> rim = { edges[next (edge)], edges[previous (edge)],
                                          edges[next (twin)], edges[previous (twin)] };

    put (edge, { rim[3].from, twin });
    put (next (edge), rim[1]);
    put (previous (edge), rim[2]);
    put (twin, { rim[1].from, edge });
    put (next (twin), rim[3]);
    put (previous (twin), rim[0]);
  }

  void legalise (std::vector<size_t> &doubted)
  {
    while (!doubted.empty ()) {
      const size_t edge = doubted.back ();
      const size_t twin = edges[edge].twin;

      doubted.pop_back ();
      if (twin != none && edges[edge].sides == 0 && encircles (twin, apex (edge))) {
        flip (edge);
        doubted.insert (doubted.end (),
                        { next (edge), previous (edge), next (twin), previous (twin) });
      }
    }
  }

  /* An edge of the triangle that holds it. */
  size_t locate (size_t point) const
  {
    size_t edge = edges.size () - 1;

    for (int passed = 0; passed < 3; passed++, edge = next (edge)) {
      if (turn (edges[edge].from, to (edge), point) < 0) {
        edge = edges[edge].twin;
        passed = 0;
      }
    }

    return edge;
  }

  /* A point on an edge leaves a triangle with no area, which the first flip takes away. One on
   * another point is left out. */
  void insert (size_t point)
  {
    const size_t found = locate (point);
    const std::array<size_t, 3> bases = { found, edges.size (), edges.size () + 3 };
    const std::array<HalfEdge, 3> rim = { edges[found], edges[next (found)],
                                          edges[previous (found)] };
    std::vector<size_t> doubted (bases.begin (), bases.end ());

    for (const HalfEdge &edge : rim)
      if (points[edge.from].x == points[point].x && points[edge.from].y == points[point].y)
        return;

    edges.resize (edges.size () + 6);
    for (size_t k = 0; k < 3; k++) {
      put (bases[k], rim[k]);
      put (next (bases[k]), { rim[(k + 1) % 3].from, previous (bases[(k + 1) % 3]) });
      put (previous (bases[k]), { point, next (bases[(k + 2) % 3]) });
    }

    for (const size_t base : bases)
      if (turn (edges[base].from, to (base), point) == 0)
        doubted.push_back (base);
    legalise (doubted);
  }

  /* The edge is there, and one of its ends is no corner of the frame. */
  size_t find (const Side &side) const
  {
    const auto [from, end] = std::minmax (side[0], side[1]);
    size_t edge = leaving[from];

    while (to (edge) != end)
      edge = around (edge);
    return edge;
  }

  /* The edges between @a and @b; nothing if a side or a point is in the way. */
  std::optional<std::deque<Side>> list_crossing (size_t a, size_t b) const
  {
    std::deque<Side> crossing;
    size_t edge = leaving[a];

    while (to (edge) != b && (turn (a, b, to (edge)) >= 0 || turn (a, b, apex (edge)) <= 0)) {
      edge = around (edge);
      if (edge == leaving[a])
        return std::nullopt;
    }

    if (to (edge) == b)
      return crossing;

    for (edge = next (edge); edges[edge].sides == 0;) {
      const size_t beyond = edges[edge].twin;

      crossing.push_back ({ edges[edge].from, to (edge) });
      if (apex (beyond) == b)
        return crossing;
      if (turn (a, b, apex (beyond)) == 0)
        break;
      edge = turn (a, b, apex (beyond)) > 0 ? next (beyond) : previous (beyond);
    }

    return std::nullopt;
  }

  std::vector<Triangle> list_inner () const
  {
    std::vector<Triangle> inner;
    std::vector<bool> is_seen (edges.size () / 3);
    std::vector<std::pair<size_t, bool>> waiting = { { leaving.back (), false } };

    while (!waiting.empty ()) {
      const auto [first, is_inside] = waiting.back ();

      waiting.pop_back ();
      if (first == none || is_seen[first / 3])
        continue;

      is_seen[first / 3] = true;
      if (is_inside)
        inner.push_back ({ edges[first].from, to (first), apex (first) });
      for (const size_t edge : { first, next (first), previous (first) })
        waiting.emplace_back (edges[edge].twin, is_inside != (edges[edge].sides % 2 == 1));
    }

    return inner;
  }

  std::vector<Point> points;   /* The last three are a frame around the rest. */
  std::vector<size_t> leaving; /* An edge from each. */
  std::vector<HalfEdge> edges;
};

std::vector<Point>
snap (const std::vector<Spot> &spots)
{
  Spot least = spots.at (0);
  double size = 0;
  std::vector<Point> points;

  for (const Spot &spot : spots)
    least = { std::min (least[0], spot[0]), std::min (least[1], spot[1]) };
  for (const Spot &spot : spots)
    size = std::max ({ size, spot[0] - least[0], spot[1] - least[1] });

  points.reserve (spots.size () + 3);
  for (const Spot &spot : spots)
    points.push_back ({ std::llround ((spot[0] - least[0]) / size * grid),
                        std::llround ((spot[1] - least[1]) / size * grid) });
  return points;
}

} // namespace

std::vector<Triangle>
triangulate (const std::vector<Spot> &spots, const std::vector<Side> &sides)
{
  Triangulation triangulation (snap (spots));

  for (const Side &side : sides)
    if (!triangulation.force (side))
      return {};

  return triangulation.finish ();
}
