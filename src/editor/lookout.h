/* Finds contacts in the background, and keeps the latest answer. */
#pragma once

#include "analysis/contacts.h"

typedef struct MtLookout MtLookout;

typedef struct {
  gboolean whole_robot; /* By the rules of a check, rather than only what the moved parts meet. */
  MtCheckFlags flags;
} MtLookoutScope;

/* Calls @answered (@owner) in the main loop whenever the answer has changed. */
MtLookout *mt_lookout_new (void (*answered) (gpointer owner), gpointer owner);
void mt_lookout_free (MtLookout *lookout);

/* @moved holds MtPartId. */
void mt_lookout_ask (MtLookout *lookout, const MtScene *scene, const GArray *moved,
                     MtLookoutScope scope);

/* The scene that was asked about last, or NULL. */
const MtScene *mt_lookout_get_asked (const MtLookout *lookout);

/* MtPartContact, worst first, or NULL. Sets *@scene to the one that they were found in. */
const GArray *mt_lookout_get_contacts (const MtLookout *lookout, const MtScene **scene);
