/* Generated solids about z whose features are known. */
#pragma once

#include "geometry/mesh.h"

/* A point of a profile: its distance from the axis, and its height. */
typedef struct {
  double radius, z;
} MtStation;

typedef struct {
  guint sides;   /* To a whole turn. */
  guint used;    /* How many of them to make, leaving the solid open; 0 for all. */
  double twist;  /* Every other ring is turned by this share of a side. */
  double jitter; /* Each vertex is turned at random, by up to this share of a side. */
} MtTurning;

/* Three corners (MtVec3) to a triangle, as mt_solid_soup () takes them. */
GArray *mt_soup_new (void);

/* Turns a profile that has the solid on its left, with the radius to the right and z up. @random is
 * needed only for jitter. */
void mt_soup_add_turned (GArray *soup, const MtStation *profile, guint count, MtTurning turning,
                         GRand *random);

/* The open sides of a prism from z = 0 to @height, over a counter-clockwise outline. */
void mt_soup_add_prism (GArray *soup, const MtVec3 *outline, guint count, double height);

/* Takes away what lies in a prism of @sides about the x axis, as a program without exact curves
 * would: the new vertices are on the facets. */
void mt_soup_drill (GArray *soup, double radius, guint sides);

/* As an STL file would hold it: mapped by @transform, and rounded to single precision. */
MtMesh *mt_soup_finish (const GArray *soup, MtTransform transform);
