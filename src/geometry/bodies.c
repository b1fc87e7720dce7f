#include "geometry/bodies.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/sets.h"
#include "base/text.h"
#include "geometry/topology.h"

/* Disjoint sets of faces, each led by its first. */
typedef struct {
  const MtMesh *mesh;
  guint32 *leaders;
  guint32 *runs; /* Of each face. */
  guint count;   /* Of sets. */
} Sets;

typedef struct {
  guint32 leader;
  MtBox box;
  double volume;
} Shell;

static void
sets_clear (Sets *sets)
{
  g_free (sets->leaders);
  g_free (sets->runs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sets, sets_clear)

static guint32
find (const Sets *sets, guint32 face)
{
  return mt_sets_find (sets->leaders, face);
}

static void
unite (Sets *sets, guint32 a, guint32 b)
{
  sets->count -= (guint) mt_sets_unite (sets->leaders, a, b);
}

static void
separate_all (Sets *sets)
{
  sets->count = sets->mesh->n_faces;
  for (guint32 face = 0; face < sets->count; face++)
    sets->leaders[face] = face;
}

static const MtMeshRun *
run_of (const Sets *sets, guint32 face)
{
  static const MtMeshRun only = { 0 };

  return sets->runs[face] > 0 ? &g_array_index (sets->mesh->runs, MtMeshRun, sets->runs[face] - 1)
                              : &only;
}

static void
unite_runs (Sets *sets)
{
  const GArray *runs = sets->mesh->runs;
  g_autoptr (GHashTable) declared = g_hash_table_new (NULL, NULL);
  guint32 started = 0;

  for (guint32 face = 0; face < sets->mesh->n_faces; face++) {
    while (runs && started < runs->len &&
           g_array_index (runs, MtMeshRun, started).first_face <= face)
      started++;
    sets->runs[face] = started;

    const MtMeshRun *run = run_of (sets, face);
    gpointer earlier;

    if (face > run->first_face)
      unite (sets, face, face - 1);
    else if (g_hash_table_lookup_extended (declared, GUINT_TO_POINTER (run->body), NULL, &earlier))
      unite (sets, face, GPOINTER_TO_UINT (earlier));
    else if (run->body > 0)
      g_hash_table_insert (declared, GUINT_TO_POINTER (run->body), GUINT_TO_POINTER (face));
  }
}

/* Joins the patches that meet at an edge of @face, if its own patch ends there. */
static void
unite_across (Sets *sets, const MtTopology *topology, guint32 face, int edge)
{
  const guint32 from = mt_topology_vertex (topology, sets->mesh, face, edge);
  const guint32 to = mt_topology_vertex (topology, sets->mesh, face, edge + 1);
  const guint32 end = mt_topology_quieter_end (topology, from, to);
  guint32 neighbour = face;

  for (guint32 i = topology->fan_starts[end]; i < topology->fan_starts[end + 1]; i++) {
    const guint32 other = topology->fan_faces[i];

    if (other == face || mt_topology_edge_direction (topology, sets->mesh, other, from, to) == 0)
      continue;
    if (sets->runs[other] == sets->runs[face])
      return;
    if (run_of (sets, other)->body == 0)
      neighbour = other;
  }

  unite (sets, face, neighbour);
}

static void
unite_patches (Sets *sets)
{
  for (guint32 face = 0; face < sets->mesh->n_faces && sets->count > 1; face++)
    for (int edge = 0; edge < 3 && run_of (sets, face)->body == 0; edge++)
      unite_across (sets, mt_mesh_get_topology (sets->mesh), face, edge);
}

static void
unite_shells (Sets *sets)
{
  const MtTopology *topology = mt_mesh_get_topology (sets->mesh);

  for (guint32 face = 0; face < sets->mesh->n_faces; face++)
    for (int k = 0; k < 3; k++)
      unite (
        sets, face,
        topology
          ->fan_faces[topology->fan_starts[mt_topology_vertex (topology, sets->mesh, face, k)]]);
}

/* For each face, the place of its set among all, in the order of their leaders. */
static guint32 *
number_sets (const Sets *sets)
{
  guint32 *numbers = g_new0 (guint32, sets->mesh->n_faces);
  guint32 count = 0;

  for (guint32 face = 0; face < sets->mesh->n_faces; face++)
    numbers[face] = find (sets, face) == face ? count++ : numbers[find (sets, face)];

  return numbers;
}

static Shell *
measure_shells (const Sets *sets)
{
  g_autofree guint32 *numbers = number_sets (sets);
  Shell *shells = g_new0 (Shell, sets->count);

  for (guint32 face = 0; face < sets->mesh->n_faces; face++) {
    const MtTriangle triangle = mt_mesh_triangle (sets->mesh, face);
    const MtVec3 apex = mt_mesh_triangle (sets->mesh, find (sets, face)).corners[0];
    Shell *shell = &shells[numbers[face]];

    if (find (sets, face) == face)
      *shell = (Shell){ face, MT_BOX_EMPTY, 0 };
    shell->box = mt_box_join (shell->box, mt_triangle_bounds (&triangle));
    shell->volume +=
      mt_vec3_dot (mt_vec3_sub (triangle.corners[0], apex), mt_triangle_cross (&triangle));
  }

  return shells;
}

static gboolean
lines_cavity_of (const Shell *inner, const Shell *outer)
{
  const MtBox both = mt_box_join (inner->box, outer->box);

  return inner->volume < 0 && outer->volume > 0 && mt_vec3_equal (both.min, outer->box.min) &&
         mt_vec3_equal (both.max, outer->box.max);
}

static void
unite_cavities (Sets *sets)
{
  g_autofree Shell *shells = measure_shells (sets);
  const guint count = sets->count;

  for (guint i = 0; i < count; i++) {
    const Shell *around = NULL;

    for (guint k = 0; k < count; k++)
      if (lines_cavity_of (&shells[i], &shells[k]) &&
          (!around || shells[k].volume < around->volume))
        around = &shells[k];

    if (around)
      unite (sets, shells[i].leader, around->leader);
  }
}

/* @places is all zero, one for each vertex, and is left so. */
static MtMesh *
extract (const MtMesh *mesh, const GArray *members, guint32 *places)
{
  GArray *vertices = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  GArray *faces = g_array_sized_new (FALSE, FALSE, sizeof (MtFace), members->len);

  for (guint i = 0; i < members->len; i++) {
    MtFace face = mesh->faces[g_array_index (members, guint32, i)];

    for (int k = 0; k < 3; k++) {
      const guint32 vertex = face.corners[k].vertex;

      if (places[vertex] == 0)
        places[vertex] = g_array_append_val (vertices, mesh->vertices[vertex])->len;
      face.corners[k].vertex = places[vertex] - 1;
    }
    g_array_append_val (faces, face);
  }

  for (guint i = 0; i < members->len; i++)
    for (int k = 0; k < 3; k++)
      places[mesh->faces[g_array_index (members, guint32, i)].corners[k].vertex] = 0;

  MtMesh *body = mt_mesh_new_take (vertices, faces);

  for (guint i = 0; i < members->len; i++)
    mt_mesh_add_map (body, mesh, g_array_index (members, guint32, i));
  return body;
}

static void
name_body (MtMeshBody *body, const char *given, guint place, GHashTable *taken)
{
  g_autofree char *tidy = mt_text_tidy (given ? given : "");

  body->named = *tidy != '\0';
  body->name = body->named ? g_strdup (tidy) : g_strdup_printf ("%u", place + 1);

  for (guint number = 2; g_hash_table_contains (taken, body->name); number++) {
    g_free (body->name);
    body->name = g_strdup_printf ("%s %u", body->named ? tidy : "body", number);
  }
  g_hash_table_add (taken, body->name);
}

/* @numbers has the body of each face. */
static void
deal_circles (const MtMesh *mesh, const guint32 *numbers, const GArray *bodies)
{
  for (guint i = 0; mesh->circles && i < mesh->circles->len; i++) {
    const MtMeshCircle *own = &g_array_index (mesh->circles, MtMeshCircle, i);

    mt_mesh_add_circle (g_array_index (bodies, MtMeshBody, numbers[own->face]).mesh,
                        (MtMeshCircle){ 0, own->circle });
  }
}

static void
collect (const Sets *sets, GArray *bodies)
{
  g_autofree guint32 *numbers = number_sets (sets);
  g_autofree guint32 *places = g_new0 (guint32, sets->mesh->n_vertices);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 face = 0; face < sets->mesh->n_faces; face++) {
    if (numbers[face] == lists->len)
      g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (guint32)));
    g_array_append_val (g_ptr_array_index (lists, numbers[face]), face);
  }

  for (guint i = 0; i < lists->len; i++) {
    const GArray *members = g_ptr_array_index (lists, i);
    const MtMeshRun *run = run_of (sets, g_array_index (members, guint32, 0));
    MtMeshBody body = { .number = run->body,
                        .run = run,
                        .mesh = extract (sets->mesh, members, places) };

    name_body (&body, run->name, i, taken);
    g_array_append_val (bodies, body);
  }

  deal_circles (sets->mesh, numbers, bodies);
}

