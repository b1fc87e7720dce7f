/* Turns a piece's faces into triangles that face outward and meet exactly. */
#include "cad/converter/converter.h"

#include <BRepAdaptor_Surface.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <Poly_Triangulation.hxx>
#include <TopoDS.hxx>
#include <gp_Cylinder.hxx>

#include <algorithm>
#include <array>
#include <map>

namespace
{

/* The first three are for files, and the others for solids that are built. */
constexpr Fineness finenesses[] = {
  { "coarse", 16, 4e-3 }, { "normal", 36, 1e-3 }, { "fine", 72, 2e-4 },
  { "work", 48, 5e-4 },   { "print", 144, 5e-5 },
};

/* IsNegative () looks only at the scale, and misses the mirrors of IGES. */
bool
mirrors (const gp_Trsf &placement)
{
  return placement.VectorialPart ().Determinant () < 0;
}

void
turn_triangles (Patch &patch)
{
  for (MtCadTriangle &triangle : patch.triangles)
    std::swap (triangle.vertices[1], triangle.vertices[2]);
}

void
turn_over (Patch &patch)
{
  turn_triangles (patch);
  for (gp_Vec &normal : patch.normals)
    normal.Reverse ();
  if (patch.cylinder)
    patch.cylinder->is_hole = !patch.cylinder->is_hole;
}

gp_Vec
get_normal (const BRepAdaptor_Surface &surface, const gp_Pnt2d &at)
{
  gp_Pnt point;
  gp_Vec along;
  gp_Vec across;

  surface.D1 (at.X (), at.Y (), point, along, across);

  const gp_Vec normal = along.Crossed (across);
  const double scale = along.SquareMagnitude () + across.SquareMagnitude ();

  return normal.Magnitude () > 1e-9 * scale ? normal / normal.Magnitude () : gp_Vec ();
}

/* With a left-handed frame, the surface faces its own axis. */
Cylinder
get_cylinder (const BRepAdaptor_Surface &surface)
{
  const gp_Cylinder exact = surface.Cylinder ();
  const gp_Vec axis (exact.Axis ().Direction ());
  double u0 = 0;
  double u1 = 0;
  double v0 = 0;
  double v1 = 0;

  BRepTools::UVBounds (surface.Face (), u0, u1, v0, v1);
  return { { exact.Location ().Translated (axis * v0), exact.Location ().Translated (axis * v1) },
           exact.Radius (),
           u1 - u0,
           !exact.Direct () };
}

Patch
get_patch (const TopoDS_Face &face)
{
  TopLoc_Location location;
  const Handle (Poly_Triangulation) &found = BRep_Tool::Triangulation (face, location);
  Patch patch;

  if (found.IsNull ())
    return patch;

  const BRepAdaptor_Surface surface (TopoDS::Face (face.Located ({}, false)), false);

  for (int i = 1; i <= found->NbNodes (); i++) {
    patch.points.push_back (found->Node (i));
    patch.normals.push_back (found->HasUVNodes () ? get_normal (surface, found->UVNode (i))
                                                  : gp_Vec ());
  }

  for (int i = 1; i <= found->NbTriangles (); i++) {
    const auto corner = [&] (int k) { return static_cast<uint32_t> (found->Triangle (i) (k) - 1); };

    patch.triangles.push_back ({ { corner (1), corner (2), corner (3) } });
  }

  if (surface.GetType () == GeomAbs_Cylinder)
    patch.cylinder = get_cylinder (surface);

  /* OpenCASCADE does not make up for a location that mirrors, and sews faces accordingly. */
  if ((face.Orientation () == TopAbs_REVERSED) != mirrors (location.Transformation ()))
    turn_over (patch);
  transform (patch, location.Transformation ());
  return patch;
}

/* Faces with locations of their own agree on their common points only to within rounding. */
void
weld (Mesh &mesh)
{
  std::map<std::array<double, 3>, gp_Pnt> seen;
  const auto cell = [] (double millimetres) { return std::round (std::ldexp (millimetres, 24)); };

  for (Patch &patch : mesh.patches)
    for (gp_Pnt &point : patch.points)
      point = seen.try_emplace ({ cell (point.X ()), cell (point.Y ()), cell (point.Z ()) }, point)
                .first->second;
}

/* The mesher leaves them at the poles of a ball and the tip of a cone. */
void
drop_collapsed_triangles (Patch &patch)
{
  const auto collapsed = [&] (const MtCadTriangle &triangle) {
    const auto &[a, b, c] = triangle.vertices;
    const auto same = [&] (uint32_t i, uint32_t k) {
      return patch.points[i].IsEqual (patch.points[k], 0);
    };

    return same (a, b) || same (b, c) || same (c, a);
  };

  patch.triangles.erase (
    std::remove_if (patch.triangles.begin (), patch.triangles.end (), collapsed),
    patch.triangles.end ());
}

/* By the volume of the cone from their middle. */
bool
faces_inward (const std::vector<Patch> &patches)
{
  Bnd_Box box;
  double volume = 0;

  for (const Patch &patch : patches)
    for (const gp_Pnt &point : patch.points)
      box.Add (point);

  for (const Patch &patch : patches)
    for (const MtCadTriangle &triangle : patch.triangles) {
      const gp_XYZ middle = (box.CornerMin ().XYZ () + box.CornerMax ().XYZ ()) / 2;
      const auto corner = [&] (int k) {
        return patch.points[triangle.vertices[k]].XYZ () - middle;
      };

      volume += corner (0).DotCross (corner (1), corner (2));
    }

  return volume < 0;
}

/* A lone open face has no inside, so it stays as its file has it. */
void
add_outward (Mesh &mesh, const Piece &piece, const TopoDS_Shape &shape)
{
  std::vector<Patch> patches;

  for (const TopoDS_Shape &face : list (shape, TopAbs_FACE)) {
    patches.push_back (get_patch (TopoDS::Face (face)));
    patches.back ().paint = get_paint (piece.paints, face);
    if (patches.back ().paint.is_facet)
      patches.back ().normals.assign (patches.back ().points.size (), {});
    if (patches.back ().triangles.empty ())
      mesh.unmeshed_faces.push_back (find_middle (face));
  }

  if ((piece.solid || patches.size () > 1) && faces_inward (patches))
    std::for_each (patches.begin (), patches.end (), turn_over);
  std::move (patches.begin (), patches.end (), std::back_inserter (mesh.patches));
}

Mesh
mesh_surfaces (const Piece &piece, const Fineness &fineness)
{
  const double size = measure (piece.shape);
  Mesh mesh;

  if (!piece.is_meshed)
    mesh_faces (piece.shape, fineness.sides, fineness.sag * size, size);
  for (const TopoDS_Shape &shape : list (piece.shape, piece.solid ? TopAbs_SOLID : TopAbs_SHELL))
    add_outward (mesh, piece, shape);

  return mesh;
}

Mesh
copy_triangles (const Piece &piece)
{
  Mesh mesh;

  mesh.patches = piece.patches;
  if ((piece.solid || piece.patches.size () > 1) && faces_inward (mesh.patches))
    std::for_each (mesh.patches.begin (), mesh.patches.end (), turn_over);

  return mesh;
}

} // namespace

