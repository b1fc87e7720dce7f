/* Curves of one quantity against time. Thread-safe. */
#pragma once

#include "dynamics/log.h"
#include "dynamics/motion-loads.h"
#include "render/chart.h"

typedef enum {
  MT_PLOTTED_POSITION,
  MT_PLOTTED_VELOCITY,
  MT_PLOTTED_TORQUE, /* A slide's is a force. */
  MT_PLOTTED_GAP,
} MtPlotted;

extern const char *const mt_plotted_names[];

typedef struct {
  double time;
  double value;
} MtCurvePoint;

typedef struct {
  char *name;
  MtColour colour;
  GArray *points; /* MtCurvePoint, in the order of their times. All are finite. */
  double limit;   /* Either way; 0 if it has none. */
} MtCurve;

/* It is not changed once it is in a list. */
typedef struct {
  MtPlotted plotted;
  gboolean slides;
  GArray *curves; /* MtCurve. */
} MtDiagram;

/* An empty list of MtDiagram, which it owns. */
GPtrArray *mt_diagrams_new (void);

/* The position, velocity and torque of the joints that take part. Joints that turn and those that
 * slide get a diagram each. */
void mt_diagrams_add_loads (GPtrArray *diagrams, const MtScene *scene, const MtMotionLoads *loads);

/* From a trace (MtTimelineSample), with the gap to @obstacle too unless that is NULL. */
void mt_diagrams_add_gaps (GPtrArray *diagrams, const GArray *trace, const MtPart *obstacle);

/* Of the joints, that of the part @selected, or else all. Of the loose parts, that one, or else the
 * first. At most about @most_points to a curve. */
void mt_diagrams_add_log (GPtrArray *diagrams, const MtLog *log, MtPartId selected,
                          guint most_points);

/* A list that shares those whose bit is in @plotted. */
GPtrArray *mt_diagrams_choose (const GPtrArray *diagrams, guint plotted);

/* "Torque (N·m)", translated. */
const char *mt_diagram_get_label (const MtDiagram *diagram);

gboolean mt_diagram_shows_limits (const MtDiagram *diagram);

MtChart mt_diagram_get_chart (const MtDiagram *diagram, MtArea area);

/* Its scales and its curves. A limit that its curve comes near is dashed. */
void mt_diagram_draw (const MtDiagram *diagram, const MtChart *chart, const MtCanvas *canvas);
