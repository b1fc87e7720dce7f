/* One JT file: its header, its table of contents, and its segments as they are asked for. */
#pragma once

#include "formats/jt/scene-graph.h"
#include "formats/jt/surface.h"

typedef struct {
  char *path;
  GBytes *bytes;
  MtJtState state;
  GHashTable *segments; /* By their GUIDs. */
  MtJtGraph graph;
} MtJtFile;

/* A NUL follows @bytes. */
MtJtFile *mt_jt_file_open (const char *path, GBytes *bytes, GError **error);
void mt_jt_file_free (MtJtFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtJtFile, mt_jt_file_free)

const MtJtNode *mt_jt_file_get_node (MtJtFile *file, guint32 number, GError **error);

/* Of a node that has a segment. The file keeps it. */
const MtJtSurface *mt_jt_file_get_surface (MtJtFile *file, const MtJtNode *shape, GError **error);
