#include "geometry/hull.h"

#include <libqhull_r/qhull_ra.h>

G_STATIC_ASSERT (sizeof (MtVec3) == 3 * sizeof (coordT));

/* In a triangulated hull, neighbour i lies opposite vertex i, and "toporient" gives the winding. */
static MtHullTriangle
read_facet (qhT *qh, const facetT *facet, const guint *index_of_id)
{
  MtHullTriangle triangle = { .normal = { facet->normal[0], facet->normal[1], facet->normal[2] } };

  for (int k = 0; k < 3; k++) {
    const int place = facet->toporient ? 2 - k : k;
    const vertexT *vertex = SETelem_ (facet->vertices, place);
    const facetT *opposite = SETelem_ (facet->neighbors, place);

    triangle.corners[k] = (guint) qh_pointid (qh, vertex->point);
    triangle.neighbours[(k + 1) % 3] = index_of_id[opposite->id];
  }

  return triangle;
}

static GArray *
read_facets (qhT *qh)
{
  GArray *triangles = g_array_new (FALSE, FALSE, sizeof (MtHullTriangle));
  g_autofree guint *index_of_id = g_new0 (guint, qh->facet_id);
  guint count = 0;

  /* The list ends in a sentinel. */
  for (const facetT *facet = qh->facet_list; facet->next; facet = facet->next)
    index_of_id[facet->id] = count++;

  for (const facetT *facet = qh->facet_list; facet->next; facet = facet->next) {
    const MtHullTriangle triangle = read_facet (qh, facet, index_of_id);

    g_array_append_val (triangles, triangle);
  }

  return triangles;
}

GArray *
mt_hull_triangulate (const GArray *points, gboolean joggle)
{
  g_autofree qhT *qh = g_new0 (qhT, 1);
  g_autofree char *command = g_strdup (joggle ? "qhull QJ" : "qhull Qt");
  g_autofree char *complaints = NULL;
  gsize length;
  GArray *triangles = NULL;
  int leaked_blocks;
  int leaked_bytes;

  if (points->len < 4)
    return NULL;

  /* Without a stream of its own, qhull would explain its failures on standard error. */
  FILE *log = open_memstream (&complaints, &length);

  qh_zero (qh, log);
  if (qh_new_qhull (qh, 3, (int) points->len, (coordT *) points->data, False, command, NULL, log) ==
      0)
    triangles = read_facets (qh);

  qh_freeqhull (qh, !qh_ALL);
  qh_memfreeshort (qh, &leaked_blocks, &leaked_bytes);
  if (log)
    (void) fclose (log);

  return triangles;
}
