/* Writes OBJ, and the MTL that holds its colours. */
#pragma once

#include "base/progress.h"
#include "geometry/mesh.h"

/* Faces of one colour. */
typedef struct {
  MtColour colour;
  GArray *faces;        /* guint32. */
  const MtImage *image; /* In place of the colour, or NULL. */
  const char *image_file;
} MtObjGroup;

typedef struct {
  const char *comment;
  double unit;         /* Millimetres to one of the file's. */
  const char *library; /* The name of the MTL. Without one it has neither colours nor normals. */
  const MtProgress *progress;
} MtObjOptions;

GBytes *mt_obj_encode (const MtMesh *mesh, const MtObjGroup *groups, guint count,
                       MtObjOptions options);
GBytes *mt_obj_encode_library (const MtObjGroup *groups, guint count);

/* "colour_3584e4ff". */
char *mt_colour_name (MtColour colour);
