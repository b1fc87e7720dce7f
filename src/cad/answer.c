#include "cad/answer.h"

#include "base/limits.h"
#include "cad/protocol.h"
#include "geometry/builder.h"

#define LONGEST_TEXT 1000U

typedef struct {
  const char *path;
  MtMeshBuilder *builder;
  MtWarnings *warnings;
  char *missing_file; /* The first one. */
  MtCadReferences references;
  GBytes *result; /* A volume or a document. */

  /* The current patch. Its vertices need not be aligned. */
  const char *vertices;
  guint n_vertices;
  MtColour colour;
} Reading;

gboolean
mt_cad_answer_reject (const char *path, GError **error)
{
  return mt_fail_at (error, path, 0, _ ("The CAD converter gave an answer that makes no sense."));
}

static MtVec3
to_vec3 (const double *numbers)
{
  return mt_vec3 (numbers[0], numbers[1], numbers[2]);
}

static MtCadVertex
get_vertex (const Reading *reading, guint index)
{
  MtCadVertex vertex;

  memcpy (&vertex, reading->vertices + index * sizeof vertex, sizeof vertex);
  return vertex;
}

static gboolean
read_patch (Reading *reading, MtCadRecord record, const char *data)
{
  const guint32 rgba = record.number;

  reading->vertices = data;
  reading->n_vertices = record.size / sizeof (MtCadVertex);
  reading->colour = rgba == 0
                      ? MT_COLOUR_DEFAULT
                      : (MtColour){ rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255 };

  mt_mesh_builder_begin (reading->builder, MT_TRANSFORM_IDENTITY, MT_DEFAULT_CREASE);
  for (guint i = 0; i < reading->n_vertices; i++) {
    const MtCadVertex vertex = get_vertex (reading, i);

    mt_mesh_builder_add_vertex (reading->builder, to_vec3 (vertex.position));
  }

  return record.size % sizeof (MtCadVertex) == 0;
}

static MtCorner
get_corner (const Reading *reading, guint index)
{
  const MtCadVertex vertex = get_vertex (reading, index);

  return (
    MtCorner){ index, reading->colour, { vertex.normal[0], vertex.normal[1], vertex.normal[2] } };
}

static gboolean
read_triangles (Reading *reading, MtCadRecord record, const char *data)
{
  for (gsize i = 0; i < record.size / sizeof (MtCadTriangle); i++) {
    MtCadTriangle triangle;
    const guint32 *at = triangle.vertices;

    memcpy (&triangle, data + i * sizeof triangle, sizeof triangle);
    if (at[0] >= reading->n_vertices || at[1] >= reading->n_vertices ||
        at[2] >= reading->n_vertices)
      return FALSE;

    mt_mesh_builder_add_face (reading->builder, get_corner (reading, at[0]),
                              get_corner (reading, at[1]), get_corner (reading, at[2]));
  }

  return record.size % sizeof (MtCadTriangle) == 0;
}

static gboolean
read_cylinder (const Reading *reading, MtCadRecord record, const char *data)
{
  MtCadCylinder cylinder;
  MtVec3 ends[2];

  if (record.size != sizeof cylinder)
    return FALSE;

  memcpy (&cylinder, data, sizeof cylinder);
  for (int i = 0; i < 2; i++)
    ends[i] = to_vec3 (cylinder.ends[i]);

  for (int i = 0; i < 2 && cylinder.radius > 0 && cylinder.radius < MT_MAX_MAGNITUDE; i++)
    mt_mesh_builder_add_circle (
      reading->builder, (MtCircle){ ends[i], mt_vec3_normalize (mt_vec3_sub (ends[1], ends[0])),
                                    cylinder.radius, cylinder.sweep, record.number != 0 });
  return TRUE;
}

