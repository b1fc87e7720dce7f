#include "render/gl.h"

#include "base/error.h"
#include "render-resources.h"

static GBytes *
load_source (const char *name, const char *extension)
{
  g_autofree char *path = g_strconcat ("/org/mortise/Mortise/shaders/", name, extension, NULL);

  return g_resource_lookup_data (mt_render_get_resource (), path, 0, NULL);
}

static void
attach_shader (GLuint program, GLenum type, const char *name, const char *definitions)
{
  g_autoptr (GBytes) common = load_source ("common", ".glsl");
  g_autoptr (GBytes) own = load_source (name, type == GL_VERTEX_SHADER ? ".vert" : ".frag");
  const char *sources[] = { (int) epoxy_is_desktop_gl () ? "#version 330 core\n"
                                                         : "#version 300 es\n",
                            definitions, g_bytes_get_data (common, NULL),
                            g_bytes_get_data (own, NULL) };
  const GLuint shader = glCreateShader (type);

  glShaderSource (shader, G_N_ELEMENTS (sources), sources, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

GLuint
mt_gl_program_new (const char *name, const char *definitions, GError **error)
{
  const GLuint program = glCreateProgram ();
  GLint linked = GL_FALSE;
  char log[1024] = "";

  attach_shader (program, GL_VERTEX_SHADER, name, definitions);
  attach_shader (program, GL_FRAGMENT_SHADER, name, definitions);
  glLinkProgram (program);

  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  if (linked)
    return program;

  glGetProgramInfoLog (program, sizeof log, NULL, log);
  glDeleteProgram (program);
  mt_refuse (error, _ ("The graphics driver refused the “%s” shader: %s"), name, log);
  return 0;
}

void
mt_gl_set_float (GLuint program, const char *name, double value)
{
  glUniform1f (glGetUniformLocation (program, name), (float) value);
}

void
mt_gl_set_vec4 (GLuint program, const char *name, MtVec3 xyz, double w)
{
  glUniform4f (glGetUniformLocation (program, name), (float) xyz.x, (float) xyz.y, (float) xyz.z,
               (float) w);
}

void
mt_gl_set_colour (GLuint program, const char *name, MtColour colour)
{
  mt_gl_set_vec4 (program, name,
                  mt_vec3_scale (mt_vec3 (colour.red, colour.green, colour.blue), 1 / 255.0),
                  colour.alpha / 255.0);
}

void
mt_gl_set_transform (GLuint program, const char *name, MtTransform transform)
{
  float columns[4][3];

  for (int column = 0; column < 4; column++)
    for (int row = 0; row < 3; row++)
      columns[column][row] =
        (float) mt_vec3_get (column < 3 ? transform.axes[column] : transform.origin, row);

  glUniformMatrix4x3fv (glGetUniformLocation (program, name), 1, GL_FALSE, columns[0]);
}

/* Each vertex has one MtShadedVertex, or else each instance has two. */
static void
describe_attribute (GLuint index, GLenum type, gsize offset, gboolean is_paired)
{
  glEnableVertexAttribArray (index);
  glVertexAttribPointer (index, type == GL_FLOAT ? 3 : 4, type, type != GL_FLOAT,
                         (is_paired ? 2 : 1) * (GLsizei) sizeof (MtShadedVertex),
                         GSIZE_TO_POINTER (offset));
  glVertexAttribDivisor (index, is_paired);
}

static void
describe_attributes (gboolean is_paired)
{
  describe_attribute (0, GL_FLOAT, offsetof (MtShadedVertex, position), is_paired);
  describe_attribute (1, GL_FLOAT, offsetof (MtShadedVertex, normal), is_paired);
  describe_attribute (2, GL_UNSIGNED_BYTE, offsetof (MtShadedVertex, colour), is_paired);
}

void
mt_gl_vertices_upload (MtGlVertices *vertices, const GArray *source, GLenum usage)
{
  if (!vertices->array) {
    glGenVertexArrays (1, &vertices->array);
    glGenBuffers (1, &vertices->buffer);
  }

  glBindVertexArray (vertices->array);
  glBindBuffer (GL_ARRAY_BUFFER, vertices->buffer);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (source->len * sizeof (MtShadedVertex)), source->data,
                usage);
  vertices->count = (GLsizei) source->len;
  describe_attributes (FALSE);
  glEnableVertexAttribArray (4);
  glVertexAttribPointer (4, 2, GL_FLOAT, GL_FALSE, sizeof (MtShadedVertex),
                         GSIZE_TO_POINTER (offsetof (MtShadedVertex, spot)));
}

void
mt_gl_vertices_set_order (MtGlVertices *vertices, const GArray *indices)
{
  if (!vertices->order)
    glGenBuffers (1, &vertices->order);

  glBindVertexArray (vertices->array);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, vertices->order);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr) (indices->len * sizeof (guint32)),
                indices->data, GL_STATIC_DRAW);
  vertices->count = (GLsizei) indices->len;
}

void
mt_gl_vertices_draw (const MtGlVertices *vertices, GLenum mode)
{
  glBindVertexArray (vertices->array);
  if (vertices->order)
    glDrawElements (mode, vertices->count, GL_UNSIGNED_INT, NULL);
  else
    glDrawArrays (mode, 0, vertices->count);
}

void
mt_gl_vertices_draw_faces (const MtGlVertices *vertices, guint first, guint count)
{
  glBindVertexArray (vertices->array);
  glDrawElements (GL_TRIANGLES, 3 * (GLsizei) count, GL_UNSIGNED_INT,
                  GSIZE_TO_POINTER (3 * sizeof (guint32) * first));
}

void
mt_gl_vertices_draw_quads (const MtGlVertices *vertices)
{
  glBindVertexArray (vertices->array);
  glBindBuffer (GL_ARRAY_BUFFER, vertices->buffer);
  describe_attributes (TRUE);
  describe_attribute (3, GL_FLOAT, sizeof (MtShadedVertex) + offsetof (MtShadedVertex, position),
                      TRUE);
  glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, 4, vertices->count / 2);
}

void
mt_gl_vertices_clear (MtGlVertices *vertices)
{
  glDeleteVertexArrays (1, &vertices->array);
  glDeleteBuffers (1, &vertices->buffer);
  glDeleteBuffers (1, &vertices->order);
  *vertices = (MtGlVertices){ 0 };
}

static GLuint
attach_renderbuffer (const MtGlTarget *target, GLenum attachment, GLenum format, int samples)
{
  GLuint buffer;

  glGenRenderbuffers (1, &buffer);
  glBindRenderbuffer (GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample (GL_RENDERBUFFER, samples, format, target->width,
                                    target->height);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);

  return buffer;
}

void
mt_gl_target_bind (MtGlTarget *target, int width, int height, int samples)
{
  if (target->width != width || target->height != height) {
    mt_gl_target_clear (target);
    target->width = width;
    target->height = height;

    glGenFramebuffers (1, &target->framebuffer);
    glBindFramebuffer (GL_FRAMEBUFFER, target->framebuffer);
    target->colour = attach_renderbuffer (target, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    target->depth =
      attach_renderbuffer (target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
  }

  glBindFramebuffer (GL_FRAMEBUFFER, target->framebuffer);
  glViewport (0, 0, width, height);
}

void
mt_gl_target_clear (MtGlTarget *target)
{
  glDeleteFramebuffers (1, &target->framebuffer);
  glDeleteRenderbuffers (1, &target->colour);
  glDeleteRenderbuffers (1, &target->depth);
  *target = (MtGlTarget){ 0 };
}
