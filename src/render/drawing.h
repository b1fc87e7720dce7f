/* All that is to be seen in one frame, in world coordinates. No OpenGL is involved yet. */
#pragma once

#include "geometry/polytope.h"
#include "geometry/shading.h"

/* From GNOME's palette. */
#define MT_COLOUR_ACCENT ((MtColour){ 53, 132, 228, 255 })
#define MT_COLOUR_NEAR ((MtColour){ 245, 168, 17, 255 })
#define MT_COLOUR_COLLIDING ((MtColour){ 224, 27, 36, 255 })
#define MT_COLOUR_GUIDE ((MtColour){ 145, 65, 172, 255 })

typedef struct {
  const MtMesh *mesh; /* Borrowed. */
  MtTransform frame;
  guint part;     /* The MtPartId of the part whose surface it is, if any. */
  MtColour paint; /* Replaces the mesh's own colours as far as its alpha says. */
  MtColour tint;  /* Is laid over the lit surface in the same way. */
  MtColour edges; /* With no alpha, the usual dark lines. */
  double opacity;
  gboolean is_ghost; /* It shows through other parts, and casts no shadow. */
  gboolean is_veil;  /* It has no shadow and no edges, and is denser where it is seen edge-on. */
} MtDrawItem;

typedef enum {
  MT_LAYER_AMONG, /* Hidden behind parts. */
  MT_LAYER_ON_TOP,
  MT_N_LAYERS,
} MtLayer;

typedef struct {
  MtColour colour;
  double width; /* In pixels. */
  MtLayer layer;
} MtPen;

typedef struct {
  GArray *items; /* MtDrawItem. */

  /* Unlit MtShadedVertex. A line's width is in the first component of its normals. */
  GArray *lines[MT_N_LAYERS];
  GArray *triangles[MT_N_LAYERS];

  double floor;
  gboolean dark;

  /* If the normal is not zero, only what lies in this half-space is drawn of the items. */
  MtHalfSpace section;
} MtDrawing;

MtDrawing *mt_drawing_new (void);
MtDrawing *mt_drawing_copy (const MtDrawing *drawing);
void mt_drawing_free (MtDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtDrawing, mt_drawing_free)

MtColour mt_axis_colour (MtAxis axis);
MtColour mt_colour_with_alpha (MtColour colour, double alpha);

/* The item may be changed until the next is added. */
MtDrawItem *mt_drawing_add_item (MtDrawing *drawing, const MtMesh *mesh, MtTransform frame);

void mt_drawing_add_ghost (MtDrawing *drawing, const MtMesh *mesh, MtTransform frame,
                           MtColour colour);
void mt_drawing_add_line (MtDrawing *drawing, MtPen pen, MtVec3 from, MtVec3 to);

/* As wide as the pen. */
void mt_drawing_add_dot (MtDrawing *drawing, MtPen pen, MtVec3 at);

void mt_drawing_add_triangle (MtDrawing *drawing, MtPen pen, MtTriangle triangle);

/* A line with a cone of length @head at its end. */
void mt_drawing_add_arrow (MtDrawing *drawing, MtPen pen, MtVec3 from, MtVec3 to, double head);

/* The path of @centre + @spoke as it turns through @angles about @axis, and the sector inside. */
void mt_drawing_add_arc (MtDrawing *drawing, MtPen pen, MtVec3 centre, MtVec3 axis, MtVec3 spoke,
                         MtSpan angles);
void mt_drawing_add_sector (MtDrawing *drawing, MtPen pen, MtVec3 centre, MtVec3 axis, MtVec3 spoke,
                            MtSpan angles);

/* The box of the items. */
MtBox mt_drawing_get_bounds (const MtDrawing *drawing);
