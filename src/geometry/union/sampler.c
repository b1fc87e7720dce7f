/* The union is the sum of the solids less what they have twice; it is also the largest solid plus
 * what lies beyond that. A trial tells which of the two corrections is the smaller, and only that
 * is sampled. So solids that only touch are exact, and so are those buried in one other. */
#include "geometry/union/sampler.h"

#include "geometry/hash.h"

/* In each sequence, and shared out among the groups by volume. */
#define FIRST_LINES 256
#define MOST_LINES 250000
#define MOST_LINES_EACH 64

/* The same, for how often a line is tried against a solid. This bounds the work on a heap. */
#define MOST_VISITS 4e6

/* At first, a sequence's line through a compact solid stands for this share of all, at most. */
#define LINE_SHARE 0.03

#define FEWEST_TRIAL_LINES 16

/* Solids only touch if they overlap by less than this share of the group's size. */
#define TOUCH 1e-7

struct MtUnionSampler {
  MtUnionSolids *solids;
  guint largest;
  MtMass sum;
  MtBox box;

  /* The lines start from a parallelogram. */
  MtVec3 corner;
  MtVec3 sides[2];
  MtVec3 direction;
  double area;

  double first_lines, most_lines;
  guint lines;
  gboolean subtracts;
  MtMoments corrections[MT_UNION_SEQUENCES];
};

typedef struct {
  const MtUnionSampler *sampler;
  MtRay ray;
  double touch;
  GArray *filled; /* MtSpan, rising and apart: the union of the solids so far. */
  GArray *spans;  /* MtSpan: those of one solid. */
  MtMoments *twice;
  MtMoments *beyond;
  double visits;
} Line;

static void
add_span (const Line *line, MtMoments *sums, double from, double to)
{
  if (sums && to - from > line->touch)
    mt_moments_add_span (sums, line->ray, (MtSpan){ from, to }, 1);
}

static void
fill_span (const Line *line, MtSpan span, MtMoments *beyond)
{
  MtSpan *filled = (MtSpan *) line->filled->data;
  MtSpan merged = span;
  double reached = span.from;
  guint first = 0;

  while (first < line->filled->len && filled[first].to < span.from)
    first++;

  guint end = first;

  for (; end < line->filled->len && filled[end].from <= span.to; end++) {
    add_span (line, beyond, reached, filled[end].from);
    add_span (line, line->twice, mt_max (span.from, filled[end].from),
              mt_min (span.to, filled[end].to));
    reached = filled[end].to;
    merged = mt_span_include (mt_span_include (merged, filled[end].from), reached);
  }
  add_span (line, beyond, reached, span.to);

  if (end == first) {
    g_array_insert_val (line->filled, first, merged);
  } else {
    filled[first] = merged;
    g_array_remove_range (line->filled, first + 1, end - first - 1);
  }
}

static void
fill_solid (const Line *line, guint index, MtMoments *beyond)
{
  mt_union_solids_trace (line->sampler->solids, index, line->ray, line->spans, line->twice);
  for (guint i = 0; i < line->spans->len; i++)
    fill_span (line, g_array_index (line->spans, MtSpan, i), beyond);
}

static gboolean
visit_solid (guint index, gpointer data)
{
  Line *line = data;
  const MtUnionSolid *solid = mt_union_solids_at (line->sampler->solids, index);

  line->visits++;
  if (index != line->sampler->largest && solid->group == line->sampler->largest &&
      !mt_span_is_empty (mt_box_clip_ray (solid->box, line->ray, MT_SPAN_ALL)))
    fill_solid (line, index, line->beyond);

  return FALSE;
}

/* Roberts's quasi-random sequence, from the plastic number, with a shift for each @sequence. */
static MtRay
place_line (const MtUnionSampler *self, guint sequence, guint number)
{
  static const double steps[] = { 0.7548776662466927, 0.5698402909980532 };
  MtRay ray = { self->corner, self->direction };

  for (guint i = 0; i < 2; i++) {
    const guint64 seed = (guint64) self->largest << 32 | (2 * sequence + i + 1);
    const double place = (double) mt_hash_mix (seed) * 0x1p-64 + number * steps[i];

    ray.origin = mt_vec3_step (ray.origin, self->sides[i], place - floor (place));
  }

  return ray;
}

/* Either of the sums may be NULL. Returns how many solids were visited. */
static double
draw_lines (const MtUnionSampler *self, guint sequence, guint end, MtMoments *twice,
            MtMoments *beyond)
{
  g_autoptr (GArray) filled = g_array_new (FALSE, FALSE, sizeof (MtSpan));
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (MtSpan));
  Line line = { .sampler = self,
                .touch = TOUCH * mt_box_diagonal (self->box),
                .filled = filled,
                .spans = spans,
                .twice = twice,
                .beyond = beyond };

  for (guint number = self->lines; number < end; number++) {
    line.ray = place_line (self, sequence, number);

    const MtSpan range = mt_box_clip_ray (self->box, line.ray, MT_SPAN_ALL);

    if (mt_span_is_empty (range))
      continue;

    g_array_set_size (filled, 0);
    fill_solid (&line, self->largest, NULL);
    mt_box_tree_trace (self->solids->tree, line.ray, range, visit_solid, &line);
  }

  return line.visits;
}

