/* What a file held when it was last read. It lets the file's bodies be recognised in a revision,
 * whatever their order and their names are there. An inventory is an array of MtBodyRecord, which
 * is shared and never changed. */
#pragma once

#include "geometry/signature.h"

#define MT_NO_BODY G_MAXUINT

typedef struct {
  char *name;  /* That of the MtMeshBody; NULL if the record is of the whole file. */
  char *place; /* That of its MtBodyPlace. */
  MtSignature signature;
} MtBodyRecord;

/* What has become of a body. */
typedef struct {
  guint index;        /* In the new inventory, or MT_NO_BODY. */
  MtTransform motion; /* The identity if its shape has become unlike what it was. */
} MtBodyMatch;

GArray *mt_inventory_new (void);
void mt_inventory_add (GArray *inventory, const char *name, const char *place,
                       MtSignature signature);

static inline const MtBodyRecord *
mt_inventory_at (const GArray *inventory, guint index)
{
  return &g_array_index (inventory, MtBodyRecord, index);
}

/* A record for each of mt_mesh_get_bodies (), or else one of the whole. Thread-safe. */
GArray *mt_mesh_take_inventory (const MtMesh *mesh, gboolean of_bodies);

/* The index of the record with that name, which may be NULL; or MT_NO_BODY. */
guint mt_inventory_find (const GArray *inventory, const char *name);

/* Whether they have the same bodies, in the same order and places. */
gboolean mt_inventory_is_same (const GArray *a, const GArray *b);

/* An MtBodyMatch for each record of @before. No two have the same body of @after. */
GArray *mt_inventory_match (const GArray *before, const GArray *after);
