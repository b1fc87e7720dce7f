#include "render/renderer.h"

#include "base/error.h"
#include "render/ground.h"
#include "render/stereo.h"

#define SAMPLES 4

typedef enum {
  PROGRAM_SURFACE,
  PROGRAM_CUT_SURFACE, /* Apart, since a shader that may discard loses the early test of depth. */
  PROGRAM_TEXTURED, /* Apart too, since software drivers sample whether it is asked for or not. */
  PROGRAM_CUT_TEXTURED,
  PROGRAM_MARK,
  PROGRAM_LINE,
  N_PROGRAMS,
} Program;

struct MtRenderer {
  GLuint programs[N_PROGRAMS];
  MtGround ground;
  MtMeshStore store;
  MtGlVertices marks;
  MtGlVertices lines;
  MtGlTarget target;
};

/* One frame's state. */
typedef struct {
  MtRenderer *renderer;
  const MtDrawing *drawing;
  const MtCamera *camera;
  MtTransform to_eye;
  GLuint surface_program;
  GLuint textured_program;
} Frame;

/* The values of the surface shader's "look". */
typedef enum {
  LOOK_LIT,
  LOOK_EDGE,
  LOOK_VEIL,
} Look;

MtRenderer *
mt_renderer_new (GError **error)
{
  static const char *const sources[N_PROGRAMS][2] = {
    [PROGRAM_SURFACE] = { "surface", "" },
    [PROGRAM_CUT_SURFACE] = { "surface", "#define SECTION\n" },
    [PROGRAM_TEXTURED] = { "surface", "#define TEXTURED\n" },
    [PROGRAM_CUT_TEXTURED] = { "surface", "#define SECTION\n#define TEXTURED\n" },
    [PROGRAM_MARK] = { "mark", "" },
    [PROGRAM_LINE] = { "line", "" },
  };

  g_autofree char *driver = mt_renderer_describe_driver ();

  g_debug ("Drawing with %s.", driver);
  if (epoxy_gl_version () < ((int) epoxy_is_desktop_gl () ? 33 : 30)) {
    mt_refuse (error, _ ("The graphics driver offers only %s."), driver);
    return NULL;
  }

  g_autoptr (MtRenderer) renderer = g_new0 (MtRenderer, 1);

  mt_mesh_store_init (&renderer->store);
  for (int i = 0; i < N_PROGRAMS; i++) {
    renderer->programs[i] = mt_gl_program_new (sources[i][0], sources[i][1], error);
    if (!renderer->programs[i])
      return NULL;
  }

  return mt_ground_init (&renderer->ground, error) ? g_steal_pointer (&renderer) : NULL;
}

char *
mt_renderer_describe_driver (void)
{
  /* OpenGL ES puts its name before its version. */
  return g_strdup_printf ("%s%s, %s", (int) epoxy_is_desktop_gl () ? "OpenGL " : "",
                          (const char *) glGetString (GL_VERSION),
                          (const char *) glGetString (GL_RENDERER));
}

