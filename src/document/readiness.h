/* What stands between an assembly and an export that runs the first time. */
#pragma once

#include "formats/export/plan.h"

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

static inline MtPlanFlags
mt_export_format_get_flags (MtExportFormat format)
{
  return format <= MT_EXPORT_ROS2 ? MT_PLAN_URDF : 0;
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
  MT_MEND_NONE,

  /* Those that mt_finding_mend () makes. */
  MT_MEND_REPAIR,
  MT_MEND_USE_DENSITY,
  MT_MEND_USE_METRES,
  MT_MEND_USE_MILLIMETRES,
  MT_MEND_ALLOW,
  MT_MEND_FIX,
  MT_MEND_RENAME_JOINTS,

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

/* @part is NULL if it is about the whole. */
static inline MtFinding
mt_finding_about (MtFindingKind kind, const MtPart *part, MtMend mend)
{
  return (MtFinding){ .kind = kind, .part = part ? part->id : MT_NO_PART, .mend = mend };
}

/* MtFinding, the gravest first. Thread-safe. */
GArray *mt_readiness_check (const MtScene *scene, MtExportFormat format);

/* Adds those that are about what the format cannot hold, or holds only with a change. */
void mt_readiness_check_format (GArray *findings, const MtPlan *plan, MtExportFormat format);

/* An empty list, and a way to add to it. */
GArray *mt_findings_new (void);
void mt_findings_add (GArray *findings, MtFinding finding, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Works as the edits of edit.h do. */
MtScene *mt_finding_mend (const MtScene *scene, const MtFinding *finding, GError **error);
