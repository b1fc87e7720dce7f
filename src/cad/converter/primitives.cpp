/* Makes the solid of one step, and puts it in its place. */
#include "cad/converter/modelling.h"

#include <BRepBuilderAPI_GTransform.hxx>
#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BRepBuilderAPI_Transform.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <BRepPrimAPI_MakeTorus.hxx>
#include <GC_MakeArcOfCircle.hxx>
#include <Geom_TrimmedCurve.hxx>
#include <TopoDS_Face.hxx>
#include <TopoDS_Vertex.hxx>
#include <gp_GTrsf.hxx>

namespace
{

constexpr double noise = 1e-8;

gp_Pnt
place (const Step &step, double x, double y)
{
  return step.plain.kind == MT_CAD_EXTRUSION ? gp_Pnt (x, y, step.plain.sizes[0])
                                             : gp_Pnt (x, 0, y);
}

TopoDS_Edge
make_side (const Step &step, const std::vector<TopoDS_Vertex> &vertices, size_t index)
{
  const size_t next = (index + 1) % vertices.size ();
  const MtCadCorner &from = step.outline[index];
  const MtCadCorner &to = step.outline[next];

  if (from.bulge == 0)
    return BRepBuilderAPI_MakeEdge (vertices[index], vertices[next]);

  const gp_Pnt middle = place (step, (from.x + to.x + from.bulge * (to.y - from.y)) / 2,
                               (from.y + to.y - from.bulge * (to.x - from.x)) / 2);
  const GC_MakeArcOfCircle arc (place (step, from.x, from.y), middle, place (step, to.x, to.y));

  return BRepBuilderAPI_MakeEdge (Handle (Geom_Curve) (arc.Value ()), vertices[index],
                                  vertices[next]);
}

TopoDS_Face
make_face (const Step &step)
{
  std::vector<TopoDS_Vertex> vertices;
  BRepBuilderAPI_MakeWire wire;

  vertices.reserve (step.outline.size ());
  for (const MtCadCorner &corner : step.outline)
    vertices.push_back (BRepBuilderAPI_MakeVertex (place (step, corner.x, corner.y)));
  for (size_t i = 0; i < vertices.size (); i++)
    wire.Add (make_side (step, vertices, i));

  return BRepBuilderAPI_MakeFace (wire.Wire (), true);
}

TopoDS_Shape
make_in_own_frame (const Step &step)
{
  const auto &[first, second] = step.plain.sizes;

  switch (step.plain.kind) {
  case MT_CAD_EXTRUSION:
    return BRepPrimAPI_MakePrism (make_face (step), gp_Vec (0, 0, second - first));
  case MT_CAD_REVOLUTION:
    return BRepPrimAPI_MakeRevol (make_face (step), gp::OZ (), first);
  case MT_CAD_SPHERE:
    return BRepPrimAPI_MakeSphere (first).Shape ();
  default:
    return BRepPrimAPI_MakeTorus (first, second).Shape ();
  }
}

bool
keeps_angles (const MtCadMap &map)
{
  const double square = get_column (map, 0).SquareModulus ();

  for (int i = 0; i < 3; i++)
    if (std::abs (get_column (map, i).SquareModulus () - square) > noise * square ||
        std::abs (get_column (map, i).Dot (get_column (map, (i + 1) % 3))) > noise * square)
      return false;

  return true;
}

} // namespace

gp_XYZ
get_column (const MtCadMap &map, int index)
{
  return { map.columns[index][0], map.columns[index][1], map.columns[index][2] };
}

gp_Trsf
to_similarity (const MtCadMap &map)
{
  const auto &[x, y, z, origin] = map.columns;
  gp_Trsf similarity;

  similarity.SetValues (x[0], y[0], z[0], origin[0], x[1], y[1], z[1], origin[1], x[2], y[2], z[2],
                        origin[2]);
  return similarity;
}

/* A stretch turns every surface into a spline. */
TopoDS_Shape
copy_to (const TopoDS_Shape &shape, const MtCadMap &map)
{
  if (keeps_angles (map))
    return BRepBuilderAPI_Transform (shape, to_similarity (map), true);

  const gp_Mat axes (get_column (map, 0), get_column (map, 1), get_column (map, 2));

  return BRepBuilderAPI_GTransform (shape, gp_GTrsf (axes, get_column (map, 3)), true);
}

Shapes
make_primitive (const Step &step, Palette &palette)
{
  const TopoDS_Shape solid = copy_to (make_in_own_frame (step), step.plain.map);

  for (const TopoDS_Shape &face : list (solid, TopAbs_FACE))
    palette.paint (face, { step.plain.colour }, false);
  return list (solid, TopAbs_SOLID);
}
