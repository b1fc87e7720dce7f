/* A distance changes no faster than the point moves. So one measurement bounds a whole triangle,
 * and only one that may hold a worse point is halved. */
#include "simplify/excess.h"

#include "collision/pair.h"
#include "collision/query.h"
#include "geometry/interior.h"

#define PRECISION 0.02
#define FINEST_SHARE 0.002

typedef struct {
  const MtTrueSurface *surface;
  double harmless; /* No point that is nearer is of interest. */
  double enough;   /* The search ends at one that is further. */
  MtExcess worst;
} Search;

typedef struct {
  MtVec3 point;
  double distance;
  guint face;
  int side; /* 1 outside, -1 inside, or 0 if nobody has asked. */
} Probe;

MtTrueSurface
mt_true_surface_new (const MtMesh *mesh)
{
  const MtInterior *interior = mt_mesh_get_interior (mesh);
  MtTrueSurface surface = { { mesh, MT_TRANSFORM_IDENTITY }, mt_solid_new (mesh), MT_BOX_EMPTY };

  for (guint i = 0; i < interior->shells->len; i++)
    if (mt_interior_shell (interior, i)->cavity_of != MT_NO_SHELL)
      surface.cavities = mt_box_join (surface.cavities, mt_interior_shell (interior, i)->box);

  return surface;
}

/* A ray tells this many times as fast as the solid angles do, but takes a cavity for outside. */
gboolean
mt_true_surface_contains (const MtTrueSurface *surface, MtVec3 point)
{
  return mt_query_contains (&surface->body, point) ||
         (mt_box_holds (surface->cavities, point) && mt_solid_contains (surface->solid, point));
}

void
mt_true_surface_clear (MtTrueSurface *surface)
{
  g_clear_pointer (&surface->solid, mt_solid_free);
}

gboolean
mt_true_surface_is_far (const MtTrueSurface *surface, MtVec3 point, double distance)
{
  return !mt_query_reaches (&surface->body, point, distance) &&
         !mt_true_surface_contains (surface, point);
}

double
mt_true_surface_measure (const MtTrueSurface *surface, MtVec3 point)
{
  guint face;

  return mt_query_nearest (&surface->body, point, G_MAXFLOAT, &face);
}

static double
distance_to_face (const Search *search, guint face, MtVec3 point)
{
  const MtTriangle triangle = mt_mesh_triangle (search->surface->body.mesh, face);

  return mt_vec3_distance (mt_triangle_closest_point (&triangle, point), point);
}

/* What an earlier probe found narrows the search, and may tell the side. */
static Probe
take_probe (const Search *search, MtVec3 point, const Probe *earlier)
{
  Probe probe = { point, distance_to_face (search, earlier->face, point), earlier->face,
                  mt_vec3_distance (point, earlier->point) < earlier->distance ? earlier->side
                                                                               : 0 };

  probe.distance = mt_min (
    probe.distance, mt_query_nearest (&search->surface->body, point, probe.distance, &probe.face));
  return probe;
}

static void
judge (Search *search, Probe *probe)
{
  if (probe->side == 0)
    probe->side = mt_true_surface_contains (search->surface, probe->point) ? -1 : 1;
  if (probe->side < 0 || probe->distance <= search->worst.distance)
    return;

  search->worst = (MtExcess){ probe->distance, probe->point };
  if (isinf (search->enough))
    search->harmless = probe->distance + mt_max (PRECISION * probe->distance,
                                                 FINEST_SHARE * search->surface->solid->size);
}

/* The distance from one face is convex, and so is greatest at a corner. */
static gboolean
is_near_face (const Search *search, const MtTriangle *triangle, guint face)
{
  for (int k = 0; k < 3; k++)
    if (distance_to_face (search, face, triangle->corners[k]) > search->harmless)
      return FALSE;

  return TRUE;
}

static void
search_triangle (Search *search, const MtTriangle *triangle, const Probe *earlier)
{
  if (search->worst.distance > search->enough || is_near_face (search, triangle, earlier->face))
    return;

  Probe probe = take_probe (search, mt_triangle_centre (triangle), earlier);
  double radius = 0;
  int longest = 0;

  for (int k = 0; k < 3; k++) {
    radius = mt_max (radius, mt_vec3_distance (triangle->corners[k], probe.point));
    if (mt_vec3_length (mt_triangle_edge (triangle, k)) >
        mt_vec3_length (mt_triangle_edge (triangle, longest)))
      longest = k;
  }

  if (probe.distance + radius <= search->harmless || is_near_face (search, triangle, probe.face))
    return;

  judge (search, &probe);
  if (probe.side * probe.distance + radius <= search->harmless)
    return;

  for (int half = 0; half < 2; half++) {
    MtTriangle part = *triangle;

    part.corners[(longest + half) % 3] =
      mt_vec3_mix (triangle->corners[longest], triangle->corners[(longest + 1) % 3], 0.5);
    search_triangle (search, &part, &probe);
  }
}

gboolean
mt_excess_is_within (const MtTrueSurface *surface, const MtTriangle *triangle, double limit,
                     MtVec3 *where)
{
  Search search = { surface, limit, MT_EXCESS_DOUBT * limit, { .distance = 0 } };

  search_triangle (&search, triangle, &(Probe){ 0 });
  *where = search.worst.point;
  return search.worst.distance <= search.enough;
}

gboolean
mt_excess_is_mesh_within (const MtTrueSurface *surface, const MtMesh *mesh, double limit)
{
  MtVec3 where;

  for (guint i = 0; i < mesh->n_vertices; i++)
    if (mt_true_surface_is_far (surface, mesh->vertices[i], limit))
      return FALSE;

  for (guint i = 0; i < mesh->n_faces; i++)
    if (!mt_excess_is_within (surface, (MtTriangle[]){ mt_mesh_triangle (mesh, i) }, limit, &where))
      return FALSE;

  return TRUE;
}

/* The worst point is most often a vertex, and knowing it spares most of the search. */
MtExcess
mt_excess_measure (const MtTrueSurface *surface, const MtMesh *mesh)
{
  Search search = {
    surface, FINEST_SHARE * surface->solid->size, INFINITY, { 0, mesh->vertices[0] }
  };
  g_autofree Probe *probes = g_new0 (Probe, mesh->n_vertices + 1);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    probes[i + 1] = take_probe (&search, mesh->vertices[i], &probes[i]);
    if (probes[i + 1].distance > search.worst.distance)
      judge (&search, &probes[i + 1]);
  }

  for (guint i = 0; i < mesh->n_faces; i++)
    search_triangle (&search, (MtTriangle[]){ mt_mesh_triangle (mesh, i) },
                     &probes[mesh->faces[i].corners[0].vertex + 1]);

  return search.worst;
}
