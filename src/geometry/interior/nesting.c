#include "geometry/interior/nesting.h"

#include "geometry/hash.h"
#include "geometry/interior/crossings.h"

/* A shell with less sense than this does not tell which way it was meant to face. */
#define CLEAR_SENSE 0.5

/* Shells on the same points are copies if their volumes differ by less than this share. */
#define COPY_VOLUME 0.02

/* So many faces are tried, and those furthest out, at this share of the shell's size from them. */
#define SAMPLES 24
#define SAMPLE_DEPTH 1e-6

typedef struct {
  MtInterior *interior;
  const GArray *runs;
  MtShellTracer *tracer;
  guint inner;
  GArray *around; /* The shells whose boxes hold that of the inner one, as guint. */
} Nesting;

/* @marks has, for each point, the number from 1 of the last shell that counted it. */
static guint64
hash_points (const MtInterior *interior, guint index, guint32 *marks)
{
  const MtShell *shell = mt_interior_shell (interior, index);
  guint64 sum = 0;

  for (guint i = 0; i < 3 * shell->count; i++) {
    const guint32 point =
      g_array_index (interior->faces, MtShellFace, shell->first + i / 3).at[i % 3];

    if (marks[point] != index + 1)
      sum += mt_hash_mix (point + 1);
    marks[point] = index + 1;
  }

  return sum;
}

static void
drop_copies (MtInterior *interior, const GArray *runs)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree guint64 *keys = g_new0 (guint64, interior->shells->len);
  g_autofree guint32 *marks = g_new0 (guint32, interior->points->len);
  guint kept = 0;

  for (guint i = 0; i < interior->shells->len; i++) {
    const MtShell shell = *mt_interior_shell (interior, i);

    keys[kept] = hash_points (interior, i, marks) + mt_shell_get_body (&shell, runs);

    const guint64 *earlier = g_hash_table_lookup (seen, &keys[kept]);
    MtShell *first = earlier ? mt_interior_shell (interior, (guint) (earlier - keys)) : NULL;

    if (first && first->kind <= shell.kind &&
        fabs (first->body.mass - shell.body.mass) < COPY_VOLUME * shell.body.mass) {
      first->sense = CLAMP (first->sense + shell.sense, -1, 1);
    } else {
      g_hash_table_add (seen, &keys[kept]);
      *mt_interior_shell (interior, kept++) = shell;
    }
  }

  g_array_set_size (interior->shells, kept);
}

static int
compare_larger_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtShell *) a)->body.mass;
  const double second = ((const MtShell *) b)->body.mass;

  return (first < second) - (first > second);
}

static int
compare_later_first (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a < *(const guint *) b) - (*(const guint *) a > *(const guint *) b);
}

static gboolean
gather_around (guint index, gpointer data)
{
  const Nesting *self = data;
  const MtShell *inner = mt_interior_shell (self->interior, self->inner);
  const MtShell *outer = mt_interior_shell (self->interior, index);

  if (index < self->inner && mt_shell_is_solid (outer) == mt_shell_is_solid (inner) &&
      mt_box_holds (outer->box, inner->box.min) && mt_box_holds (outer->box, inner->box.max) &&
      mt_shell_get_body (outer, self->runs) == mt_shell_get_body (inner, self->runs))
    g_array_append_val (self->around, index);

  return FALSE;
}

/* A point near the first corner of a face, @height in front of it. */
static MtVec3
sample_face (const MtInterior *interior, guint face, double height)
{
  const MtTriangle triangle = mt_interior_triangle (interior, face);

  return mt_vec3_step (mt_vec3_mix (triangle.corners[0], mt_triangle_centre (&triangle), 0.1),
                       mt_triangle_normal (&triangle), height);
}

