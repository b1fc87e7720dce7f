/* The mesher of OpenCASCADE 8.0 often fails on a face that goes all the way round and is trimmed
 * across its seam. Such a solid has its round faces split into sectors. Older ones do better
 * without. */
#include "cad/converter/modelling.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <ShapeBuild_ReShape.hxx>
#include <ShapeUpgrade_ShapeDivideClosed.hxx>
#include <Standard_Version.hxx>
#include <TopoDS.hxx>

#include <algorithm>

namespace
{

constexpr bool is_needed = OCC_VERSION_MAJOR >= 8;

bool
is_intersection (const TopoDS_Shape &edge)
{
  if (BRep_Tool::Degenerated (TopoDS::Edge (edge)))
    return false;

  const GeomAbs_CurveType type = BRepAdaptor_Curve (TopoDS::Edge (edge)).GetType ();

  return type != GeomAbs_Line && type != GeomAbs_Circle;
}

bool
is_awkward (const TopoDS_Shape &face)
{
  const GeomAbs_SurfaceType type = BRepAdaptor_Surface (TopoDS::Face (face), false).GetType ();

  if (type != GeomAbs_Cone && type != GeomAbs_Sphere && type != GeomAbs_Torus)
    return false;

  const Shapes edges = list (face, TopAbs_EDGE);

  return edges.size () > 4 || std::any_of (edges.begin (), edges.end (), is_intersection);
}

} // namespace

void
split_at_seams (Workpiece &workpiece)
{
  if (!is_needed)
    return;

  for (TopoDS_Shape &solid : workpiece.solids) {
    const Shapes faces = list (solid, TopAbs_FACE);

    if (std::none_of (faces.begin (), faces.end (), is_awkward))
      continue;

    ShapeUpgrade_ShapeDivideClosed divider (solid);

    divider.SetNbSplitPoints (2);
    if (!divider.Perform ())
      continue;

    solid = divider.Result ();
    for (const TopoDS_Shape &face : faces)
      if (const auto entry = workpiece.palette.find (face))
        for (const TopoDS_Shape &sector : list (divider.GetContext ()->Apply (face), TopAbs_FACE))
          workpiece.palette.paint (sector, entry->paint, entry->is_imported);
  }
}