static gboolean
fail (const Reading *reading, MtCadRecord record, const char *text, GError **error)
{
  const char *path = reading->path;

  switch (record.kind) {
  case MT_CAD_UNREADABLE:
    return mt_fail_at (error, path, 0, _ ("The file is too damaged to be read."));
  case MT_CAD_NO_SURFACES:
    if (reading->missing_file)
      return mt_fail_at (error, path, 0, _ ("The surfaces are in “%s”, which cannot be read."),
                         reading->missing_file);
    return mt_fail_at (error, path, 0, _ ("The file holds no surfaces that can be read."));
  case MT_CAD_TOO_MANY_TRIANGLES:
    return mt_fail_at (error, path, 0, _ ("There are more triangles than the limit of %u."),
                       MT_MAX_TRIANGLES);
  case MT_CAD_TOO_MANY_INSTANCES:
    return mt_fail_at (error, path, 0, _ ("The assembly has more instances than the limit of %u."),
                       MT_CAD_MAX_INSTANCES);
  case MT_CAD_TOO_DEEP:
    return mt_fail_at (error, path, 0,
                       _ ("An assembly holds itself, or is nested deeper than the limit of %u."),
                       MT_MAX_NESTING);
  case MT_CAD_BAD_TESSELLATION:
    return mt_fail_at (error, path, 0,
                       _ ("The tessellation #%u is damaged, or has an index out of range."),
                       record.number);
  case MT_CAD_OUT_OF_MEMORY:
    return mt_fail_at (error, path, 0, _ ("The CAD converter ran out of memory."));
  case MT_CAD_EXCEPTION:
    return mt_fail_at (
      error, path, 0,
      path ? _ ("OpenCASCADE failed on this file: %s") : _ ("OpenCASCADE failed: %s"), text);
  case MT_CAD_NOTHING_LEFT:
    return mt_refuse (error, _ ("It leaves nothing of the solid."));
  case MT_CAD_BAD_BOOLEAN:
    return mt_refuse (
      error,
      _ (
        "OpenCASCADE cannot combine it with the solid. It may help to move it a little, if it only grazes a face or an edge."));
  case MT_CAD_NO_EDGE:
    return mt_refuse (error, _ ("The solid has no such sharp edge."));
  case MT_CAD_BAD_BLEND:
    return mt_refuse (error, _ ("It does not fit the faces at its edges. Try a smaller one."));
  case MT_CAD_TOO_MANY_FACETS:
    return mt_refuse (
      error,
      _ (
        "The meshes have more triangles than the limit of %u for an exact solid. Use the parts' STEP files, or lighter meshes."),
      MT_CAD_MAX_FACETS);
  default:
    return mt_cad_answer_reject (path, error);
  }
}

static gboolean
read_remark (Reading *reading, MtCadRecord record, const char *data, GError **error)
{
  g_autofree char *text = g_strndup (data, MIN (record.size, LONGEST_TEXT));

  switch (record.kind) {
  case MT_CAD_BODY:
    mt_mesh_builder_mark (reading->builder, record.number, *text ? text : NULL);
    return TRUE;
  case MT_CAD_GROUP:
    mt_mesh_builder_add_group (reading->builder, record.number, *text ? text : NULL);
    return TRUE;
  case MT_CAD_IN_GROUP:
    return mt_mesh_builder_set_group (reading->builder, record.number) ||
           mt_cad_answer_reject (reading->path, error);
  case MT_CAD_BAD_ENTITIES:
    mt_warn_at (reading->warnings, reading->path, 0,
                _ ("Some surfaces may be missing. Entities that could not be read: %u."),
                record.number);
    return TRUE;
  case MT_CAD_UNMESHED_FACES:
    mt_warn_at (reading->warnings, reading->path, 0,
                _ ("The surface has gaps. Faces that could not be meshed: %u, at %s."),
                record.number, text);
    return TRUE;
  case MT_CAD_LOST_SURFACES:
    mt_warn_at (reading->warnings, reading->path, 0,
                _ ("Skipped solids or faces that could not be read: %u, namely %s."), record.number,
                text);
    return TRUE;
  case MT_CAD_MISSING_FILE:
    mt_warn_at (reading->warnings, reading->path, 0,
                _ ("Skipped “%s”, which is not a local file that can be read."), text);
    if (!reading->missing_file)
      reading->missing_file = g_steal_pointer (&text);
    return TRUE;
  case MT_CAD_OTHER_FILES:
    reading->references = MT_CAD_REFERS_TO_SOME;
    return TRUE;
  default:
    return fail (reading, record, text, error);
  }
}

