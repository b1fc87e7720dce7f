/* Operations in a lab. A command crosses to the host, which runs it. One that names or reads a
 * file, or that takes long, runs where it was given, and only its result crosses. */
#pragma once

#include "ops/run.h"

/* The host's side: its MtLabRunFunc. */
gboolean mt_lab_run_commands (MtLabCommands *commands, GError **error);

/* Joins the lab that @robot stands for, and sets *@guest; or, if it is no invitation, does nothing.
 */
gboolean mt_lab_join_if_invited (const char *robot, MtGuest **guest, GError **error);

/* As mt_call_run (), on the lab's assembly. An edit has then been stored by the host, and the
 * call's scene is the lab's. */
gboolean mt_call_run_in_lab (MtCall *call, MtGuest *guest, GError **error);

/* Whether every command of @script can cross. */
gboolean mt_script_can_cross (const MtScript *script);
