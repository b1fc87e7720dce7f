#include "export/findings.h"

const char *const mt_finding_kind_names[] = { "impossible-inertia",
                                              "missing-inertia",
                                              "estimate",
                                              "missing-mesh",
                                              "unlikely-size",
                                              "loose",
                                              "overlap",
                                              "stale",
                                              "name-clash",
                                              "renamed",
                                              "filled-in",
                                              "left-out",
                                              NULL };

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