static void
clear_body (gpointer data)
{
  const MtMeshBody *body = data;

  g_free (body->name);
  mt_mesh_unref (body->mesh);
}

static Sets
find_bodies (const MtMesh *mesh)
{
  Sets sets = { .mesh = mesh,
                .leaders = g_new0 (guint32, mesh->n_faces),
                .runs = g_new0 (guint32, mesh->n_faces) };

  separate_all (&sets);
  unite_runs (&sets);
  unite_patches (&sets);

  if (sets.count == 1) {
    separate_all (&sets);
    unite_shells (&sets);
    if (sets.count <= MT_MAX_BODIES)
      unite_cavities (&sets);
  }

  return sets;
}

static gpointer
count_new (const MtMesh *mesh)
{
  g_auto (Sets) sets = find_bodies (mesh);

  return g_memdup2 (&sets.count, sizeof sets.count);
}

guint
mt_mesh_count_bodies (const MtMesh *mesh)
{
  return *(const guint *) mt_mesh_derive (mesh, MT_MESH_SLOT_BODY_COUNT, count_new, g_free);
}

static gpointer
bodies_new (const MtMesh *mesh)
{
  g_auto (Sets) sets = find_bodies (mesh);
  GArray *bodies = g_array_new (FALSE, FALSE, sizeof (MtMeshBody));

  g_array_set_clear_func (bodies, clear_body);
  if (sets.count <= MT_MAX_BODIES)
    collect (&sets, bodies);
  return bodies;
}

const GArray *
mt_mesh_get_bodies (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_BODIES, bodies_new, (GDestroyNotify) g_array_unref);
}

const MtMeshBody *
mt_mesh_find_body (const MtMesh *mesh, const char *name, GError **error)
{
  const GArray *bodies = mt_mesh_get_bodies (mesh);
  g_autofree const char **names = g_new0 (const char *, bodies->len + 1);

  for (guint i = 0; i < bodies->len; i++) {
    names[i] = g_array_index (bodies, MtMeshBody, i).name;
    if (g_str_equal (names[i], name))
      return &g_array_index (bodies, MtMeshBody, i);
  }

  g_autofree char *hint = mt_text_suggest (name, names);

  mt_refuse (error, _ ("There is no body “%s”.%s"), name, hint);
  return NULL;
}
