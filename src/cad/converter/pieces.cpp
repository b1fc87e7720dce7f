/* Puts pieces together, and sews loose faces into solids. */
#include "cad/converter/converter.h"

#include <BRepBndLib.hxx>
#include <BRepBuilderAPI_Sewing.hxx>
#include <BRepClass3d_SolidClassifier.hxx>
#include <BRepLib.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>

#include <algorithm>
#include <map>

namespace
{

/* The gaps that sewing closes, as shares of the size of what is sewn. The wider would swallow fine
 * details, so it is tried only on what the narrower leaves open. */
constexpr double sewing_gaps[] = { 2e-6, 1e-4 };

TopoDS_Solid
fill (const TopoDS_Shape &shell)
{
  TopoDS_Solid solid;

  BRep_Builder ().MakeSolid (solid);
  BRep_Builder ().Add (solid, shell);
  BRepLib::OrientClosedSolid (solid);
  return solid;
}

/* A lone face gets a shell too, since it may close on itself, as a ball's does. */
std::vector<TopoDS_Shape>
list_shells (const TopoDS_Shape &shape)
{
  std::vector<TopoDS_Shape> shells = list (shape, TopAbs_SHELL);

  for (const TopoDS_Shape &face : list (shape, TopAbs_FACE, TopAbs_SHELL)) {
    TopoDS_Shell shell;

    BRep_Builder ().MakeShell (shell);
    BRep_Builder ().Add (shell, face);
    shells.push_back (shell);
  }

  return shells;
}

/* Returns the shells that close, as solids in the order of their faces. The rest stays in @loose.
 */
Pieces
sew (Piece &loose, double gap)
{
  const std::vector<TopoDS_Shape> faces = list (loose.shape, TopAbs_FACE);
  BRepBuilderAPI_Sewing sewing (gap);
  ShapeMap<Paint> paints;
  ShapeMap<size_t> ranks;

  for (const TopoDS_Shape &face : faces)
    sewing.Add (face);
  sewing.Perform ();

  for (size_t i = 0; i < faces.size (); i++)
    for (const TopoDS_Shape &sewn : list (sewing.Modified (faces[i]), TopAbs_FACE)) {
      paints.Bind (sewn, get_paint (loose.paints, faces[i]));
      ranks.Bind (sewn, i);
    }

  std::multimap<size_t, TopoDS_Shape> shells;
  Pieces solids;

  for (const TopoDS_Shape &shell : list_shells (sewing.SewedShape ())) {
    size_t rank = faces.size ();

    for (const TopoDS_Shape &face : list (shell, TopAbs_FACE))
      rank = ranks.IsBound (face) ? std::min (rank, ranks.Find (face)) : rank;
    shells.emplace (rank, shell);
  }

  loose = {};
  for (const auto &[rank, shell] : shells)
    if (BRep_Tool::IsClosed (shell)) {
      solids.push_back (make_solid (fill (shell), paints));
    } else {
      add_shape (loose, shell);
      copy_paints (loose, shell, paints);
    }

  return solids;
}

bool
encloses (const TopoDS_Shape &outer, const TopoDS_Shape &inner)
{
  BRepClass3d_SolidClassifier classifier (outer);

  for (const TopoDS_Shape &vertex : list (inner, TopAbs_VERTEX)) {
    classifier.Perform (BRep_Tool::Pnt (TopoDS::Vertex (vertex)), Precision::Confusion ());
    if (classifier.State () != TopAbs_IN)
      return false;
  }

  return true;
}

void
hollow (Piece &outer, const Piece &cavity)
{
  outer.shape.Free (true);
  for (const TopoDS_Shape &shell : list (cavity.shape, TopAbs_SHELL))
    BRep_Builder ().Add (outer.shape, shell.Reversed ());
  copy_paints (outer, cavity.shape, cavity.paints);
}

/* A sewn shell that lies within another's material is its cavity. The largest go first, so that
 * what lies within a cavity is a solid again. */
void
find_cavities (Pieces &solids)
{
  std::multimap<double, std::pair<size_t, Bnd_Box>, std::greater<>> by_size;

  for (size_t i = 0; i < solids.size (); i++) {
    const Bnd_Box box = get_box (solids[i]->shape);

    by_size.emplace (box.SquareExtent (), std::pair (i, box));
  }

  for (auto inner = by_size.begin (); inner != by_size.end (); ++inner)
    for (auto outer = by_size.begin (); outer != inner; ++outer) {
      const auto &[small, small_box] = inner->second;
      const auto &[large, large_box] = outer->second;

      if (solids[large] && !large_box.IsOut (small_box.CornerMin ()) &&
          !large_box.IsOut (small_box.CornerMax ()) &&
          encloses (solids[large]->shape, solids[small]->shape)) {
        hollow (*solids[large], *solids[small]);
        solids[small] = nullptr;
        break;
      }
    }

  solids.erase (std::remove (solids.begin (), solids.end (), nullptr), solids.end ());
}

} // namespace

std::vector<TopoDS_Shape>
list (const TopoDS_Shape &shape, TopAbs_ShapeEnum type, TopAbs_ShapeEnum outside)
{
  std::vector<TopoDS_Shape> found;

  for (TopExp_Explorer each (shape, type, outside); each.More (); each.Next ())
    found.push_back (each.Current ());
  return found;
}

Paint
get_paint (const ShapeMap<Paint> &paints, const TopoDS_Shape &face)
{
  return paints.IsBound (face) ? paints.Find (face) : Paint{};
}

void
add_shape (Piece &piece, const TopoDS_Shape &shape)
{
  if (piece.shape.IsNull ()) {
    TopoDS_Compound compound;

    BRep_Builder ().MakeCompound (compound);
    piece.shape = compound;
  }

  BRep_Builder ().Add (piece.shape, shape);
}

void
copy_paints (Piece &piece, const TopoDS_Shape &shape, const ShapeMap<Paint> &paints)
{
  for (const TopoDS_Shape &face : list (shape, TopAbs_FACE))
    piece.paints.Bind (face, get_paint (paints, face));
}

std::shared_ptr<Piece>
make_solid (const TopoDS_Shape &solid, const ShapeMap<Paint> &paints)
{
  auto piece = std::make_shared<Piece> ();

  piece->shape = solid;
  piece->solid = true;
  copy_paints (*piece, solid, paints);
  return piece;
}

Bnd_Box
get_box (const TopoDS_Shape &shape)
{
  Bnd_Box box;

  BRepBndLib::Add (shape, box, false);
  return box;
}

gp_Pnt
find_middle (const TopoDS_Shape &shape)
{
  const Bnd_Box box = get_box (shape);

  return box.IsVoid () ? gp_Pnt ()
                       : gp_Pnt ((box.CornerMin ().XYZ () + box.CornerMax ().XYZ ()) / 2);
}

double
measure (const TopoDS_Shape &shape)
{
  return std::sqrt (get_box (shape).SquareExtent ());
}

Pieces
sew_all (Piece loose)
{
  Pieces pieces;

  for (const double gap : sewing_gaps)
    if (!loose.shape.IsNull ())
      for (const auto &solid : sew (loose, gap * measure (loose.shape)))
        pieces.push_back (solid);

  find_cavities (pieces);
  if (!loose.shape.IsNull ())
    pieces.push_back (std::make_shared<Piece> (loose));

  return pieces;
}
