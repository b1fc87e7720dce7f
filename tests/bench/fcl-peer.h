/* FCL, with OBBRSS trees, doubles, and no more work than the answer needs. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct FclModel FclModel;

/* Nine coordinates to a triangle. */
FclModel *fcl_model_new (const double *coordinates, guint n_triangles);
void fcl_model_free (FclModel *model);

/* A frame is three axes and then the origin. */
gboolean fcl_collides (const FclModel *a, const double *a_frame, const FclModel *b,
                       const double *b_frame);
double fcl_distance (const FclModel *a, const double *a_frame, const FclModel *b,
                     const double *b_frame, double tolerance);

/* Whether any of the pairs, two indices each, collides. Pairs whose boxes are apart are left out.
 */
gboolean fcl_any_collides (FclModel *const *models, const double *frames, guint n_models,
                           const guint *pairs, guint n_pairs);

G_END_DECLS
