#include "render/ground.h"

#define SHADOW_PIXELS 192

gboolean
mt_ground_init (MtGround *ground, GError **error)
{
  ground->shadow_program = mt_gl_program_new ("shadow", "", error);
  ground->blur_program = ground->shadow_program ? mt_gl_program_new ("blur", "", error) : 0;
  ground->ground_program = ground->blur_program ? mt_gl_program_new ("ground", "", error) : 0;

  glGenVertexArrays (1, &ground->no_vertices);
  glGenFramebuffers (1, &ground->framebuffer);
  glGenTextures (2, ground->textures);

  for (int i = 0; i < 2; i++) {
    glBindTexture (GL_TEXTURE_2D, ground->textures[i]);
    glTexImage2D (GL_TEXTURE_2D, 0, GL_R8, SHADOW_PIXELS, SHADOW_PIXELS, 0, GL_RED,
                  GL_UNSIGNED_BYTE, NULL);
    glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  }

  return ground->ground_program != 0;
}

void
mt_ground_clear (MtGround *ground)
{
  glDeleteProgram (ground->shadow_program);
  glDeleteProgram (ground->blur_program);
  glDeleteProgram (ground->ground_program);
  glDeleteVertexArrays (1, &ground->no_vertices);
  glDeleteFramebuffers (1, &ground->framebuffer);
  glDeleteTextures (2, ground->textures);
}

static void
cover_view (const MtGround *ground, GLuint texture)
{
  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, texture);
  glBindVertexArray (ground->no_vertices);
  glDrawArrays (GL_TRIANGLES, 0, 3);
}

/* The parts seen from below, darker the lower they are. */
static void
draw_silhouettes (const MtGround *ground, const MtDrawing *drawing, MtMeshStore *store)
{
  const MtTransform to_square =
    mt_transform_compose (mt_transform_scaling (mt_vec3_scale (MT_VEC3_ONE, 1 / ground->reach)),
                          mt_transform_translation (mt_vec3_scale (ground->centre, -1)));

  glClearColor (0, 0, 0, 0);
  glClear (GL_COLOR_BUFFER_BIT);
  glEnable (GL_BLEND);
  glBlendEquation (GL_MAX);
  glUseProgram (ground->shadow_program);

  for (guint i = 0; i < drawing->items->len; i++) {
    const MtDrawItem *item = &g_array_index (drawing->items, MtDrawItem, i);

    if (!item->is_ghost && !item->is_veil) {
      mt_gl_set_transform (ground->shadow_program, "to_square",
                           mt_transform_compose (to_square, item->frame));
      mt_gl_vertices_draw (&mt_mesh_store_get (store, item->mesh)->triangles, GL_TRIANGLES);
    }
  }

  glBlendEquation (GL_FUNC_ADD);
  glDisable (GL_BLEND);
}

void
mt_ground_cast_shadow (MtGround *ground, const MtDrawing *drawing, MtMeshStore *store)
{
  const MtBox box = drawing->items->len > 0 ? mt_drawing_get_bounds (drawing)
                                            : (MtBox){ MT_VEC3_ZERO, MT_VEC3_ONE };

  ground->centre = mt_box_centre (box);
  ground->centre.z = drawing->floor;

  /* Even the blur stays clear of the edge, which is repeated all over the floor. */
  ground->reach = 0.65 * mt_vec3_largest (mt_box_size (box));

  glBindFramebuffer (GL_FRAMEBUFFER, ground->framebuffer);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, ground->textures[0],
                          0);
  glViewport (0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
  glDisable (GL_DEPTH_TEST);
  draw_silhouettes (ground, drawing, store);

  glUseProgram (ground->blur_program);
  for (int pass = 0; pass < 2; pass++) {
    glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                            ground->textures[1 - pass], 0);
    mt_gl_set_vec4 (ground->blur_program, "texel",
                    mt_vec3_scale (mt_vec3_unit (pass), 1.0 / SHADOW_PIXELS), 0);
    cover_view (ground, ground->textures[pass]);
  }
}

void
mt_ground_draw (const MtGround *ground, const MtDrawing *drawing, const MtCamera *camera)
{
  const GLuint program = ground->ground_program;
  const double decade = log10 (camera->distance / 12);
  const double cell = pow (10, floor (decade));

  /* The shader counts in cells from a grid line near the target, which keeps its floats small. */
  const MtVec3 origin = { 100 * cell * round (camera->target.x / (100 * cell)),
                          100 * cell * round (camera->target.y / (100 * cell)), drawing->floor };
  MtTransform eye = mt_camera_frame (camera);

  eye.origin = mt_vec3_scale (mt_vec3_sub (eye.origin, origin), 1 / cell);

  glDisable (GL_DEPTH_TEST);
  glUseProgram (program);
  mt_gl_set_transform (program, "eye", eye);
  mt_gl_set_vec4 (program, "spread",
                  mt_vec3 (mt_camera_get_side_spread (camera), mt_camera_get_spread (camera),
                           camera->distance / cell),
                  camera->orthographic);
  mt_gl_set_vec4 (program, "world_origin", mt_vec3_scale (origin, -1 / cell),
                  decade - floor (decade));
  mt_gl_set_vec4 (program, "shadow_square",
                  mt_vec3_scale (mt_vec3_sub (ground->centre, origin), 1 / cell),
                  ground->reach / cell);
  mt_gl_set_colour (program, "x_colour", mt_axis_colour (MT_AXIS_X));
  mt_gl_set_colour (program, "y_colour", mt_axis_colour (MT_AXIS_Y));
  mt_gl_set_float (program, "grey", camera->sees_grey);
  mt_gl_set_vec4 (program, "slant", mt_vec3 (camera->slant, camera->rise, 0), 0);
  mt_gl_set_float (program, "dark", drawing->dark);
  cover_view (ground, ground->textures[0]);
}
