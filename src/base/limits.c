#include "base/limits.h"

#include "base/error.h"

gboolean
mt_fail_nesting (GError **error, const char *path, guint line)
{
  return mt_fail_at (error, path, line, _ ("Nodes are nested deeper than the limit of %u."),
                     MT_MAX_NESTING);
}

gboolean
mt_fail_node_count (GError **error, const char *path, guint line, guint limit)
{
  return mt_fail_at (error, path, line,
                     _ ("Written out, the file has more nodes than the limit of %u."), limit);
}

gboolean
mt_fail_triangle_count (GError **error, const char *path, guint line)
{
  return mt_fail_at (error, path, line, _ ("There are more triangles than the limit of %u."),
                     MT_MAX_TRIANGLES);
}

gboolean
mt_fail_memory (GError **error, const char *path)
{
  return mt_fail_at (error, path, 0, _ ("There is not enough memory to read the file."));
}