static void
choose_faces (const MtInterior *interior, const MtShell *shell, guint faces[SAMPLES + 6])
{
  double furthest[6] = { 0 };

  for (guint i = 0; i < SAMPLES; i++)
    faces[i] = shell->first + (guint) ((guint64) i * shell->count / SAMPLES);

  for (guint face = shell->first; face < shell->first + shell->count; face++) {
    const MtVec3 corner = mt_interior_triangle (interior, face).corners[0];

    for (int i = 0; i < 6; i++) {
      const double reach = (i % 2 ? 1 : -1) * mt_vec3_get (corner, i / 2);

      if (face == shell->first || reach > furthest[i]) {
        furthest[i] = reach;
        faces[SAMPLES + i] = face;
      }
    }
  }
}

/* Whether the inner shell is within @outer, and for the most part does not lie on it. */
static gboolean
is_within (const Nesting *self, guint outer)
{
  const MtShell *shell = mt_interior_shell (self->interior, self->inner);
  const double depth = SAMPLE_DEPTH * mt_box_diagonal (shell->box);
  guint faces[SAMPLES + 6] = { 0 };
  guint walled = 0;

  choose_faces (self->interior, shell, faces);
  for (guint i = 0; i < G_N_ELEMENTS (faces); i++) {
    if (mt_shell_tracer_encloses (self->tracer, outer,
                                  sample_face (self->interior, faces[i], depth)))
      walled++;
    else if (!mt_shell_tracer_encloses (self->tracer, outer,
                                        sample_face (self->interior, faces[i], -depth)))
      return FALSE;
  }

  return walled > G_N_ELEMENTS (faces) / 3;
}

/* A shell that faces as the solid around it does is a solid buried in it. */
static gboolean
faces_otherwise (const MtShell *inner, const MtShell *outer)
{
  if (fabs (inner->sense) < CLEAR_SENSE)
    return TRUE;
  return inner->sense < 0 ? outer->sense > -CLEAR_SENSE : outer->sense < -CLEAR_SENSE / 2;
}

static void
nest_shell (Nesting *self, const MtBoxTree *tree)
{
  MtShell *inner = mt_interior_shell (self->interior, self->inner);
  gboolean possible = FALSE;

  g_array_set_size (self->around, 0);
  mt_box_tree_search (tree, (MtBox){ inner->box.min, inner->box.min }, gather_around, self);
  g_array_sort (self->around, compare_later_first);

  for (guint i = 0; i < self->around->len; i++)
    possible |= faces_otherwise (
      inner, mt_interior_shell (self->interior, g_array_index (self->around, guint, i)));

  for (guint i = 0; possible && i < self->around->len; i++) {
    const guint index = g_array_index (self->around, guint, i);
    const MtShell *outer = mt_interior_shell (self->interior, index);

    if (!is_within (self, index))
      continue;
    if (outer->cavity_of == MT_NO_SHELL && faces_otherwise (inner, outer))
      inner->cavity_of = index;
    return;
  }
}

static gboolean
all_face_alike (const MtInterior *interior)
{
  MtSpan senses = MT_SPAN_EMPTY;

  for (guint i = 0; i < interior->shells->len; i++)
    if (mt_interior_shell (interior, i)->kind != MT_SHELL_SHEET)
      senses = mt_span_include (senses, mt_interior_shell (interior, i)->sense);

  return senses.from >= CLEAR_SENSE || senses.to <= -CLEAR_SENSE;
}

void
mt_interior_nest_shells (MtInterior *interior, const GArray *runs)
{
  if (interior->shells->len < 2)
    return;

  drop_copies (interior, runs);
  g_array_sort (interior->shells, compare_larger_first);
  if (all_face_alike (interior))
    return;

  g_autoptr (MtBoxTree) tree = mt_interior_make_tree (interior);
  g_autoptr (MtShellTracer) tracer = mt_shell_tracer_new (interior);
  g_autoptr (GArray) around = g_array_new (FALSE, FALSE, sizeof (guint));
  Nesting self = { interior, runs, tracer, 0, around };

  for (; self.inner < interior->shells->len; self.inner++)
    if (mt_interior_shell (interior, self.inner)->kind != MT_SHELL_SHEET)
      nest_shell (&self, tree);
}
