/* What stands between an assembly and an export that runs the first time. */
#pragma once

#include "model/scene.h"

typedef enum {
  MT_EXPORT_URDF,
  MT_EXPORT_ROS2,
  MT_EXPORT_MJCF,
  MT_EXPORT_GLTF,
  MT_EXPORT_VRML,
} MtExportFormat;

static inline gboolean
mt_export_format_is_physical (MtExportFormat format)
{
  return format <= MT_EXPORT_MJCF;
}

typedef enum {
  MT_FINDING_IMPOSSIBLE_INERTIA, /* The only kind that stops an export. */
  MT_FINDING_MISSING_INERTIA,
  MT_FINDING_ESTIMATE,
  MT_FINDING_MISSING_MESH,
  MT_FINDING_UNLIKELY_SIZE,
  MT_FINDING_LOOSE,
  MT_FINDING_OVERLAP,
  MT_FINDING_STALE, /* What was kept from a URDF names a link or a joint that is gone. */
  MT_FINDING_LEFT_OUT,
} MtFindingKind;

extern const char *const mt_finding_kind_names[];

typedef enum {
  MT_MEND_NONE,

  /* Those that mt_finding_mend () makes. */
  MT_MEND_REPAIR,
  MT_MEND_USE_DENSITY,
  MT_MEND_USE_METRES,
  MT_MEND_USE_MILLIMETRES,
  MT_MEND_ALLOW,
  MT_MEND_FIX,

  /* Those that the user has a choice in. */
  MT_MEND_ATTACH,
  MT_MEND_LOCATE,
  MT_MEND_TYPE_MASS,
} MtMend;

typedef struct {
  MtFindingKind kind;
  MtPartId part;  /* MT_NO_PART if it is about the whole. */
  MtPartId other; /* Of an overlap. */
  char *text;
  MtMend mend;
} MtFinding;

/* MtFinding, the gravest first. Thread-safe. */
GArray *mt_readiness_check (const MtScene *scene, MtExportFormat format);

gboolean mt_findings_stop_export (const GArray *findings);

/* An empty list, and a way to add to it. */
GArray *mt_findings_new (void);
void mt_findings_add (GArray *findings, MtFinding finding, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Works as the edits of edit.h do. */
MtScene *mt_finding_mend (const MtScene *scene, const MtFinding *finding, GError **error);
