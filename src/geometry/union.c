/* Each solid counts for what no larger one covers. Its own measures are exact, and the covered part
 * is integrated exactly along lines, which a quasi-Monte Carlo sequence spreads over it. Several
 * shifted sequences tell the error, and so how many lines are needed. */
#include "geometry/union.h"

#include "geometry/box-tree.h"
#include "geometry/hash.h"
#include "geometry/moments.h"
#include "geometry/union/solids.h"

/* The standard error that is aimed at, as a share of the union's volume. */
#define TOLERANCE 4e-4

#define SEQUENCES 8

/* How many lines meet the solids at first, and how many may be drawn. The solids share them out by
 * volume. */
#define FIRST_HITS 1024
#define MOST_LINES 2000000
#define FEWEST_LINES 2
#define MOST_LINES_EACH 64

/* Solids only touch if they overlap by less than this share of the smaller one's size. */
#define TOUCH 1e-6

/* What lines through one solid have found. */
typedef struct {
  MtVec3 corner; /* Of the parallelogram that the lines start from. */
  MtVec3 sides[2];
  MtVec3 direction;
  guint lines; /* In each sequence. */
  guint hits;
  MtMoments exposed;
  MtMoments covered;
  double lengths[SEQUENCES][2]; /* Exposed, and covered. */
} Survey;

typedef struct {
  MtUnionSolids *solids;
  MtBoxTree *tree;
  guint current;
  double touch;
  MtRay ray;
  GArray *exposed; /* MtSpan: what is left of the current solid on the line. */
  GArray *covers;  /* MtSpan: another solid on it. */
  GArray *spare;
  MtMoments *covered;
} Union;

static const MtUnionSolid *
solid_at (const Union *self, guint index)
{
  return &g_array_index (self->solids->solids, MtUnionSolid, index);
}

static MtBox
get_solid_box (guint index, gconstpointer data)
{
  return solid_at (data, index)->box;
}

static void
choose_solid (Union *self, guint index)
{
  self->current = index;
  self->touch = TOUCH * mt_box_diagonal (solid_at (self, index)->box);
}

static gboolean
may_cover (guint index, gpointer data)
{
  const Union *self = data;

  return index < self->current &&
         mt_box_separation (solid_at (self, index)->box, solid_at (self, self->current)->box) <
           -self->touch;
}

/* The lines cross the solid's own box slantwise, so that what they find changes without jumps. */
static Survey *
survey_new (const Union *self)
{
  const MtTransform frame = mt_union_solids_fit_box (self->solids, self->current);
  const MtVec3 along = mt_vec3_normalize (mt_vec3 (0.4719, 0.5843, 0.6602));
  const MtVec3 across = mt_vec3_normalize (mt_vec3_cross (along, mt_vec3 (0.0713, -0.0381, 1)));
  const MtVec3 sides[] = { across, mt_vec3_cross (along, across) };
  Survey *survey = g_new0 (Survey, 1);

  survey->direction = mt_vec3_normalize (mt_transform_direction (&frame, along));
  survey->corner = survey->exposed.origin = survey->covered.origin = frame.origin;

  for (int i = 0; i < 2; i++) {
    const double width = mt_vec3_dot (mt_vec3_abs (sides[i]), MT_VEC3_ONE);

    survey->sides[i] = mt_transform_direction (&frame, mt_vec3_scale (sides[i], width));
    survey->corner = mt_vec3_step (survey->corner, survey->sides[i], -0.5);
  }

  return survey;
}

static void
keep_span (const Union *self, MtSpan span)
{
  if (span.to - span.from > self->touch)
    g_array_append_val (self->spare, span);
}

/* Both lists rise. */
static void
subtract_covers (Union *self)
{
  const MtSpan *covers = (const MtSpan *) self->covers->data;
  GArray *left = g_array_set_size (self->spare, 0);
  guint first = 0;

  for (guint i = 0; i < self->exposed->len; i++) {
    MtSpan span = g_array_index (self->exposed, MtSpan, i);

    while (first < self->covers->len && covers[first].to <= span.from)
      first++;

    for (guint k = first; k < self->covers->len && covers[k].from < span.to; k++) {
      const MtSpan both = { mt_max (span.from, covers[k].from), mt_min (span.to, covers[k].to) };

      if (both.to - both.from <= self->touch)
        continue;

      mt_moments_add_span (self->covered, self->ray, both, 1);
      keep_span (self, (MtSpan){ span.from, both.from });
      span.from = both.to;
    }
    keep_span (self, span);
  }

  self->spare = self->exposed;
  self->exposed = left;
}

static MtSpan
get_exposed_range (const Union *self)
{
  return (MtSpan){ g_array_index (self->exposed, MtSpan, 0).from,
                   g_array_index (self->exposed, MtSpan, self->exposed->len - 1).to };
}

static gboolean
cover_line (guint index, gpointer data)
{
  Union *self = data;

  if (!may_cover (index, self) ||
      mt_span_is_empty (
        mt_box_clip_ray (solid_at (self, index)->box, self->ray, get_exposed_range (self))))
    return FALSE;

  mt_union_solids_trace (self->solids, index, self->ray, self->covers, NULL);
  subtract_covers (self);
  return self->exposed->len == 0;
}

