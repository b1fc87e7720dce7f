/* Finds contacts in the background, and keeps the latest answer. */
#pragma once

#include "contact/collision-world.h"

typedef struct MtContactMonitor MtContactMonitor;

typedef struct {
  gboolean whole_robot; /* By the rules of a check, rather than only what the moved parts meet. */
  MtCheckFlags flags;
} MtContactScope;

/* Calls @answered (@owner) in the main loop whenever the answer has changed. */
MtContactMonitor *mt_contact_monitor_new (void (*answered) (gpointer owner), gpointer owner);
void mt_contact_monitor_free (MtContactMonitor *monitor);

/* @moved holds MtPartId. */
void mt_contact_monitor_ask (MtContactMonitor *monitor, const MtScene *scene, const GArray *moved,
                             MtContactScope scope);

/* The scene that was asked about last, or NULL. */
const MtScene *mt_contact_monitor_get_asked (const MtContactMonitor *monitor);

/* MtPartContact, worst first and those by design last, or NULL. Sets *@scene to the one that they
 * were found in. */
const GArray *mt_contact_monitor_get_contacts (const MtContactMonitor *monitor,
                                               const MtScene **scene);
