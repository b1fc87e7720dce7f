/* Walks a document's assemblies down to solids, with their names and colours. */
#include "cad/converter/tessellation.h"

#include <BRepBuilderAPI_Transform.hxx>
#include <Quantity_ColorRGBA.hxx>
#include <TDataStd_Name.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include <algorithm>
#include <map>
#include <strings.h>

namespace
{

bool
is_junk (const std::string &name)
{
  const auto is = [&] (const char *word) { return strcasecmp (name.c_str (), word) == 0; };
  const auto starts = [&] (const char *start) { return name.rfind (start, 0) == 0; };
  const auto words = { "assembly", "compound", "compsolid", "face",   "none",
                       "shell",    "solid",    "unknown",   "unnamed" };

  return name.find_first_not_of (' ') == std::string::npos || starts ("Open CASCADE") ||
         starts ("=>") || std::any_of (words.begin (), words.end (), is);
}

std::string
get_name (const TDF_Label &label)
{
  Handle (TDataStd_Name) attribute;

  if (!label.FindAttribute (TDataStd_Name::GetID (), attribute))
    return "";

  const std::string name = TCollection_AsciiString (attribute->Get ()).ToCString ();

  return is_junk (name) ? "" : name;
}

/* CAD programs call an instance "motor:2" or "motor <2>". Others give it a mere serial number. */
std::string
name_instance (const TDF_Label &instance, const TDF_Label &product)
{
  const std::string own = get_name (instance);
  const std::string name = get_name (product);

  return !name.empty () && own.rfind (name, 0) == 0 ? own : name;
}

class Walk
{
public:
  explicit Walk (const Model &walked)
      : model (walked), colours (XCAFDoc_DocumentTool::ColorTool (walked.document->Main ()))
  {
  }

  std::vector<Body> run ()
  {
    NCollection_Sequence<TDF_Label> roots;

    XCAFDoc_DocumentTool::ShapeTool (model.document->Main ())->GetFreeShapes (roots);
    for (const TDF_Label &root : roots) {
      Setting setting;

      setting.group = std::make_shared<Group> (Group{ nullptr, get_name (root) });
      visit (root, setting);
    }

    for (const auto &piece : sew_all (strays))
      bodies.push_back ({ piece, {} });

    drop_repeated_tessellations (bodies);

    /* Saved assemblies know exact bodies by numbers and suffixes that count no tessellations. */
    std::stable_partition (bodies.begin (), bodies.end (),
                           [] (const Body &body) { return !body.piece->shape.IsNull (); });
    return std::move (bodies);
  }

private:
  uint32_t get_colour (const TDF_Label &label, uint32_t otherwise = 0) const
  {
    Quantity_ColorRGBA colour;
    double shares[4];
    uint32_t packed = 0;

    if (!colours->GetColor (label, XCAFDoc_ColorSurf, colour) &&
        !colours->GetColor (label, XCAFDoc_ColorGen, colour))
      return otherwise;

    colour.GetRGB ().Values (shares[0], shares[1], shares[2], Quantity_TOC_sRGB);
    shares[3] = colour.Alpha ();
    for (const double share : shares)
      packed =
        packed << 8 | static_cast<uint32_t> (std::lround (255 * std::clamp (share, 0.0, 1.0)));

    return packed;
  }

  /* The smallest shape that has a colour gives it to a face. */
  ShapeMap<Paint> get_paints (const TDF_Label &product) const
  {
    std::multimap<TopAbs_ShapeEnum, TDF_Label> largest_first;
    NCollection_Sequence<TDF_Label> labels;
    ShapeMap<Paint> paints;

    XCAFDoc_ShapeTool::GetSubShapes (product, labels);
    labels.Prepend (product);
    for (const TDF_Label &label : labels)
      if (get_colour (label) != 0 && !XCAFDoc_ShapeTool::GetShape (label).IsNull ())
        largest_first.emplace (XCAFDoc_ShapeTool::GetShape (label).ShapeType (), label);

    for (const auto &[type, label] : largest_first) {
      const uint32_t colour = get_colour (label);

      for (const TopoDS_Shape &face : list (XCAFDoc_ShapeTool::GetShape (label), TopAbs_FACE))
        paints.Bind (face, type == TopAbs_FACE ? Paint{ colour, 0 } : Paint{ 0, colour });
    }

    return paints;
  }

