/* Carries out the steps of a solid.
 *
 * A boolean takes as long as the whole solid is large, so one for each step would take quadratic
 * time. But steps that lie apart can change places. So they are sorted into rounds, which add and
 * take away by turns, and each round is one boolean with many tools. */
#include "cad/converter/modelling.h"

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepAlgoAPI_Fuse.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <ShapeUpgrade_UnifySameDomain.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>

#include <algorithm>

namespace
{

/* In millimetres. Faces that were meant to coincide do so to the nine decimals of a saved angle. */
constexpr double fuzziness = 1e-6;

struct Tool {
  TopoDS_Shape solid;
  Bnd_Box box;
  size_t round;     /* An odd one takes away. */
  const Step *step; /* NULL for an import, and for what is there already. */
};

using Tools = std::vector<Tool>;

Tool
make_tool (const TopoDS_Shape &solid, size_t round, const Step *step)
{
  Bnd_Box box = get_box (solid);

  box.Enlarge (10 * fuzziness);
  return { solid, box, round, step };
}

Shapes
combine (BRepAlgoAPI_BooleanOperation &&boolean, const TopoDS_Shape &solid, const Shapes &tools)
{
  NCollection_List<TopoDS_Shape> arguments;
  NCollection_List<TopoDS_Shape> others;

  arguments.Append (solid);
  for (const TopoDS_Shape &tool : tools)
    others.Append (tool);

  boolean.SetArguments (arguments);
  boolean.SetTools (others);
  boolean.SetFuzzyValue (fuzziness);
  boolean.SetRunParallel (true);
  boolean.SetToFillHistory (false);
  boolean.SetCheckInverted (false);
  boolean.Build ();
  if (boolean.HasErrors ())
    throw Failure{ MT_CAD_BAD_BOOLEAN };

  return list (boolean.Shape (), TopAbs_SOLID);
}

Shapes
cut (const Shapes &solids, const Tools &tools)
{
  Shapes left;

  for (const TopoDS_Shape &solid : solids) {
    const Bnd_Box box = get_box (solid);
    Shapes near;

    for (const Tool &tool : tools)
      if (!box.IsOut (tool.box))
        near.push_back (tool.solid);
    for (const TopoDS_Shape &piece :
         near.empty () ? Shapes{ solid } : combine (BRepAlgoAPI_Cut (), solid, near))
      left.push_back (piece);
  }

  if (left.empty () && !solids.empty ())
    throw Failure{ MT_CAD_NOTHING_LEFT };
  return left;
}

/* Imported bodies stay as they are, unless something else meets them. */
Shapes
fuse (const Shapes &solids, Tools tools)
{
  Shapes apart;
  Shapes meeting;

  std::reverse (tools.begin (), tools.end ());
  for (const TopoDS_Shape &solid : solids)
    tools.push_back (make_tool (solid, 0, nullptr));
  std::reverse (tools.begin (), tools.end ());

  for (const Tool &tool : tools) {
    const auto meets = [&] (const Tool &other) {
      return other.step != tool.step && !other.box.IsOut (tool.box);
    };

    (std::any_of (tools.begin (), tools.end (), meets) ? meeting : apart).push_back (tool.solid);
  }

  if (meeting.empty ())
    return apart;

  Shapes fused =
    combine (BRepAlgoAPI_Fuse (), meeting[0], { meeting.begin () + 1, meeting.end () });

  if (fused.empty ())
    throw Failure{ MT_CAD_BAD_BOOLEAN };
  fused.insert (fused.end (), apart.begin (), apart.end ());
  return fused;
}

/* The first round of its kind after that of every opposite tool that it may meet. */
void
schedule (Tools &tools, Tool tool)
{
  for (const Tool &earlier : tools)
    if (earlier.round > tool.round && earlier.round % 2 != tool.round % 2 &&
        !earlier.box.IsOut (tool.box))
      tool.round = earlier.round + 1;

  tools.push_back (tool);
}

void
add_and_cut (Workpiece &workpiece, Steps::const_iterator first, Steps::const_iterator end)
{
  std::map<size_t, Tools> rounds;
  Tools tools;

  for (auto step = first; step != end; ++step) {
    const bool is_import = step->plain.kind == MT_CAD_IMPORT;

    for (const TopoDS_Shape &solid :
         is_import ? make_import (*step, workpiece) : make_primitive (*step, workpiece.palette))
      schedule (tools, make_tool (solid, step->plain.is_void, is_import ? nullptr : &*step));
  }

  for (const Tool &tool : tools)
    rounds[tool.round].push_back (tool);
  for (const auto &[round, own] : rounds)
    workpiece.solids = round % 2 == 0 ? fuse (workpiece.solids, own) : cut (workpiece.solids, own);
}

Handle (Geom_Surface) get_surface (const TopoDS_Shape &face)
{
  TopLoc_Location location;

  return BRep_Tool::Surface (TopoDS::Face (face), location);
}

} // namespace

void
Palette::paint (const TopoDS_Shape &face, Paint paint, bool is_imported)
{
  entries[get_surface (face).get ()] = { get_surface (face), paint, is_imported };
}

std::optional<Palette::Entry>
Palette::find (const TopoDS_Shape &face) const
{
  const auto entry = entries.find (get_surface (face).get ());

  return entry != entries.end () ? std::optional (entry->second) : std::nullopt;
}

TopoDS_Shape
gather (const Shapes &shapes)
{
  TopoDS_Compound compound;

  BRep_Builder ().MakeCompound (compound);
  for (const TopoDS_Shape &shape : shapes)
    BRep_Builder ().Add (compound, shape);
  return compound;
}

TopoDS_Shape
unify (const TopoDS_Shape &solid)
{
  ShapeUpgrade_UnifySameDomain unifier (solid);

  unifier.Build ();
  return unifier.Shape ();
}

Workpiece
carry_out (const Steps &steps)
{
  const auto is_blend = [] (const Step &step) { return step.plain.kind >= MT_CAD_CHAMFER; };
  Workpiece workpiece;

  for (auto first = steps.begin (); first != steps.end ();) {
    const auto blends = std::find_if (first, steps.end (), is_blend);
    const auto end = std::find_if_not (blends, steps.end (), is_blend);

    add_and_cut (workpiece, first, blends);
    if (blends != end)
      blend (workpiece, blends, end);
    first = end;
  }

  return workpiece;
}
