/* Each step takes the faces that it can make shells of, and leaves the rest to the next. A sound
 * mesh needs only the first. */
#include "geometry/interior.h"

#include "base/memory.h"
#include "base/tolerance.h"
#include "geometry/interior/cracks.h"
#include "geometry/interior/doubles.h"
#include "geometry/interior/holes.h"
#include "geometry/interior/junctions.h"
#include "geometry/interior/lids.h"
#include "geometry/interior/nesting.h"
#include "geometry/interior/tears.h"
#include "geometry/moments.h"
#include "geometry/topology.h"

/* A shell encloses nothing if its volume over its area is under a share of its coordinates, which
 * is the noise of single precision; or, for a vessel or one of a row, of its size. */
#define THINNEST 3e-8
#define THINNEST_VESSEL 5e-5
#define THINNEST_IN_A_ROW 2e-3

typedef struct {
  MtInterior *interior;
  MtSoup soup;
  GArray *faces; /* MtSoupFace: those of the shell in hand. */
  GArray *rims;  /* MtRim: its rims. */
} Sorting;

static void
fill_soup (MtSoup *soup, const MtMesh *mesh)
{
  const guint32 *welded = mt_mesh_get_topology (mesh)->welded;
  g_autofree guint32 *points = mt_new_large (guint32, mesh->n_vertices);
  guint32 run = 0;

  for (guint i = 0; i < mesh->n_vertices; i++)
    points[i] = welded[i] == i ? g_array_append_val (soup->points, mesh->vertices[i])->len - 1
                               : points[welded[i]];

  g_array_set_size (soup->faces, mesh->n_faces);
  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtCorner *corners = mesh->faces[i].corners;
    const guint32 a = points[corners[0].vertex];
    const guint32 b = points[corners[1].vertex];
    const guint32 c = points[corners[2].vertex];

    while (mesh->runs && run + 1 < mesh->runs->len &&
           g_array_index (mesh->runs, MtMeshRun, run + 1).first_face <= i)
      run++;

    *mt_soup_face (soup, i) = (MtSoupFace){
      .at = { a, b, c }, .run = run, .votes = 1, .dropped = a == b || b == c || c == a
    };
  }
}

/* Sets the shell's box, body and sense. Returns its volume, negative if its faces point inward, or
 * 0 if it encloses nothing. */
static double
measure_shell (const Sorting *self, MtShell *shell)
{
  const MtSoupFace *faces = (const MtSoupFace *) self->faces->data;
  MtMoments sums = { .origin = mt_soup_point (&self->soup, faces[0].at[0]) };
  MtBox box = MT_BOX_EMPTY;
  double area = 0;
  double votes = 0;

  for (guint i = 0; i < shell->count; i++) {
    const MtTriangle triangle = mt_soup_triangle (&self->soup, &faces[i]);
    const MtVec3 cross = mt_triangle_cross (&triangle);
    const double own = i < shell->count - shell->n_caps ? mt_vec3_length (cross) / 2 : 0;

    area += own;
    votes += own * CLAMP (faces[i].votes, -1, 1);
    box = mt_box_join (box, mt_triangle_bounds (&triangle));
    mt_moments_add_simplex (&sums, triangle.corners, 3, 4,
                            mt_vec3_dot (mt_vec3_sub (triangle.corners[0], sums.origin), cross) /
                              6);
  }

  const double noise =
    THINNEST * mt_vec3_largest (mt_vec3_max (mt_vec3_abs (box.min), mt_vec3_abs (box.max)));
  const double least = shell->kind == MT_SHELL_VESSEL ? THINNEST_VESSEL * mt_box_diagonal (box) : 0;

  shell->box = box;
  if (area == 0 || fabs (sums.volume) <= mt_max (noise, least) * area)
    return 0;

  shell->body = mt_moments_finish (&sums);
  shell->sense = (sums.volume < 0 ? -votes : votes) / area;
  return sums.volume;
}

