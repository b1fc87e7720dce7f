/* The backdrop, the grid and the soft shadow on it. Private to the renderer. */
#pragma once

#include "render/camera.h"
#include "render/drawing.h"
#include "render/mesh-store.h"

typedef struct {
  GLuint shadow_program;
  GLuint blur_program;
  GLuint ground_program;
  GLuint no_vertices;
  GLuint framebuffer;
  GLuint textures[2];

  /* The square of floor that the shadow covers. */
  MtVec3 centre;
  double reach;
} MtGround;

gboolean mt_ground_init (MtGround *ground, GError **error);
void mt_ground_clear (MtGround *ground);

/* Leaves another framebuffer bound. */
void mt_ground_cast_shadow (MtGround *ground, const MtDrawing *drawing, MtMeshStore *store);

/* Fills the view. It writes no depth, so parts below the floor stay whole. */
void mt_ground_draw (const MtGround *ground, const MtDrawing *drawing, const MtCamera *camera);
