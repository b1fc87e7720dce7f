/* What is made of finished solids: triangles and a volume, or a STEP file. */
#include "cad/converter/answer.h"
#include "cad/converter/modelling.h"

#include <BRepGProp.hxx>
#include <GProp_GProps.hxx>
#include <Interface_Static.hxx>
#include <Quantity_Color.hxx>
#include <STEPCAFControl_Writer.hxx>
#include <TDataStd_Name.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <sys/mman.h>

namespace
{

uint32_t
find_main_colour (const Workpiece &workpiece)
{
  for (const TopoDS_Shape &face : list (gather (workpiece.solids), TopAbs_FACE))
    if (const auto entry = workpiece.palette.find (face); entry && entry->paint.own != 0)
      return entry->paint.own;

  return 0;
}

/* The faces that a void or a blend has made are coloured like the rest. */
std::vector<Body>
list_painted (const Workpiece &workpiece)
{
  Setting setting;
  std::vector<Body> bodies;

  setting.fallback_colour = find_main_colour (workpiece);
  for (const TopoDS_Shape &solid : workpiece.solids) {
    ShapeMap<Paint> paints;

    for (const TopoDS_Shape &face : list (solid, TopAbs_FACE))
      paints.Bind (face, workpiece.palette.find (face).value_or (Palette::Entry ()).paint);

    const std::shared_ptr<Piece> piece = make_solid (solid, paints);

    piece->is_meshed = true;
    bodies.push_back ({ piece, setting });
  }

  return bodies;
}

void
add_volume (std::string &answer, const Shapes &solids)
{
  GProp_GProps whole;

  BRepGProp::VolumeProperties (gather (solids), whole);

  const gp_Pnt centre = whole.CentreOfMass ();
  const gp_Mat inertia = whole.MatrixOfInertia ();
  const MtCadVolume volume = { whole.Mass (),
                               { centre.X (), centre.Y (), centre.Z () },
                               { inertia (1, 1), inertia (2, 2), inertia (3, 3) },
                               { inertia (1, 2), inertia (1, 3), inertia (2, 3) } };

  if (volume.volume <= 0)
    throw Failure{ MT_CAD_BAD_BOOLEAN };
  add_record (answer, MT_CAD_VOLUME, 0, &volume, sizeof volume);
}

void
set_name (const TDF_Label &label, const std::string &name)
{
  TDataStd_Name::Set (label, TCollection_ExtendedString (name.c_str (), true));
}

void
set_colour (const TDF_Label &label, uint32_t colour)
{
  const auto share = [&] (int shift) { return (colour >> shift & 255) / 255.0; };

  if (colour != 0)
    XCAFDoc_DocumentTool::ColorTool (label)->SetColor (
      label, Quantity_Color (share (24), share (16), share (8), Quantity_TOC_sRGB),
      XCAFDoc_ColorSurf);
}

TDF_Label
add_product (XCAFDoc_ShapeTool &shapes, const JobPart &part)
{
  uint32_t colour = part.plain.colour;
  Shapes solids;

  for (const Steps &steps : part.solids) {
    const Workpiece workpiece = carry_out (steps);
    const bool needs_tidying = steps.size () > 1 && workpiece.has_exact_volume;

    colour = colour != 0 ? colour : find_main_colour (workpiece);
    for (const TopoDS_Shape &solid : workpiece.solids)
      solids.push_back (needs_tidying ? unify (solid) : solid);
  }

  const MtCadMap &stretch = part.plain.stretch;
  const bool is_stretched = stretch.columns[0][0] != stretch.columns[1][1] ||
                            stretch.columns[0][0] != stretch.columns[2][2];
  const TopoDS_Shape whole = solids.size () == 1 ? solids[0] : gather (solids);
  const TDF_Label product =
    shapes.AddShape (is_stretched ? copy_to (whole, stretch) : whole, false);

  set_name (product, part.name);
  set_colour (product, colour);
  return product;
}

/* OpenCASCADE 7.6 writes only to a path. */
std::string
spell (const Handle (TDocStd_Document) & document)
{
  const std::string path = "/proc/self/fd/" + std::to_string (memfd_create ("step", 0));
  STEPCAFControl_Writer writer;
  std::ostringstream text;

  Interface_Static::SetIVal ("write.surfacecurve.mode", 0);
  if (!writer.Transfer (document) || writer.Write (path.c_str ()) != IFSelect_RetDone)
    throw Failure{ MT_CAD_OUT_OF_MEMORY };

  text << std::ifstream (path, std::ios::binary).rdbuf ();
  return text.str ();
}

} // namespace

std::string
build_solid (const Steps &steps, const Fineness &fineness)
{
  Workpiece workpiece = carry_out (steps);
  std::string answer;

  split_at_seams (workpiece);
  mesh_workpiece (workpiece, fineness);
  add_bodies (answer, list_painted (workpiece), fineness);
  if (workpiece.has_exact_volume)
    add_volume (answer, workpiece.solids);
  return answer;
}

/* A first part with no solids is the assembly that holds the others. */
std::string
write_step (const std::vector<JobPart> &parts)
{
  const Model model = new_model ();
  const Handle (XCAFDoc_ShapeTool) shapes =
    XCAFDoc_DocumentTool::ShapeTool (model.document->Main ());
  std::string answer;

  if (parts.at (0).solids.empty ()) {
    const TDF_Label assembly = shapes->NewShape ();

    set_name (assembly, parts[0].name);
    for (auto part = parts.begin () + 1; part != parts.end (); ++part)
      set_name (shapes->AddComponent (assembly, add_product (*shapes, *part),
                                      to_similarity (part->plain.frame)),
                part->name);
    shapes->UpdateAssemblies ();
  } else {
    add_product (*shapes, parts[0]);
  }

  add_remark (answer, MT_CAD_DOCUMENT, 0, spell (model.document));
  return answer;
}
