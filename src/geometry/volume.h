/* The volume of a mesh, with its centre and its inertia at a density of 1. */
#pragma once

#include "geometry/mass.h"
#include "geometry/mesh.h"

/* In millimetres. */
#define MT_SHEET_THICKNESS 1.0

/* In rising order of doubt. */
typedef enum {
  MT_VOLUME_EXACT,
  MT_VOLUME_CAPPED, /* The mesh is open. Each hole was closed by a fan about its middle. */
  MT_VOLUME_SHEET,  /* Even then it held nothing, and was taken as a sheet. */
} MtVolumeMethod;

typedef struct {
  MtMass body; /* Its mass is the volume. */
  MtVolumeMethod method;
} MtVolume;

/* One for each of the mesh's runs, of which it must have some. Faces may point inward or outward.
 * Owned by the mesh. Thread-safe. */
const MtVolume *mt_mesh_get_volumes (const MtMesh *mesh);
