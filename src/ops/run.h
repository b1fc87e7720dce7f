/* Runs a script on a scene. It is reference-counted, and serves one thread at a time. */
#pragma once

#include "document/script.h"
#include "ops/call.h"

typedef enum {
  MT_RUN_ANSWERS = 1 << 0, /* The whole answer is wanted, and a no is one. */
  MT_RUN_GOES_ON = 1 << 1, /* A command that fails is only the first of the warnings. */
} MtRunFlags;

typedef struct {
  MtScript *script;
  MtRunFlags flags;

  /* What came of it. After an error, nothing was edited. Even with no edits, the scene of an
   * exercise may have got an attempt. */
  MtScene *start;
  MtScene *scene;
  MtScript *edits;   /* The commands that made the one of the other. */
  const char *label; /* That of the last of them. */
  MtCall *last;      /* With the last command's answer; NULL if there is none. */
  MtWarnings *warnings;
  GError *error;
} MtRun;

MtRun *mt_run_new (const MtScript *script, MtRunFlags flags);
MtRun *mt_run_ref (MtRun *run);
void mt_run_unref (MtRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRun, mt_run_unref)

/* Forgets what came of it before. @path is the robot's file. It and @progress may be NULL. */
void mt_run_execute (MtRun *run, const MtScene *scene, const char *path,
                     const MtProgress *progress);

/* The same for a thread that must not wait. FALSE if a solid would have to be built for it; nothing
 * has then been done. */
gboolean mt_run_try (MtRun *run, const MtScene *scene, const char *path);
