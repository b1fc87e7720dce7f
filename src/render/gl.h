/* Small conveniences over what OpenGL 3.3 and OpenGL ES 3.0 share, private to the renderer. A
 * context must be current. */
#pragma once

#include "geometry/shading.h"

#include <epoxy/gl.h>

/* Links shaders/@name.vert and .frag, with @definitions before each. Returns 0 on failure. */
GLuint mt_gl_program_new (const char *name, const char *definitions, GError **error);

/* These set a uniform of the program in use. */
void mt_gl_set_float (GLuint program, const char *name, double value);
void mt_gl_set_vec4 (GLuint program, const char *name, MtVec3 xyz, double w);
void mt_gl_set_colour (GLuint program, const char *name, MtColour colour);
void mt_gl_set_transform (GLuint program, const char *name, MtTransform transform);

/* MtShadedVertex in video memory. */
typedef struct {
  GLuint array;
  GLuint buffer;
  GLuint order; /* 0 if they are drawn as they come. */
  GLsizei count;
} MtGlVertices;

/* @vertices start as all zero. */
void mt_gl_vertices_upload (MtGlVertices *vertices, const GArray *source, GLenum usage);

/* Has the uploaded vertices drawn in the order of @indices (guint32). */
void mt_gl_vertices_set_order (MtGlVertices *vertices, const GArray *indices);

void mt_gl_vertices_draw (const MtGlVertices *vertices, GLenum mode);

/* Some of the triangles of vertices that have an order. */
void mt_gl_vertices_draw_faces (const MtGlVertices *vertices, guint first, guint count);

/* One for each pair, whose second position is attribute 3. They can be drawn in no other way after.
 */
void mt_gl_vertices_draw_quads (const MtGlVertices *vertices);

void mt_gl_vertices_clear (MtGlVertices *vertices);

/* A framebuffer with colour and depth. */
typedef struct {
  GLuint framebuffer;
  GLuint colour;
  GLuint depth;
  int width;
  int height;
} MtGlTarget;

/* Binds @target, which starts as all zero, and remakes it if its size is another. */
void mt_gl_target_bind (MtGlTarget *target, int width, int height, int samples);
void mt_gl_target_clear (MtGlTarget *target);
