/* Runs handling.h in a thread, so that no frame waits for a collision step. Any thread may call
 * these. */
#pragma once

#include "immersive/handling.h"

typedef struct MtHandlingThread MtHandlingThread;

MtHandlingThread *mt_handling_thread_new (void);
void mt_handling_thread_free (MtHandlingThread *self);

/* It copies @terms. It waits for the first, and for the next after each script has been taken. */
void mt_handling_thread_set_terms (MtHandlingThread *self, const MtHandlingTerms *terms);

/* A reading that is overtaken is dropped, unless a hand or a button has changed with it. */
void mt_handling_thread_add_reading (MtHandlingThread *self, const MtHeadsetReading *reading);

/* With a place for it, this also takes any @script that waits, which is for that state's start. */
MtHandled mt_handling_thread_get_state (MtHandlingThread *self, MtScript **script);

/* Whether all readings are done with. */
gboolean mt_handling_thread_is_idle (MtHandlingThread *self);
