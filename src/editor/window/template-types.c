#include "editor/window/template-types.h"

#include "editor/panels/adapter-panel.h"
#include "editor/panels/attach-panel.h"
#include "editor/panels/centre-panel.h"
#include "editor/panels/command-panel.h"
#include "editor/panels/couple-panel.h"
#include "editor/panels/exercise-panel.h"
#include "editor/panels/export-panel.h"
#include "editor/panels/features-panel.h"
#include "editor/panels/joints-panel.h"
#include "editor/panels/lab-panel.h"
#include "editor/panels/mass-panel.h"
#include "editor/panels/matrix-panel.h"
#include "editor/panels/part-panel.h"
#include "editor/panels/physics-panel.h"
#include "editor/panels/reach-panel.h"
#include "editor/panels/review-panel.h"
#include "editor/panels/sequence-panel.h"
#include "editor/panels/simplify-panel.h"
#include "editor/panels/slots-panel.h"
#include "editor/panels/status-bar.h"
#include "editor/panels/timeline-panel.h"
#include "editor/panels/toasts.h"
#include "editor/panels/tree-panel.h"
#include "editor/panels/view-panel.h"
#include "editor/panels/welcome-page.h"
#include "editor/widgets/activity.h"
#include "editor/widgets/fold.h"
#include "editor/widgets/formula-row.h"
#include "editor/widgets/joint-slider.h"
#include "editor/widgets/matrix-grid.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/part-chooser.h"
#include "editor/widgets/player.h"
#include "editor/widgets/plot.h"
#include "editor/widgets/property-rows.h"
#include "editor/widgets/slice-map.h"
#include "editor/widgets/vector-field.h"
#include "editor/widgets/view-cube.h"
#include "editor/window/viewport.h"

void
mt_template_types_register (void)
{
  const GType types[] = {
    GDK_TYPE_FILE_LIST,     MT_TYPE_ACTIVITY,      MT_TYPE_ADAPTER_PANEL,  MT_TYPE_ATTACH_PANEL,
    MT_TYPE_CENTRE_PANEL,   MT_TYPE_COMMAND_PANEL, MT_TYPE_COUPLE_PANEL,   MT_TYPE_EXPORT_PANEL,
    MT_TYPE_FEATURES_PANEL, MT_TYPE_FOLD,          MT_TYPE_FORMULA_ROW,    MT_TYPE_JOINTS_PANEL,
    MT_TYPE_JOINT_SLIDER,   MT_TYPE_MASS_PANEL,    MT_TYPE_MATRIX_GRID,    MT_TYPE_MATRIX_PANEL,
    MT_TYPE_SIMPLIFY_PANEL, MT_TYPE_NUMBER_FIELD,  MT_TYPE_PART_CHOOSER,   MT_TYPE_PART_PANEL,
    MT_TYPE_PHYSICS_PANEL,  MT_TYPE_PLAYER,        MT_TYPE_PLOT,           MT_TYPE_PROPERTY_ROWS,
    MT_TYPE_REACH_PANEL,    MT_TYPE_REVIEW_PANEL,  MT_TYPE_SEQUENCE_PANEL, MT_TYPE_SLICE_MAP,
    MT_TYPE_SLOTS_PANEL,    MT_TYPE_STATUS_BAR,    MT_TYPE_TIMELINE_PANEL, MT_TYPE_TOASTS,
    MT_TYPE_TREE_PANEL,     MT_TYPE_VECTOR_FIELD,  MT_TYPE_VIEWPORT,       MT_TYPE_VIEW_CUBE,
    MT_TYPE_VIEW_PANEL,     MT_TYPE_WELCOME_PAGE,  MT_TYPE_WORKBENCH,      MT_TYPE_LAB_PANEL,
    MT_TYPE_EXERCISE_PANEL,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    g_type_ensure (types[i]);
}
