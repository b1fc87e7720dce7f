/* What stands between an assembly and an export that runs the first time. */
#pragma once

#include "formats/export/export-model.h"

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

static inline MtExportModelFlags
mt_export_format_get_flags (MtExportFormat format)
{
  return format <= MT_EXPORT_ROS2 ? MT_EXPORT_MODEL_URDF : 0;
}

typedef enum {
  MT_FINDING_IMPOSSIBLE_INERTIA,
  MT_FINDING_MISSING_INERTIA,
  MT_FINDING_ESTIMATE,
  MT_FINDING_MISSING_MESH,
  MT_FINDING_UNLIKELY_SIZE,
  MT_FINDING_LOOSE,
  MT_FINDING_OVERLAP,
  MT_FINDING_STALE, /* What was kept from a URDF names a link or a joint that is gone. */
  MT_FINDING_NAME_CLASH,
  MT_FINDING_RENAMED,
  MT_FINDING_FILLED_IN,
  MT_FINDING_LEFT_OUT,
} MtFindingKind;

extern const char *const mt_finding_kind_names[];

typedef enum {
  MT_FIX_NONE,

  /* Those that mt_finding_fix () makes. */
  MT_FIX_REPAIR,
  MT_FIX_USE_DENSITY,
  MT_FIX_USE_METRES,
  MT_FIX_USE_MILLIMETRES,
  MT_FIX_ALLOW,
  MT_FIX_STAND_FIRM,
  MT_FIX_RENAME_JOINTS,

  /* Those that the user has a choice in. */
  MT_FIX_ATTACH,
  MT_FIX_LOCATE,
  MT_FIX_TYPE_MASS,
} MtFix;

typedef struct {
  MtFindingKind kind;
  MtPartId part;  /* MT_NO_PART if it is about the whole. */
  MtPartId other; /* Of an overlap. */
  char *text;
  MtFix fix;
} MtFinding;

/* @part is NULL if it is about the whole. */
static inline MtFinding
mt_finding_about (MtFindingKind kind, const MtPart *part, MtFix fix)
{
  return (MtFinding){ .kind = kind, .part = part ? part->id : MT_NO_PART, .fix = fix };
}

/* MtFinding, the gravest first. Thread-safe. */
GArray *mt_readiness_check (const MtScene *scene, MtExportFormat format);

/* Adds those that are about what the format cannot hold, or holds only with a change. */
void mt_readiness_check_format (GArray *findings, const MtExportModel *robot,
                                MtExportFormat format);

/* An empty list, and a way to add to it. */
GArray *mt_findings_new (void);
void mt_findings_add (GArray *findings, MtFinding finding, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Works as the edits of edit/part.h do. */
MtScene *mt_finding_fix (const MtScene *scene, const MtFinding *finding, GError **error);
