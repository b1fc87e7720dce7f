/* What an MJCF said beyond what the model holds, as foreign.h has it for a URDF: with its defaults
 * written out, its turns as quaternions and its angles in radians.
 *
 * A shape keeps its <geom>, a joint its <joint> and a sensor its <site> or <camera>. A part keeps
 * its <body> or, if it is only a frame, its <site>. A scene keeps the other sections. */
#pragma once

#include "base/xml.h"
#include "model/scene.h"

const char *mt_scene_get_mjcf (const MtScene *scene);
void mt_draft_set_mjcf (MtScene *draft, const char *mjcf);

/* An attribute that holds a name. */
typedef struct {
  xmlNode *element;
  const char *attribute;
  const char *kind; /* Of what bears the name, such as "body" or "site". */
  gboolean defines; /* The element bears it itself. */
} MtMjcfName;

/* All MtMjcfName within @root, in document order. */
GArray *mt_mjcf_list_names (xmlNode *root);

gboolean mt_part_is_site (const MtPart *part);

/* Puts @prefix before each name in *@mjcf, but for that of the world unless it @has_world. */
void mt_mjcf_prefix (char **mjcf, const char *prefix, gboolean has_world);

/* For drafts, before the part or its joint is changed. */
void mt_draft_rename_in_mjcf (MtScene *draft, const char *kind, const char *name,
                              const char *new_name);
void mt_draft_remap_mjcf (MtScene *draft, MtPartId id, MtRemap remap);
