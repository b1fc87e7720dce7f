#include "formats/part-file.h"

#include "base/file.h"
#include "formats/cad/reader.h"
#include "formats/collada/reader.h"
#include "formats/format.h"
#include "formats/gltf/reader.h"
#include "formats/jt/reader.h"
#include "formats/obj/reader.h"
#include "formats/packed-mesh.h"
#include "formats/stl/reader.h"
#include "formats/vrml/reader.h"

gboolean
mt_part_file_read (const char *path, MtPartFile *file, MtWarnings *warnings, GError **error)
{
  return mt_part_file_read_with (path, (MtPartReading){ .warnings = warnings }, file, error);
}

static gboolean
read_by_format (const char *path, MtPartReading reading, MtPartFile *file, GError **error)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, error);
  const MtFormat format = mt_format_from_path (path);

  *file = (MtPartFile){ .up = MT_AXIS_Z };
  if (!bytes || !mt_format_check_part (path, bytes, error))
    return FALSE;

  if (format == MT_FORMAT_VRML)
    return mt_vrml_read (path, bytes, file, reading.warnings, error);
  if (mt_format_is_cad (format))
    return mt_cad_read (path, format, bytes, reading, file, error);
  if (format == MT_FORMAT_JT)
    return mt_jt_read (path, bytes, file, reading.warnings, error);
  if (format == MT_FORMAT_PACKED)
    return mt_packed_mesh_read (path, bytes, file, error);
  if (format == MT_FORMAT_STL)
    return mt_stl_read (path, bytes, file, reading.warnings, error);
  if (format == MT_FORMAT_OBJ)
    return mt_obj_read (path, bytes, file, reading.warnings, error);
  if (format == MT_FORMAT_DAE)
    return mt_collada_read (path, bytes, file, reading.warnings, error);
  return mt_gltf_read (path, format, bytes, file, reading.warnings, error);
}

gboolean
mt_part_file_read_with (const char *path, MtPartReading reading, MtPartFile *file, GError **error)
{
  if (!read_by_format (path, reading, file, error))
    return FALSE;

  if (file->has_lines && !reading.is_for_robot)
    mt_warn_at (reading.warnings, path, 0, _ ("Skipped lines and points: they have no surface."));
  return TRUE;
}

void
mt_part_file_clear (MtPartFile *file)
{
  g_clear_pointer (&file->mesh, mt_mesh_unref);
  g_clear_pointer (&file->links, g_array_unref);
}

gboolean
mt_part_file_declares_unit (const char *path)
{
  const MtFormat format = mt_format_from_path (path);

  return format == MT_FORMAT_GLTF || format == MT_FORMAT_GLB || format == MT_FORMAT_DAE ||
         format == MT_FORMAT_JT || mt_format_is_cad (format);
}
