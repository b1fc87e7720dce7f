#include "planning/motion-validator.h"

#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/query.h"
#include "contact/collision-world.h"
#include "planning/passage.h"
#include "planning/waypoints.h"

#define MOST_HALVINGS 40

/* The shares of its gap at an end that a pair keeps, without and with room; and that room in mm. */
#define KEPT_SHARE 0.8
#define ROOMY_SHARE 0.9
#define ROOM 2.0

/* A pair with a smaller gap at an end may touch. */
#define LEAST_GAP (4 * MT_TOUCH_TOLERANCE)

typedef struct {
  MtTransform frame;
  MtVec3 middle; /* Of its envelope. */
} Place;

typedef struct {
  const MtSolid *solid;
  const MtEnvelope *envelope;
  guint slot;  /* Among those that move, or G_MAXUINT. */
  Place place; /* If it stays. */
} Piece;

/* The joints between a piece and a link, and what they do on the present line. */
typedef struct {
  guint first_lever;
  guint n_levers;
  MtMotionBound bound;
} Chain;

typedef struct {
  const Piece *pieces[2]; /* The first moves. */
  guint chain;
  double end_gap;
  MtPassage passage;
} Pair;

struct MtMotionValidator {
  const MtJointSpace *space;
  MtCollisionWorld *world;
  double clearance;

  Piece *pieces;     /* One for each of the world's solids. */
  GPtrArray *moving; /* Those of them that move. */
  GArray *levers;    /* MtLever. */
  GArray *chains;    /* Chain. */
  GArray *pairs;     /* Pair. */
  Pair *culprits;    /* Or NULL. */

  /* For the line that is being proven. */
  const double *ends[2];
  double *point;
  double *changes;
  MtTransform *frames;
  Place *stations[MOST_HALVINGS + 2]; /* The pieces that move: at the ends, and by depth. */
  GPtrArray *open;                    /* A stack of lists of the pairs that are not yet proven. */
};

/* A piece of the line, and its pairs on the stack. */
typedef struct {
  MtSpan shares;
  const Place *stations[2];
  guint depth;
  guint first;
  guint end;
} Stretch;

static void
add_piece (MtMotionValidator *self, const MtSolid *solid)
{
  Piece *piece = &self->pieces[solid - self->world->solids];
  const MtEnvelope *envelope = mt_mesh_get_envelope (solid->body.mesh);

  *piece =
    (Piece){ solid,
             envelope,
             solid->moves ? self->moving->len : G_MAXUINT,
             { solid->body.frame, mt_transform_point (&solid->body.frame, envelope->middle) } };
  if (solid->moves)
    g_ptr_array_add (self->moving, piece);
}

/* Returns where the piece can be, as seen from the link @other. */
static MtBall
add_chain (MtMotionValidator *self, const Piece *piece, guint other)
{
  const MtLinkOffset *seat = &self->space->tree->seats[piece->solid->id];
  const guint first = self->levers->len;
  const MtBall room =
    mt_levers_find (self->space, seat->link,
                    (MtBall){ mt_transform_point (&seat->offset, piece->envelope->middle),
                              piece->envelope->radius },
                    other, self->levers);

  g_array_append_vals (self->chains,
                       &(Chain){ .first_lever = first, .n_levers = self->levers->len - first }, 1);
  return room;
}

static double
measure_to_box (const Piece *piece, const Place *place, MtVec3 point)
{
  const MtVec3 local = mt_transform_local_point (&place->frame, point);

  return mt_box_gap ((MtBox){ local, local }, piece->envelope->box);
}

static void
add_pair (MtMotionValidator *self, const Piece *a, const Piece *b, guint chain)
{
  const Pair pair = {
    .pieces = { a, b },
    .chain = chain,
    .end_gap = INFINITY,
    .passage = { { a->solid->body.mesh, b->solid->body.mesh },
                 { a->envelope, b->envelope },
                 self->clearance,
                 mt_vec3_unit (MT_AXIS_Z) },
  };

  g_array_append_val (self->pairs, pair);
}

/* The smaller one is taken to move. */
static void
add_moving_pair (MtMotionValidator *self, const Piece *a, const Piece *b)
{
  const Piece *smaller = a->envelope->radius <= b->envelope->radius ? a : b;
  const Piece *larger = smaller == a ? b : a;

  add_chain (self, smaller, larger->solid->link);
  add_pair (self, smaller, larger, self->chains->len - 1);
}

