/* The logical scene graph of a JT file: its nodes, with what their attributes and properties say.
 */
#pragma once

#include "formats/jt/cursor.h"
#include "geometry/mesh.h"
#include "math/transform.h"

typedef enum {
  MT_JT_GROUP,  /* An instance too. Of a switch, only one child is kept. */
  MT_JT_LEVELS, /* Of detail, the finest first. An exporter may have left some empty. */
  MT_JT_ASSEMBLY,
  MT_JT_PART,
  MT_JT_SHAPE,
  MT_JT_LINES, /* Or points. */
} MtJtNodeKind;

typedef struct {
  MtJtNodeKind kind;
  GArray *children; /* guint32: their numbers. */
  char *name;       /* May be NULL. */
  char *file;       /* Of a partition: see partitions.h. */
  double unit;      /* In millimetres; 0 if it does not say. */
  MtTransform transform;
  gboolean has_colour;
  gboolean is_colour_final; /* It overrides those below. */
  MtColour colour;
  gboolean has_segment;
  MtJtGuid segment; /* Of a shape's triangles. */
} MtJtNode;

typedef struct {
  GHashTable *nodes; /* By their numbers. */
  guint32 root;
} MtJtGraph;

MtJtGraph mt_jt_read_graph (MtJtCursor *cursor);
void mt_jt_graph_clear (MtJtGraph *graph);
