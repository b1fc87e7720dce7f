#include "cad/job.h"

#include "base/error.h"
#include "base/file.h"
#include "base/tolerance.h"
#include "geometry/interior.h"
#include "geometry/signature.h"

static void
add_record (GByteArray *job, MtCadKind kind, guint32 number, gsize size)
{
  const MtCadRecord record = { kind, number, (guint32) size };

  g_byte_array_append (job, (const guint8 *) &record, sizeof record);
}

static void
add_bytes (GByteArray *job, gconstpointer data, gsize size)
{
  g_byte_array_append (job, data, (guint) size);
}

static guint32
pack (MtColour colour)
{
  return colour.alpha > 0
           ? (guint32) colour.red << 24 | colour.green << 16 | colour.blue << 8 | colour.alpha
           : 0;
}

static void
spell_vec3 (MtVec3 v, double *numbers)
{
  for (int k = 0; k < 3; k++)
    numbers[k] = mt_vec3_get (v, k);
}

static MtCadMap
spell_map (MtTransform map)
{
  MtCadMap plain;

  for (int i = 0; i < 4; i++)
    spell_vec3 (i < 3 ? map.axes[i] : map.origin, plain.columns[i]);
  return plain;
}

void
mt_cad_job_add_part (GByteArray *job, const char *name, MtTransform frame, MtTransform stretch,
                     MtColour colour)
{
  const MtCadPart part = { spell_map (frame), spell_map (stretch), pack (colour), 0 };

  add_record (job, MT_CAD_JOB_PART, 0, sizeof part + strlen (name));
  add_bytes (job, &part, sizeof part);
  add_bytes (job, name, strlen (name));
}

/* A triangle keeps the colour of its first corner. */
static void
add_facets (GByteArray *job, const MtMesh *mesh, gboolean is_inside_out)
{
  add_record (job, MT_CAD_JOB_FACETS, 0, mesh->n_faces * sizeof (MtCadFacet));
  for (guint i = 0; i < mesh->n_faces; i++) {
    MtCadFacet facet = { .colour = pack (mesh->faces[i].corners[0].colour) };

    for (int k = 0; k < 3; k++)
      spell_vec3 (mt_mesh_triangle (mesh, i).corners[k], facet.corners[is_inside_out ? 2 - k : k]);
    add_bytes (job, &facet, sizeof facet);
  }
}

static gboolean
is_step_file (const char *path)
{
  return mt_path_has_extension (path, ".step") || mt_path_has_extension (path, ".stp");
}

static gboolean
has_exact_file (const MtCsgStep *step)
{
  return step->path && (is_step_file (step->path) || mt_path_has_extension (step->path, ".iges") ||
                        mt_path_has_extension (step->path, ".igs"));
}

static void
add_file (GByteArray *job, const MtCsgStep *step)
{
  const MtSignature signature = mt_mesh_get_signature (step->mesh);
  MtCadFile file = { .area = signature.area };

  spell_vec3 (signature.centre, file.centre);
  g_strlcpy (file.fineness, step->fineness, sizeof file.fineness);
  add_record (job, MT_CAD_JOB_FILE, is_step_file (step->path), sizeof file + strlen (step->path));
  add_bytes (job, &file, sizeof file);
  add_bytes (job, step->path, strlen (step->path));
}

/* NULL if some of the mesh encloses nothing, and so would be lost. */
static const MtMesh *
find_boundary (const MtMesh *mesh)
{
  const MtInterior *interior = mt_mesh_get_interior (mesh);

  for (guint i = 0; i < interior->shells->len; i++)
    if (!mt_shell_is_solid (mt_interior_shell (interior, i)))
      return NULL;

  return mt_mesh_get_boundary (mesh);
}

/* Too many facets are left out, for the converter to refuse unless it finds the exact body. */
static gboolean
add_import (GByteArray *job, const MtCsgStep *step, gboolean is_alone, GError **error)
{
  if (has_exact_file (step))
    add_file (job, step);
  if (step->mesh->n_faces > MT_CAD_MAX_FACETS)
    return TRUE;

  const MtMesh *boundary = find_boundary (step->mesh);

  add_facets (job, boundary ? boundary : step->mesh, mt_mesh_get_interior (step->mesh)->facing < 0);
  return boundary || is_alone ||
         mt_refuse (
           error,
           _ (
             "Some of the mesh is an open surface with no inside. Use a closed mesh, or the part’s STEP file."));
}

static MtCadStep
spell_step (const MtCsgStep *step)
{
  return (MtCadStep){ spell_map (step->map),
                      { step->sizes[0], step->sizes[1] },
                      step->kind,
                      step->is_void,
                      pack (step->colour),
                      step->edges };
}

gboolean
mt_cad_job_add_solid (GByteArray *job, const GArray *steps, guint count, GError **error)
{
  add_record (job, MT_CAD_JOB_SOLID, 0, 0);
  for (guint i = 0; i < count; i++) {
    const MtCsgStep *step = &g_array_index (steps, MtCsgStep, i);
    const MtCadStep plain = spell_step (step);

    add_record (job, MT_CAD_JOB_STEP, 0, sizeof plain);
    add_bytes (job, &plain, sizeof plain);
    if (step->outline) {
      add_record (job, MT_CAD_JOB_OUTLINE, 0, step->outline->len * sizeof (MtCadCorner));
      add_bytes (job, step->outline->data, step->outline->len * sizeof (MtCadCorner));
    }
    if (step->mesh && !add_import (job, step, count == 1, error))
      return FALSE;
  }

  return TRUE;
}

/* The edges between the grains lie off the round numbers that people type. */
static void
digest_numbers (GChecksum *sum, const double *numbers, gsize count, double grain)
{
  for (gsize i = 0; i < count; i++) {
    const double rounded = floor (numbers[i] / grain + 1 / G_PI);

    g_checksum_update (sum, (const guchar *) &rounded, sizeof rounded);
  }
}

static void
digest_mesh (GChecksum *sum, const MtMesh *mesh)
{
  g_checksum_update (sum, (const guchar *) mesh->vertices,
                     (gssize) (mesh->n_vertices * sizeof (MtVec3)));
  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtCorner *corners = mesh->faces[i].corners;
    const guint32 words[] = { corners[0].vertex, corners[1].vertex, corners[2].vertex,
                              pack (corners[0].colour) };

    g_checksum_update (sum, (const guchar *) words, sizeof words);
  }
}

char *
mt_cad_job_digest (const GArray *steps, guint count)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  for (guint i = 0; i < count; i++) {
    const MtCsgStep *step = &g_array_index (steps, MtCsgStep, i);
    const MtCadStep plain = spell_step (step);
    const guint n_corners = step->outline ? step->outline->len : 0;
    const guint32 words[] = { plain.kind,  plain.is_void, plain.colour,
                              plain.edges, n_corners,     has_exact_file (step) };

    g_checksum_update (sum, (const guchar *) words, sizeof words);
    for (int k = 0; k < 4; k++)
      digest_numbers (sum, plain.map.columns[k], 3, k < 3 ? 10 * MT_EPSILON : MT_SAVED_EPSILON);
    digest_numbers (sum, plain.sizes, 2, MT_SAVED_EPSILON);
    for (guint k = 0; k < n_corners; k++) {
      const MtCadCorner corner = g_array_index (step->outline, MtCadCorner, k);

      digest_numbers (sum, (const double[]){ corner.x, corner.y, corner.bulge }, 3,
                      MT_SAVED_EPSILON);
    }
    if (step->mesh)
      digest_mesh (sum, step->mesh);
  }

  return g_strdup (g_checksum_get_string (sum));
}
