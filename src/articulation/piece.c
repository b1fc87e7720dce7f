#include "articulation/piece.h"

#include "articulation/line.h"

/* The outline is measured in so many directions. A hexagon, at 0.87, is round; a square is not. */
#define N_DIRECTIONS 12
#define ROUNDNESS 0.84

/* The axis of a round piece is that of one of its longest circles. */
#define MOST_AXES 8

static MtVec3
get_vertex (const MtPiece *self, guint index)
{
  return mt_transform_point (&self->body.frame, self->body.mesh->vertices[index]);
}

static void
measure_surface (MtPiece *self)
{
  const MtMesh *mesh = self->body.mesh;
  MtVec3 sum = MT_VEC3_ZERO;

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);
    const double area = mt_triangle_area (&triangle);

    self->area += area;
    sum = mt_vec3_step (sum, mt_triangle_centre (&triangle), area);
  }

  self->centre = mt_transform_point (
    &self->body.frame, self->area > 0 ? mt_vec3_scale (sum, 1 / self->area) : mesh->bounds.min);
  self->bounds = MT_BOX_EMPTY;

  for (guint i = 0; i < mesh->n_vertices; i++) {
    self->bounds = mt_box_include (self->bounds, get_vertex (self, i));
    self->size = mt_max (self->size, 2 * mt_vec3_distance (self->centre, get_vertex (self, i)));
  }
}

static gboolean
is_round_about (const MtPiece *self, MtJointLine line)
{
  const MtVec3 x = mt_vec3_perpendicular (line.axis);
  const MtVec3 y = mt_vec3_cross (line.axis, x);
  const MtVec3 pivot = mt_transform_local_point (&self->body.frame, line.pivot);
  MtSpan reaches = MT_SPAN_EMPTY;

  for (int i = 0; i < N_DIRECTIONS; i++) {
    const double angle = G_PI * i / N_DIRECTIONS;
    const MtVec3 way = mt_transform_local_direction (
      &self->body.frame, mt_vec3_step (mt_vec3_scale (x, cos (angle)), y, sin (angle)));
    const MtSpan span = mt_mesh_project (self->body.mesh, way);

    reaches = mt_span_include (reaches, span.to - mt_vec3_dot (pivot, way));
    reaches = mt_span_include (reaches, mt_vec3_dot (pivot, way) - span.from);
    if (reaches.from < ROUNDNESS * reaches.to)
      return FALSE;
  }

  return TRUE;
}

void
mt_piece_measure (MtPiece *self)
{
  const GArray *circles = mt_mesh_get_circles (self->body.mesh);
  const double volume = mt_mesh_volume (self->body.mesh);

  measure_surface (self);
  self->volume = fabs (volume);
  self->is_inside_out = volume < 0;
  self->circles = g_array_sized_new (FALSE, FALSE, sizeof (MtCircle), circles->len);

  for (guint i = 0; i < circles->len; i++) {
    MtCircle circle = mt_circle_transform (g_array_index (circles, MtCircle, i), &self->body.frame);

    circle.is_hole ^= self->is_inside_out;
    g_array_append_val (self->circles, circle);

    if (i < MOST_AXES && !self->is_round && is_round_about (self, mt_line_of_circle (&circle))) {
      self->is_round = TRUE;
      self->line = mt_line_of_circle (&circle);
      self->heights = MT_SPAN_EMPTY;
      mt_piece_measure_about (self, self->line, &self->heights, &self->radius);
    }
  }
}

void
mt_piece_clear (MtPiece *self)
{
  g_clear_pointer (&self->circles, g_array_unref);
  g_clear_pointer (&self->interfaces, g_ptr_array_unref);
}

MtVec3
mt_piece_get_normal (const MtPiece *self, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (self->body.mesh, face);

  return mt_vec3_scale (mt_transform_direction (&self->body.frame, mt_triangle_normal (&triangle)),
                        self->is_inside_out ? -1 : 1);
}

/* Roberts's sequence, folded into the triangle. */
static MtVec3
spread_in_triangle (const MtTriangle *triangle, guint number)
{
  const double u = fmod (0.5 + number * 0.7548776662466927, 1);
  const double v = fmod (0.5 + number * 0.5698402909980532, 1);
  const gboolean folds = u + v > 1;

  return mt_vec3_step (mt_vec3_mix (triangle->corners[0], triangle->corners[1], folds ? 1 - u : u),
                       mt_triangle_edge (triangle, 2), folds ? v - 1 : -v);
}

GArray *
mt_piece_sample (const MtPiece *self, guint count)
{
  GArray *samples = g_array_sized_new (FALSE, FALSE, sizeof (MtSample), count);
  double area = 0;

  for (guint face = 0; face < self->body.mesh->n_faces; face++) {
    const MtTriangle triangle = mt_mesh_triangle (self->body.mesh, face);

    area += mt_triangle_area (&triangle);

    while ((samples->len + 0.5) * self->area < area * count) {
      const MtSample sample = {
        mt_transform_point (&self->body.frame, spread_in_triangle (&triangle, samples->len)),
        mt_piece_get_normal (self, face),
      };

      g_array_append_val (samples, sample);
    }
  }

  return samples;
}

void
mt_piece_measure_about (const MtPiece *self, MtJointLine line, MtSpan *heights, double *radius)
{
  for (guint i = 0; i < self->body.mesh->n_vertices; i++) {
    const MtVec3 vertex = get_vertex (self, i);

    *heights = mt_span_include (*heights, mt_line_height (line, vertex));
    *radius = mt_max (*radius, mt_line_distance (line, vertex));
  }
}
