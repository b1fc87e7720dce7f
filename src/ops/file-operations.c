/* The operations that describe a part file. */
#include "base/limits.h"
#include "base/number.h"
#include "formats/part-file.h"
#include "geometry/bodies.h"
#include "geometry/convex-decomposition.h"
#include "geometry/volume.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

#define DIGITS 7

/* Raw coordinates may be metres, so these keep digits rather than decimals. */
static char *
raw_point (MtVec3 p)
{
  return g_strjoin (", ", mt_number_significant (p.x, DIGITS).text,
                    mt_number_significant (p.y, DIGITS).text,
                    mt_number_significant (p.z, DIGITS).text, NULL);
}

static gboolean
say_bodies (MtCall *call, const GArray *bodies, GError **error)
{
  JsonArray *list = json_array_new ();

  json_object_set_array_member (call->json, "bodies", list);
  if (bodies->len == 0)
    return mt_refuse (error, _ ("“%s” falls into more bodies than the limit of %u."),
                      mt_call_text (call, "FILE"), MT_MAX_BODIES);

  for (guint i = 0; i < bodies->len; i++) {
    const MtMeshBody *body = &g_array_index (bodies, MtMeshBody, i);
    g_autofree char *min = raw_point (body->mesh->bounds.min);
    g_autofree char *max = raw_point (body->mesh->bounds.max);
    JsonObject *object = json_object_new ();

    mt_call_say (call, _ ("Body “%s”: %s to %s"), body->name, min, max);
    json_object_set_string_member (object, "name", body->name);
    json_object_set_int_member (object, "triangles", body->mesh->n_faces);
    json_object_set_array_member (object, "min", mt_json_vec3 (body->mesh->bounds.min));
    json_object_set_array_member (object, "max", mt_json_vec3 (body->mesh->bounds.max));
    json_array_add_object_element (list, object);
  }

  return TRUE;
}

static gboolean
run_info (MtCall *call, GError **error)
{
  g_auto (MtPartFile) file = { 0 };

  if (!mt_call_read_file (call, &file, error))
    return FALSE;

  const MtMesh *mesh = file.mesh;
  const double area = mt_mesh_area (mesh);
  const MtVolume measured = mt_volume_of_mesh (mesh);
  const double volume = measured.body.mass;
  const gboolean closed = measured.method == MT_VOLUME_EXACT;
  g_autofree char *min = raw_point (mesh->bounds.min);
  g_autofree char *max = raw_point (mesh->bounds.max);

  mt_call_say (call, _ ("Triangles: %u"), mesh->n_faces);
  mt_call_say (call, _ ("Bounds: %s to %s"), min, max);
  mt_call_say (call, _ ("Area: %s"), mt_number_significant (area, DIGITS).text);
  mt_call_say (call, closed ? _ ("Volume: %s (closed)") : _ ("Volume: about %s (not closed)"),
               mt_number_significant (volume, DIGITS).text);

  json_object_set_int_member (call->json, "triangles", mesh->n_faces);
  json_object_set_array_member (call->json, "min", mt_json_vec3 (mesh->bounds.min));
  json_object_set_array_member (call->json, "max", mt_json_vec3 (mesh->bounds.max));
  json_object_set_double_member (call->json, "area", area);
  json_object_set_double_member (call->json, "volume", volume);
  json_object_set_boolean_member (call->json, "closed", closed);

  return mt_call_has (call, "bodies") ? say_bodies (call, mt_mesh_get_bodies (mesh), error) : TRUE;
}

