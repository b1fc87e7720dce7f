/* The faces that are still to be sorted into shells, and the patches that they form.
 *
 * Half-edge 3f + k runs from corner k of face f to the next. */
#pragma once

#include "geometry/triangle.h"

typedef struct {
  guint32 at[3]; /* Three different points. */
  guint32 run;
  gint16 votes;  /* How much more often the mesh has it this way round than the other. */
  guint8 turned; /* Its patch has it the other way round. */
  guint8 dropped;
  guint8 restored; /* The mesh lacks it. */
} MtSoupFace;

/* Faces that hang together by edges which no third face has, all wound alike. */
typedef struct {
  guint first, count; /* Of the soup's members. */
  guint64 balance;    /* The sum of mt_hash_edge () round its rims: 0 if it is closed. */
} MtPatch;

typedef enum {
  MT_SOUP_WHOLE,
  MT_SOUP_RUNS_APART,   /* Faces of different runs share no edge. */
  MT_SOUP_CLOSED_APART, /* Nor do closed surfaces that follow each other, in a closed soup. */
  MT_SOUP_FOLDS_APART,  /* A patch ends where it folds back flat on itself. */
} MtSoupMode;

typedef struct {
  GArray *points; /* MtVec3. Borrowed. */
  GArray *faces;  /* MtSoupFace. */

  /* From mt_soup_connect (). */
  guint32 *ring; /* For each half-edge, the next on the same edge. They rise, and wrap round. */
  guint32 *patch_of;
  guint32 *members; /* The faces, patch by patch. */
  GArray *patches;  /* MtPatch. */
} MtSoup;

void mt_soup_clear (MtSoup *soup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtSoup, mt_soup_clear)

/* Removes the faces that were dropped, and finds the rings and patches of the others. */
void mt_soup_connect (MtSoup *soup, MtSoupMode mode);

/* The unit vector from a half-edge into its face, square to the edge. */
MtVec3 mt_soup_inward (const MtSoup *soup, guint32 half);

static inline MtSoupFace *
mt_soup_face (const MtSoup *soup, guint32 face)
{
  return &g_array_index (soup->faces, MtSoupFace, face);
}

static inline const MtPatch *
mt_soup_patch (const MtSoup *soup, guint patch)
{
  return &g_array_index (soup->patches, MtPatch, patch);
}

static inline MtVec3
mt_soup_point (const MtSoup *soup, guint32 point)
{
  return g_array_index (soup->points, MtVec3, point);
}

/* Where a half-edge starts, with a @step of 0; where it ends, with 1; and the third corner. */
static inline guint32
mt_soup_corner (const MtSoup *soup, guint32 half, guint32 step)
{
  return mt_soup_face (soup, half / 3)->at[(half + step) % 3];
}

/* Whether its patch runs along the half-edge from the lower point to the higher. */
static inline gboolean
mt_soup_rises (const MtSoup *soup, guint32 half)
{
  return (mt_soup_corner (soup, half, 0) < mt_soup_corner (soup, half, 1)) !=
         mt_soup_face (soup, half / 3)->turned;
}

/* Whether just one other face has the edge. */
static inline gboolean
mt_soup_is_paired (const MtSoup *soup, guint32 half)
{
  return soup->ring[half] != half && soup->ring[soup->ring[half]] == half;
}

/* Whether the half-edge's patch does not simply go on beyond it. */
static inline gboolean
mt_soup_is_rim (const MtSoup *soup, guint32 half)
{
  const guint32 other = soup->ring[half];

  return !mt_soup_is_paired (soup, half) || soup->patch_of[other / 3] != soup->patch_of[half / 3] ||
         mt_soup_rises (soup, other) == mt_soup_rises (soup, half);
}

/* The face as its patch has it or, if @reversed, the other way round. */
static inline MtSoupFace
mt_soup_orient (const MtSoup *soup, guint32 face, gboolean reversed)
{
  const MtSoupFace *own = mt_soup_face (soup, face);
  const int turn = own->turned != reversed;

  return (MtSoupFace){ .at = { own->at[0], own->at[1 + turn], own->at[2 - turn] },
                       .run = own->run,
                       .votes = (gint16) (turn ? -own->votes : own->votes),
                       .restored = own->restored };
}

static inline MtTriangle
mt_soup_triangle (const MtSoup *soup, const MtSoupFace *face)
{
  return (MtTriangle){ { mt_soup_point (soup, face->at[0]), mt_soup_point (soup, face->at[1]),
                         mt_soup_point (soup, face->at[2]) } };
}

typedef struct {
  double area;
  double votes;  /* The area that the mesh has this way round, less that the other way. */
  double volume; /* Of the cone from a point. */
} MtExtent;

/* Appends a patch's faces to an array of MtSoupFace, as mt_soup_orient () gives them. */
void mt_soup_copy_patch (const MtSoup *soup, guint patch, gboolean reversed, GArray *faces);

void mt_soup_drop_patch (MtSoup *soup, guint patch);
MtExtent mt_soup_measure_patch (const MtSoup *soup, guint patch, MtVec3 apex);

/* A point of the patch. */
static inline MtVec3
mt_soup_locate_patch (const MtSoup *soup, guint patch)
{
  return mt_soup_point (
    soup, mt_soup_face (soup, soup->members[mt_soup_patch (soup, patch)->first])->at[0]);
}

typedef struct {
  guint32 from, to;
  guint32 face;
  gboolean reversed; /* As mt_soup_orient () takes it. */
} MtRim;