static void
draw_line (Union *self, Survey *survey, guint sequence)
{
  /* Roberts's sequence, from the plastic number. */
  static const double steps[] = { 0.7548776662466927, 0.5698402909980532 };
  const double before[] = { survey->exposed.volume, survey->covered.volume };

  self->ray = (MtRay){ survey->corner, survey->direction };
  self->covered = &survey->covered;

  for (guint i = 0; i < 2; i++) {
    const guint64 seed = ((guint64) self->current * SEQUENCES + sequence) * 2 + i + 1;
    const double place = (double) mt_hash_mix (seed) * 0x1p-64 + survey->lines * steps[i];

    self->ray.origin = mt_vec3_step (self->ray.origin, survey->sides[i], place - floor (place));
  }

  mt_union_solids_trace (self->solids, self->current, self->ray, self->exposed, self->covered);
  if (self->exposed->len > 0) {
    survey->hits++;
    mt_box_tree_trace (self->tree, self->ray, get_exposed_range (self), cover_line, self);
  }

  for (guint i = 0; i < self->exposed->len; i++)
    mt_moments_add_span (&survey->exposed, self->ray, g_array_index (self->exposed, MtSpan, i), 1);

  survey->lengths[sequence][0] += survey->exposed.volume - before[0];
  survey->lengths[sequence][1] += survey->covered.volume - before[1];
}

/* Draws half as many lines again as there are. */
static void
draw_more_lines (Union *self, Survey *survey)
{
  for (const guint end = survey->lines + MAX (FEWEST_LINES, survey->lines / 2); survey->lines < end;
       survey->lines++)
    for (guint sequence = 0; sequence < SEQUENCES; sequence++)
      draw_line (self, survey, sequence);
}

static gboolean
may_draw_more (const Survey *survey, double share)
{
  return survey->lines < MOST_LINES_EACH + share * MOST_LINES / SEQUENCES;
}

/* That of the covered share of the solid. */
static double
find_variance (const Survey *survey)
{
  const double whole = survey->exposed.volume + survey->covered.volume;
  double sum = 0;

  for (guint i = 0; i < SEQUENCES && whole > 0; i++) {
    const double *lengths = survey->lengths[i];
    const double excess =
      (lengths[1] * survey->exposed.volume - lengths[0] * survey->covered.volume) / whole / whole;

    sum += excess * excess;
  }

  return sum * SEQUENCES / (SEQUENCES - 1);
}

/* The smaller of the two parts is sampled, since it has the smaller error. */
static MtMass
find_exposed (const MtUnionSolid *solid, const Survey *survey)
{
  if (!survey || survey->covered.volume == 0)
    return solid->body;

  const double whole = survey->exposed.volume + survey->covered.volume;
  const double factor = whole > 0 ? solid->body.mass / whole : 0;

  if (survey->exposed.volume < survey->covered.volume || factor == 0)
    return mt_mass_scale (mt_moments_finish (&survey->exposed), factor);

  return mt_mass_join (solid->body, mt_mass_scale (mt_moments_finish (&survey->covered),
                      -copysign (factor, survey->covered.volume)));
}

/* NULL if nothing can cover the solid. @share is its share of all the solids' volumes. */
static Survey *
start_survey (Union *self, double share)
{
  const MtUnionSolid *solid = solid_at (self, self->current);

  if (!solid->tangled && !mt_box_tree_search (self->tree, solid->box, may_cover, self))
    return NULL;

  Survey *survey = survey_new (self);

  do
    draw_more_lines (self, survey);
  while (survey->hits < SEQUENCES + share * FIRST_HITS && may_draw_more (survey, share));

  return survey;
}

static MtMass
join_exposed (const Union *self, const GPtrArray *surveys)
{
  MtMass whole = { 0 };

  for (guint i = 0; i < surveys->len; i++)
    whole = mt_mass_join (whole, find_exposed (solid_at (self, i), surveys->pdata[i]));

  return whole;
}

static MtMass
measure (Union *self)
{
  const guint count = self->solids->solids->len;
  g_autoptr (GPtrArray) surveys = g_ptr_array_new_full (count, g_free);
  double total = 0;
  double surveyed = 0;

  for (guint i = 0; i < count; i++)
    total += solid_at (self, i)->body.mass;

  for (guint i = 0; i < count; i++) {
    choose_solid (self, i);
    g_ptr_array_add (surveys, start_survey (self, solid_at (self, i)->body.mass / total));
    surveyed += surveys->pdata[i] ? solid_at (self, i)->body.mass : 0;
  }

  /* The solids' errors are independent, so it is their variances that add up. */
  const double error = TOLERANCE * join_exposed (self, surveys).mass;

  for (guint i = 0; i < count; i++) {
    const double volume = solid_at (self, i)->body.mass;
    Survey *survey = surveys->pdata[i];

    choose_solid (self, i);
    while (survey && find_variance (survey) * volume * surveyed > error * error &&
           may_draw_more (survey, volume / total))
      draw_more_lines (self, survey);
  }

  return join_exposed (self, surveys);
}

MtMass
mt_union_measure (const GArray *lumps, const MtInterior *interior)
{
  g_autoptr (MtUnionSolids) solids = mt_union_solids_new (lumps, interior);
  Union self = { .solids = solids };

  if (solids->solids->len == 0)
    return (MtMass){ 0 };

  g_autoptr (MtBoxTree) tree = mt_box_tree_new (solids->solids->len, get_solid_box, &self);
  g_autoptr (GArray) exposed = g_array_new (FALSE, FALSE, sizeof (MtSpan));
  g_autoptr (GArray) covers = g_array_new (FALSE, FALSE, sizeof (MtSpan));
  g_autoptr (GArray) spare = g_array_new (FALSE, FALSE, sizeof (MtSpan));

  self.tree = tree;
  self.exposed = exposed;
  self.covers = covers;
  self.spare = spare;

  MtMass whole = measure (&self);

  if (!mt_tensor_is_possible (whole.inertia))
    whole.inertia = mt_tensor_make_possible (whole.inertia);
  return whole;
}