  /* A product's only solid goes by the product's name. */
  Pieces take_apart (const TDF_Label &product) const
  {
    const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape (product);
    const std::vector<TopoDS_Shape> solids = list (shape, TopAbs_SOLID);
    const ShapeMap<Paint> paints = get_paints (product);
    Pieces pieces;
    Piece loose;
    std::vector<TopoDS_Shape> stand_ins;

    for (const TopoDS_Shape &solid : solids) {
      const std::string *name = model.solid_names.Seek (solid.Located ({}, false));

      pieces.push_back (make_solid (solid, paints));
      if (name != nullptr && !is_junk (*name) &&
          (solids.size () > 1 || get_name (product).empty ()))
        pieces.back ()->name = *name;
    }

    for (const TopoDS_Shape &face : list (shape, TopAbs_FACE, TopAbs_SOLID))
      if (model.stand_ins.IsBound (face.Located ({}, false)))
        stand_ins.push_back (face);
      else
        add_shape (loose, face);
    copy_paints (loose, loose.shape, paints);

    if (model.scattered && loose.paints.Size () == 1)
      pieces.push_back (std::make_shared<Piece> (loose));
    else
      for (const auto &piece : sew_all (loose))
        pieces.push_back (piece);

    const Pieces tessellated = gather_tessellations (model, stand_ins, paints);
    const bool is_alone = solids.size () + tessellated.size () == 1 && !get_name (product).empty ();

    for (const auto &piece : tessellated) {
      if (is_alone || is_junk (piece->name))
        piece->name.clear ();
      pieces.push_back (piece);
    }

    return pieces;
  }

  void add_strays (const Piece &piece, const Setting &setting)
  {
    for (const TopoDS_Shape &face : list (piece.shape, TopAbs_FACE)) {
      const TopoDS_Shape placed = BRepBuilderAPI_Transform (face, setting.placement, true).Shape ();

      add_shape (strays, placed);
      strays.paints.Bind (placed, { choose_colour (get_paint (piece.paints, face), setting), 0 });
    }
  }

  void place (const TDF_Label &product, const Setting &setting)
  {
    const auto [known, is_new] = products.try_emplace (product.Tag ());

    if (is_new)
      known->second = take_apart (product);

    for (const auto &piece : known->second)
      if (model.scattered && !piece->solid)
        add_strays (*piece, setting);
      else
        bodies.push_back ({ piece, setting });
  }

  void visit (const TDF_Label &label, Setting setting)
  {
    NCollection_Sequence<TDF_Label> components;
    TDF_Label product;

    if (XCAFDoc_ShapeTool::GetReferredShape (label, product)) {
      setting.placement.Multiply (XCAFDoc_ShapeTool::GetLocation (label).Transformation ());
      setting.colour = get_colour (label, setting.colour);
      setting.group =
        std::make_shared<Group> (Group{ setting.group, name_instance (label, product) });
      visit (product, setting);
      return;
    }

    setting.fallback_colour = get_colour (label, setting.fallback_colour);
    if (const std::string name = get_name (label); !name.empty ())
      setting.fallback_name = name;

    if (!XCAFDoc_ShapeTool::GetComponents (label, components))
      place (label, setting);
    for (const TDF_Label &component : components)
      visit (component, setting);
  }

  const Model &model;
  Handle (XCAFDoc_ColorTool) colours;
  std::map<int, Pieces> products; /* By the tags of their labels, which are siblings. */
  Piece strays;                   /* Faces that may continue those of other products. */
  std::vector<Body> bodies;
};

} // namespace

uint32_t
choose_colour (Paint paint, const Setting &setting)
{
  for (const uint32_t colour : { paint.own, setting.colour, paint.inherited })
    if (colour != 0)
      return colour;

  return setting.fallback_colour;
}

std::vector<Body>
list_bodies (const Model &model)
{
  return Walk (model).run ();
}
