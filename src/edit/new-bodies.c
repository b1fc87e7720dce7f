#include "edit/new-bodies.h"

#include "collision/query.h"
#include "edit/merge.h"
#include "edit/seal.h"
#include "geometry/bodies.h"
#include "geometry/inventory.h"
#include "geometry/product-tree.h"
#include "model/draft.h"
#include "model/ids.h"

/* In millimetres: the play that CAD leaves between bodies that are fixed to each other. */
#define PLAY 0.5

/* Points of a new body that are tried for contact. */
#define SAMPLES 256

/* A body of the file that has its place in the assembly. */
typedef struct {
  const MtMesh *mesh;
  const MtPart *part;
  const MtShape *shape; /* Of that part, and with the file's bodies where they belong. */
} Neighbour;

typedef struct {
  guint index;
  Neighbour host;
  gboolean touches;
} Arrival;

static GArray *
list_neighbours (const MtScene *scene, const MtMesh *file)
{
  g_autoptr (GArray) inventory = mt_mesh_take_inventory (file, TRUE);
  GArray *neighbours = g_array_new (FALSE, FALSE, sizeof (Neighbour));

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    for (guint k = 0; k < part->shapes->len; k++) {
      const MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      if (shape->inventory == inventory && shape->source)
        g_array_append_vals (neighbours, &(Neighbour){ shape->source, part, shape }, 1);
    }
  }

  return neighbours;
}

/* 0 if the two do not touch, and more with each point of @mesh that lies on @other. The points are
 * spread evenly by area. */
static guint
measure_contact (const MtMesh *mesh, const MtMesh *other, double play)
{
  const MtBody bodies[] = { { mesh, MT_TRANSFORM_IDENTITY }, { other, MT_TRANSFORM_IDENTITY } };
  const double step = mt_mesh_get_signature (mesh).area / SAMPLES;
  double area = 0;
  guint count = 1;

  if (mt_box_gap (mesh->bounds, other->bounds) > play ||
      !mt_query_within (&bodies[0], &bodies[1], play))
    return 0;

  for (guint face = 0, sample = 0; face < mesh->n_faces; face++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, face);

    for (area += mt_triangle_area (&triangle); sample < SAMPLES && (sample + 0.5) * step < area;
         sample++) {
      const MtVec3 on_edge =
        mt_vec3_mix (triangle.corners[1], triangle.corners[2], fmod (sample * G_SQRT2, 1));

      count += (guint) mt_query_reaches (
        &bodies[1], mt_vec3_mix (triangle.corners[0], on_edge, sqrt (fmod (sample * G_E, 1))),
        play);
    }
  }

  return count;
}

/* The part that it touches most or, if it touches none, that of the nearest body. */
static void
find_host (Arrival *arrival, const MtMesh *mesh, const GArray *neighbours)
{
  g_autoptr (GHashTable) contacts = g_hash_table_new (NULL, NULL); /* By part. */
  double nearest = INFINITY;
  guint most = 0;

  for (guint i = 0; i < neighbours->len; i++) {
    const Neighbour *neighbour = &g_array_index (neighbours, Neighbour, i);
    const guint contact = measure_contact (mesh, neighbour->mesh, PLAY / neighbour->shape->unit);
    const guint sum = contact + GPOINTER_TO_UINT (g_hash_table_lookup (contacts, neighbour->part));
    const double gap = mt_box_gap (mesh->bounds, neighbour->mesh->bounds);

    g_hash_table_insert (contacts, (gpointer) neighbour->part, GUINT_TO_POINTER (sum));
    if (sum > most || (most == 0 && gap < nearest))
      *arrival = (Arrival){ arrival->index, *neighbour, sum > 0 };
    most = MAX (most, sum);
    nearest = mt_min (nearest, gap);
  }
}

static const MtMeshBody *
body_at (const MtMesh *file, guint index)
{
  return &g_array_index (mt_mesh_get_bodies (file), MtMeshBody, index);
}

/* One that touches only other new bodies goes where they go, so each round tries the last one's. */
static GArray *
find_hosts (const MtScene *scene, const MtMesh *file, const GArray *indices)
{
  g_autoptr (GArray) neighbours = list_neighbours (scene, file);
  GArray *arrivals = g_array_new (FALSE, FALSE, sizeof (Arrival));

  for (guint i = 0; neighbours->len > 0 && i < indices->len; i++)
    g_array_append_vals (arrivals, &(Arrival){ .index = g_array_index (indices, guint, i) }, 1);

  while (neighbours->len > 0) {
    g_autoptr (GArray) tried = neighbours;

    neighbours = g_array_new (FALSE, FALSE, sizeof (Neighbour));
    for (guint i = 0; i < arrivals->len; i++) {
      Arrival *arrival = &g_array_index (arrivals, Arrival, i);
      const MtMesh *mesh = body_at (file, arrival->index)->mesh;

      if (arrival->touches)
        continue;

      find_host (arrival, mesh, tried);
      if (arrival->touches)
        g_array_append_vals (neighbours,
                             &(Neighbour){ mesh, arrival->host.part, arrival->host.shape }, 1);
    }
  }

  return arrivals;
}

