/* Commands as words: how edits are asked for, kept in the history, and replayed. ops/run.h runs
 * them. */
#pragma once

#include "model/scene.h"

/* Each command is a GStrv: the operation's name, its options, "--", and its arguments. */
typedef GPtrArray MtScript;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtScript, g_ptr_array_unref)

MtScript *mt_script_new (void);

/* Appends a command, such as
 *   mt_script_add (script, scene, "place %P --at=%V", id, point);
 * Spaces in @format part its words, and a word that starts with "-" is an option. What is filled in
 * stays within its word, whatever it holds:
 *   %s  text            %u  a guint           %P  the name of a part (MtPartId) of @scene
 *   %f  a double        %V  an MtVec3         %J  the name of the joint that it hangs on
 *   %R  an MtVec3 of radians, as degrees      %L  alone: a word for each part in a GArray */
void mt_script_add (MtScript *script, const MtScene *scene, const char *format, ...);
void mt_script_add_valist (MtScript *script, const MtScene *scene, const char *format,
                           va_list arguments);

/* Appends words to the last command. */
void mt_script_extend (MtScript *script, const MtScene *scene, const char *format, ...);
void mt_script_extend_valist (MtScript *script, const MtScene *scene, const char *format,
                              va_list arguments);

/* Appends copies of the commands of @more. With @may_replace, they take the place of as many last
 * ones if they differ from those only in their values. */
void mt_script_join (MtScript *script, const MtScript *more, gboolean may_replace);
