#include "formats/cad/reader.h"

#include "base/cache.h"
#include "base/file.h"
#include "cad/answer.h"
#include "cad/process.h"
#include "cad/protocol.h"

#include <glib/gstdio.h>

/* Whether @text starts with a number of seven columns. Not every file has line breaks. */
static gboolean
is_line_number (const char *text)
{
  return strspn (text, " 0123456789") >= 7 && g_ascii_isdigit (text[6]);
}

/* The Terminate line counts the lines of each section. Some writers leave the counts out. */
static gboolean
is_whole_iges (const char *text, gsize size)
{
  const gsize tail = MIN (size, 4096);
  g_autofree char *end = g_strndup (text + size - tail, tail);
  g_auto (GStrv) counts =
    g_regex_split_simple ("D([ 0-9]{7})P([ 0-9]{7}) {40}T", end, G_REGEX_RAW, 0);
  guint64 lines = 0;

  if (g_strv_length (counts) < 3)
    return g_regex_match_simple ("T[ 0]{0,6}1\\b", end, G_REGEX_RAW, 0);

  for (gsize i = 0; i + 1 < size; i++)
    lines += (text[i] == 'D' || text[i] == 'P') && is_line_number (text + i + 1);

  /* The Terminate line's own counts look like two more. */
  return lines >=
         2 + g_ascii_strtoull (counts[1], NULL, 10) + g_ascii_strtoull (counts[2], NULL, 10);
}

/* OpenCASCADE takes some cut-off files for smaller parts. */
static gboolean
check_whole (const char *path, MtFormat format, GBytes *bytes, GError **error)
{
  static const char step_end[] = "END-ISO-10303-21";
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  if (format == MT_FORMAT_STEP && !memmem (text, size, step_end, strlen (step_end)))
    return mt_fail_at (error, path, 0, _ ("The file is cut off or is not STEP."));
  if (format == MT_FORMAT_IGES && !is_whole_iges (text, size))
    return mt_fail_at (error, path, 0, _ ("The file is cut off or is not IGES."));

  return TRUE;
}

/* The program's size and date tell one build of it from another. NULL if there is no program. */
static char *
make_key (const MtCadRequest *request, const char *converter, const char *fingerprint)
{
  GStatBuf program;

  if (g_stat (converter, &program) != 0)
    return NULL;

  return g_strdup_printf ("%s %s %s %s %s %jd %jd", fingerprint, request->arguments[0],
                          request->arguments[1], MT_VERSION, MT_CAD_MAGIC,
                          (intmax_t) program.st_size, (intmax_t) program.st_mtime);
}

static MtMesh *
recall (const char *key, const char *path, MtWarnings *warnings)
{
  g_autoptr (GBytes) records = mt_cache_find ("cad", key);
  MtCadReferences references;

  return records ? mt_cad_answer_read (records, path, &references, warnings, NULL) : NULL;
}

static void
convert (const MtCadRequest *request, const char *key, const char *fingerprint, MtPartFile *file,
         MtWarnings *warnings, GError **error)
{
  g_autoptr (GBytes) records = mt_cad_process_run (request, error);
  MtCadReferences references = MT_CAD_REFERS_TO_NONE;
  MtMesh *mesh =
    records ? mt_cad_answer_read (records, request->path, &references, warnings, error) : NULL;

  /* The converter reads the file for itself, perhaps after a change. */
  g_autofree char *now =
    mesh && references == MT_CAD_REFERS_TO_NONE ? mt_file_fingerprint (request->path) : NULL;

  if (g_strcmp0 (now, fingerprint) == 0)
    mt_cache_store ("cad", key, records, MT_CACHE_BYTES);

  file->mesh = mesh;
  file->lacks_files = references == MT_CAD_REFERS_TO_MISSING;
}

gboolean
mt_cad_read (const char *path, MtFormat format, GBytes *bytes, MtPartReading reading,
             MtPartFile *file, GError **error)
{
  if (!check_whole (path, format, bytes, error))
    return FALSE;

  const double megabytes = (double) g_bytes_get_size (bytes) / 1e6;
  g_autofree char *program = mt_cad_find_converter ();
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *absolute =
    g_build_filename (g_path_is_absolute (path) ? "" : folder, path, NULL);
  const MtCadRequest request = {
    .arguments = { format == MT_FORMAT_STEP ? "step" : "iges", mt_fineness_names[reading.fineness],
                   absolute },
    .path = path,
    .usual_seconds = 0.5 + megabytes,
    .megabytes = megabytes,
    .progress = reading.progress,
  };
  g_autofree char *fingerprint = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_autofree char *key = make_key (&request, program, fingerprint);

  if (!key)
    return mt_fail_at (
      error, path, 0,
      _ (
        "STEP and IGES need the converter %s, which is not installed. Mortise may have been built without it."),
      program);

  file->unit = 1;
  file->up = MT_AXIS_Z;
  file->mesh = recall (key, path, reading.warnings);
  if (!file->mesh)
    convert (&request, key, fingerprint, file, reading.warnings, error);

  return file->mesh != NULL;
}
