#include "base/progress.h"
#include "support/check.h"

static void
keep_share (double share, gpointer data)
{
  *(double *) data = share;
}

static void
test_stages_nest (void)
{
  double share = NAN;
  const MtProgress whole = { .report = keep_share, .data = &share };
  const MtProgress outer = mt_progress_stage (&whole, 0.2, 0.6);
  const MtProgress inner = mt_progress_stage (&outer, 0.5, 1);

  g_assert_true (mt_progress_report (&inner, 1, 4));
  mt_assert_near (share, 0.45, 1e-12);
  mt_progress_report (&outer, 0, 0);
  mt_assert_near (share, 0.2, 1e-12);
}

static void
test_cancelling_reaches_stages (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const MtProgress stage = mt_progress_stage (&(MtProgress){ .cancellable = cancellable }, 0, 0.5);

  g_assert_true (mt_progress_report (NULL, 0, 1));
  g_assert_true (mt_progress_report (&stage, 0, 1));
  g_cancellable_cancel (cancellable);
  g_assert_false (mt_progress_report (&stage, 0, 1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/progress/stages-nest", test_stages_nest);
  g_test_add_func ("/progress/cancelling-reaches-stages", test_cancelling_reaches_stages);

  return g_test_run ();
}
