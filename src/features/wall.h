/* Facets that lie on one cylinder. */
#pragma once

#include "features/cylinder.h"
#include "features/facets.h"

#define MT_NO_WALL G_MAXUINT32

typedef struct {
  MtCylinder cylinder;
  gboolean hollow; /* Whether its facets look towards the axis. */
  GArray *facets;  /* guint32. */
  GArray *corners; /* MtVec3: the ends of edges between its facets. Cuts make other vertices. */

  /* Set by mt_wall_measure (). */
  MtSpan span; /* Along the axis, from the cylinder's origin. */
  double sweep;
  double side; /* The angle that one facet covers, on average. */
  double area;
} MtWall;

MtWall *mt_wall_new (void);
void mt_wall_free (MtWall *wall);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtWall, mt_wall_free)

/* Fits the cylinder to all the corners, and sets the measures. */
void mt_wall_measure (MtWall *wall, const MtFacets *facets);

/* Whether it is only a slice of something that curves along the axis too, as a ball or a ring. Its
 * own facets are those whose entry in @marks is @mark. It need not have been measured. */
gboolean mt_wall_is_slice (const MtWall *wall, const MtFacets *facets, const guint32 *marks,
                           guint32 mark);

/* The connected walls of a mesh (MtWall), measured, fillets among them. Sets each facet's entry in
 * @of_facet to an index into them, or to MT_NO_WALL. */
GPtrArray *mt_walls_grow (const MtFacets *facets, guint32 *of_facet);

/* Joins the walls that are pieces of one hole or shaft. The first of each gets all the facets, and
 * the others are left with none. */
void mt_walls_join (GPtrArray *walls, const MtFacets *facets, const guint32 *of_facet);