static gboolean
read_record (Reading *reading, MtCadRecord record, const char *data, GError **error)
{
  if (record.kind == MT_CAD_PATCH)
    return read_patch (reading, record, data) || mt_cad_answer_reject (reading->path, error);
  if (record.kind == MT_CAD_TRIANGLES)
    return read_triangles (reading, record, data) || mt_cad_answer_reject (reading->path, error);
  if (record.kind == MT_CAD_VOLUME || record.kind == MT_CAD_DOCUMENT) {
    g_clear_pointer (&reading->result, g_bytes_unref);
    reading->result = g_bytes_new (data, record.size);
    return TRUE;
  }
  if (record.kind == MT_CAD_CYLINDER)
    return read_cylinder (reading, record, data) || mt_cad_answer_reject (reading->path, error);
  return read_remark (reading, record, data, error);
}

static gboolean
read_records (Reading *reading, GBytes *records, GError **error)
{
  gsize left;
  const char *at = g_bytes_get_data (records, &left);

  while (left > 0 && !mt_mesh_builder_is_full (reading->builder)) {
    MtCadRecord record;

    if (left < sizeof record)
      return mt_cad_answer_reject (reading->path, error);

    memcpy (&record, at, sizeof record);
    if (record.size > left - sizeof record)
      return mt_cad_answer_reject (reading->path, error);
    if (!read_record (reading, record, at + sizeof record, error))
      return FALSE;

    at += sizeof record + record.size;
    left -= sizeof record + record.size;
  }

  return TRUE;
}

static void
clear_reading (Reading *reading)
{
  g_free (reading->missing_file);
  g_clear_pointer (&reading->result, g_bytes_unref);
}

MtMesh *
mt_cad_answer_read (GBytes *records, const char *path, MtCadReferences *references,
                    MtWarnings *warnings, GError **error)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (MtWarnings) found = mt_warnings_new ();
  Reading reading = { .path = path, .builder = builder, .warnings = found };
  MtMesh *mesh =
    read_records (&reading, records, error) ? mt_mesh_builder_finish (builder, path, error) : NULL;

  for (guint i = 0; mesh && i < found->len; i++)
    mt_warn_at (warnings, NULL, 0, "%s", (const char *) g_ptr_array_index (found, i));

  *references = reading.missing_file ? MT_CAD_REFERS_TO_MISSING : reading.references;
  clear_reading (&reading);
  return mesh;
}

MtMesh *
mt_cad_answer_read_solid (GBytes *records, MtMass *volume, GError **error)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  Reading reading = { .builder = builder };
  MtMesh *mesh =
    read_records (&reading, records, error) ? mt_mesh_builder_finish (builder, NULL, error) : NULL;
  const MtCadVolume *exact = reading.result && g_bytes_get_size (reading.result) == sizeof *exact
                               ? g_bytes_get_data (reading.result, NULL)
                               : NULL;

  *volume = exact ? (MtMass){ exact->volume,
                              to_vec3 (exact->centre),
                              { to_vec3 (exact->moments), to_vec3 (exact->products) } }
                  : (MtMass){ 0 };
  clear_reading (&reading);
  return mesh;
}

GBytes *
mt_cad_answer_read_document (GBytes *records, GError **error)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  Reading reading = { .builder = builder };
  const gboolean is_read = read_records (&reading, records, error) &&
                           (reading.result || mt_cad_answer_reject (NULL, error));
  GBytes *document = is_read ? g_steal_pointer (&reading.result) : NULL;

  clear_reading (&reading);
  return document;
}