/* The outermost pieces come first, as they are the likeliest to run into something. What stays out
 * of a piece's reach makes no pair with it. */
static void
add_pairs (MtMotionValidator *self, const MtBall *rooms)
{
  for (guint slot = self->moving->len; slot-- > 0;) {
    const Piece *a = self->moving->pdata[slot];

    for (const Piece *b = self->pieces; b->solid; b++) {
      const gboolean may_meet = b->solid->moves
                                  ? b < a
                                  : measure_to_box (b, &b->place, rooms[slot].centre) <=
                                      rooms[slot].radius + self->clearance + ROOM;

      if (!may_meet || !mt_collision_world_tests (self->world, a->solid, b->solid))
        continue;

      if (b->solid->moves)
        add_moving_pair (self, a, b);
      else
        add_pair (self, a, b, slot);
    }
  }
}

MtMotionValidator *
mt_motion_validator_new (const MtJointSpace *space, double clearance)
{
  const MtKinematicTree *tree = space->tree;
  MtCollisionWorld *world =
    mt_collision_world_new (tree->scene, (MtPairFilter){ .tree = tree, .groups = space->groups });
  MtMotionValidator *self = g_new (MtMotionValidator, 1);
  g_autofree MtBall *rooms = g_new0 (MtBall, world->n_solids + 1);
  MtBox all_room = MT_BOX_EMPTY;

  *self = (MtMotionValidator){
    .space = space,
    .world = world,
    .clearance = clearance,
    .pieces = g_new0 (Piece, world->n_solids + 2), /* The floor, and an empty one at the end. */
    .moving = g_ptr_array_new (),
    .levers = g_array_sized_new (FALSE, FALSE, sizeof (MtLever), tree->n_links + 1),
    .chains = g_array_new (FALSE, FALSE, sizeof (Chain)),
    .pairs = g_array_new (FALSE, FALSE, sizeof (Pair)),
    .point = g_new0 (double, space->n_coordinates + 1),
    .changes = g_new0 (double, tree->n_links + 1),
    .frames = g_memdup2 (space->frames, (tree->n_links + 1) * sizeof (MtTransform)),
    .open = g_ptr_array_new (),
  };

  for (guint i = 0; i < world->n_solids; i++)
    add_piece (self, &world->solids[i]);

  for (guint slot = 0; slot < self->moving->len; slot++) {
    const MtBall room = rooms[slot] = add_chain (self, self->moving->pdata[slot], MT_NO_LINK);

    all_room = mt_box_join (
      all_room, mt_box_widen ((MtBox){ room.centre, room.centre }, room.radius + clearance + ROOM));
  }

  const MtSolid *floor = mt_collision_world_add_floor (world, all_room);

  if (floor)
    add_piece (self, floor);

  add_pairs (self, rooms);
  return self;
}

void
mt_motion_validator_free (MtMotionValidator *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->stations); i++)
    g_free (self->stations[i]);

  mt_collision_world_free (self->world);
  g_free (self->pieces);
  g_ptr_array_unref (self->moving);
  g_array_unref (self->levers);
  g_array_unref (self->chains);
  g_array_unref (self->pairs);
  g_free (self->point);
  g_free (self->changes);
  g_free (self->frames);
  g_ptr_array_unref (self->open);
  g_free (self);
}

const MtJointSpace *
mt_motion_validator_get_space (const MtMotionValidator *self)
{
  return self->space;
}

MtPartPair
mt_motion_validator_get_culprits (const MtMotionValidator *self)
{
  return mt_part_pair (self->culprits->pieces[0]->solid->id, self->culprits->pieces[1]->solid->id);
}

static Pair *
get_pair (const MtMotionValidator *self, guint index)
{
  return &g_array_index (self->pairs, Pair, index);
}

static const Place *
visit (MtMotionValidator *self, guint station, const double *point)
{
  if (!self->stations[station])
    self->stations[station] = g_new (Place, self->moving->len + 1);

  mt_joint_space_place (self->space, point, self->frames);

  for (guint slot = 0; slot < self->moving->len; slot++) {
    const Piece *piece = self->moving->pdata[slot];
    Place *place = &self->stations[station][slot];

    place->frame = mt_kinematic_tree_get_frame (self->space->tree, self->frames, piece->solid->id);
    place->middle = mt_transform_point (&place->frame, piece->envelope->middle);
  }

  return self->stations[station];
}