void
mt_renderer_free (MtRenderer *renderer)
{
  for (int i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram (renderer->programs[i]);
  mt_ground_clear (&renderer->ground);
  mt_mesh_store_clear (&renderer->store);
  mt_gl_vertices_clear (&renderer->marks);
  mt_gl_vertices_clear (&renderer->lines);
  mt_gl_target_clear (&renderer->target);
  g_free (renderer);
}

guint
mt_renderer_count_uploads (const MtRenderer *renderer)
{
  return renderer->store.uploads;
}

/* The depth range hugs the items, so that a screw and a gantry both get all of it. */
static void
set_lens (const Frame *frame, GLuint program, MtBox bounds)
{
  const MtCamera *camera = frame->camera;
  const MtBox seen = mt_box_transform (mt_box_include (bounds, camera->target), &frame->to_eye);
  const double margin = 0.05 * (mt_box_diagonal (seen) + camera->distance);
  const double far = -seen.min.z + margin;
  const double near = camera->orthographic ? -seen.max.z - margin
                                           : mt_max (-seen.max.z - margin, camera->distance / 200);
  const double zoom = camera->orthographic ? 1 / camera->distance : 1;

  glUseProgram (program);
  mt_gl_set_vec4 (
    program, "lens",
    mt_vec3 (zoom / mt_camera_get_side_spread (camera), zoom / mt_camera_get_spread (camera), near),
    far);
  mt_gl_set_float (program, "orthographic", camera->orthographic);
  mt_gl_set_float (program, "grey", camera->sees_grey);
  mt_gl_set_vec4 (program, "slant", mt_vec3 (camera->slant, camera->rise, 0), 0);
  mt_gl_set_vec4 (program, "view_size", mt_vec3 (camera->width, camera->height, 0), 0);
  mt_gl_set_transform (program, "to_eye", frame->to_eye);
}

static void
set_section (const Frame *frame, GLuint program)
{
  const MtHalfSpace section = frame->drawing->section;
  const MtVec3 eye = mt_camera_frame (frame->camera).origin;

  mt_gl_set_vec4 (program, "section", mt_transform_direction (&frame->to_eye, section.normal),
                  section.offset + mt_vec3_dot (section.normal, eye));
  mt_gl_set_vec4 (program, "world_up", frame->to_eye.axes[MT_AXIS_Z], 0);
}

static void
draw_item (const Frame *frame, const MtDrawItem *item)
{
  const GLuint program = item->mesh->images ? frame->textured_program : frame->surface_program;
  const MtGlMesh *mesh = mt_mesh_store_get (&frame->renderer->store, item->mesh);

  glUseProgram (program);

  /* Composed in double precision, so that a part far from the origin does not tremble. */
  mt_gl_set_transform (program, "to_eye", mt_transform_compose (frame->to_eye, item->frame));
  mt_gl_set_colour (program, "paint", item->paint);
  mt_gl_set_colour (program, "tint", item->tint);
  mt_gl_set_colour (program, "edge_colour", item->edges);
  mt_gl_set_float (program, "opacity", item->opacity);

  mt_gl_set_float (program, "look", item->is_veil ? LOOK_VEIL : LOOK_LIT);
  for (guint i = 0; i < mesh->spans->len; i++) {
    const MtGlSpan *span = &g_array_index (mesh->spans, MtGlSpan, i);

    if (item->mesh->images)
      mt_gl_set_float (program, "has_image",
                       mt_mesh_store_bind_image (&frame->renderer->store, span->image));
    mt_gl_vertices_draw_faces (&mesh->triangles, span->first, span->count);
  }

  mt_gl_set_float (program, "look", LOOK_EDGE);
  if (!item->is_veil)
    mt_gl_vertices_draw (&mesh->edges, GL_LINES);
}

typedef enum {
  PASS_SOLID,
  PASS_GLASS,
  PASS_SEE_THROUGH,
  PASS_GHOST,
} Pass;

static Pass
pass_of (const MtDrawItem *item)
{
  if (item->is_ghost)
    return PASS_GHOST;
  if (item->opacity < 1)
    return PASS_SEE_THROUGH;

  return mt_mesh_get_shading (item->mesh)->translucent ? PASS_GLASS : PASS_SOLID;
}

static void
draw_items (const Frame *frame, Pass pass)
{
  glDepthMask (pass <= PASS_GLASS);
  glDepthFunc (pass == PASS_GHOST ? GL_ALWAYS : GL_LEQUAL);

  for (guint i = 0; i < frame->drawing->items->len; i++) {
    const MtDrawItem *item = &g_array_index (frame->drawing->items, MtDrawItem, i);

    if (pass_of (item) == pass)
      draw_item (frame, item);
  }
}

static void
draw_marks (const Frame *frame, MtLayer layer)
{
  MtRenderer *renderer = frame->renderer;

  glDepthFunc (layer == MT_LAYER_ON_TOP ? GL_ALWAYS : GL_LEQUAL);

  glUseProgram (renderer->programs[PROGRAM_MARK]);
  mt_gl_vertices_upload (&renderer->marks, frame->drawing->triangles[layer], GL_STREAM_DRAW);
  mt_gl_vertices_draw (&renderer->marks, GL_TRIANGLES);

  glUseProgram (renderer->programs[PROGRAM_LINE]);
  mt_gl_vertices_upload (&renderer->lines, frame->drawing->lines[layer], GL_STREAM_DRAW);
  mt_gl_vertices_draw_quads (&renderer->lines);
}

static void
draw_scene (const Frame *frame)
{
  const MtBox bounds = mt_drawing_get_bounds (frame->drawing);

  set_lens (frame, frame->renderer->programs[PROGRAM_LINE], bounds);
  set_lens (frame, frame->renderer->programs[PROGRAM_MARK], bounds);
  set_lens (frame, frame->textured_program, bounds);
  set_section (frame, frame->textured_program);
  set_lens (frame, frame->surface_program, bounds);
  set_section (frame, frame->surface_program);

  glEnable (GL_DEPTH_TEST);
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

  /* Surfaces stand a little back, so that the lines on them show. */
  glEnable (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (1, 2);
  for (int pass = PASS_SOLID; pass <= PASS_GHOST; pass++)
    draw_items (frame, (Pass) pass);
  glDisable (GL_POLYGON_OFFSET_FILL);

  for (int layer = 0; layer < MT_N_LAYERS; layer++)
    draw_marks (frame, (MtLayer) layer);

  glDepthMask (GL_TRUE);
  glDisable (GL_BLEND);
}

static void
draw_view (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera)
{
  const gboolean is_cut = !mt_vec3_equal (drawing->section.normal, MT_VEC3_ZERO);
  const Frame frame = { renderer,
                        drawing,
                        camera,
                        mt_transform_invert (mt_camera_frame (camera)),
                        renderer->programs[is_cut ? PROGRAM_CUT_SURFACE : PROGRAM_SURFACE],
                        renderer->programs[is_cut ? PROGRAM_CUT_TEXTURED : PROGRAM_TEXTURED] };

  glClear (GL_DEPTH_BUFFER_BIT);
  mt_ground_draw (&renderer->ground, drawing, camera);
  draw_scene (&frame);
}

static void
draw_pair (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera, int scale)
{
  const double apart = mt_stereo_get_eye_distance (camera, mt_drawing_get_bounds (drawing));
  const int width = (int) camera->width * scale;

  for (MtEye eye = MT_EYE_LEFT; eye <= MT_EYE_RIGHT; eye++) {
    const MtCamera own = mt_stereo_get_eye (camera, eye, apart);

    if (camera->stereo == MT_STEREO_ANAGLYPH)
      glColorMask (eye == MT_EYE_LEFT, eye == MT_EYE_RIGHT, eye == MT_EYE_RIGHT, GL_TRUE);
    else
      glViewport (eye == MT_EYE_LEFT ? 0 : width, 0, width, (int) camera->height * scale);
    draw_view (renderer, drawing, &own);
  }

  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void
mt_renderer_draw (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera, int scale)
{
  const int width = (int) camera->width * scale * mt_stereo_count_views (camera);
  const int height = (int) camera->height * scale;
  GLint output;

  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &output);
  mt_ground_cast_shadow (&renderer->ground, drawing, &renderer->store);

  /* The caller's framebuffer has no multisampling, so the frame is drawn aside and resolved into
   * it. */
  mt_gl_target_bind (&renderer->target, width, height, SAMPLES);
  if (camera->stereo == MT_STEREO_OFF)
    draw_view (renderer, drawing, camera);
  else
    draw_pair (renderer, drawing, camera, scale);

  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, (GLuint) output);
  glBlitFramebuffer (0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, (GLuint) output);

  mt_mesh_store_end_frame (&renderer->store);
}