/* Moves the faces that were restored to the end of the first @count. Returns how many they are. */
static guint
put_restored_last (GArray *array, guint count)
{
  MtSoupFace *faces = (MtSoupFace *) array->data;
  guint n_own = 0;

  for (guint i = 0; i < count; i++) {
    const MtSoupFace face = faces[i];

    if (!face.restored) {
      faces[i] = faces[n_own];
      faces[n_own++] = face;
    }
  }

  return count - n_own;
}

/* Makes a shell of the faces in hand, unless they enclose no more than @least_volume. */
static gboolean
add_shell (Sorting *self, MtShell shell, double least_volume)
{
  MtInterior *interior = self->interior;
  const MtSoupFace *faces = (const MtSoupFace *) self->faces->data;
  const guint n_restored = put_restored_last (self->faces, self->faces->len - shell.n_caps);

  shell.first = interior->faces->len;
  shell.count = self->faces->len;
  if (shell.kind == MT_SHELL_SHEET)
    shell.count -= n_restored;
  else
    shell.n_caps += n_restored;
  if (shell.kind == MT_SHELL_CLOSED && shell.n_caps > 0)
    shell.kind = MT_SHELL_REPAIRED;
  shell.run = faces[0].run;
  shell.cavity_of = MT_NO_SHELL;

  const double volume = measure_shell (self, &shell);
  const int turn = volume < 0;

  if (shell.kind == MT_SHELL_SHEET)
    shell.body = (MtMass){ 0 };
  else if (fabs (volume) <= least_volume)
    return FALSE;
  else
    shell.tangled |=
      shell.n_caps > 0 || interior->crack_width > 0 || !mt_tensor_is_possible (shell.body.inertia);

  g_array_set_size (interior->faces, shell.first + shell.count);
  for (guint i = 0; i < shell.count; i++) {
    g_array_index (interior->faces, MtShellFace, shell.first + i) =
      (MtShellFace){ { faces[i].at[0], faces[i].at[1 + turn], faces[i].at[2 - turn] } };
    if (shell.kind != MT_SHELL_SHEET && i < shell.count - shell.n_caps)
      interior->enclosing[faces[i].run] = TRUE;
  }

  g_array_append_val (interior->shells, shell);
  return TRUE;
}

static void
start_shell (Sorting *self)
{
  g_array_set_size (self->faces, 0);
  g_array_set_size (self->rims, 0);
}

/* A warped polygon and its reverse, cut along other diagonals, enclose a sliver. */
static gboolean
may_be_polygon (const MtSoup *soup, guint patch)
{
  const MtExtent extent = mt_soup_measure_patch (soup, patch, mt_soup_locate_patch (soup, patch));

  return mt_soup_patch (soup, patch)->count <= 4 ||
         fabs (extent.volume) < THINNEST_IN_A_ROW * extent.area * sqrt (extent.area);
}

/* Returns how many it took. @in_a_row says that only their order set them apart. */
static guint
take_closed_patches (Sorting *self, gboolean in_a_row)
{
  guint taken = 0;

  for (guint patch = 0; patch < self->soup.patches->len; patch++) {
    if (mt_soup_patch (&self->soup, patch)->balance != 0 ||
        (in_a_row && may_be_polygon (&self->soup, patch)))
      continue;

    start_shell (self);
    mt_soup_copy_patch (&self->soup, patch, FALSE, self->faces);
    if (add_shell (self, (MtShell){ .kind = MT_SHELL_CLOSED }, 0)) {
      mt_soup_drop_patch (&self->soup, patch);
      taken++;
    }
  }

  return taken;
}

static void
gather_patch (Sorting *self, guint patch, gboolean reversed)
{
  mt_soup_copy_patch (&self->soup, patch, reversed, self->faces);
  mt_soup_list_rims (&self->soup, patch, reversed, self->rims);
}