const Fineness *
find_fineness (const std::string &name)
{
  for (const Fineness &fineness : finenesses)
    if (name == fineness.name)
      return &fineness;

  return nullptr;
}

void
mesh_faces (const TopoDS_Shape &faces, int sides, double deflection, double size)
{
  IMeshTools_Parameters parameters;

  /* An edge turns by half of this angle from one segment to the next. The default for the shortest
   * segment would leave a small bore in a large plate with few sides. */
  parameters.Angle = 4 * M_PI / sides * (1 + 1e-9);
  parameters.Deflection = std::max (deflection, 10 * Precision::Confusion ());
  parameters.MinSize = std::max (1e-6 * size, Precision::Confusion ());
  parameters.InParallel = true;

  const BRepMesh_IncrementalMesh mesher (faces, parameters);
}

void
transform (Patch &patch, const gp_Trsf &placement)
{
  for (gp_Pnt &point : patch.points)
    point.Transform (placement);
  for (gp_Vec &normal : patch.normals)
    normal.Transform (placement);

  if (patch.cylinder) {
    for (gp_Pnt &end : patch.cylinder->ends)
      end.Transform (placement);
    patch.cylinder->radius *= std::abs (placement.ScaleFactor ());
  }

  if (mirrors (placement))
    turn_triangles (patch);
}

Mesh
make_mesh (const Piece &piece, const Fineness &fineness)
{
  Mesh mesh = piece.shape.IsNull () ? copy_triangles (piece) : mesh_surfaces (piece, fineness);

  weld (mesh);
  for (Patch &patch : mesh.patches) {
    drop_collapsed_triangles (patch);
    mesh.triangles += patch.triangles.size ();
  }

  return mesh;
}
