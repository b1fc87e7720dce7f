/* The attempts at an exercise. These work as the edits of edit/part.h do. */
#pragma once

#include "model/exercise.h"

/* Notes one that is made now. @reason is NULL if it has succeeded. */
MtScene *mt_edit_note_attempt (const MtScene *scene, const char *who, const char *command,
                               const char *reason, GError **error);

/* @scene with the attempts of @later: nothing takes an attempt back. It does not fail. */
MtScene *mt_edit_keep_attempts (const MtScene *scene, const MtScene *later);

MtScene *mt_edit_forget_attempts (const MtScene *scene, GError **error);
