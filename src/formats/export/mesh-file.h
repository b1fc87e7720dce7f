/* Meshes as simulators read them: in metres, with one colour to a file. */
#pragma once

#include "formats/export/output.h"
#include "geometry/mesh.h"

typedef struct {
  const char *name; /* Of its file; the output owns it. */
  MtColour colour;
} MtMeshFile;

/* Adds binary STL or, past the 200,000 faces that MuJoCo reads of that, OBJ. With @by_colour, each
 * main colour gets a file. MuJoCo rejects flat meshes, so a flat patch of colour goes with the
 * largest, and a mesh that is flat as a whole is given a back. Returns MtMeshFile. */
GArray *mt_mesh_file_add (MtOutput *output, const char *stem, const MtMesh *mesh,
                          gboolean by_colour);

/* All of @mesh as it is, in millimetres, as binary STL or OBJ. */
GBytes *mt_mesh_file_encode (const MtMesh *mesh, gboolean as_stl);
