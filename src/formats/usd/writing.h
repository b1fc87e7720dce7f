/* The pieces of the USD writer. */
#pragma once

#include "formats/export/export-model.h"
#include "formats/export/output.h"
#include "formats/export/posed.h"
#include "formats/usd/text.h"

/* What a body of the export model becomes. */
typedef struct {
  const char *name;
  const char *joint_name; /* Or NULL. */

  /* The rigid body that it is, or lies in. To USD a mass of zero is one to be worked out, so a part
   * that has none and is fixed to its parent cannot be a body of its own. */
  const MtExportBody *rigid;
  const MtPosedLook *look; /* Or NULL. */
} MtUsdLink;

typedef struct {
  const MtExportModel *robot;
  MtOutput *output;
  MtUsdText *text;
  MtUsdLink *links;  /* One for each body. */
  GHashTable *names; /* The set of those that links and the prims beside them have. */
  GHashTable *joint_names;
  const char *root;

  /* The names of the scopes, and of a link's own. */
  const char *joints;
  const char *materials;
  const char *visuals;
  const char *colliders;

  MtUsdText *material_text;
  GHashTable *material_names; /* The set of those that are in it. */
} MtUsdWriter;

static inline MtUsdLink *
mt_usd_get_link (const MtUsdWriter *writer, MtPartId id)
{
  return &writer->links[writer->robot->by_id[id] - writer->robot->bodies];
}

/* In the prim of @body. */
void mt_usd_add_visuals (const MtUsdWriter *writer, const MtExportBody *body);
void mt_usd_add_colliders (const MtUsdWriter *writer, const MtExportBody *body);

/* The scope that has them all. */
void mt_usd_add_joints (const MtUsdWriter *writer);

/* Whether any part hangs on the root @body, or on what is fixed to it, by a joint of USD's. */
gboolean mt_usd_is_articulated (const MtUsdWriter *writer, const MtExportBody *root);
