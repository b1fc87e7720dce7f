#include "formats/jt/topology.h"

#include "formats/jt/packet.h"

#define OPEN G_MAXUINT32
#define N_CONTEXTS 8

/* Of the front, only so many of the latest vertices are looked at for the next to close. */
#define LOOKBACK 16

/* The lists of the file. Before these come the degrees of the vertices, in one for each context. */
enum {
  SIDES = N_CONTEXTS,
  COVERS,
  SPLIT_VERTICES,
  SPLIT_PLACES,
  N_LISTS,
};

/* The vertices of a polygon, or the polygons about a vertex, counter-clockwise. */
typedef struct {
  guint first; /* Among the slots. */
  guint size;
  guint n_open;
  gboolean is_closed; /* The front has passed this vertex. */
} Ring;

typedef struct {
  MtJtState *state;
  GArray *lists[N_LISTS];
  guint n_taken[N_LISTS];

  GArray *slots; /* guint32, or OPEN. */
  GArray *polygons;
  GArray *vertices;
  GArray *front; /* The numbers of vertices. */
} Growth;

static guint32
take (Growth *self, guint list)
{
  return mt_jt_expect (self->state, self->n_taken[list] < self->lists[list]->len)
           ? mt_jt_word (self->lists[list], self->n_taken[list]++)
           : 0;
}

static Ring *
get_polygon (const Growth *self, guint32 number)
{
  return &g_array_index (self->polygons, Ring, number);
}

static Ring *
get_vertex (const Growth *self, guint32 number)
{
  return &g_array_index (self->vertices, Ring, number);
}

/* Places count round and round. */
static guint32 *
get_slot (const Growth *self, const Ring *ring, guint place)
{
  return &g_array_index (self->slots, guint32, ring->first + place % ring->size);
}

/* One place on, or one back. */
static guint
turn (const Ring *ring, guint place, gboolean is_forward)
{
  return (place + (is_forward ? 1 : ring->size - 1)) % ring->size;
}

/* The size of the ring if it is not there. */
static guint
find (const Growth *self, const Ring *ring, guint32 number)
{
  const guint32 *slots = get_slot (self, ring, 0);
  guint place = 0;

  while (place < ring->size && slots[place] != number)
    place++;
  mt_jt_spend (self->state, place / 32);
  return place;
}

/* OPEN after a fault. */
static guint32
add_ring (Growth *self, GArray *rings, guint32 size)
{
  const Ring ring = { self->slots->len, size, size, FALSE };

  if (!mt_jt_expect (self->state, size > 0 && size <= G_MAXINT / 8 - self->slots->len) ||
      !mt_jt_spend (self->state, size))
    return OPEN;

  g_array_set_size (self->slots, ring.first + size);
  memset (get_slot (self, &ring, 0), 0xff, size * sizeof (guint32));
  return g_array_append_val (rings, ring)->len - 1;
}

static void
put_at_vertex (const Growth *self, Ring *vertex, guint place, guint32 polygon)
{
  vertex->n_open -= *get_slot (self, vertex, place) == OPEN;
  *get_slot (self, vertex, place) = polygon;
}

/* Puts the polygon into the ring of the vertex at that corner. A neighbour there shares an edge
 * with it, and so gives away one more of its corners. */
static void
link_corner (const Growth *self, guint32 number, guint corner, guint place)
{
  const Ring *polygon = get_polygon (self, number);
  const guint32 shared = *get_slot (self, polygon, corner);
  Ring *vertex = get_vertex (self, shared);

  put_at_vertex (self, vertex, place, number);
  for (gboolean is_forward = FALSE; is_forward <= TRUE; is_forward++) {
    const guint32 beside = *get_slot (self, vertex, turn (vertex, place, is_forward));
    guint32 *next = get_slot (self, polygon, turn (polygon, corner, !is_forward));

    if (beside != OPEN && *next == OPEN) {
      const Ring *neighbour = get_polygon (self, beside);

      *next =
        *get_slot (self, neighbour, turn (neighbour, find (self, neighbour, shared), is_forward));
    }
  }
}

/* By whether the known vertices of a triangle or a quadrangle have more or fewer polygons than
 * those of a regular grid do. */
static guint
choose_context (const Growth *self, const Ring *polygon)
{
  gint64 excess = 0;

  if (polygon->size != 3 && polygon->size != 4)
    return polygon->size == 5 ? 6 : 7;

  for (guint corner = 0; corner < polygon->size; corner++)
    if (*get_slot (self, polygon, corner) != OPEN)
      excess += (gint64) get_vertex (self, *get_slot (self, polygon, corner))->size -
                (polygon->size == 3 ? 6 : 4);

  return (polygon->size == 3 ? 0 : 3) + (excess >= 0) + (excess > 0);
}

/* The vertex is new, or with a degree of 0 it is one where the front meets itself. */
static void
read_corner (Growth *self, guint32 polygon, guint corner)
{
  const guint32 degree = take (self, choose_context (self, get_polygon (self, polygon)));

  if (degree > 0) {
    const guint32 vertex = add_ring (self, self->vertices, degree);

    if (vertex == OPEN)
      return;
    *get_slot (self, get_polygon (self, polygon), corner) = vertex;
    put_at_vertex (self, get_vertex (self, vertex), 0, polygon);
    g_array_append_val (self->front, vertex);
    return;
  }

  const guint32 back = take (self, SPLIT_VERTICES);
  const guint32 place = take (self, SPLIT_PLACES);

  if (mt_jt_expect (self->state, back > 0 && back <= self->front->len)) {
    *get_slot (self, get_polygon (self, polygon), corner) =
      mt_jt_word (self->front, self->front->len - back);
    link_corner (self, polygon, corner, place);
  }
}