static MtShell
cap_shell (Sorting *self)
{
  const guint n_own = self->faces->len;
  const gboolean solid = mt_soup_cap_holes (&self->soup, self->rims, self->faces);

  return (MtShell){ .kind = solid ? MT_SHELL_CLOSED : MT_SHELL_VESSEL,
                    .n_caps = self->faces->len - n_own };
}

static void
take_open_patch (Sorting *self, guint patch)
{
  start_shell (self);
  gather_patch (self, patch, FALSE);

  if (self->faces->len > 1 && add_shell (self, cap_shell (self), 0))
    return;

  g_array_set_size (self->faces, mt_soup_patch (&self->soup, patch)->count);
  add_shell (self, (MtShell){ .kind = MT_SHELL_SHEET }, 0);
}

/* A hole lets the outside into a group's rooms, and so do patches that pass through each other.
 * Then the way that the mesh has them wound may still make a solid that holds more. */
static gboolean
take_as_wound (Sorting *self, const MtWall *walls, const guint *group, guint count)
{
  double in_rooms = 0;

  start_shell (self);
  for (guint i = 0; i < count; i++) {
    const MtWall *wall = &walls[group[i]];

    in_rooms += wall->weight * wall->extent.volume;
    if (wall->extent.votes != 0)
      gather_patch (self, group[i], wall->extent.votes < 0);
  }

  if (self->faces->len == 0)
    return FALSE;

  MtShell shell = cap_shell (self);

  shell.tangled = TRUE;
  return mt_shell_is_solid (&shell) && add_shell (self, shell, (1 + MT_SAVED_EPSILON) * in_rooms);
}

static void
take_group (Sorting *self, const MtWall *walls, const guint *group, guint count)
{
  MtShell rooms = { .kind = MT_SHELL_CLOSED };
  gboolean leaks = FALSE;

  for (guint i = 0; i < count; i++) {
    leaks |= walls[group[i]].loose;
    rooms.tangled |= walls[group[i]].tied;
  }

  if (leaks && count > 1 && take_as_wound (self, walls, group, count))
    return;

  start_shell (self);
  for (guint i = 0; i < count; i++)
    for (int k = 0; k < ABS (walls[group[i]].weight); k++)
      mt_soup_copy_patch (&self->soup, group[i], walls[group[i]].weight < 0, self->faces);

  const gboolean closed = self->faces->len > 0 && add_shell (self, rooms, 0);

  for (guint i = 0; i < count; i++)
    if (!closed || walls[group[i]].loose)
      take_open_patch (self, group[i]);
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 first = ((const MtWall *) data)[*(const guint *) a].group;
  const guint32 second = ((const MtWall *) data)[*(const guint *) b].group;

  return (first > second) - (first < second);
}

static void
take_groups (Sorting *self)
{
  const guint count = self->soup.patches->len;
  g_autofree MtWall *walls = mt_soup_find_walls (&self->soup);
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);

  for (guint patch = 0; patch < count; patch++)
    g_array_append_val (order, patch);
  g_array_sort_with_data (order, compare_groups, walls);

  const guint *patches = (const guint *) order->data;

  for (guint from = 0, to = 0; from < count; from = to) {
    while (to < count && walls[patches[to]].group == walls[patches[from]].group)
      to++;
    take_group (self, walls, patches + from, to - from);
  }
}

static void
mend (Sorting *self)
{
  /* Solids that share edges or faces are mostly written one after the other. */
  mt_soup_connect (&self->soup, MT_SOUP_CLOSED_APART);
  take_closed_patches (self, TRUE);

  mt_soup_drop_doubles (&self->soup);
  mt_soup_restore_triangles (&self->soup);
  if (mt_soup_stitch_cracks (&self->soup, &self->interior->crack_width))
    mt_soup_drop_doubles (&self->soup);
  if (take_closed_patches (self, FALSE) > 0)
    mt_soup_connect (&self->soup, MT_SOUP_WHOLE);

  take_groups (self);
}

