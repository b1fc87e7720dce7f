/* Carries out the steps of a solid.
 *
 * A boolean takes as long as the whole solid is large, so one for each step would take quadratic
 * time. But steps that lie apart can change places. So they are sorted into rounds, which add and
 * take away by turns, and each round is one boolean with many tools. Chamfers and fillets are put
 * off until after those, on trial, since only the solid tells how far they reach. */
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
  boolean.SetNonDestructive (true);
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

bool
is_blend (const Step &step)
{
  return step.plain.kind >= MT_CAD_CHAMFER;
}

class Construction
{
public:
  explicit Construction (const Steps &all) : steps (all)
  {
    for (const Step &step : steps) {
      const bool is_import = step.plain.kind == MT_CAD_IMPORT;
      Tools &own = tools.emplace_back ();

      for (const TopoDS_Shape &solid : is_blend (step) ? Shapes ()
                                       : is_import     ? make_import (step, workpiece)
                                                       : make_primitive (step, workpiece.palette))
        own.push_back (make_tool (solid, step.plain.is_void, is_import ? nullptr : &step));
    }
  }

  /* After a trial has failed, no more is put off than twice what has worked. So little is wasted.
   */
  Workpiece run ()
  {
    size_t most = steps.size ();

    for (size_t first = 0; first < steps.size ();) {
      const size_t end = find_end (first, most);
      const std::vector<Blend> blends = list_blends (first, end);
      Shapes solids = add_and_cut (first, end);
      const size_t count = blend (solids, blends);

      most = count < blends.size () ? count + 1 : std::min (2 * most, steps.size ());
      if (count == blends.size ()) {
        workpiece.solids = solids;
        first = end;
      }
    }

    return workpiece;
  }

private:
  /* After the @most blends, or after one that looks at every edge; and after any that follow at
   * once. */
  size_t find_end (size_t first, size_t most) const
  {
    size_t end = first;

    while (end < steps.size () && (most > 0 || is_blend (steps[end]))) {
      if (is_blend (steps[end]))
        most = most > 0 && steps[end].plain.edges <= MT_CAD_EDGES_FACE ? most - 1 : 0;
      end++;
    }

    return end;
  }

  std::vector<Blend> list_blends (size_t first, size_t end) const
  {
    std::vector<Blend> blends;

    for (size_t i = first; i < end; i++) {
      if (is_blend (steps[i]))
        blends.push_back ({ &steps[i], {} });
      for (const Tool &tool : tools[i])
        for (Blend &earlier : blends)
          earlier.overtakers.push_back (tool.box);
    }

    return blends;
  }

  Shapes add_and_cut (size_t first, size_t end) const
  {
    std::map<size_t, Tools> rounds;
    Shapes solids = workpiece.solids;
    Tools scheduled;

    for (size_t i = first; i < end; i++)
      for (const Tool &tool : tools[i])
        schedule (scheduled, tool);

    for (const Tool &tool : scheduled)
      rounds[tool.round].push_back (tool);
    for (const auto &[round, own] : rounds)
      solids = round % 2 == 0 ? fuse (solids, own) : cut (solids, own);
    return solids;
  }

  const Steps &steps;
  std::vector<Tools> tools; /* Those of each step. */
  Workpiece workpiece;
};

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
  return Construction (steps).run ();
}
