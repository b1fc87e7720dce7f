/* The converter's jobs: the steps of a solid are made into shapes, and those are combined. */
#pragma once

#include "cad/converter/converter.h"

#include <Geom_Surface.hxx>

#include <istream>
#include <map>

struct Step {
  MtCadStep plain = {};
  std::vector<MtCadCorner> outline;
  std::vector<MtCadFacet> facets;
  MtCadFile file = {};
  std::string path;
  bool is_step_file = false;
};

using Steps = std::vector<Step>;

struct JobPart {
  MtCadPart plain = {};
  std::string name;
  std::vector<Steps> solids;
};

using Shapes = std::vector<TopoDS_Shape>;

/* A face keeps its surface when it is trimmed, so that is what carries its colour. */
class Palette
{
public:
  struct Entry {
    Handle (Geom_Surface) surface;
    Paint paint;
    bool is_imported = false;
  };

  void paint (const TopoDS_Shape &face, Paint paint, bool is_imported);

  /* A face that is new, as a fillet is, has none. */
  std::optional<Entry> find (const TopoDS_Shape &face) const;

private:
  std::map<const Geom_Surface *, Entry> entries;
};

/* A solid while it is built. */
struct Workpiece {
  Shapes solids; /* Only imports may overlap, or be open shells. */
  Palette palette;
  size_t imported = 0;
  bool has_exact_volume = true;
};

std::vector<JobPart> read_job (std::istream &input);

/* The answers to the two jobs. */
std::string build_solid (const Steps &steps, const Fineness &fineness);
std::string write_step (const std::vector<JobPart> &parts);

Workpiece carry_out (const Steps &steps);

/* For meshing. It changes no form. */
void split_at_seams (Workpiece &workpiece);

/* Gives each of its faces triangles. */
void mesh_workpiece (const Workpiece &workpiece, const Fineness &fineness);

/* Each gives the step's solids where they belong, and paints them. */
Shapes make_primitive (const Step &step, Palette &palette);
Shapes make_import (const Step &step, Workpiece &workpiece);
Shapes make_faceted (const Step &step, Palette &palette);

/* A chamfer or a fillet that has been put off, with the boxes of the steps that have overtaken it.
 */
struct Blend {
  const Step *step;
  std::vector<Bnd_Box> overtakers;
};

/* Applies them in order, and returns how many. That is not all if one would have come out otherwise
 * in its own turn; the @solids are then of no use. */
size_t blend (Shapes &solids, const std::vector<Blend> &blends);

/* Joins the faces that a boolean has left side by side on one surface. */
TopoDS_Shape unify (const TopoDS_Shape &solid);

gp_XYZ get_column (const MtCadMap &map, int index);

/* A copy, whose faces are in the same order. */
TopoDS_Shape copy_to (const TopoDS_Shape &shape, const MtCadMap &map);

/* Of a map that keeps angles. */
gp_Trsf to_similarity (const MtCadMap &map);

TopoDS_Shape gather (const Shapes &shapes);
