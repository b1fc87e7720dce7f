/* What stands between an assembly and an export that runs the first time. */
#pragma once

#include "model/part.h"

typedef enum {
  MT_FINDING_IMPOSSIBLE_INERTIA,
  MT_FINDING_MISSING_INERTIA,
  MT_FINDING_ESTIMATE,
  MT_FINDING_MISSING_MESH,
  MT_FINDING_UNLIKELY_SIZE,
  MT_FINDING_LOOSE,
  MT_FINDING_OVERLAP,
  MT_FINDING_HEAVY,
  MT_FINDING_UNCOVERED, /* A part stands out of its proxies. */
  MT_FINDING_STALE,     /* What was kept from a URDF names a link or a joint that is gone. */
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
  MT_FIX_SIMPLIFY,
  MT_FIX_DECIMATE,

  /* Those that the user has a choice in. */
  MT_FIX_ATTACH,
  MT_FIX_LOCATE,
  MT_FIX_TYPE_MASS,
} MtFix;

/* Untranslated. */
extern const char *const mt_fix_labels[];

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

/* An empty list, and a way to add to it. */
GArray *mt_findings_new (void);
void mt_findings_add (GArray *findings, MtFinding finding, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Whether mt_finding_fix () does anything about it. */
static inline gboolean
mt_finding_has_fix (const MtFinding *finding)
{
  return finding->fix != MT_FIX_NONE && finding->fix < MT_FIX_ATTACH;
}