static inline const Place *
get_place (const Piece *piece, const Place *station)
{
  return piece->slot != G_MAXUINT ? &station[piece->slot] : &piece->place;
}

static inline MtTransform
relate (const Pair *pair, const Place *station)
{
  return mt_transform_relative (&get_place (pair->pieces[1], station)->frame,
                                &station[pair->pieces[0]->slot].frame);
}

/* The middle of the first piece, in the second's frame. */
static inline MtVec3
locate (const Pair *pair, const Place *station)
{
  return mt_transform_local_point (&get_place (pair->pieces[1], station)->frame,
                                   station[pair->pieces[0]->slot].middle);
}

/* The square of the gap between the second piece's box, and the box of two points. */
static inline double
square_gap (const Pair *pair, MtVec3 a, MtVec3 b)
{
  const MtBox *box = &pair->passage.envelopes[1]->box;
  const MtVec3 apart = mt_vec3_max (mt_vec3_max (mt_vec3_sub (mt_vec3_min (a, b), box->max),
                                                 mt_vec3_sub (box->min, mt_vec3_max (a, b))),
                                    MT_VEC3_ZERO);

  return mt_vec3_dot (apart, apart);
}

static inline gboolean
is_far (const Pair *pair, MtVec3 a, MtVec3 b, double reach)
{
  reach += pair->passage.envelopes[0]->radius;
  return square_gap (pair, a, b) > reach * reach;
}

void
mt_motion_validator_leave_room (MtMotionValidator *self, gboolean leaves_room)
{
  for (guint i = 0; i < self->pairs->len; i++) {
    Pair *pair = get_pair (self, i);
    const double margin = leaves_room ? mt_min (self->clearance + ROOM, ROOMY_SHARE * pair->end_gap)
                                      : mt_min (self->clearance, KEPT_SHARE * pair->end_gap);

    pair->passage.margin = pair->end_gap < LEAST_GAP ? 0 : margin;
  }
}

/* FALSE if they collide. */
static gboolean
measure_end (const MtMotionValidator *self, Pair *pair, const Place *station)
{
  const double reach = (self->clearance + ROOM) / KEPT_SHARE;
  const MtVec3 middle = locate (pair, station);

  if (is_far (pair, middle, middle, reach))
    return TRUE;

  const MtBody moving = { pair->passage.meshes[0], relate (pair, station) };
  const MtBody still = { pair->passage.meshes[1], MT_TRANSFORM_IDENTITY };
  MtVec3 where;

  if (mt_passage_is_beyond (&pair->passage, &moving.frame, reach))
    return TRUE;
  if (mt_contact_collides (&moving, &still, &where))
    return FALSE;

  pair->end_gap = mt_min (pair->end_gap, mt_query_quick_gap (&moving, &still, reach).distance);
  return TRUE;
}

gboolean
mt_motion_validator_admit (MtMotionValidator *self, const double *point)
{
  const Place *station = visit (self, 0, point);

  for (guint i = 0; i < self->pairs->len; i++) {
    if (!measure_end (self, get_pair (self, i), station)) {
      self->culprits = get_pair (self, i);
      return FALSE;
    }
  }

  mt_motion_validator_leave_room (self, FALSE);
  return TRUE;
}

static inline gboolean
is_clear_at (Pair *pair, const Place *station)
{
  const MtVec3 middle = locate (pair, station);

  if (is_far (pair, middle, middle, pair->passage.margin))
    return TRUE;

  const MtTransform frame = relate (pair, station);

  return mt_passage_is_clear_at (&pair->passage, &frame);
}

/* The last culprits are tried first. */
static gboolean
is_clear (MtMotionValidator *self, const Place *station)
{
  if (self->culprits && !is_clear_at (self->culprits, station))
    return FALSE;

  for (guint i = 0; i < self->pairs->len; i++) {
    if (!is_clear_at (get_pair (self, i), station)) {
      self->culprits = get_pair (self, i);
      return FALSE;
    }
  }

  return TRUE;
}

gboolean
mt_motion_validator_is_clear (MtMotionValidator *self, const double *point)
{
  return is_clear (self, visit (self, 0, point));
}

static inline MtMotionBound
get_bound (const MtMotionValidator *self, const Pair *pair, const Stretch *stretch)
{
  const MtMotionBound whole = g_array_index (self->chains, Chain, pair->chain).bound;
  const double share = stretch->shares.to - stretch->shares.from;

  return (MtMotionBound){ whole.bulge * share * share, whole.turning * share, whole.n_moved };
}

