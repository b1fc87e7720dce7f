/* Reads a file into an XCAF document, and notes what was lost on the way. */
#include "base/limits.h"
#include "cad/converter/exchange.h"
#include "cad/converter/tessellation.h"

#include <IGESCAFControl_Reader.hxx>
#include <Interface_InterfaceModel.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <StepBasic_DocumentFile.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepData_StepModel.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TransferBRep.hxx>
#include <Transfer_Binder.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace
{

/* OpenCASCADE visits every instance, so an assembly that doubles at each level would never end. */
class AssemblyCheck
{
public:
  explicit AssemblyCheck (const Interface_InterfaceModel &entities)
  {
    for (int i = 1; i <= entities.NbEntities (); i++)
      if (auto use = Handle (StepRepr_NextAssemblyUsageOccurrence)::DownCast (entities.Value (i)))
        components[use->RelatingProductDefinition ().get ()].push_back (
          use->RelatedProductDefinition ().get ());
  }

  void run ()
  {
    for (const auto &assembly : components)
      visit (assembly.first, 0);
  }

private:
  using Product = const StepBasic_ProductDefinition *;

  struct Extent {
    size_t instances = 1;
    size_t levels = 0;
  };

  Extent visit (Product product, size_t depth)
  {
    const auto children = components.find (product);
    Extent extent;

    if (product == nullptr || children == components.end ())
      return extent;
    if (const auto known = extents.find (product); known != extents.end ())
      return known->second;
    if (depth > MT_MAX_NESTING)
      throw Failure{ MT_CAD_TOO_DEEP };

    for (const Product child : children->second) {
      const Extent inner = visit (child, depth + 1);

      extent.instances += inner.instances;
      extent.levels = std::max (extent.levels, inner.levels + 1);
    }

    if (extent.levels > MT_MAX_NESTING)
      throw Failure{ MT_CAD_TOO_DEEP };
    if (extent.instances > MT_CAD_MAX_INSTANCES)
      throw Failure{ MT_CAD_TOO_MANY_INSTANCES };

    return extents[product] = extent;
  }

  std::map<Product, std::vector<Product>> components;
  std::map<Product, Extent> extents;
};

/* Real files abound in flawed entities that bear no geometry, such as dates and approvals. So an
 * entity counts only if a shape was sought from it. */
uint32_t
count_bad_entities (const Interface_InterfaceModel &entities,
                    const Transfer_TransientProcess &process)
{
  uint32_t count = 0;

  for (int i = 1; i <= process.NbMapped (); i++) {
    const Handle (Transfer_Binder) binder = process.MapItem (i);
    const int number = entities.Number (process.Mapped (i));

    /* A missing file has a warning of its own. */
    if (!Handle (StepBasic_DocumentFile)::DownCast (process.Mapped (i)).IsNull ())
      continue;

    if ((!binder.IsNull () && binder->Check ()->HasFailed ()) ||
        (number > 0 && entities.IsErrorEntity (number)))
      count++;
  }

  return count;
}

/* The reader would name solids only along with every face and edge, which is slow. */
void
note_transfer (Model &model, const Handle (XSControl_WorkSession) & session,
               const std::string &prefix = "")
{
  const Handle (Transfer_TransientProcess) process =
    session->TransferReader ()->TransientProcess ();

  for (const std::string &loss : list_losses (session))
    model.losses.push_back (prefix + loss);
  if (process.IsNull ())
    return;

  model.bad_entities += count_bad_entities (*session->Model (), *process);

  for (int i = 1; i <= process->NbMapped (); i++) {
    const auto solid = Handle (StepShape_ManifoldSolidBrep)::DownCast (process->Mapped (i));

    if (!solid.IsNull () && !solid->Name ().IsNull ())
      model.solid_names.Bind (TransferBRep::ShapeResult (process->MapItem (i)).Located ({}),
                              solid->Name ()->ToCString ());
  }
}

void
note_other_files (Model &model, const STEPCAFControl_Reader &reader)
{
  for (const Handle (STEPCAFControl_ExternFile) & file : reader.ExternFiles ()) {
    model.has_other_files = true;

    if (file->GetLoadStatus () == IFSelect_RetDone && file->GetTransferStatus ())
      note_transfer (model, file->GetWS (), std::string (file->GetName ()->ToCString ()) + ": ");
    else
      model.missing_files.emplace_back (file->GetName ()->ToCString ());
  }

  std::sort (model.missing_files.begin (), model.missing_files.end ());
}

void
note_stand_ins (Model &model, const STEPControl_Reader &reader, const Tessellations &found)
{
  const Handle (StepData_StepModel) entities = reader.StepModel ();
  const Handle (Transfer_TransientProcess) process =
    reader.WS ()->TransferReader ()->TransientProcess ();
  std::set<uint64_t> transferred;

  for (int i = 1; !found.faces.empty () && i <= entities->NbEntities (); i++) {
    const Handle (Standard_Transient) &entity = entities->Value (i);
    const auto face = found.faces.find (entities->IdentLabel (entity));

    if (!has_shape (*process, entity))
      continue;

    transferred.insert (entities->IdentLabel (entity));
    if (face != found.faces.end ())
      for (const TopoDS_Shape &shape :
           list (TransferBRep::ShapeResult (process->Find (entity)), TopAbs_FACE))
        model.stand_ins.Bind (shape.Located ({}, false), face->second);
  }

  transferred.erase (0);
  for (const auto &[number, face] : found.faces)
    face->repeats_exact_shape =
      transferred.count (face->link) + transferred.count (face->body.link) > 0;

  /* Losses start with the number of their entity. */
  const auto is_repeat = [&] (const std::string &loss) {
    const auto face = found.faces.find (to_reference (loss));

    return face != found.faces.end () && face->second->repeats_exact_shape;
  };

  model.losses.erase (std::remove_if (model.losses.begin (), model.losses.end (), is_repeat),
                      model.losses.end ());
  model.losses.insert (model.losses.end (), found.skipped.begin (), found.skipped.end ());
}

/* The text is freed before the transfer, which takes much memory. */
Tessellations
read_step (STEPControl_Reader &reader, const char *path)
{
  std::ifstream file (path, std::ios::binary);
  std::stringstream stream;

  if (file.peek () == 0xEF)
    file.ignore (3);
  stream << file.rdbuf ();

  std::string text = stream.str ();
  Tessellations found = replace_tessellations (text);

  stream.str (text);
  if (reader.ReadStream (path, stream) != IFSelect_RetDone)
    throw Failure{ MT_CAD_UNREADABLE };

  return found;
}

} // namespace

