#include "export/findings.h"

#include "base/error.h"

const char *const mt_fix_labels[] = {
  [MT_FIX_REPAIR] = N_ ("Repair"),           [MT_FIX_USE_DENSITY] = N_ ("Use Shape"),
  [MT_FIX_USE_METRES] = N_ ("Use Metres"),   [MT_FIX_USE_MILLIMETRES] = N_ ("Use Millimetres"),
  [MT_FIX_STAND_FIRM] = N_ ("Fix in Place"), [MT_FIX_ALLOW] = N_ ("Allow"),
  [MT_FIX_ATTACH] = N_ ("Attach To…"),       [MT_FIX_LOCATE] = N_ ("Locate…"),
  [MT_FIX_TYPE_MASS] = N_ ("Set Mass…"),     [MT_FIX_RENAME_JOINTS] = N_ ("Rename"),
  [MT_FIX_SIMPLIFY] = N_ ("Simplify"),       [MT_FIX_DECIMATE] = N_ ("Decimate"),
};

const char *const mt_finding_kind_names[] = {
  "impossible-inertia", "missing-inertia", "estimate",   "missing-mesh",
  "unlikely-size",      "loose",           "overlap",    "heavy",
  "uncovered",          "stale",           "name-clash", "renamed",
  "filled-in",          "left-out",        NULL
};

static void
clear_finding (gpointer data)
{
  g_free (((MtFinding *) data)->text);
}

GArray *
mt_findings_new (void)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (MtFinding));

  g_array_set_clear_func (findings, clear_finding);
  return findings;
}

void
mt_findings_add (GArray *findings, MtFinding finding, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  finding.text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_array_append_val (findings, finding);
}
