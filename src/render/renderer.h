/* Draws with OpenGL 3.3 or OpenGL ES 3.0, and no toolkit. The renderer's context must be current in
 * every call. */
#pragma once

#include "render/camera.h"
#include "render/drawing.h"

typedef struct MtRenderer MtRenderer;

/* Fails, in plain words, if the context is too old. */
MtRenderer *mt_renderer_new (GError **error);
void mt_renderer_free (MtRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRenderer, mt_renderer_free)

/* Draws into the framebuffer that is bound, which has @scale pixels to each of the camera's, and
 * room for both views of a stereo pair that is side by side. */
void mt_renderer_draw (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera,
                       int scale);

/* How many meshes have been sent to video memory so far. */
guint mt_renderer_count_uploads (const MtRenderer *renderer);

/* Such as "OpenGL ES 3.2 Mesa 25.0.7, llvmpipe". */
char *mt_renderer_describe_driver (void);
