/* Makes solids of a mesh, with a flat face for each triangle. Sewing would take a hundred times as
 * long to find what the shared corners already say. */
#include "cad/converter/modelling.h"

#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom_Line.hxx>
#include <Geom_Plane.hxx>
#include <Precision.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Edge.hxx>
#include <TopoDS_Face.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Solid.hxx>
#include <TopoDS_Vertex.hxx>
#include <TopoDS_Wire.hxx>

#include <algorithm>

namespace
{

struct Shell {
  TopoDS_Shell shape;
  Bnd_Box box;
  double volume = 0;
};

/* A sliver gets any plane through its line. */
gp_Dir
find_normal (const gp_Vec &side, const gp_Vec &other)
{
  const gp_Vec normal = side.Crossed (other);

  return normal.Magnitude () > 1e-12 * side.SquareMagnitude ()
           ? gp_Dir (normal)
           : gp_Ax2 (gp::Origin (), side).XDirection ();
}

class Faceting
{
public:
  explicit Faceting (const MtCadMap &placement) : map (placement)
  {
  }

  /* It is null if two corners are one. */
  TopoDS_Face add (const MtCadFacet &facet)
  {
    const bool mirrors =
      get_column (map, 0).DotCross (get_column (map, 1), get_column (map, 2)) < 0;
    const Corners corners = { find_vertex (facet.corners[0]),
                              find_vertex (facet.corners[mirrors ? 2 : 1]),
                              find_vertex (facet.corners[mirrors ? 1 : 2]) };
    const auto &[a, b, c] = corners;
    TopoDS_Face face;
    TopoDS_Wire wire;

    if (a == b || b == c || c == a)
      return face;

    builder.MakeWire (wire);
    for (size_t k = 0; k < 3; k++)
      builder.Add (wire, find_edge (corners[k], corners[(k + 1) % 3]));
    wire.Closed (true);

    builder.MakeFace (
      face,
      new Geom_Plane (points[a], find_normal ({ points[a], points[b] }, { points[a], points[c] })),
      Precision::Confusion ());
    builder.Add (face, wire);
    leaders.push_back (faces.size ());
    faces.emplace_back (face, corners);
    for (size_t k = 0; k < 3; k++)
      leaders[find_leader (edges.at (std::minmax (corners[k], corners[(k + 1) % 3])).first_face)] =
        faces.size () - 1;

    return face;
  }

  std::vector<Shell> list_shells ()
  {
    std::map<size_t, size_t> numbers;
    std::vector<Shell> shells;

    for (size_t i = 0; i < faces.size (); i++) {
      const auto [entry, is_new] = numbers.try_emplace (find_leader (i), shells.size ());
      const auto &[face, corners] = faces[i];
      const auto corner = [this, at = corners] (int k) {
        return points[at[k]].XYZ () - points[0].XYZ ();
      };

      if (is_new)
        builder.MakeShell (shells.emplace_back ().shape);

      Shell &shell = shells[entry->second];

      builder.Add (shell.shape, face);
      shell.volume += corner (0).DotCross (corner (1), corner (2)) / 6;
      for (const size_t vertex : corners)
        shell.box.Add (points[vertex]);
    }

    return shells;
  }

private:
  using Corners = std::array<size_t, 3>;

  struct Edge {
    TopoDS_Edge shape;
    size_t first_face = 0;
  };

  size_t find_vertex (const double *position)
  {
    const auto [entry, is_new] =
      indices.try_emplace ({ position[0], position[1], position[2] }, points.size ());

    if (is_new) {
      points.emplace_back (get_column (map, 0) * position[0] + get_column (map, 1) * position[1] +
                           get_column (map, 2) * position[2] + get_column (map, 3));
      builder.MakeVertex (vertices.emplace_back (), points.back (), Precision::Confusion ());
    }

    return entry->second;
  }

  TopoDS_Shape find_edge (size_t from, size_t to)
  {
    const auto [entry, is_new] = edges.try_emplace (std::minmax (from, to));
    const auto [low, high] = entry->first;
    TopoDS_Edge &edge = entry->second.shape;

    if (is_new) {
      builder.MakeEdge (edge, new Geom_Line (points[low], gp_Vec (points[low], points[high])),
                        Precision::Confusion ());
      builder.Add (edge, vertices[low].Oriented (TopAbs_FORWARD));
      builder.Add (edge, vertices[high].Oriented (TopAbs_REVERSED));
      builder.Range (edge, 0, points[low].Distance (points[high]));
      entry->second.first_face = faces.size ();
    }

    return edge.Oriented (from == low ? TopAbs_FORWARD : TopAbs_REVERSED);
  }

  size_t find_leader (size_t face)
  {
    while (leaders[face] != face)
      face = leaders[face] = leaders[leaders[face]];
    return face;
  }

  MtCadMap map;
  BRep_Builder builder;
  std::map<std::array<double, 3>, size_t> indices;
  std::vector<gp_Pnt> points;
  std::vector<TopoDS_Vertex> vertices;
  std::map<std::pair<size_t, size_t>, Edge> edges;
  std::vector<std::pair<TopoDS_Face, Corners>> faces;
  std::vector<size_t> leaders; /* Of faces, by union and find: those of a shell have the same. */
};

/* A shell that faces inward is a cavity in the smallest solid around it. */
Shapes
fill (std::vector<Shell> shells)
{
  std::vector<std::pair<TopoDS_Solid, Bnd_Box>> solids;
  Shapes shapes;

  std::stable_sort (shells.begin (), shells.end (), [] (const Shell &a, const Shell &b) {
    return std::abs (a.volume) > std::abs (b.volume);
  });
  for (Shell &shell : shells) {
    auto around = std::find_if (solids.rbegin (), solids.rend (), [&] (const auto &solid) {
      return shell.volume < 0 && !solid.second.IsOut (shell.box.CornerMin ()) &&
             !solid.second.IsOut (shell.box.CornerMax ());
    });

    shell.shape.Closed (BRep_Tool::IsClosed (shell.shape));
    if (!shell.shape.Closed ()) {
      shapes.push_back (shell.shape);
    } else if (around != solids.rend ()) {
      BRep_Builder ().Add (around->first, shell.shape);
    } else {
      TopoDS_Solid &solid = solids.emplace_back (TopoDS_Solid (), shell.box).first;

      BRep_Builder ().MakeSolid (solid);
      BRep_Builder ().Add (solid, shell.shape);
      shapes.push_back (solid);
    }
  }

  return shapes;
}

} // namespace

Shapes
make_faceted (const Step &step, Palette &palette)
{
  static size_t total = 0;
  Faceting faceting (step.plain.map);

  total += step.facets.size ();
  if (step.facets.empty () || total > MT_CAD_MAX_FACETS)
    throw Failure{ MT_CAD_TOO_MANY_FACETS };

  for (const MtCadFacet &facet : step.facets)
    if (const TopoDS_Face face = faceting.add (facet); !face.IsNull ())
      palette.paint (face, { step.plain.colour != 0 ? step.plain.colour : facet.colour, 0, true },
                     true);

  return fill (faceting.list_shells ());
}
