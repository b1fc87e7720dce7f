/* What the readers of part files take and give. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "model/shape.h"

typedef struct {
  MtMesh *mesh;       /* In raw coordinates: node transforms applied, unit and axes as they are. */
  double unit;        /* Millimetres to one unit, or 0 if the format does not say. */
  MtAxis up;          /* Z if the format does not say. */
  GArray *links;      /* MtLinkDescription, parents first. NULL unless the file describes joints. */
  gboolean has_lines; /* Or points. They have no surface, and are left out. */
  gboolean lacks_files; /* Some that hold its parts could not be read. */
} MtPartFile;

/* All zero will do. */
typedef struct {
  MtFineness fineness;
  const MtProgress *progress; /* Only a conversion can be cancelled, which is then an error. */
  MtWarnings *warnings;
  gboolean is_for_robot; /* Nobody has picked the file, so its lines are not worth a warning. */
} MtPartReading;
