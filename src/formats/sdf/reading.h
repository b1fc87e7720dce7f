/* The pieces of the SDF reader. Errors name no file. */
#pragma once

#include "formats/sdf/values.h"
#include "formats/xml/reading.h"

/* A model, a link, a joint or a frame: anything that a pose may be relative to. */
typedef struct MtSdfFrame MtSdfFrame;

struct MtSdfFrame {
  xmlNode *element;
  MtSdfFrame *model; /* That it is in; NULL for the world. */
  char *name;        /* With those of the nested models before it, as in "arm::wrist". */
  MtTransform pose;  /* In the world, once it is known. */
  MtSdfFrame *link;  /* What it is attached to in the end, once that has been looked for. */
  gboolean is_known;
  MtPartId part; /* Of a link. */
};

typedef struct {
  MtXmlReading *xml;
  GPtrArray *frames;   /* MtSdfFrame, in document order. The first is the world. */
  GHashTable *by_name; /* The same. A link comes before a joint of its name. */
  xmlNode *kept;       /* The list of foreign XML, as a URDF would have it. */
  GArray *loops;       /* MtLoop, with both lines in the world. */
  guint depth;
} MtSdfReading;

/* Puts included models in their places, and lists the frames. */
gboolean mt_sdf_list_frames (MtSdfReading *self, xmlNode *root, GError **error);

/* The one that @name means within @model. */
MtSdfFrame *mt_sdf_find_frame (const MtSdfReading *self, MtSdfFrame *model, const char *name,
                               GError **error);

/* Makes its pose known. */
gboolean mt_sdf_locate_frame (MtSdfReading *self, MtSdfFrame *frame, GError **error);

/* The pose of an element within a link or a joint, in the frame of @link. */
gboolean mt_sdf_place (MtSdfReading *self, const xmlNode *element, const MtSdfFrame *holder,
                       const MtSdfFrame *link, MtTransform *pose, GError **error);

/* The link that it moves with, or the world. */
MtSdfFrame *mt_sdf_find_link (const MtSdfReading *self, MtSdfFrame *frame, GError **error);

gboolean mt_sdf_read_link (MtSdfReading *self, MtSdfFrame *link, GError **error);
gboolean mt_sdf_read_joint (MtSdfReading *self, MtSdfFrame *joint, GError **error);
gboolean mt_sdf_read_mimic (const MtSdfReading *self, const MtSdfFrame *joint, GError **error);

/* Those of a link or a joint, which go on the part of @link. */
gboolean mt_sdf_read_sensors (MtSdfReading *self, const MtSdfFrame *holder, const MtSdfFrame *link,
                              GError **error);
