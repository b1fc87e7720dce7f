/* Meshes a solid that was built. OpenCASCADE does the curved faces. For a flat one it would take
 * time that grows with the square of its holes, so those are filled in here, between their
 * neighbours. */
#include "cad/converter/delaunay.h"
#include "cad/converter/modelling.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <ElSLib.hxx>
#include <Poly_PolygonOnTriangulation.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp.hxx>
#include <TopoDS.hxx>
#include <gp_Pln.hxx>

#include <algorithm>

namespace
{

BRepAdaptor_Surface
get_surface (const TopoDS_Shape &face)
{
  return { TopoDS::Face (face), false };
}

/* The corners and the sides of a flat face. */
class Border
{
public:
  void add (const TopoDS_Edge &edge)
  {
    Handle (Poly_PolygonOnTriangulation) polygon;
    Handle (Poly_Triangulation) neighbour;
    TopLoc_Location location;
    size_t last = find (TopExp::FirstVertex (edge));

    BRep_Tool::PolygonOnTriangulation (edge, polygon, neighbour, location);
    for (int i = 2; !polygon.IsNull () && i < polygon->NbNodes (); i++) {
      points.push_back (neighbour->Node (polygon->Node (i)).Transformed (location));
      sides.push_back ({ last, points.size () - 1 });
      last = points.size () - 1;
    }

    sides.push_back ({ last, find (TopExp::LastVertex (edge)) });
  }

  /* It is null if the sides cross. */
  Handle (Poly_Triangulation) fill (const TopoDS_Shape &face) const
  {
    const gp_Pln plane = get_surface (face).Plane ();
    const gp_Trsf back = face.Location ().Transformation ().Inverted ();
    std::vector<Spot> spots (points.size ());

    for (size_t i = 0; i < points.size (); i++)
      ElSLib::Parameters (plane, points[i], spots[i][0], spots[i][1]);

    const std::vector<Triangle> triangles = sides.size () == 3 && points.size () == 3
                                              ? std::vector{ as_it_runs (face) }
                                              : triangulate (spots, sides);

    if (triangles.empty ())
      return {};

    Handle (Poly_Triangulation) filling = new Poly_Triangulation (
      static_cast<int> (points.size ()), static_cast<int> (triangles.size ()), true);
    const auto number = [] (size_t index) { return static_cast<int> (index) + 1; };

    for (size_t i = 0; i < points.size (); i++) {
      filling->SetNode (number (i), points[i].Transformed (back));
      filling->SetUVNode (number (i), { spots[i][0], spots[i][1] });
    }
    for (size_t i = 0; i < triangles.size (); i++)
      filling->SetTriangle (number (i), { number (triangles[i][0]), number (triangles[i][1]),
                                          number (triangles[i][2]) });

    return filling;
  }

private:
  /* A mesh may have slivers with no area, whose way round only their edges know. */
  Triangle as_it_runs (const TopoDS_Shape &face) const
  {
    const TopoDS_Edge edge = TopoDS::Edge (list (face.Oriented (TopAbs_FORWARD), TopAbs_EDGE)[0]);
    const size_t from = indices (TopExp::FirstVertex (edge, true));
    const size_t to = indices (TopExp::LastVertex (edge, true));

    return { from, to, 3 - from - to };
  }

  size_t find (const TopoDS_Vertex &vertex)
  {
    if (!indices.IsBound (vertex)) {
      indices.Bind (vertex, points.size ());
      points.push_back (BRep_Tool::Pnt (vertex));
    }

    return indices (vertex);
  }

  std::vector<gp_Pnt> points;
  std::vector<Side> sides;
  ShapeMap<size_t> indices;
};

void
fill (const TopoDS_Shape &face)
{
  Border border;

  /* An internal edge is where something only touches the face. */
  for (const TopoDS_Shape &edge : list (face, TopAbs_EDGE))
    if (edge.Orientation () != TopAbs_INTERNAL)
      border.add (TopoDS::Edge (edge));
  BRep_Builder ().UpdateFace (TopoDS::Face (face), border.fill (face));
}

/* Whether each of its edges is straight, or gets its points from a curved face. */
bool
can_be_filled (const TopoDS_Shape &face, const ShapeMap<bool> &curved_edges)
{
  const Shapes edges = list (face, TopAbs_EDGE);

  return get_surface (face).GetType () == GeomAbs_Plane &&
         std::all_of (edges.begin (), edges.end (), [&] (const TopoDS_Shape &edge) {
           return curved_edges.IsBound (edge) ||
                  BRepAdaptor_Curve (TopoDS::Edge (edge)).GetType () == GeomAbs_Line;
         });
}

} // namespace

/* Pins and bores are measured against each other, so they come first, and closer. */
void
mesh_workpiece (const Workpiece &workpiece, const Fineness &fineness)
{
  const double size = measure (gather (workpiece.solids));
  Shapes faces = list (gather (workpiece.solids), TopAbs_FACE);
  ShapeMap<bool> curved_edges;
  Shapes cylinders;

  for (const TopoDS_Shape &face : faces) {
    const GeomAbs_SurfaceType type = get_surface (face).GetType ();

    if (type == GeomAbs_Cylinder &&
        !workpiece.palette.find (face).value_or (Palette::Entry ()).is_imported)
      cylinders.push_back (face);
    for (const TopoDS_Shape &edge : type == GeomAbs_Plane ? Shapes () : list (face, TopAbs_EDGE))
      curved_edges.Bind (edge, true);
  }

  const auto flats =
    std::stable_partition (faces.begin (), faces.end (), [&] (const TopoDS_Shape &face) {
      return !can_be_filled (face, curved_edges);
    });

  if (!cylinders.empty () && fineness.sag * size > MT_CAD_CYLINDER_SAG)
    mesh_faces (gather (cylinders), fineness.sides, MT_CAD_CYLINDER_SAG, size);
  if (flats != faces.begin ())
    mesh_faces (gather ({ faces.begin (), flats }), fineness.sides, fineness.sag * size, size);
  std::for_each (flats, faces.end (), fill);
}
