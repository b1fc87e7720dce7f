#include "cad/build.h"

#include "base/cache.h"
#include "base/error.h"
#include "cad/answer.h"
#include "cad/job.h"
#include "cad/process.h"
#include "geometry/topology.h"

static const char *const finenesses[] = {
  [MT_CAD_FOR_WORK] = "work", [MT_CAD_FOR_PRINTING] = "print"
};

static GBytes *
run (const char *task, const char *fineness, const GByteArray *job, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (job->data, job->len);
  const MtProgress progress = { .cancellable = g_cancellable_get_current () };
  const MtCadRequest request = {
    .arguments = { task, fineness },
    .job = bytes,
    .usual_seconds = 1,
    .megabytes = job->len / 1e6,
    .progress = &progress,
  };

  return mt_cad_process_run (&request, error);
}

/* OpenCASCADE does not notice all of its failures. */
static gboolean
take_answer (GBytes *records, MtCadSolid *solid, GError **error)
{
  g_autoptr (MtMesh) mesh = mt_cad_answer_read_solid (records, &solid->volume, error);

  if (mesh && !mt_mesh_get_topology (mesh)->closed)
    return mt_refuse (
      error,
      _ (
        "It leaves the solid open. It may help to move it a little, if it only grazes a face or an edge."));

  solid->mesh = g_steal_pointer (&mesh);
  return solid->mesh != NULL;
}

/* The key leaves out which converter it is, so that an assembly opens even if that is broken. */
static gboolean
build_first (const GArray *steps, guint count, MtCadPurpose purpose, MtCadSolid *solid,
             GError **error)
{
  g_autofree char *digest = mt_cad_job_digest (steps, count);
  g_autofree char *key =
    g_strjoin (" ", digest, finenesses[purpose], MT_VERSION, MT_CAD_MAGIC, NULL);
  g_autoptr (GBytes) known = mt_cache_find ("solids", key);
  g_autoptr (GByteArray) job = g_byte_array_new ();

  if (known && take_answer (known, solid, NULL))
    return TRUE;
  if (g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error) ||
      !mt_cad_job_add_solid (job, steps, count, error))
    return FALSE;

  g_autoptr (GBytes) records = run ("build", finenesses[purpose], job, error);

  if (!records || !take_answer (records, solid, error))
    return FALSE;

  mt_cache_store ("solids", key, records, MT_CACHE_BYTES);
  return TRUE;
}

/* The indices (guint) at which features start, from @first on; and last the number of steps. */
static GArray *
list_starts (const GArray *steps, guint first)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = first; i <= steps->len; i++)
    if (i == first || i == steps->len ||
        g_array_index (steps, MtCsgStep, i).feature !=
          g_array_index (steps, MtCsgStep, i - 1).feature)
      g_array_append_val (starts, i);

  return starts;
}

/* By bisection, since a converter that crashes says nothing, and works on many features at once.
 * The last is tried first: it is mostly the new one, and what came before it is in the cache.
 * *@cause is that of the whole list, and becomes that of the culprit. */
static guint
find_culprit (const GArray *steps, MtCadPurpose purpose, guint first_doubted, GError **cause)
{
  g_autoptr (GArray) starts = list_starts (steps, first_doubted);
  guint good = 0;
  guint bad = starts->len - 1;

  for (guint tried = bad - 1; bad - good > 1 && (*cause)->domain != G_IO_ERROR;
       tried = (good + bad) / 2) {
    MtCadSolid solid = { 0 };
    GError *failure = NULL;

    if (build_first (steps, g_array_index (starts, guint, tried), purpose, &solid, &failure)) {
      mt_mesh_unref (solid.mesh);
      good = tried;
    } else {
      g_error_free (*cause);
      *cause = failure;
      bad = tried;
    }
  }

  return g_array_index (starts, guint, bad - 1);
}

gboolean
mt_cad_build (const GArray *steps, MtCadPurpose purpose, guint first_doubted, MtCadSolid *solid,
              guint *culprit, GError **error)
{
  GError *cause = NULL;

  if (build_first (steps, steps->len, purpose, solid, &cause))
    return TRUE;

  if (culprit)
    *culprit = find_culprit (steps, purpose, first_doubted, &cause);
  g_propagate_error (error, cause);
  return FALSE;
}

GBytes *
mt_cad_write_step (const GByteArray *job, GError **error)
{
  g_autoptr (GBytes) records = run ("write", NULL, job, error);

  return records ? mt_cad_answer_read_document (records, error) : NULL;
}
