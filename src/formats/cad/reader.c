#include "formats/cad/reader.h"

gboolean
mt_cad_read (const char *path, MtFormat format, GBytes *bytes, MtPartReading reading,
             MtPartFile *file, GError **error)
{
  return mt_fail_at (error, path, 0, "This build reads no STEP or IGES.");
}
