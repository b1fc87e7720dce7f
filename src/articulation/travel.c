/* Points just under the surface of each link are carried along the motion, until one enters the
 * other link. Unlike motion/contact-limits.h, this copes with links that overlap at their joint. */
#include "articulation/travel.h"

#include "articulation/line.h"
#include "articulation/motion.h"
#include "collision/query.h"
#include "geometry/box-tree.h"

/* Of each link: so many points spread over its surface, and about as many at its corners. */
#define N_POINTS 2500

/* A whole turn, or the longest slide, is made of so many straight steps. */
#define N_STEPS 90

/* Limits are whole multiples of these, and stay at least half of one short of the contact. */
#define TURN_GRAIN mt_radians (0.5)
#define SLIDE_GRAIN 0.1

/* A shorter travel may be that of a joint whose links rub: an angle, or a share of the smaller
 * link's size. Deeper points are then tried, and believed if they get twice as far. */
#define SHORT_TURN mt_radians (90)
#define SHORT_SLIDE 0.1

/* Under this share of those, it is jammed by its model, and contact tells nothing. */
#define JAMMED 0.06

/* How deep the points lie, as shares of that size. */
static const double depths[] = { 2e-4, 4e-3, 0.015, 0.04 };

typedef struct {
  const GPtrArray *pieces;
  MtBoxTree *tree;
  GArray *samples; /* MtSample: those that pass the other link's box. */
  double area;
  MtSpan heights; /* Along the line. */
  double radius;
} Link;

typedef struct {
  Link links[2]; /* The moving one first. */
  MtJointLine line;
  gboolean slides;
  double depth;
} Search;

/* A point's straight step into a link. */
typedef struct {
  const Link *link;
  MtRay ray;
  double length;
  double depth;
  double free; /* How far it gets. */
} Step;

static MtBox
get_bounds (guint index, gconstpointer pieces)
{
  return ((const MtPiece *) ((const GPtrArray *) pieces)->pdata[index])->bounds;
}

static Link
link_new (const GPtrArray *pieces, MtJointLine line)
{
  Link link = { .pieces = pieces,
                .tree = mt_box_tree_new (pieces->len, get_bounds, pieces),
                .samples = g_array_new (FALSE, FALSE, sizeof (MtSample)),
                .heights = MT_SPAN_EMPTY };

  for (guint i = 0; i < pieces->len; i++) {
    link.area += ((const MtPiece *) pieces->pdata[i])->area;
    mt_piece_measure_about (pieces->pdata[i], line, &link.heights, &link.radius);
  }

  return link;
}

static double
link_get_size (const Link *link)
{
  return sqrt (link->area);
}

/* Corners meet first, and a flat face may have no others. */
static void
add_corners (GArray *samples, const MtPiece *piece, guint count)
{
  const MtMesh *mesh = piece->body.mesh;
  const guint stride = (3 * mesh->n_faces / count) | 1;

  for (guint i = 0; i < 3 * mesh->n_faces; i += stride) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i / 3);
    const MtVec3 corner =
      mt_vec3_mix (triangle.corners[i % 3], mt_triangle_centre (&triangle), 0.003);
    const MtSample sample = { mt_transform_point (&piece->body.frame, corner),
                              mt_piece_get_normal (piece, i / 3) };

    g_array_append_val (samples, sample);
  }
}

static void
add_samples (const Search *self, const Link *link, const Link *other)
{
  for (guint i = 0; i < link->pieces->len; i++) {
    const MtPiece *piece = link->pieces->pdata[i];
    const guint count = 1 + (guint) (N_POINTS * piece->area / link->area);
    g_autoptr (GArray) samples = mt_piece_sample (piece, count);

    add_corners (samples, piece, count);

    for (guint k = 0; k < samples->len; k++) {
      const MtSample *sample = &g_array_index (samples, MtSample, k);
      const double height = mt_line_height (self->line, sample->point);

      if (mt_line_distance (self->line, sample->point) <= other->radius &&
          (self->slides || (height >= other->heights.from && height <= other->heights.to)))
        g_array_append_vals (link->samples, sample, 1);
    }
  }
}

static gboolean
step_into_piece (guint index, gpointer data)
{
  Step *step = data;
  const MtPiece *piece = step->link->pieces->pdata[index];
  const MtVec3 end = mt_vec3_step (step->ray.origin, step->ray.direction, step->length);
  guint face = 0;

  if (!mt_query_crosses (piece->body.mesh,
                         mt_transform_local_point (&piece->body.frame, step->ray.origin),
                         mt_transform_local_point (&piece->body.frame, end)))
    return FALSE;

  const double distance = mt_query_ray (&piece->body, step->ray, &face);
  const double slope = -mt_vec3_dot (mt_piece_get_normal (piece, face), step->ray.direction);

  if (slope > MT_LEAST_SLOPE)
    step->free = mt_min (step->free, distance - step->depth / slope);
  return FALSE;
}

static MtTransform
get_motion (const Search *self, double value)
{
  return self->slides ? mt_transform_translation (mt_vec3_scale (self->line.axis, value))
                      : mt_transform_rotation_about (self->line.pivot, self->line.axis, value);
}

