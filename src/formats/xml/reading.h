/* What the readers of robots in XML share: a draft, and the place that they have got to. */
#pragma once

#include "formats/mesh-files.h"
#include "formats/open-options.h"
#include "formats/xml/sources.h"
#include "model/scene.h"

typedef struct {
  const char *path;
  MtOpenOptions options;
  MtScene *draft;
  MtMeshFiles *files; /* It may be given, with what has been read before. */
  const MtScene
    *earlier; /* A revision of the same assembly, or NULL; see mt_assembly_read_again (). */
  const MtPartId *ids; /* With that, one for each part. */
  MtSources *sources;
  GHashTable *part_elements; /* By MtPartId. */
  GHashTable *textures;      /* Those of the scene to be. */
  GHashTable *materials;     /* Of a URDF; see formats/urdf/material.h. */
  gboolean has_control;      /* The same: it has a <ros2_control>. */
  gpointer format;           /* What the reader of any other format knows. */
  MtWarnings *warnings;
  const MtProgress *progress;
  guint n_parts;
  guint n_joints;         /* So far. */
  const xmlNode *current; /* The element that an error is about. */
} MtXmlReading;

/* Its error names no file. */
typedef gboolean (*MtXmlElementFunc) (MtXmlReading *reading, const xmlNode *element,
                                      GError **error);

/* Gives the root to @read, seals the draft, takes in the files that have been revised, and warns of
 * missing meshes. Parts
 * are the elements named @part_name. */
MtScene *mt_xml_read_robot (MtXmlReading settings, xmlDoc *document, const char *part_name,
                            MtXmlElementFunc read, GError **error);

gboolean mt_xml_read_each (MtXmlReading *reading, const xmlNode *parent, const char *name,
                           MtXmlElementFunc read, GError **error);

/* The part on the joint that the element's "joint" names. The element becomes the current one. */
const MtPart *mt_xml_find_joint (MtXmlReading *reading, const xmlNode *element, GError **error);

/* Warns about the current element. */
void mt_xml_warn (const MtXmlReading *reading, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the file at the absolute @path to the scene's textures, and returns its name there, which no
 * other file of any robot has. */
const char *mt_xml_add_texture (const MtXmlReading *reading, const char *path);

/* The same, if it is an image, which then covers the shape. */
void mt_xml_cover_shape (const MtXmlReading *reading, const char *path, MtShape *shape);

MtPart *mt_xml_begin_part (MtXmlReading *reading, const xmlNode *element, const char *name);

/* Bakes it, and reports progress. */
gboolean mt_xml_finish_part (MtXmlReading *reading, MtPart *part, GError **error);

/* A <source> and a <part> of an assembly. */
gboolean mt_xml_read_source (MtXmlReading *reading, const xmlNode *element, GError **error);
gboolean mt_xml_read_part (MtXmlReading *reading, const xmlNode *element, GError **error);
