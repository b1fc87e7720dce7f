/* Meshes as simulators read them, in metres. MuJoCo rejects flat meshes, so one that is flat is
 * given a back. The output owns the names of the files. */
#pragma once

#include "base/progress.h"
#include "formats/export/output.h"
#include "geometry/mesh.h"

/* MuJoCo reads no STL with more. */
#define MT_MOST_STL_FACES 200000

typedef struct {
  const char *name;
  MtColour colour;
  const MtImage *image; /* Of the mesh that it was made from, or NULL. */
} MtMeshFile;

/* Adds binary STL or, past that many faces, OBJ. */
const char *mt_mesh_file_add (MtOutput *output, const char *stem, const MtMesh *mesh,
                              const MtProgress *progress);

/* The same, with a file for each image and each main colour. A flat patch of colour goes with the
 * largest. Returns MtMeshFile. */
GArray *mt_mesh_file_add_by_colour (MtOutput *output, const char *stem, const MtMesh *mesh);

/* Adds an OBJ that has its colours in an MTL. Unless its alpha is zero, @colour replaces them. */
const char *mt_mesh_file_add_coloured (MtOutput *output, const char *stem, const MtMesh *mesh,
                                       MtColour colour, const MtProgress *progress);

/* All of @mesh as it is, in millimetres, as binary STL or OBJ. */
GBytes *mt_mesh_file_encode (const MtMesh *mesh, gboolean as_stl);