/* How far the point gets, or INFINITY. */
static double
trace (Step step, MtVec3 shift)
{
  step.ray.origin = mt_vec3_add (step.ray.origin, shift);
  mt_box_tree_trace (step.link->tree, step.ray, (MtSpan){ 0, step.length }, step_into_piece, &step);
  return step.free;
}

/* Where the faces of a joint overlap a little, the walls of their holes would catch on each other.
 */
static gboolean
only_grazes (const Search *self, Step step)
{
  return !self->slides && (isinf (trace (step, mt_vec3_scale (self->line.axis, self->depth))) ||
                           isinf (trace (step, mt_vec3_scale (self->line.axis, -self->depth))));
}

/* The share of the way between two values that the points of one link get, or INFINITY. */
static double
try_step (const Search *self, int side, double from, double to)
{
  const MtTransform motions[] = { get_motion (self, from), get_motion (self, to) };
  const GArray *samples = self->links[side].samples;
  double share = INFINITY;

  for (guint i = 0; i < samples->len; i++) {
    const MtSample *sample = &g_array_index (samples, MtSample, i);
    const MtVec3 point = mt_vec3_step (sample->point, sample->normal, -self->depth);
    const MtVec3 start = mt_transform_point (&motions[0], point);
    const MtVec3 way = mt_vec3_sub (mt_transform_point (&motions[1], point), start);
    const Step step = { &self->links[!side],
                        { start, mt_vec3_normalize (way) },
                        mt_vec3_length (way),
                        self->depth,
                        INFINITY };

    /* Only a surface that faces forward can run into something. */
    if (mt_vec3_dot (mt_transform_direction (&motions[0], sample->normal), step.ray.direction) <
        MT_LEAST_SLOPE)
      continue;

    const double reached = trace (step, MT_VEC3_ZERO) / step.length;

    if (reached < share && !only_grazes (self, step))
      share = reached;
  }

  return share;
}

/* How far it gets of the way from zero to @end, or INFINITY. */
static double
find_stop (const Search *self, double end)
{
  const double grain = self->slides ? SLIDE_GRAIN : TURN_GRAIN;

  for (int i = 0; i < N_STEPS; i++) {
    const double from = end * i / N_STEPS;
    const double to = end * (i + 1) / N_STEPS;
    const double share = mt_min (try_step (self, 0, from, to), try_step (self, 1, -from, -to));

    if (isfinite (share))
      return grain * mt_max (0, floor (fabs (end) * (i + share) / N_STEPS / grain - 0.5));
  }

  return INFINITY;
}

static MtSpan
find_turn (const Search *self)
{
  const double upper = find_stop (self, 2 * G_PI);

  return isfinite (upper)
           ? (MtSpan){ -mt_min (find_stop (self, -2 * G_PI), 2 * G_PI - upper), upper }
           : MT_SPAN_ALL;
}

/* Where nothing stops it, the shorter link stays on the longer. If it stands out already, it may
 * go until half of what is engaged is left. */
static MtSpan
find_open_slide (const Search *self)
{
  const MtSpan moving = self->links[0].heights;
  const MtSpan still = self->links[1].heights;
  const MtSpan flush = mt_span_include (mt_span_include (MT_SPAN_EMPTY, still.from - moving.from),
                                        still.to - moving.to);
  const double half = fabs (mt_min (moving.to, still.to) - mt_max (moving.from, still.from)) / 2;

  return (MtSpan){ round (1000 * (flush.from <= 0 ? flush.from : -half)) / 1000,
                   round (1000 * (flush.to >= 0 ? flush.to : half)) / 1000 };
}

static MtSpan
find_slide (const Search *self)
{
  const MtSpan open = find_open_slide (self);

  return (MtSpan){ -mt_min (find_stop (self, open.from), -open.from),
                   mt_min (find_stop (self, open.to), open.to) };
}

static MtSpan
search (Search *self)
{
  const double size = mt_min (link_get_size (&self->links[0]), link_get_size (&self->links[1]));
  const double enough = self->slides ? SHORT_SLIDE * size : SHORT_TURN;
  MtSpan best = { 0, 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (depths) && best.to - best.from < enough; i++) {
    self->depth = depths[i] * size;

    const MtSpan travel = self->slides ? find_slide (self) : find_turn (self);

    if (travel.to - travel.from > 2 * (best.to - best.from))
      best = travel;
  }

  if (best.to - best.from > JAMMED * enough)
    return best;
  return self->slides ? (MtSpan){ -size / 2, size / 2 } : MT_SPAN_ALL;
}

MtSpan
mt_travel_find (const GPtrArray *moving, const GPtrArray *still, MtJointLine line, gboolean slides)
{
  Search self = { { link_new (moving, line), link_new (still, line) }, line, slides, 0 };

  add_samples (&self, &self.links[0], &self.links[1]);
  add_samples (&self, &self.links[1], &self.links[0]);

  const MtSpan travel = search (&self);

  for (int i = 0; i < 2; i++) {
    mt_box_tree_free (self.links[i].tree);
    g_array_unref (self.links[i].samples);
  }

  return travel;
}
