/* What a revision of an assembly's files has changed in it. */
#pragma once

#include "base/error.h"

typedef enum {
  MT_REVISED_CHANGED, /* Bodies that have another shape. */
  MT_REVISED_MOVED,   /* Those that only stand elsewhere in their file. */
  MT_REVISED_ADDED,
  MT_REVISED_REMOVED,
  MT_REVISED_JOINTS,    /* Those that have moved on their parents. */
  MT_REVISED_UNMATCHED, /* Bodies and joints that the user has to look at. */
  MT_REVISED_N_KINDS,
} MtRevisedKind;

/* Their JSON keys. */
extern const char *const mt_revised_kind_names[];

typedef struct {
  GPtrArray *names[MT_REVISED_N_KINDS]; /* Each is NULL-terminated. */
} MtRevision;

MtRevision *mt_revision_new (void);
MtRevision *mt_revision_ref (const MtRevision *revision);
void mt_revision_unref (MtRevision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRevision, mt_revision_unref)

/* Unless it is there already. */
void mt_revision_add (MtRevision *revision, MtRevisedKind kind, const char *name);

/* Appends a translated line for each kind that has names. */
void mt_revision_describe (const MtRevision *revision, MtWarnings *lines);

/* How many there are of each kind, in one translated line; NULL if there is none. */
char *mt_revision_summarise (const MtRevision *revision);

/* Says that the files have changed since the assembly was saved, and how. @revision may be NULL. */
void mt_revision_warn (const MtRevision *revision, MtWarnings *warnings);
