/* The operation that plots a motion. */
#include "base/text.h"
#include "contact/collision-world.h"
#include "motion/timeline-check.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"
#include "render/motion-figure.h"

static guint
get_plotted (const MtCall *call)
{
  guint plotted = mt_call_has (call, "show") ? 0 : G_MAXUINT;

  for (guint i = 0; i < mt_call_count (call, "show"); i++) {
    g_autofree char *word = g_ascii_strdown (mt_call_text_at (call, "show", i), -1);

    plotted |= 1U << (guint) MAX (mt_text_index (mt_plotted_names, word), 0);
  }

  return plotted;
}

static gboolean
add_gaps (const MtCall *call, const MtTimeline *timeline, GPtrArray *diagrams, GError **error)
{
  const MtPart *obstacle = mt_scene_get_part (call->scene, mt_call_part (call, "obstacle"));
  MtBody body;
  g_autoptr (GArray) trace =
    mt_scene_check_solids (call->scene, error) &&
        (!obstacle || mt_scene_get_body (call->scene, obstacle->id, &body, error))
      ? mt_timeline_check (call->scene, timeline, MT_NO_PART, mt_call_part (call, "obstacle"),
                           &call->progress, error)
      : NULL;

  if (trace)
    mt_diagrams_add_gaps (diagrams, trace, obstacle);
  return trace && mt_call_go_on (call, 1, error);
}

static gboolean
run_plot (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "o");
  const guint plotted = get_plotted (call);
  const gboolean shows_gap = (plotted >> MT_PLOTTED_GAP & 1) != 0;
  MtPayload payload;

  if (!mt_figure_check_name (path, error) || !mt_call_check_output (call, path, error) ||
      !mt_call_get_payload (call, &payload, error) ||
      (!shows_gap && !mt_call_check_absent (call, "obstacle", _ ("It needs --show gap."), error)))
    return FALSE;

  g_autoptr (MtTimeline) timeline = mt_call_get_timeline (call, error);
  g_autoptr (MtMotionLoads) loads =
    timeline ? mt_motion_loads_new (call->scene, timeline, payload, &call->progress, error) : NULL;
  g_autoptr (GPtrArray) diagrams = mt_diagrams_new ();

  if (!loads || (shows_gap && !add_gaps (call, timeline, diagrams, error)))
    return FALSE;

  mt_diagrams_add_loads (diagrams, call->scene, loads);

  g_autoptr (GPtrArray) chosen = mt_diagrams_choose (diagrams, plotted);
  g_autoptr (MtFigure) figure = mt_motion_figure_new (chosen, _ ("The joints in motion"), error);

  return figure && mt_call_save_figure (call, figure, error);
}

const MtOperation mt_plot_operations[] = {
  {
    .name = "plot",
    .summary = N_ ("Plot the positions, velocities, torques and gaps of a motion"),
    .example = "arm.xml --poses motion.csv --show velocity -o velocity.svg",
    .keys = "`file`",
    MT_PARAMETERS (MT_MOTION_OPTION,
                   MT_OPTION ("show", CHOICE, N_ ("What to plot; by default all"),
                              MT_CHOICES (mt_plotted_names), .flags = MT_REPEATED),
                   MT_OPTION ("obstacle", PART, N_ ("Plot the gap to this part too")),
                   MT_PAYLOAD_OPTIONS, MT_TITLE_OPTION,
                   MT_OPTION ("o", OUTPUT, N_ ("The figure (.png or .svg), or its numbers (.csv)"),
                              .flags = MT_REQUIRED), ),
    .run = run_plot,
    .robot = MT_ROBOT_READ,
    .is_slow = TRUE,
  },
  { 0 },
};
