/* The volume of a mesh, with its centre and its inertia at a density of 1. What overlaps counts
 * once. */
#pragma once

#include "geometry/union.h"
#include "geometry/union/lump.h"

/* In millimetres. */
#define MT_SHEET_THICKNESS 1.0

/* In rising order of doubt. */
typedef enum {
  MT_VOLUME_EXACT,
  MT_VOLUME_CAPPED, /* The mesh is open. Each hole was closed over its rim. */
  MT_VOLUME_SHEET,  /* Even then a shape held nothing, and was taken as a sheet. */
} MtVolumeMethod;

typedef struct {
  MtMass body; /* Its mass is the volume. */
  MtVolumeMethod method;
} MtVolume;

/* Of a file's mesh, in any unit. Sheets hold nothing. */
MtVolume mt_volume_of_mesh (const MtMesh *mesh);

/* Of a mesh in millimetres whose runs are shapes. @shapes has one for each run: the true primitive
 * that its faces stand for, or else one of the kind MT_LUMP_SHELL. */
MtVolume mt_volume_of_shapes (const MtMesh *mesh, const MtLump *shapes);
