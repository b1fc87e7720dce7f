/* Puts the triangles of tessellated faces where their stand-ins have ended up. */
#include "base/limits.h"
#include "cad/converter/tessellation.h"

#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <TopoDS.hxx>

#include <algorithm>
#include <array>

namespace
{

/* How far a coarse tessellation is from its exact shape: in its bounds, as a share of their
 * diagonal, and in its area. */
constexpr double bounds_slack = 0.02;
constexpr double area_slack = 0.05;

/* From the file's unit to the product's frame. */
gp_Trsf
find_placement (const TopoDS_Shape &stand_in)
{
  double size = 0;
  gp_Trsf scaling;

  for (const TopoDS_Shape &vertex : list (stand_in.Located ({}, false), TopAbs_VERTEX))
    size = std::max (size, BRep_Tool::Pnt (TopoDS::Vertex (vertex)).XYZ ().Modulus ());

  scaling.SetScaleFactor (size / stand_in_size);
  return stand_in.Location ().Transformation () * scaling;
}

struct Extent {
  Bnd_Box box;
  double area = 0;
};

Extent
find_extent (const Piece &piece)
{
  Extent extent;

  if (!piece.shape.IsNull ()) {
    GProp_GProps properties;

    BRepBndLib::AddOptimal (piece.shape, extent.box, false);
    BRepGProp::SurfaceProperties (piece.shape, properties);
    extent.area = properties.Mass ();
  }

  for (const Patch &patch : piece.patches) {
    for (const gp_Pnt &point : patch.points)
      extent.box.Add (point);

    for (const MtCadTriangle &triangle : patch.triangles) {
      const auto corner = [&] (int k) { return patch.points[triangle.vertices[k]].XYZ (); };

      extent.area += (corner (1) - corner (0)).CrossMagnitude (corner (2) - corner (0)) / 2;
    }
  }

  return extent;
}

bool
are_alike (const Extent &a, const Extent &b)
{
  if (a.box.IsVoid () || b.box.IsVoid ())
    return false;

  const double slack = bounds_slack * std::sqrt (a.box.SquareExtent ());

  return a.box.CornerMin ().IsEqual (b.box.CornerMin (), slack) &&
         a.box.CornerMax ().IsEqual (b.box.CornerMax (), slack) &&
         std::abs (a.area - b.area) <= area_slack * a.area;
}

} // namespace

Pieces
gather_tessellations (const Model &model, const std::vector<TopoDS_Shape> &faces,
                      const ShapeMap<Paint> &paints)
{
  /* A product may hold one body in several places. This has the latest copy of each. */
  std::map<uint64_t, std::pair<TopLoc_Location, std::shared_ptr<Piece>>> bodies;
  size_t triangles = 0;
  Pieces pieces;

  for (const TopoDS_Shape &stand_in : faces) {
    const TessellatedFace &face = *model.stand_ins.Find (stand_in.Located ({}, false));

    if (face.repeats_exact_shape)
      continue;

    triangles += face.patch.triangles.size ();
    if (triangles > MT_MAX_TRIANGLES)
      throw Failure{ MT_CAD_TOO_MANY_TRIANGLES };

    /* The faces of one copy come together. */
    auto &[location, piece] = bodies[face.body.number];

    if (!piece || location != stand_in.Location ()) {
      location = stand_in.Location ();
      piece = pieces.emplace_back (std::make_shared<Piece> ());
      piece->name = face.body.name;
      piece->solid = face.body.solid;
    }

    Patch &patch = piece->patches.emplace_back (face.patch);

    patch.paint = get_paint (paints, stand_in);
    transform (patch, find_placement (stand_in));
  }

  return pieces;
}

void
drop_repeated_tessellations (std::vector<Body> &bodies)
{
  std::multimap<std::array<double, 3>, Body> exact;
  std::map<const Piece *, Extent> extents;

  const auto get_place = [] (const Body &body) {
    const gp_XYZ &origin = body.setting.placement.TranslationPart ();

    return std::array{ origin.X (), origin.Y (), origin.Z () };
  };
  const auto get_extent = [&] (const Body &body) {
    const auto [entry, is_new] = extents.try_emplace (body.piece.get ());

    if (is_new)
      entry->second = find_extent (*body.piece);
    return Extent{ entry->second.box.Transformed (body.setting.placement), entry->second.area };
  };
  const auto is_repeat = [&] (const Body &body) {
    const auto [first, last] = exact.equal_range (get_place (body));

    return body.piece->shape.IsNull () && std::any_of (first, last, [&] (const auto &entry) {
             return are_alike (get_extent (entry.second), get_extent (body));
           });
  };

  for (const Body &body : bodies)
    if (!body.piece->shape.IsNull ())
      exact.emplace (get_place (body), body);

  bodies.erase (std::remove_if (bodies.begin (), bodies.end (), is_repeat), bodies.end ());
}