/* The lines cross the group's own box slantwise, so that what they find changes without jumps. */
static void
aim (MtUnionSampler *self, const GArray *members)
{
  const MtVec3 along = mt_vec3_normalize (mt_vec3 (0.4719, 0.5843, 0.6602));
  const MtVec3 across = mt_vec3_normalize (mt_vec3_cross (along, mt_vec3 (0.0713, -0.0381, 1)));
  const MtVec3 sides[] = { across, mt_vec3_cross (along, across) };
  MtTransform frame = MT_TRANSFORM_IDENTITY;
  MtBox box = MT_BOX_EMPTY;

  mt_tensor_principal (self->sum.inertia, &frame);
  for (guint i = 0; i < members->len; i++)
    box = mt_box_join (
      box, mt_union_solids_get_box (self->solids, g_array_index (members, guint, i), &frame));

  self->corner = mt_transform_point (&frame, mt_box_centre (box));
  frame = mt_transform_compose (frame, mt_transform_scaling (mt_box_size (box)));
  self->direction = mt_vec3_normalize (mt_transform_direction (&frame, along));

  for (int i = 0; i < 2; i++) {
    const double width = mt_vec3_dot (mt_vec3_abs (sides[i]), MT_VEC3_ONE);

    self->sides[i] = mt_transform_direction (&frame, mt_vec3_scale (sides[i], width));
    self->corner = mt_vec3_step (self->corner, self->sides[i], -0.5);
  }

  self->area = fabs (mt_vec3_dot (mt_vec3_cross (self->sides[0], self->sides[1]), self->direction));
}

/* The trial's lines are not used again, or its choice would bias them. */
static void
run_trial (MtUnionSampler *self, double share)
{
  MtMoments twice = { .origin = self->sum.centre };
  MtMoments beyond = twice;

  for (guint i = 0; i < MT_UNION_SEQUENCES; i++)
    self->corrections[i] = twice;

  const guint lines = FEWEST_TRIAL_LINES + (guint) self->first_lines;
  const double visits = 1 + draw_lines (self, MT_UNION_SEQUENCES, lines, &twice, &beyond);

  self->most_lines =
    mt_min (self->most_lines, mt_max (lines, share * MOST_VISITS * lines / visits));
  self->subtracts =
    mt_union_solids_at (self->solids, self->largest)->tangled || twice.volume <= beyond.volume;
}

MtUnionSampler *
mt_union_sampler_new (MtUnionSolids *solids, const GArray *members, double total)
{
  MtUnionSampler *self = g_new0 (MtUnionSampler, 1);

  self->solids = solids;
  self->largest = g_array_index (members, guint, 0);
  self->box = MT_BOX_EMPTY;

  for (guint i = 0; i < members->len; i++) {
    const MtUnionSolid *solid = mt_union_solids_at (solids, g_array_index (members, guint, i));

    self->sum = mt_mass_join (self->sum, solid->body);
    self->box = mt_box_join (self->box, solid->box);
  }
  aim (self, members);

  /* No two solids share more than the second largest has. */
  const double chord =
    cbrt (mt_union_solids_at (solids, g_array_index (members, guint, members->len > 1))->body.mass);
  const double share = self->sum.mass / total;

  self->most_lines = MOST_LINES_EACH + share * MOST_LINES;
  self->first_lines = mt_min (
    self->most_lines, mt_max (share * FIRST_LINES, self->area * chord / (LINE_SHARE * total)));
  run_trial (self, share);
  return self;
}

void
mt_union_sampler_free (MtUnionSampler *sampler)
{
  g_free (sampler);
}

gboolean
mt_union_sampler_refine (MtUnionSampler *self, double effort)
{
  const guint end = 1 + (guint) mt_min (effort * self->first_lines, self->most_lines);

  for (guint i = 0; i < MT_UNION_SEQUENCES && end > self->lines; i++)
    draw_lines (self, i, end, self->subtracts ? &self->corrections[i] : NULL,
                self->subtracts ? NULL : &self->corrections[i]);

  self->lines = end;
  return end <= self->most_lines;
}

MtMass
mt_union_sampler_get_estimate (const MtUnionSampler *self, guint sequence)
{
  const MtMoments *sums = &self->corrections[sequence];
  const double weight = copysign (self->area / self->lines, sums->volume);

  return mt_mass_join (
    self->subtracts ? self->sum : mt_union_solids_at (self->solids, self->largest)->body,
    mt_mass_scale (mt_moments_finish (sums), self->subtracts ? -weight : weight));
}
