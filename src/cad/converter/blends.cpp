/* Chamfers and fillets. Edges have no names that would outlast a change of size, so each step finds
 * its own by where they lie. Steps that follow each other and lie apart are made at once. */
#include "cad/converter/modelling.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepCheck_Analyzer.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepFilletAPI_MakeChamfer.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <BRepLib.hxx>
#include <BRep_Tool.hxx>
#include <Standard_ErrorHandler.hxx>
#include <TopoDS.hxx>

#include <algorithm>
#include <functional>

namespace
{

/* In radians. */
constexpr double same_direction = 1e-6;
constexpr double flat = 0.1;
constexpr double smooth = 0.2;

/* The edges and faces of a solid, each once, in an order that is the same on every run. */
struct Survey {
  std::vector<std::pair<TopoDS_Shape, Bnd_Box>> edges;
  std::vector<std::pair<TopoDS_Shape, Bnd_Box>> faces;
  ShapeMap<Shapes> faces_of_edge;
  ShapeMap<Shapes> edges_of_vertex;
  ShapeMap<size_t> solid_of_edge;
};

struct Choice {
  const Step *step;
  Shapes edges;
  Bnd_Box reach; /* All that it changes, and all that had a part in the choice. */
};

void
add_to_vertices (ShapeMap<Shapes> &edges_of_vertex, const TopoDS_Shape &edge)
{
  for (const TopoDS_Shape &vertex : list (edge, TopAbs_VERTEX)) {
    if (!edges_of_vertex.IsBound (vertex))
      edges_of_vertex.Bind (vertex, Shapes ());
    edges_of_vertex (vertex).push_back (edge);
  }
}

Survey
survey (const Shapes &solids)
{
  Survey found;

  for (size_t i = 0; i < solids.size (); i++)
    for (const TopoDS_Shape &face : list (solids[i], TopAbs_FACE)) {
      found.faces.emplace_back (face, get_box (face));
      for (const TopoDS_Shape &edge : list (face, TopAbs_EDGE)) {
        if (!found.faces_of_edge.IsBound (edge)) {
          found.edges.emplace_back (edge, get_box (edge));
          found.faces_of_edge.Bind (edge, Shapes ());
          found.solid_of_edge.Bind (edge, i);
          add_to_vertices (found.edges_of_vertex, edge);
        }
        found.faces_of_edge (edge).push_back (face);
      }
    }

  return found;
}

gp_Vec
get_normal (const TopoDS_Face &face, const TopoDS_Edge &edge, double share)
{
  const BRepAdaptor_Curve2d curve (edge, face);
  const gp_Pnt2d at =
    curve.Value ((1 - share) * curve.FirstParameter () + share * curve.LastParameter ());
  const BRepAdaptor_Surface surface (face, false);

  return surface.DN (at.X (), at.Y (), 1, 0).Crossed (surface.DN (at.X (), at.Y (), 0, 1));
}

/* OpenCASCADE's own test takes as long as the faces have edges. */
bool
is_sharp (const Survey &solid, const TopoDS_Shape &edge)
{
  const Shapes &faces = solid.faces_of_edge (edge);
  const auto bends_at = [&] (double share) {
    const gp_Vec first = get_normal (TopoDS::Face (faces[0]), TopoDS::Edge (edge), share);
    const gp_Vec second = get_normal (TopoDS::Face (faces[1]), TopoDS::Edge (edge), share);

    return first.CrossMagnitude (second) > flat * first.Magnitude () * second.Magnitude ();
  };

  return faces.size () == 2 && !faces[0].IsSame (faces[1]) &&
         !BRep_Tool::Degenerated (TopoDS::Edge (edge)) &&
         (bends_at (0.2) || bends_at (0.5) || bends_at (0.8));
}

/* It is null if none @counts. The @reach takes in all that is as near. */
TopoDS_Shape
find_nearest (const std::vector<std::pair<TopoDS_Shape, Bnd_Box>> &shapes, const gp_Pnt &point,
              const std::function<bool (const TopoDS_Shape &)> &counts, Bnd_Box &reach)
{
  const TopoDS_Shape vertex = BRepBuilderAPI_MakeVertex (point).Shape ();
  const Bnd_Box spot = get_box (vertex);
  std::multimap<double, const TopoDS_Shape *> by_box;
  double least = INFINITY;
  TopoDS_Shape nearest;

  for (const auto &[shape, box] : shapes)
    if (!box.IsVoid ())
      by_box.emplace (box.Distance (spot), &shape);

  for (auto each = by_box.begin (); each != by_box.end () && each->first < least; ++each) {
    const double distance =
      counts (*each->second) ? BRepExtrema_DistShapeShape (vertex, *each->second).Value () : least;

    if (distance < least - Precision::Confusion ()) {
      least = distance;
      nearest = *each->second;
    }
  }

  reach.Add (point);
  reach.Enlarge (nearest.IsNull () ? 0 : least);
  return nearest;
}

bool
runs_along (const TopoDS_Shape &edge, const gp_Dir &direction)
{
  const BRepAdaptor_Curve curve (TopoDS::Edge (edge));

  return curve.GetType () == GeomAbs_Line &&
         curve.Line ().Direction ().IsParallel (direction, same_direction);
}

Shapes
list_candidates (const Survey &solid, const MtCadStep &step, Bnd_Box &reach)
{
  const gp_Pnt point = get_column (step.map, 3);
  const auto sharp = [&] (const TopoDS_Shape &edge) { return is_sharp (solid, edge); };
  Shapes edges;

  if (step.edges == MT_CAD_EDGES_NEAREST)
    return list (find_nearest (solid.edges, point, sharp, reach), TopAbs_EDGE);
  if (step.edges == MT_CAD_EDGES_FACE)
    return list (find_nearest (
                   solid.faces, point, [] (const TopoDS_Shape &) { return true; }, reach),
                 TopAbs_EDGE);

  for (const auto &[edge, box] : solid.edges)
    if (step.edges == MT_CAD_EDGES_ALL ||
        (sharp (edge) &&
         runs_along (edge, get_column (step.map, static_cast<int> (step.edges - MT_CAD_EDGES_X)))))
      edges.push_back (edge);

  return edges;
}

gp_Vec
get_direction (const TopoDS_Shape &edge, const TopoDS_Shape &vertex)
{
  return BRepAdaptor_Curve (TopoDS::Edge (edge))
    .DN (BRep_Tool::Parameter (TopoDS::Vertex (vertex), TopoDS::Edge (edge)), 1);
}

/* With the edges that go on from them smoothly, which a blend follows. */
Bnd_Box
get_box_of_chains (const Survey &solid, Shapes edges)
{
  ShapeMap<bool> seen;
  Bnd_Box box;

  for (size_t i = 0; i < edges.size (); i++) {
    const TopoDS_Shape edge = edges[i];

    box.Add (get_box (edge));
    for (const TopoDS_Shape &vertex : list (edge, TopAbs_VERTEX))
      for (const TopoDS_Shape &next : solid.edges_of_vertex (vertex))
        if (!next.IsSame (edge) && !seen.IsBound (next) && is_sharp (solid, next) &&
            get_direction (edge, vertex).IsParallel (get_direction (next, vertex), smooth) &&
            seen.Bind (next, true))
          edges.push_back (next);
  }

  return box;
}

/* In a sharp corner, a fillet runs out further than its radius. */
Choice
choose (const Survey &solid, const Step &step)
{
  Choice choice = { &step, {}, {} };
  Bnd_Box sought;

  for (const TopoDS_Shape &edge : list_candidates (solid, step.plain, sought))
    if (is_sharp (solid, edge))
      choice.edges.push_back (edge);

  choice.reach = get_box_of_chains (solid, choice.edges);
  choice.reach.Enlarge (2 * step.plain.sizes[0]);
  choice.reach.Add (sought);
  return choice;
}

bool
is_overtaken (const Blend &blend, const Choice &choice)
{
  const auto meets = [&] (const Bnd_Box &box) {
    return choice.edges.empty () || !box.IsOut (choice.reach);
  };

  return std::any_of (blend.overtakers.begin (), blend.overtakers.end (), meets);
}

/* An edge takes those that go on from it smoothly along, and must not be named again. */
template <typename Maker>
TopoDS_Shape
make (const TopoDS_Shape &solid, const std::vector<std::pair<TopoDS_Edge, double>> &edges)
{
  try {
    OCC_CATCH_SIGNALS
    Maker maker (solid);

    for (const auto &[edge, size] : edges)
      if (maker.Contour (edge) == 0)
        maker.Add (size, edge);
    maker.Build ();
    if (maker.IsDone () && BRepCheck_Analyzer (maker.Shape ()).IsValid ())
      return list (maker.Shape (), TopAbs_SOLID).at (0);
  } catch (const Standard_Failure &) {
    throw Failure{ MT_CAD_BAD_BLEND };
  }

  throw Failure{ MT_CAD_BAD_BLEND };
}

/* A flat face has no curves in its plane until it is given them, and OpenCASCADE would work out
 * those of all its edges anew for each one that it blends. */
void
prepare_faces (const Survey &surveyed, const std::vector<Choice> &choices)
{
  ShapeMap<bool> seen;

  for (const Choice &choice : choices)
    for (const TopoDS_Shape &edge : choice.edges)
      for (const TopoDS_Shape &face : surveyed.faces_of_edge (edge))
        for (const TopoDS_Shape &each :
             seen.Bind (face, true) ? list (face, TopAbs_EDGE) : Shapes ())
          BRepLib::BuildPCurveForEdgeOnPlane (TopoDS::Edge (each), TopoDS::Face (face));
}

void
apply (Shapes &solids, const Survey &surveyed, const std::vector<Choice> &choices)
{
  std::map<size_t, std::vector<std::pair<TopoDS_Edge, double>>> by_solid;

  for (const Choice &choice : choices)
    for (const TopoDS_Shape &edge : choice.edges)
      by_solid[surveyed.solid_of_edge (edge)].emplace_back (TopoDS::Edge (edge),
                                                            choice.step->plain.sizes[0]);

  for (const auto &[index, edges] : by_solid)
    solids[index] = choices[0].step->plain.kind == MT_CAD_FILLET
                      ? make<BRepFilletAPI_MakeFillet> (solids[index], edges)
                      : make<BRepFilletAPI_MakeChamfer> (solids[index], edges);
}

} // namespace

size_t
blend (Shapes &solids, const std::vector<Blend> &blends)
{
  if (!blends.empty ())
    std::transform (solids.begin (), solids.end (), solids.begin (), unify);

  for (size_t done = 0; done < blends.size ();) {
    const Survey surveyed = survey (solids);
    std::vector<Choice> choices;

    for (; done < blends.size (); done++) {
      const Choice next = choose (surveyed, *blends[done].step);
      const auto waits_for = [&] (const Choice &other) {
        return next.edges.empty () || other.step->plain.kind != next.step->plain.kind ||
               !other.reach.IsOut (next.reach);
      };

      if (std::any_of (choices.begin (), choices.end (), waits_for))
        break;
      if (is_overtaken (blends[done], next))
        return done;
      if (next.edges.empty ())
        throw Failure{ MT_CAD_NO_EDGE };
      choices.push_back (next);
    }

    prepare_faces (surveyed, choices);
    apply (solids, surveyed, choices);
  }

  return blends.size ();
}