static gboolean
is_member (const MtScene *scene, const char *name)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    for (guint number = mt_part_count_members (mt_scene_part_at (scene, i)); number > 0; number--)
      if (g_str_equal (mt_part_get_member (mt_scene_part_at (scene, i), number)->name, name))
        return TRUE;

  return FALSE;
}

/* One that neither a part nor a member has. */
static char *
choose_name (const MtScene *scene, const char *wanted)
{
  char *name = g_strdup (wanted);

  for (guint number = 2; is_member (scene, name) || mt_scene_find_part (scene, name, NULL);
       number++) {
    g_free (name);
    name = g_strdup_printf ("%s %u", wanted, number);
  }

  return name;
}

/* A loose part, with its host's frame and density. */
static MtPart *
add_part (MtScene *draft, const MtMesh *file, const Arrival *arrival, const MtBodyPlace *place)
{
  const MtMeshBody *body = body_at (file, arrival->index);
  const MtPart *host = arrival->host.part;
  const MtShape *model = arrival->host.shape;
  g_autofree char *stem = g_filename_display_basename (model->path);
  g_autofree char *wanted =
    place->title ? g_strdup (place->title) : g_strjoin (" ", stem, body->name, NULL);
  g_autofree char *name = choose_name (draft, wanted);
  MtPart *part = mt_draft_add_part (draft, name);
  MtShape *shape = mt_shapes_add_copy (part->shapes, model);

  mt_shape_set_body (shape, body->name, file);
  mt_shape_set_problem (shape, NULL);
  shape->source = mt_mesh_ref (body->mesh);
  shape->use = MT_SHAPE_FOR_BOTH;
  shape->is_replaced = FALSE;
  shape->colour = (MtColour){ 0 };
  shape->member = 0;

  part->group = place->group ? g_ref_string_new (place->group) : NULL;
  part->scale = host->scale;
  part->colour = host->colour;
  part->mass.density = host->mass.density;
  mt_draft_stand_at (draft, part->id, mt_scene_get_frame (draft, host->id));
  return part;
}

static gboolean
is_link (const MtScene *scene, const MtPart *part)
{
  return part->members || !mt_scene_stands_alone (scene, part->id);
}

static MtScene *
set_mass (const MtScene *scene, MtPartId id, MtMassSpec mass, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_edit_part (draft, id)->mass = mass;
  return mt_draft_seal (draft, error);
}

/* A centre and an inertia that were given for the whole link stay as they are. */
static gboolean
join (MtScene **scene, const MtPart *host, const GArray *ids, GError **error)
{
  const gboolean is_given = host->members && host->mass.source == MT_MASS_GIVEN;

  return (!is_given ||
          mt_scene_advance (scene, set_mass (*scene, host->id, (MtMassSpec){ 0 }, error))) &&
         mt_scene_advance (scene, mt_edit_merge (*scene, ids, host->name, FALSE, error)) &&
         (!is_given || mt_scene_advance (scene, set_mass (*scene, host->id, host->mass, error)));
}

/* The new parts are the scene's last, in the order of @arrivals. */
static MtScene *
join_hosts (const MtScene *scene, const MtScene *added, const GArray *arrivals, GError **error)
{
  const guint first = mt_scene_count_parts (scene);
  g_autoptr (MtScene) joined = mt_scene_ref (added);

  for (guint i = 0; i < first; i++) {
    const MtPart *host = mt_scene_part_at (scene, i);
    g_autoptr (GArray) ids = mt_ids_new ();

    mt_ids_add (ids, host->id);
    for (guint k = 0; k < arrivals->len; k++)
      if (g_array_index (arrivals, Arrival, k).touches &&
          g_array_index (arrivals, Arrival, k).host.part == host)
        mt_ids_add (ids, mt_scene_part_at (added, first + k)->id);

    if (ids->len > 1 && is_link (scene, host) && !join (&joined, host, ids, error))
      return NULL;
  }

  return g_steal_pointer (&joined);
}

MtScene *
mt_edit_add_bodies (const MtScene *scene, const MtMesh *file, const GArray *indices,
                    GPtrArray *names, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) places = mt_mesh_place_bodies (file);
  g_autoptr (GArray) arrivals = find_hosts (scene, file, indices);

  for (guint i = 0; i < arrivals->len; i++) {
    const Arrival *arrival = &g_array_index (arrivals, Arrival, i);
    MtPart *part =
      add_part (draft, file, arrival, &g_array_index (places, MtBodyPlace, arrival->index));

    g_ptr_array_add (names, g_strdup (part->name));
    if (!mt_draft_bake (draft, part, error))
      return NULL;
  }

  g_autoptr (MtScene) added = mt_draft_seal (draft, error);

  return added ? join_hosts (scene, added, arrivals, error) : NULL;
}
