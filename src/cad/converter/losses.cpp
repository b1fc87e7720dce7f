/* Finds the entities with a surface that OpenCASCADE has made no shape of. It reports only some. */
#include "cad/converter/converter.h"

#include <IGESData_IGESEntity.hxx>
#include <Interface_InterfaceModel.hxx>
#include <Interface_ShareFlags.hxx>
#include <StepData_StepModel.hxx>
#include <StepData_UndefinedEntity.hxx>
#include <StepShape_FaceSurface.hxx>
#include <StepShape_SolidModel.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>

#include <algorithm>
#include <regex>

namespace
{

/* The types of surfaces and solids, and of the instances and trees that are made of them. */
bool
has_surface (const IGESData_IGESEntity &entity)
{
  const int type = entity.TypeNumber ();
  const auto others = { 114, 118, 120, 122, 128, 140, 143, 144, 430, 510, 514 };

  return (type >= 150 && type <= 186) || std::count (others.begin (), others.end (), type) > 0;
}

/* Surface sets are left out, since annotations are made of them. */
std::string
find_unknown_surface (Handle (StepData_UndefinedEntity) entity)
{
  static const std::regex surface ("(TESSELLATED_SHAPE_REPRESENTATION.*|.*_(SOLID|BREP|FACE))");

  for (; !entity.IsNull (); entity = entity->Next ())
    if (std::regex_match (std::string (entity->StepType ()).substr (0, 100), surface))
      return entity->StepType ();

  return "";
}

/* "" unless the entity should have given a shape. */
std::string
describe (const Handle (Standard_Transient) & entity, const Interface_InterfaceModel &entities,
          const Interface_ShareFlags &shared)
{
  if (const auto iges = Handle (IGESData_IGESEntity)::DownCast (entity))
    return has_surface (*iges) && !shared.IsShared (entity)
             ? "(" + std::to_string (iges->TypeNumber ()) + ")"
             : "";

  if (entity->IsKind (STANDARD_TYPE (StepShape_SolidModel)) ||
      (entity->IsKind (STANDARD_TYPE (StepShape_FaceSurface)) && shared.IsShared (entity)))
    return entities.TypeName (entity, false);

  return find_unknown_surface (Handle (StepData_UndefinedEntity)::DownCast (entity));
}

} // namespace

bool
has_shape (const Transfer_TransientProcess &process, const Handle (Standard_Transient) & entity)
{
  const Handle (Transfer_Binder) binder = process.Find (entity);

  return !binder.IsNull () && !TransferBRep::ShapeResult (binder).IsNull ();
}

std::vector<std::string>
list_losses (const Handle (XSControl_WorkSession) & session)
{
  const Handle (Interface_InterfaceModel) entities = session->Model ();
  const Handle (Transfer_TransientProcess) process =
    session->TransferReader ()->TransientProcess ();
  const Interface_ShareFlags shared (session->Graph ());
  std::vector<std::string> losses;

  for (int i = 1; i <= entities->NbEntities (); i++) {
    const Handle (Standard_Transient) &entity = entities->Value (i);
    const std::string type = describe (entity, *entities, shared);

    if (!type.empty () && (process.IsNull () || !has_shape (*process, entity)))
      losses.push_back (entities->StringLabel (entity)->ToCString () + (" " + type));
  }

  return losses;
}
