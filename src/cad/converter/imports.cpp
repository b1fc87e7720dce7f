/* Finds the exact bodies that a part's triangles were made from. They are known by those triangles,
 * since their file may have changed since it was read. */
#include "cad/converter/modelling.h"

#include <algorithm>

namespace
{

constexpr double sameness = 1e-7;

struct Surface {
  double area = 0;
  gp_XYZ moment;
};

void
add_triangles (Surface &surface, const Body &body, const Fineness &fineness)
{
  for (Patch patch : make_mesh (*body.piece, fineness).patches) {
    transform (patch, body.setting.placement);
    for (const MtCadTriangle &triangle : patch.triangles) {
      const auto corner = [&] (int k) { return patch.points[triangle.vertices[k]].XYZ (); };
      const double area = (corner (1) - corner (0)).CrossMagnitude (corner (2) - corner (0)) / 2;

      surface.area += area;
      surface.moment += (corner (0) + corner (1) + corner (2)) * (area / 3);
    }
  }
}

bool
are_meant (const std::vector<Body> &bodies, const MtCadFile &file)
{
  const gp_Pnt centre (file.centre[0], file.centre[1], file.centre[2]);
  Surface surface;
  Bnd_Box box;

  for (const Body &body : bodies) {
    if (body.piece->shape.IsNull () || !body.piece->solid)
      return false;
    box.Add (get_box (body.piece->shape).Transformed (body.setting.placement));
  }

  if (box.IsOut (centre))
    return false;

  for (const Body &body : bodies)
    add_triangles (surface, body, *find_fineness (file.fineness));
  return std::abs (surface.area - file.area) <= sameness * file.area &&
         centre.Distance (surface.moment / surface.area) <=
           sameness * std::sqrt (box.SquareExtent ());
}

const std::vector<Body> &
load_once (const Step &step)
{
  static std::map<std::string, std::vector<Body>> files;
  const auto [entry, is_new] = files.try_emplace (step.path);

  if (is_new)
    entry->second = list_bodies ((step.is_step_file ? load_step : load_iges) (step.path.c_str ()));
  return entry->second;
}

/* One body of the file, all of them, or none. */
std::vector<Body>
find_bodies (const Step &step)
{
  const std::vector<Body> &all = load_once (step);

  for (const Body &body : all)
    if (are_meant ({ body }, step.file))
      return { body };

  return all.size () > 1 && are_meant (all, step.file) ? all : std::vector<Body> ();
}

MtCadMap
compose (const MtCadMap &outer, const gp_Trsf &inner)
{
  MtCadMap map = {};

  for (int column = 0; column < 4; column++) {
    gp_XYZ image = column == 3 ? get_column (outer, 3) : gp_XYZ ();

    for (int k = 0; k < 3; k++)
      image += get_column (outer, k) * inner.Value (k + 1, column + 1);
    image.Coord (map.columns[column][0], map.columns[column][1], map.columns[column][2]);
  }

  return map;
}

TopoDS_Shape
place_body (const Body &body, const Step &step, Palette &palette)
{
  const TopoDS_Shape solid =
    copy_to (body.piece->shape, compose (step.plain.map, body.setting.placement));
  const Shapes originals = list (body.piece->shape, TopAbs_FACE);
  const Shapes faces = list (solid, TopAbs_FACE);

  for (size_t i = 0; i < faces.size (); i++) {
    const uint32_t own =
      choose_colour (get_paint (body.piece->paints, originals.at (i)), body.setting);

    palette.paint (faces[i], { step.plain.colour != 0 ? step.plain.colour : own }, true);
  }

  return solid;
}

} // namespace

Shapes
make_import (const Step &step, Workpiece &workpiece)
{
  Shapes solids;

  for (const Body &body : step.path.empty () ? std::vector<Body> () : find_bodies (step))
    solids.push_back (place_body (body, step, workpiece.palette));

  workpiece.imported += solids.size ();
  workpiece.has_exact_volume =
    workpiece.has_exact_volume && !solids.empty () && workpiece.imported == 1;
  return solids.empty () ? make_faceted (step, workpiece.palette) : solids;
}
