#include "cad/converter/tessellation.h"

#include "base/limits.h"
#include "cad/converter/exchange.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace
{

bool
contains (std::string_view text, std::string_view word)
{
  return text.find (word) != std::string_view::npos;
}

std::string
refer (uint64_t number)
{
  return "#" + std::to_string (number);
}

/* The parameters of the four triangulated entities differ only in these. */
struct Form {
  bool known = false;
  bool has_link = false;
  bool has_strips = false;
};

Form
find_form (std::string_view type)
{
  const bool is_complex = type.substr (0, 8) == "COMPLEX_";
  const std::string_view rest = type.substr (is_complex ? 8 : 0);
  const bool is_face = rest == "TRIANGULATED_FACE";

  return { is_face || rest == "TRIANGULATED_SURFACE_SET", is_face, is_complex };
}

/* Reads the triangles of one face, and takes only the points that they use. */
class FaceReading
{
public:
  FaceReading (uint64_t entity, const std::vector<gp_Pnt> &all, Items own, Items given_normals)
      : number (entity), coordinates (all), indices (std::move (own)),
        normals (std::move (given_normals))
  {
  }

  /* A lone triangle is the shortest strip. */
  void add (std::string_view lists, bool are_fans)
  {
    for (const std::string_view list : split_list (lists)) {
      std::vector<uint32_t> corners;

      for (const std::string_view item : split_list (list))
        corners.push_back (find_point (item));

      for (size_t i = 0; i + 2 < corners.size (); i++) {
        const size_t odd = are_fans ? 0 : i % 2;

        patch.triangles.push_back (
          { { corners[are_fans ? 0 : i + odd], corners[i + 1 - odd], corners[i + 2] } });
      }
    }
  }

  Patch take ()
  {
    return std::move (patch);
  }

private:
  /* From an index that counts from 1, to one from 0. */
  size_t to_index (std::string_view item, size_t count) const
  {
    const double index = to_number (item);

    if (std::isnan (index) || index < 1 || index > static_cast<double> (count))
      throw Failure{ MT_CAD_BAD_TESSELLATION, static_cast<uint32_t> (number) };
    return static_cast<size_t> (index) - 1;
  }

  /* There are none, one for all, or one for each point. */
  gp_Vec get_normal (size_t index, size_t count) const
  {
    if (normals.size () != 1 && normals.size () != count)
      return {};

    const Items xyz = split_list (normals[normals.size () == 1 ? 0 : index]);

    return xyz.size () == 3 ? gp_Vec (to_number (xyz[0]), to_number (xyz[1]), to_number (xyz[2]))
                            : gp_Vec ();
  }

  uint32_t find_point (std::string_view item)
  {
    const size_t count = indices.empty () ? coordinates.size () : indices.size ();
    const size_t index = to_index (item, count);
    const auto [entry, is_new] = places.try_emplace (index, patch.points.size ());

    if (is_new) {
      patch.points.push_back (
        coordinates[indices.empty () ? index : to_index (indices[index], coordinates.size ())]);
      patch.normals.push_back (get_normal (index, count));
    }

    return entry->second;
  }

  uint64_t number;
  const std::vector<gp_Pnt> &coordinates;
  Items indices;
  Items normals;
  std::unordered_map<size_t, uint32_t> places;
  Patch patch;
};

/* Only what a shape representation lists is read: annotations have triangles too. */
class Replacement
{
public:
  explicit Replacement (std::string_view whole)
      : text (whole), entities (index_entities (whole)),
        last (entities.empty () ? 0 : entities.rbegin ()->first)
  {
  }

  void run ()
  {
    for (const auto &[number, entity] : entities)
      if (contains (entity.type, "SHAPE_REPRESENTATION"))
        visit_representation (entity);
  }

  std::string rewrite () const
  {
    std::string result;
    const char *done = text.data ();

    for (const auto &[start, change] : changes) {
      result.append (done, start).append (change.second);
      done = start + change.first;
    }

    return result.append (done, text.data () + text.size ());
  }

  Tessellations take ()
  {
    return std::move (found);
  }

private:
  Entity get (uint64_t number) const
  {
    const auto entry = entities.find (number);

    return entry == entities.end () ? Entity{} : entry->second;
  }

  /* New entities follow the next one that is replaced. */
  std::string add (const std::string &body)
  {
    added += ";\n" + refer (++last) + "=" + body;
    return refer (last);
  }

  void replace (const Entity &entity, const std::string &body)
  {
    changes.try_emplace (entity.body.data (), entity.body.size (), body + added);
    added.clear ();
  }

  const std::vector<gp_Pnt> &get_coordinates (uint64_t number)
  {
    const auto [entry, is_new] = coordinates.try_emplace (number);
    const Entity list = get (number);

    if (!is_new || list.type != "COORDINATES_LIST")
      return entry->second;

    const Items parameters = split_list (list.parameters);

    for (const std::string_view point : split_list (parameters.size () == 3 ? parameters[2] : "")) {
      const Items xyz = split_list (point);
      const auto at = [&] (size_t k) { return xyz.size () == 3 ? to_number (xyz[k]) : NAN; };

      if (!std::isfinite (at (0) + at (1) + at (2)))
        throw Failure{ MT_CAD_BAD_TESSELLATION, static_cast<uint32_t> (number) };
      entry->second.emplace_back (at (0), at (1), at (2));
    }

    replace (list, "COORDINATES_LIST('',1,((0.,0.,0.)))");
    return entry->second;
  }

  std::string make_stand_in ()
  {
    const std::string size = std::to_string (stand_in_size);
    const std::string origin = add ("CARTESIAN_POINT('',(0.,0.,0.))");
    const std::string x = add ("CARTESIAN_POINT('',(" + size + ",0.,0.))");
    const std::string y = add ("CARTESIAN_POINT('',(0.," + size + ",0.))");
    const std::string loop = add ("POLY_LOOP('',(" + origin + "," + x + "," + y + "))");
    const std::string bound = add ("FACE_OUTER_BOUND(''," + loop + ",.T.)");
    const std::string frame = add ("AXIS2_PLACEMENT_3D(''," + origin + ",$,$)");

    return "FACE_SURFACE('',(" + bound + ")," + add ("PLANE(''," + frame + ")") + ",.T.)";
  }

  /* name, coordinates, pnmax, normals, [link,] pnindex, and triangles or else strips and fans. */
  void read_face (uint64_t number, const TessellatedBody &body)
  {
    const Entity entity = get (number);
    const Form form = find_form (entity.type);
    const Items parameters = split_list (entity.parameters);
    const size_t at = form.has_link ? 5 : 4;

    if (parameters.size () != at + (form.has_strips ? 3 : 2))
      throw Failure{ MT_CAD_BAD_TESSELLATION, static_cast<uint32_t> (number) };

    FaceReading reading (number, get_coordinates (to_reference (parameters[1])),
                         split_list (parameters[at]), split_list (parameters[3]));

    reading.add (parameters[at + 1], false);
    if (form.has_strips)
      reading.add (parameters[at + 2], true);

    auto face = std::make_shared<TessellatedFace> (
      TessellatedFace{ reading.take (), body, form.has_link ? to_reference (parameters[4]) : 0 });

    triangles += face->patch.triangles.size ();
    if (triangles > MT_MAX_TRIANGLES)
      throw Failure{ MT_CAD_TOO_MANY_TRIANGLES };

    found.faces[number] = std::move (face);
    replace (entity, make_stand_in ());
  }

  /* Returns whether the item now is a stand-in. Edges and vertices have no surface. */
  bool visit_face (uint64_t number, const TessellatedBody &body)
  {
    const Entity entity = get (number);

    if (seen.insert (number).second) {
      if (find_form (entity.type).known)
        read_face (number, body);
      else if (entity.body.empty ())
        found.skipped.push_back (refer (number));
      else if (has_surface (entity))
        found.skipped.push_back (refer (number) + " " + std::string (entity.type));
    }

    return found.faces.count (number) > 0;
  }

  static bool has_surface (const Entity &entity)
  {
    const std::string_view types = entity.type.empty () ? entity.body : entity.type;

    return contains (types, "TRIANGULATED") || contains (types, "TESSELLATED_SOLID") ||
           contains (types, "TESSELLATED_SHELL") || contains (types, "TESSELLATED_GEOMETRIC_SET");
  }

  /* Each stand-in has a shell of its own, or healing would try to join them. */
  bool visit_body (uint64_t number)
  {
    const Entity entity = get (number);
    const Items parameters = split_list (entity.parameters);
    std::vector<uint64_t> faces;
    std::string shells;

    if (!seen.insert (number).second)
      return changes.count (entity.body.data ()) > 0;
    if (parameters.size () < 2)
      throw Failure{ MT_CAD_BAD_TESSELLATION, static_cast<uint32_t> (number) };

    const TessellatedBody body = { number, to_text (parameters[0]),
                                   parameters.size () > 2 ? to_reference (parameters[2]) : 0,
                                   entity.type == "TESSELLATED_SOLID" };

    for (const std::string_view item : split_list (parameters[1]))
      if (visit_face (to_reference (item), body))
        faces.push_back (to_reference (item));

    for (const uint64_t face : faces)
      shells += (shells.empty () ? "" : ",") + add ("OPEN_SHELL('',(" + refer (face) + "))");
    if (!faces.empty ())
      replace (entity, "SHELL_BASED_SURFACE_MODEL('',(" + shells + "))");

    return !faces.empty ();
  }

  /* Returns whether OpenCASCADE is to see the item. Loose faces share the body 0. */
  bool visit_item (uint64_t number)
  {
    const Entity entity = get (number);

    if (entity.type == "TESSELLATED_SOLID" || entity.type == "TESSELLATED_SHELL" ||
        entity.type == "TESSELLATED_GEOMETRIC_SET")
      return visit_body (number);
    if (!has_surface (entity))
      return !contains (entity.type, "TESSELLATED");

    const Items parameters = split_list (entity.parameters);
    const bool is_set = contains (entity.type, "SURFACE_SET") && !parameters.empty ();

    return visit_face (number, is_set ? TessellatedBody{ number, to_text (parameters[0]), 0 }
                                      : TessellatedBody{});
  }

  void visit_representation (const Entity &entity)
  {
    const Items parameters = split_list (entity.parameters);
    std::string items;

    if (parameters.size () < 3)
      return;

    for (const std::string_view item : split_list (parameters[1]))
      if (visit_item (to_reference (item)))
        items.append (items.empty () ? "" : ",").append (item);

    if (contains (entity.type, "TESSELLATED"))
      replace (entity, "SHAPE_REPRESENTATION(" + std::string (parameters[0]) + ",(" + items + ")," +
                         std::string (parameters[2]) + ")");
  }

  std::string_view text;
  Entities entities;
  uint64_t last; /* The highest number of an entity. */
  std::string added;
  std::map<const char *, std::pair<size_t, std::string>> changes; /* Old length and new text. */
  std::map<uint64_t, std::vector<gp_Pnt>> coordinates;
  std::set<uint64_t> seen;
  size_t triangles = 0;
  Tessellations found;
};

} // namespace

Tessellations
replace_tessellations (std::string &text)
{
  if (!contains (text, "TRIANGULATED") && !contains (text, "TESSELLATED"))
    return {};

  Replacement replacement (text);

  replacement.run ();
  text = replacement.rewrite ();
  return replacement.take ();
}
