/* A way of looking at a scene, which is no part of the assembly. */
#pragma once

#include "model/pick.h"
#include "render/camera.h"
#include "render/drawing.h"
#include "render/voxel-view.h"

/* A plane that cuts the parts open. */
typedef struct {
  gboolean shown;
  MtAxis axis;      /* The world axis that it is square to. */
  double place;     /* Its coordinate along that axis. */
  gboolean flipped; /* Whether the lower side is cut away, rather than the upper. */
} MtSection;

/* What someone else in a lab is doing with a part. */
typedef struct {
  MtColour colour; /* Theirs; or with no alpha, none. */
  gboolean is_moved;
  MtTransform frame;
} MtPartMark;

/* The arrays may be NULL. */
typedef struct {
  const GArray *selected; /* MtPartId. */
  const GArray *contacts; /* MtPartContact. */
  GArray *hidden;         /* MtPartId. */
  GArray *see_through;    /* MtPartId. */

  /* For a part's solid, the MtMesh that is drawn in the part's place. May be NULL. */
  GHashTable *stand_ins;

  /* MtPartMark, by the ids of some parts. May be NULL. */
  GHashTable *marks;

  MtVoxelView region;

  /* If not NULL, the MtTransform at which each of the scene's parts is seen, in their order. */
  GArray *frames;

  /* If not NULL, the MtColour in which each is seen. */
  GArray *paints;

  MtStereo stereo; /* For the editor, which hands it to its camera. */
  MtSection section;
  double explosion; /* 0 for none; at 1, parts stand twice as far from each other. */
  gboolean show_bounds;
  gboolean show_solids;
  gboolean show_joints;    /* All, and not only those of the selected parts. */
  gboolean show_frames;    /* Of the links on joints that move. */
  gboolean show_sensors;   /* All, too. */
  gboolean bare_selection; /* No frame or joint is drawn for it, as a gizmo stands there. */
  gboolean dark;
} MtView;

/* Whether parts are seen elsewhere than they stand. */
static inline gboolean
mt_view_displaces (const MtView *view)
{
  return view->explosion > 0 || view->frames;
}

/* Refuses such a view, and says why its parts cannot be handled. */
gboolean mt_view_check_handling (const MtView *view, GError **error);

/* What is seen first along @ray. */
MtPick mt_view_pick (const MtView *view, const MtScene *scene, MtRay ray);

/* The parts (MtPartId) that are seen wholly within the rectangle between two pixels, even behind
 * others. */
GArray *mt_view_pick_box (const MtView *view, const MtScene *scene, const MtCamera *camera,
                          MtPixel from, MtPixel to);

/* Frames the parts that are seen or, if some are selected, those and what they carry. */
void mt_view_fit (const MtView *view, const MtScene *scene, MtCamera *camera);

/* The drawing borrows the scene's meshes. */
MtDrawing *mt_view_draw (const MtView *view, const MtScene *scene, const MtCamera *camera);
