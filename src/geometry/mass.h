/* How much matter a body has, and how it is spread. Kilograms and millimetres. */
#pragma once

#include "math/transform.h"

/* Files and people give inertia in kg·m², and simulators lengths in metres. */
#define MT_SQUARE_METRE 1e6
#define MT_METRE 1000.0

/* In m/s², downward along z. */
#define MT_GRAVITY 9.81

/* A symmetric matrix. */
typedef struct {
  MtVec3 moments;  /* xx, yy and zz. */
  MtVec3 products; /* The entries xy, xz and yz themselves: -∫ xy dm, as URDF has them. */
} MtTensor;

typedef struct {
  double mass;
  MtVec3 centre;
  MtTensor inertia; /* About the centre. */
} MtMass;

MtTensor mt_tensor_scale (MtTensor tensor, double factor);
MtTensor mt_tensor_add (MtTensor a, MtTensor b);

/* The inertia about the origin of a mass of 1 at @r. */
MtTensor mt_tensor_of_point (MtVec3 r);

/* The same body after @motion, which is rigid but may mirror. */
MtMass mt_mass_move (MtMass body, const MtTransform *motion);

/* The same matter after any @map, at the same density. */
MtMass mt_mass_deform (MtMass body, MtTransform map);

/* The same body at @factor times the density. */
MtMass mt_mass_scale (MtMass body, double factor);

/* The two as one body. A negative mass is taken out of the other. */
MtMass mt_mass_join (MtMass a, MtMass b);

/* The eigenvalues in rising order. Unless it is NULL, @axes gets a right-handed frame of theirs. */
MtVec3 mt_tensor_principal (MtTensor tensor, MtTransform *axes);

/* Whether some body has this inertia: no principal moment is more than the other two together. */
gboolean mt_tensor_is_possible (MtTensor tensor);

/* The nearest one that some body has, with the same principal axes. */
MtTensor mt_tensor_make_possible (MtTensor inertia);

/* The same body with another mass. */
MtMass mt_mass_rescale (MtMass body, double mass);
