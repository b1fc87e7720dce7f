/* A copy of unsaved work in the user's state folder, which outlives a crash.
 *
 * Its owner holds a lock on it. The kernel lets go of that however the program ends, so a copy that
 * can be locked has been left behind. */
#pragma once

#include "model/scene.h"

typedef struct MtRecovery MtRecovery;

/* Nothing is written before the first store. */
MtRecovery *mt_recovery_new (void);

/* Waits for what is being written. A copy that was not discarded stays for the next start. */
void mt_recovery_free (MtRecovery *recovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRecovery, mt_recovery_free)

/* Both return at once, and are carried out in order by a thread. @path and @fingerprint are those
 * of the document, and may be NULL. */
void mt_recovery_store (MtRecovery *recovery, const MtScene *scene, const char *path,
                        const char *fingerprint);
void mt_recovery_discard (MtRecovery *recovery);

/* Why a store has failed since the last call, or NULL. */
char *mt_recovery_take_failure (MtRecovery *recovery);

/* Takes over one copy that was left behind, or returns NULL. */
MtRecovery *mt_recovery_claim (void);

/* The copy: an assembly file. */
const char *mt_recovery_get_file (const MtRecovery *recovery);

/* Of a claimed copy: what it was stored with. Either may be NULL. */
const char *mt_recovery_get_path (const MtRecovery *recovery);
const char *mt_recovery_get_fingerprint (const MtRecovery *recovery);