static int
find_facing (const MtInterior *interior)
{
  MtSpan senses = MT_SPAN_EMPTY;

  for (guint i = 0; i < interior->shells->len; i++) {
    const MtShell *shell = mt_interior_shell (interior, i);

    senses =
      mt_span_include (senses, shell->cavity_of == MT_NO_SHELL ? shell->sense : -shell->sense);
  }

  return (senses.from == 1) - (senses.to == -1);
}

MtInterior *
mt_interior_new (const MtMesh *mesh, gboolean bodies_apart)
{
  const GArray *runs = bodies_apart ? mesh->runs : NULL;
  MtInterior *interior = g_new0 (MtInterior, 1);
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (MtSoupFace));
  g_autoptr (GArray) rims = g_array_new (FALSE, FALSE, sizeof (MtRim));

  interior->points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  interior->faces = g_array_new (FALSE, FALSE, sizeof (MtShellFace));
  interior->shells = g_array_new (FALSE, FALSE, sizeof (MtShell));
  interior->enclosing = g_new0 (guint8, mesh->runs ? mesh->runs->len + 1 : 1);

  Sorting self = {
    interior,
    { .points = interior->points, .faces = g_array_new (FALSE, FALSE, sizeof (MtSoupFace)) },
    faces,
    rims,
  };

  fill_soup (&self.soup, mesh);
  mt_soup_connect (&self.soup, MT_SOUP_RUNS_APART);

  const guint n_patches = self.soup.patches->len;
  const gboolean sound = take_closed_patches (&self, FALSE) == n_patches;

  if (!sound)
    mend (&self);
  mt_soup_clear (&self.soup);
  mt_interior_find_lids (interior, runs);
  mt_interior_nest_shells (interior, runs);

  if (sound && interior->shells->len == n_patches && mt_mesh_get_topology (mesh)->closed)
    interior->facing = find_facing (interior);
  return interior;
}

void
mt_interior_free (MtInterior *interior)
{
  g_array_unref (interior->points);
  g_array_unref (interior->faces);
  g_array_unref (interior->shells);
  g_free (interior->enclosing);
  g_free (interior);
}

static gpointer
derive_interior (const MtMesh *mesh)
{
  return mt_interior_new (mesh, TRUE);
}

const MtInterior *
mt_mesh_get_interior (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_INTERIOR, derive_interior,
                         (GDestroyNotify) mt_interior_free);
}

/* An array of one mesh, or of none. */
static gpointer
derive_boundary (const MtMesh *mesh)
{
  const MtInterior *interior = mt_mesh_get_interior (mesh);
  GPtrArray *result = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_mesh_unref);
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (MtFace));

  for (guint i = 0; i < interior->shells->len; i++) {
    const MtShell *shell = mt_interior_shell (interior, i);
    const int turn = shell->cavity_of != MT_NO_SHELL;

    for (guint k = 0; mt_shell_is_solid (shell) && k < shell->count; k++) {
      const guint32 *at = g_array_index (interior->faces, MtShellFace, shell->first + k).at;
      const MtFace face = {
        .corners = { { .vertex = at[0] }, { .vertex = at[1 + turn] }, { .vertex = at[2 - turn] } }
      };

      g_array_append_val (faces, face);
    }
  }

  if (faces->len > 0)
    g_ptr_array_add (result,
                     mt_mesh_new_take (g_array_copy (interior->points), g_steal_pointer (&faces)));
  return result;
}

const MtMesh *
mt_mesh_get_boundary (const MtMesh *mesh)
{
  if (mt_mesh_get_interior (mesh)->facing != 0)
    return mesh;

  const GPtrArray *result = mt_mesh_derive (mesh, MT_MESH_SLOT_BOUNDARY, derive_boundary,
                                            (GDestroyNotify) g_ptr_array_unref);

  return result->len > 0 ? result->pdata[0] : NULL;
}
