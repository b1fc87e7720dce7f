#include "cad/converter/answer.h"

#include "base/limits.h"

#include <map>
#include <sstream>

namespace
{

constexpr size_t most_named = 8;

std::string
describe_place (const Body &body, const gp_Pnt &point)
{
  const gp_Pnt placed = point.Transformed (body.setting.placement);
  const std::string &name =
    body.piece->name.empty () ? body.setting.fallback_name : body.piece->name;
  std::ostringstream text;

  text << name << (name.empty () ? "(" : " (") << placed.X () << ", " << placed.Y () << ", "
       << placed.Z () << ")";
  return text.str ();
}

void
add_cylinder (std::string &answer, const Cylinder &cylinder)
{
  MtCadCylinder plain = { {}, cylinder.radius, cylinder.sweep };

  for (int k = 0; k < 3; k++) {
    plain.ends[0][k] = cylinder.ends[0].Coord (k + 1);
    plain.ends[1][k] = cylinder.ends[1].Coord (k + 1);
  }

  add_record (answer, MT_CAD_CYLINDER, cylinder.is_hole ? 1 : 0, &plain, sizeof plain);
}

void
add_patch (std::string &answer, Patch patch, const Setting &setting)
{
  std::vector<MtCadVertex> vertices (patch.points.size ());

  transform (patch, setting.placement);
  for (size_t i = 0; i < vertices.size (); i++)
    for (int k = 0; k < 3; k++) {
      vertices[i].position[k] = patch.points[i].Coord (k + 1);
      vertices[i].normal[k] = static_cast<float> (patch.normals[i].Coord (k + 1));
    }

  add_record (answer, MT_CAD_PATCH, choose_colour (patch.paint, setting), vertices.data (),
              vertices.size () * sizeof (MtCadVertex));
  add_record (answer, MT_CAD_TRIANGLES, 0, patch.triangles.data (),
              patch.triangles.size () * sizeof (MtCadTriangle));
  if (patch.cylinder && !patch.triangles.empty ())
    add_cylinder (answer, *patch.cylinder);
}

/* Returns the group's number. One that is new is added, after those above it. */
uint32_t
add_group (std::string &answer, const Group *group, std::map<const Group *, uint32_t> &numbers)
{
  if (group == nullptr)
    return 0;

  if (numbers.count (group) == 0) {
    add_remark (answer, MT_CAD_GROUP, add_group (answer, group->parent.get (), numbers),
                group->name);
    numbers.emplace (group, numbers.size () + 1);
  }

  return numbers.at (group);
}

} // namespace

void
add_record (std::string &answer, MtCadKind kind, uint32_t number, const void *data, size_t size)
{
  const MtCadRecord record = { kind, number, static_cast<uint32_t> (size) };

  if (answer.size () + sizeof record + size > MT_CAD_MAX_ANSWER_BYTES)
    throw Failure{ MT_CAD_OUT_OF_MEMORY };

  answer.append (reinterpret_cast<const char *> (&record), sizeof record);
  answer.append (static_cast<const char *> (data), size);
}

void
add_remark (std::string &answer, MtCadKind kind, uint32_t number, const std::string &text)
{
  add_record (answer, kind, number, text.data (), text.size ());
}

void
add_list (std::string &answer, MtCadKind kind, const std::vector<std::string> &names)
{
  std::string text;

  for (size_t i = 0; i < std::min (names.size (), most_named); i++)
    text += (i > 0 ? "; " : "") + names[i];

  if (!names.empty ())
    add_remark (answer, kind, static_cast<uint32_t> (names.size ()),
                names.size () > most_named ? text + "; …" : text);
}

/* All is meshed and counted first, so that too many instances cost no memory. */
void
add_bodies (std::string &answer, const std::vector<Body> &bodies, const Fineness &fineness)
{
  std::map<const Piece *, Mesh> meshes;
  std::map<const Group *, uint32_t> groups;
  size_t triangles = 0;
  std::vector<std::string> unmeshed_faces;
  uint32_t solids = 0;

  for (const Body &body : bodies) {
    const auto [entry, is_new] = meshes.try_emplace (body.piece.get ());

    if (is_new)
      entry->second = make_mesh (*body.piece, fineness);

    for (const gp_Pnt &middle : entry->second.unmeshed_faces)
      unmeshed_faces.push_back (describe_place (body, middle));

    triangles += entry->second.triangles;
    if (triangles > MT_MAX_TRIANGLES)
      throw Failure{ MT_CAD_TOO_MANY_TRIANGLES };
  }

  if (triangles == 0)
    add_remark (answer, MT_CAD_NO_SURFACES);
  add_list (answer, MT_CAD_UNMESHED_FACES, unmeshed_faces);

  for (const auto &[piece, setting] : bodies) {
    add_remark (answer, MT_CAD_BODY, piece->solid ? ++solids : 0,
                piece->name.empty () ? setting.fallback_name : piece->name);
    add_remark (answer, MT_CAD_IN_GROUP, add_group (answer, setting.group.get (), groups));
    for (const Patch &patch : meshes[piece.get ()].patches)
      add_patch (answer, patch, setting);
  }
}