Model
new_model ()
{
  Model model;

  model.document = new TDocStd_Document ("BinXCAF");
  XCAFDoc_DocumentTool::Set (model.document->Main ());
  XCAFDoc_DocumentTool::SetLengthUnit (model.document, 0.001);
  return model;
}

Model
load_step (const char *path)
{
  Model model = new_model ();
  STEPCAFControl_Reader reader;

  reader.SetGDTMode (false);
  reader.SetLayerMode (false);
  reader.SetMatMode (false);
  reader.SetPropsMode (false);
  reader.SetViewMode (false);

  const Tessellations tessellations = read_step (reader.ChangeReader (), path);

  AssemblyCheck (*reader.Reader ().Model ()).run ();
  if (!reader.Transfer (model.document))
    throw Failure{ MT_CAD_NO_SURFACES };

  note_transfer (model, reader.Reader ().WS ());
  note_stand_ins (model, reader.Reader (), tessellations);
  note_other_files (model, reader);
  return model;
}

Model
load_iges (const char *path)
{
  Model model = new_model ();
  IGESCAFControl_Reader reader;

  reader.SetLayerMode (false);

  if (reader.ReadFile (path) != IFSelect_RetDone)
    throw Failure{ MT_CAD_UNREADABLE };
  if (!reader.Transfer (model.document))
    throw Failure{ MT_CAD_NO_SURFACES };

  note_transfer (model, reader.WS ());
  model.scattered = true;
  return model;
}