/* The envelopes are not worth asking while the bulge is wider than the way to the other's box. */
static inline gboolean
is_plainly_free (const MtMotionValidator *self, Pair *pair, const Stretch *stretch)
{
  const MtMotionBound bound = get_bound (self, pair, stretch);
  const MtVec3 a = locate (pair, stretch->stations[0]);
  const MtVec3 b = locate (pair, stretch->stations[1]);
  const double doubt = bound.bulge - pair->passage.envelopes[0]->radius / 4;

  if (bound.n_moved == 0 || is_far (pair, a, b, pair->passage.margin + bound.bulge))
    return TRUE;
  if (doubt > 0 && square_gap (pair, a, b) < 4 * bound.bulge * bound.bulge)
    return FALSE;

  const MtTransform from = relate (pair, stretch->stations[0]);
  const MtTransform to = relate (pair, stretch->stations[1]);

  return mt_passage_is_plainly_free (&pair->passage, &from, &to, bound.bulge);
}

static inline MtPassageVerdict
judge (const MtMotionValidator *self, Pair *pair, const Stretch *stretch, const Place *between)
{
  const MtVec3 middle = locate (pair, between);
  const MtMotionBound bound = get_bound (self, pair, stretch);

  if (bound.bulge > pair->passage.margin + MT_TOUCH_TOLERANCE &&
      is_far (pair, middle, middle, pair->passage.margin))
    return MT_PASSAGE_OPEN;

  const MtTransform frames[] = { relate (pair, stretch->stations[0]), relate (pair, between),
                                 relate (pair, stretch->stations[1]) };
  const MtPassageVerdict verdict = mt_passage_judge (&pair->passage, frames, bound);

  return verdict == MT_PASSAGE_OPEN && stretch->depth == MOST_HALVINGS - 1 ? MT_PASSAGE_BLOCKED
                                                                           : verdict;
}

static gboolean
prove (MtMotionValidator *self, const Stretch *stretch)
{
  GPtrArray *open = self->open;
  const double share = mt_span_middle (stretch->shares);
  const Place *between = NULL;

  g_ptr_array_set_size (open, (int) stretch->end);

  for (guint i = stretch->first; i < stretch->end; i++) {
    Pair *pair = open->pdata[i];

    if (is_plainly_free (self, pair, stretch))
      continue;

    if (!between) {
      mt_point_mix (self->ends[0], self->ends[1], share, self->space->n_coordinates, self->point);
      between = visit (self, stretch->depth + 2, self->point);
    }

    const MtPassageVerdict verdict = judge (self, pair, stretch, between);

    if (verdict == MT_PASSAGE_BLOCKED) {
      self->culprits = pair;
      return FALSE;
    }

    if (verdict == MT_PASSAGE_OPEN)
      g_ptr_array_add (open, pair);
  }

  const Stretch halves[] = {
    { { stretch->shares.from, share },
      { stretch->stations[0], between },
      stretch->depth + 1,
      stretch->end,
      open->len },
    { { share, stretch->shares.to },
      { between, stretch->stations[1] },
      stretch->depth + 1,
      stretch->end,
      open->len },
  };

  return !between || open->len == stretch->end ||
         (prove (self, &halves[0]) && prove (self, &halves[1]));
}

gboolean
mt_motion_validator_is_free (MtMotionValidator *self, const double *from, const double *to)
{
  const Place *end = visit (self, 1, to);

  if (!is_clear (self, end))
    return FALSE;

  self->ends[0] = from;
  self->ends[1] = to;
  mt_joint_space_find_changes (self->space, from, to, self->changes);

  for (guint i = 0; i < self->chains->len; i++) {
    Chain *chain = &g_array_index (self->chains, Chain, i);

    chain->bound = mt_levers_bound (&g_array_index (self->levers, MtLever, chain->first_lever),
                                    chain->n_levers, self->changes);
  }

  g_ptr_array_set_size (self->open, (int) self->pairs->len);
  for (guint i = 0; i < self->pairs->len; i++)
    self->open->pdata[i] = get_pair (self, i);

  return prove (self,
                &(Stretch){ { 0, 1 }, { visit (self, 0, from), end }, 0, 0, self->pairs->len });
}