static JsonObject *
describe_polytope (MtCall *call, const MtPolytope *polytope)
{
  JsonObject *object = json_object_new ();
  JsonArray *planes = json_array_new ();
  JsonArray *vertices = json_array_new ();

  mt_call_say (call, _ ("%u half-spaces Ax + By + Cz + D <= 0, with %u vertices:"),
               polytope->planes->len, polytope->vertices->len);

  for (guint i = 0; i < polytope->planes->len; i++) {
    const MtHalfSpace plane = g_array_index (polytope->planes, MtHalfSpace, i);
    const MtVec3 n = plane.normal;

    mt_call_say (call, "%10s %10s %10s %14s", mt_number_rounded (n.x, 6).text,
                 mt_number_rounded (n.y, 6).text, mt_number_rounded (n.z, 6).text,
                 mt_number_rounded (plane.offset, 6).text);
    json_array_add_array_element (
      planes, mt_json_numbers ((const double[]){ n.x, n.y, n.z, plane.offset }, 4));
  }

  for (guint i = 0; i < polytope->vertices->len; i++)
    json_array_add_array_element (vertices,
                                  mt_json_vec3 (g_array_index (polytope->vertices, MtVec3, i)));

  json_object_set_array_member (object, "planes", planes);
  json_object_set_array_member (object, "vertices", vertices);
  return object;
}

static void
say_pieces (MtCall *call, const MtMesh *mesh, guint most, JsonArray *polytopes)
{
  g_autoptr (GPtrArray) pieces = mt_convex_decompose (mesh, most, NULL);
  const double own = mt_volume_of_mesh (mesh).body.mass;
  const double hull = mt_polytope_volume (mt_mesh_get_polytope (mesh));
  JsonObject *volumes = json_object_new ();
  double sum = 0;

  for (guint i = 0; i < pieces->len; i++) {
    json_array_add_object_element (polytopes, describe_polytope (call, pieces->pdata[i]));
    sum += mt_polytope_volume (pieces->pdata[i]);
  }

  mt_call_say (call, _ ("Pieces: %u"), pieces->len);
  mt_call_say (call, _ ("Volume: mesh %s, hull %s, pieces %s"),
               mt_number_significant (own, DIGITS).text, mt_number_significant (hull, DIGITS).text,
               mt_number_significant (sum, DIGITS).text);

  json_object_set_double_member (volumes, "mesh", own);
  json_object_set_double_member (volumes, "hull", hull);
  json_object_set_double_member (volumes, "pieces", sum);
  json_object_set_object_member (call->json, "volumes", volumes);
}

static gboolean
run_bounds (MtCall *call, GError **error)
{
  g_auto (MtPartFile) file = { 0 };

  if (!mt_call_read_file (call, &file, error))
    return FALSE;

  JsonArray *polytopes = json_array_new ();

  json_object_set_array_member (call->json, "polytopes", polytopes);
  if (mt_call_has (call, "pieces"))
    say_pieces (call, file.mesh, (guint) mt_call_number (call, "pieces", 1), polytopes);
  else
    json_array_add_object_element (polytopes,
                                   describe_polytope (call, mt_mesh_get_polytope (file.mesh)));

  return TRUE;
}

const MtOperation mt_file_operations[] = {
  {
    .name = "info",
    .summary = N_ ("Describe a part file, in its raw coordinates"),
    .example = "j3.wrl",
    .keys =
      "`triangles`, `min`, `max`, `area`, `volume`, `closed`; `bodies`: a list of `name`, `triangles`, `min`, `max`",
    MT_PARAMETERS (MT_ARGUMENT ("FILE", INPUT, MT_REQUIRED),
                   MT_OPTION ("bodies", SWITCH, N_ ("List the file's separate bodies too")),
                   MT_FINENESS_OPTION, ),
    .run = run_info,
    .is_slow = TRUE,
  },
  {
    .name = "bounds",
    .summary = N_ (
      "List the half-spaces of a part file's hull or convex decomposition, in its raw coordinates"),
    .example = "j3.wrl --json",
    .keys =
      "`polytopes`: a list of `planes` and `vertices`; with `--pieces`, `volumes`: `mesh`, `hull`, `pieces`",
    MT_PARAMETERS (MT_ARGUMENT ("FILE", INPUT, MT_REQUIRED),
                   MT_OPTION ("pieces", COUNT,
                              N_ ("Cover the part with at most N convex pieces instead"),
                              .range = { 1, MT_MAX_PIECES }),
                   MT_FINENESS_OPTION, ),
    .run = run_bounds,
    .is_slow = TRUE,
  },
  { 0 },
};
