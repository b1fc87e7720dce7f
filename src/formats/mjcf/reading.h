/* The pieces of the MJCF reader. They take a document that plain.h has rewritten, and take out of
 * it what the model holds; the rest is kept. Errors name no file. */
#pragma once

#include "formats/mjcf/frames.h"
#include "formats/mjcf/values.h"
#include "formats/xml/reading.h"

/* What a body's geoms collide with, all together. */
typedef struct {
  MtPartId part;
  guint type;
  guint affinity;
} MtMjcfMask;

typedef struct {
  MtXmlReading *xml;
  xmlNode *root;
  const xmlNode *compiler;

  /* By their names. */
  GHashTable *meshes;
  GHashTable *materials;
  GHashTable *textures;
  GHashTable *sensed;  /* The MtSensorType, plus one, of each site that is a sensor. */
  GHashTable *customs; /* The <numeric> elements. */

  /* Sets of the names that parts and joints have, or will have. */
  GHashTable *part_names;
  GHashTable *joint_names;

  GArray *coordinates; /* MtPartId: the parts on the joints, as "qpos" has them. A free root too. */
  GArray *masks;       /* MtMjcfMask. */
  GPtrArray *unheld;   /* The tags of what the model cannot hold. */
} MtMjcfReading;

/* Names @what once. */
void mt_mjcf_note_unheld (const MtMjcfReading *self, const char *what);

/* Sets *@mjcf to the element, without the @taken attributes, which are parted by spaces. */
void mt_mjcf_keep (xmlNode *element, const char *taken, char **mjcf);

/* The absolute path of an asset's file. @folder is the compiler's attribute for its sort. */
char *mt_mjcf_locate_asset (const MtMjcfReading *self, const xmlNode *asset, const char *folder);

gboolean mt_mjcf_read_bodies (MtMjcfReading *self, GError **error);

/* The geoms of a <body> or a <worldbody>, and its mass. */
gboolean mt_mjcf_read_matter (MtMjcfReading *self, xmlNode *body, MtPart *part, GError **error);

/* At a density of 1 kg/mm³ and in its part's frame, as MuJoCo reckons it. @mesh is its asset. */
MtMass mt_mjcf_measure (const MtShape *shape, const xmlNode *mesh);

/* Before the bodies are read. */
void mt_mjcf_find_sensors (MtMjcfReading *self);

/* Whether the <site> or <camera> has become a sensor of the part. */
gboolean mt_mjcf_read_sensor (const MtMjcfReading *self, xmlNode *element, MtPart *part);

/* Couplings, drives, allowed pairs and poses. */
gboolean mt_mjcf_read_mechanism (MtMjcfReading *self, GError **error);

/* Closes those loops that are hinges, in a sealed @scene. */
MtScene *mt_mjcf_close_loops (const MtMjcfReading *self, const MtScene *scene);