/* Goes round the polygon from its first corner, for at most @most, while it borders on others.
 * Returns how many corners that has linked. */
static guint
follow_border (const Growth *self, guint32 number, guint place, gboolean is_forward, guint most)
{
  const Ring *polygon = get_polygon (self, number);
  guint corner = 0;
  guint count = 0;

  for (; count < most; count++) {
    const Ring *last = get_vertex (self, *get_slot (self, polygon, corner));
    const guint32 neighbour = *get_slot (self, last, turn (last, place, !is_forward));

    corner = turn (polygon, corner, is_forward);
    if (*get_slot (self, polygon, corner) == OPEN || neighbour == OPEN)
      break;

    const Ring *vertex = get_vertex (self, *get_slot (self, polygon, corner));
    const guint found = find (self, vertex, neighbour);

    if (!mt_jt_expect (self->state, found < vertex->size))
      break;
    place = turn (vertex, found, !is_forward);
    link_corner (self, number, corner, place);
  }

  return count;
}

/* Adds the polygons that the vertex still lacks. */
static void
close_vertex (Growth *self, guint32 vertex)
{
  guint place;

  while ((place = find (self, get_vertex (self, vertex), OPEN)) < get_vertex (self, vertex)->size) {
    const guint32 polygon = add_ring (self, self->polygons, take (self, SIDES));

    if (polygon == OPEN)
      return;

    const guint size = get_polygon (self, polygon)->size;

    *get_slot (self, get_polygon (self, polygon), 0) = vertex;
    link_corner (self, polygon, 0, place);

    const guint first = 1 + follow_border (self, polygon, place, TRUE, size - 1);
    const guint end = size - follow_border (self, polygon, place, FALSE, size - first);

    for (guint corner = first; corner < end && !self->state->is_faulty; corner++)
      read_corner (self, polygon, corner);
  }

  get_vertex (self, vertex)->is_closed = TRUE;
}

/* The one that lacks the fewest polygons; OPEN if the surface is complete. */
static guint32
choose_vertex (const Growth *self)
{
  guint32 best = OPEN;

  for (guint i = self->front->len; i > 0 && i + LOOKBACK > self->front->len; i--) {
    const guint32 vertex = mt_jt_word (self->front, i - 1);

    if (get_vertex (self, vertex)->is_closed)
      g_array_remove_index (self->front, i - 1);
    else if (best == OPEN || get_vertex (self, vertex)->n_open < get_vertex (self, best)->n_open)
      best = vertex;
  }

  return best;
}

static void
grow_surface (Growth *self)
{
  const guint32 seed = add_ring (self, self->polygons, take (self, SIDES));
  guint32 vertex;

  for (guint corner = 0; !self->state->is_faulty && corner < get_polygon (self, seed)->size;
       corner++)
    read_corner (self, seed, corner);
  while (!self->state->is_faulty && (vertex = choose_vertex (self)) != OPEN)
    close_vertex (self, vertex);
}

/* The groups of the polygons, and the masks that say where normals change, are passed over. */
static void
read_lists (Growth *self, MtJtCursor *cursor)
{
  for (guint list = 0; list <= SIDES; list++)
    self->lists[list] = mt_jt_read_packet (cursor, MT_JT_PREDICT_NOTHING);
  mt_jt_skip_packets (cursor, 1);
  self->lists[COVERS] = mt_jt_read_packet (cursor, MT_JT_PREDICT_LAG);

  mt_jt_skip_packets (cursor, N_CONTEXTS + (cursor->state->version == 9 ? 2 : 1));
  g_array_unref (mt_jt_read_words (cursor));

  self->lists[SPLIT_VERTICES] = mt_jt_read_packet (cursor, MT_JT_PREDICT_LAG);
  self->lists[SPLIT_PLACES] = mt_jt_read_packet (cursor, MT_JT_PREDICT_NOTHING);
  mt_jt_take (cursor, 4); /* A hash. */
}

GArray *
mt_jt_read_topology (MtJtCursor *cursor)
{
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) polygons = g_array_new (FALSE, FALSE, sizeof (Ring));
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Ring));
  g_autoptr (GArray) front = g_array_new (FALSE, FALSE, sizeof (guint32));
  Growth self = { cursor->state, .slots = slots, .polygons = polygons, .vertices = vertices,
                  .front = front };
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (guint32));

  read_lists (&self, cursor);
  while (!self.state->is_faulty && self.n_taken[SIDES] < self.lists[SIDES]->len)
    grow_surface (&self);

  for (guint i = 0; i < polygons->len && !self.state->is_faulty; i++) {
    const Ring *polygon = get_polygon (&self, i);

    if (take (&self, COVERS) == 0) {
      g_array_append_val (kept, polygon->size);
      g_array_append_vals (kept, get_slot (&self, polygon, 0), polygon->size);
    }
  }

  for (guint list = 0; list < N_LISTS; list++)
    g_array_unref (self.lists[list]);
  return kept;
}
