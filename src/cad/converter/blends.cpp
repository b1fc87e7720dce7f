/* Chamfers and fillets. Edges have no names that would outlast a change of size, so each step finds
 * its own by where they lie. Steps that follow each other and lie apart are made at once. */
#include "cad/converter/modelling.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepCheck_Analyzer.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepFilletAPI_MakeChamfer.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <BRep_Tool.hxx>
#include <ChFi3d.hxx>
#include <Standard_ErrorHandler.hxx>
#include <TopoDS.hxx>

#include <algorithm>
#include <functional>

namespace
{

constexpr double same_direction = 1e-6;

/* The edges and faces of a solid, each once, in an order that is the same on every run. */
struct Survey {
  std::vector<std::pair<TopoDS_Shape, Bnd_Box>> edges;
  std::vector<std::pair<TopoDS_Shape, Bnd_Box>> faces;
  ShapeMap<Shapes> faces_of_edge;
  ShapeMap<size_t> solid_of_edge;
};

struct Choice {
  const Step *step;
  Shapes edges;
  Bnd_Box reach;
};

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
        }
        found.faces_of_edge (edge).push_back (face);
      }
    }

  return found;
}

bool
is_sharp (const Survey &solid, const TopoDS_Shape &edge)
{
  const Shapes &faces = solid.faces_of_edge (edge);

  return faces.size () == 2 && !faces[0].IsSame (faces[1]) &&
         !BRep_Tool::Degenerated (TopoDS::Edge (edge)) &&
         !ChFi3d::IsTangentFaces (TopoDS::Edge (edge), TopoDS::Face (faces[0]),
                                  TopoDS::Face (faces[1]));
}

/* It is null if none @counts. */
TopoDS_Shape
find_nearest (const std::vector<std::pair<TopoDS_Shape, Bnd_Box>> &shapes, const gp_Pnt &point,
              const std::function<bool (const TopoDS_Shape &)> &counts)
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
list_candidates (const Survey &solid, const MtCadStep &step)
{
  const gp_Pnt point = get_column (step.map, 3);
  const auto sharp = [&] (const TopoDS_Shape &edge) { return is_sharp (solid, edge); };
  Shapes edges;

  if (step.edges == MT_CAD_EDGES_NEAREST)
    return list (find_nearest (solid.edges, point, sharp), TopAbs_EDGE);
  if (step.edges == MT_CAD_EDGES_FACE)
    return list (find_nearest (solid.faces, point, [] (const TopoDS_Shape &) { return true; }),
                 TopAbs_EDGE);

  for (const auto &[edge, box] : solid.edges)
    if (step.edges == MT_CAD_EDGES_ALL ||
        (sharp (edge) &&
         runs_along (edge, get_column (step.map, static_cast<int> (step.edges - MT_CAD_EDGES_X)))))
      edges.push_back (edge);

  return edges;
}

Choice
choose (const Survey &solid, const Step &step)
{
  Choice choice = { &step, {}, {} };

  for (const TopoDS_Shape &edge : list_candidates (solid, step.plain))
    if (is_sharp (solid, edge)) {
      choice.edges.push_back (edge);
      choice.reach.Add (get_box (edge));
    }

  choice.reach.Enlarge (step.plain.sizes[0]);
  return choice;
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

void
blend (Workpiece &workpiece, Steps::const_iterator first, Steps::const_iterator end)
{
  std::transform (workpiece.solids.begin (), workpiece.solids.end (), workpiece.solids.begin (),
                  unify);

  while (first != end) {
    const Survey surveyed = survey (workpiece.solids);
    std::vector<Choice> choices = { choose (surveyed, *first) };

    if (choices[0].edges.empty ())
      throw Failure{ MT_CAD_NO_EDGE };

    while (++first != end && first->plain.kind == choices[0].step->plain.kind) {
      const Choice next = choose (surveyed, *first);
      const auto meets = [&] (const Choice &other) { return !other.reach.IsOut (next.reach); };

      if (next.edges.empty () || std::any_of (choices.begin (), choices.end (), meets))
        break;
      choices.push_back (next);
    }

    apply (workpiece.solids, surveyed, choices);
  }
}
