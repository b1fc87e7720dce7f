/* The files of one export, gathered in memory and then written all or not at all.
 *
 * Only the main file ever replaces anything. A mesh whose name is taken by another file gets
 * another name, since that file may be one that the assembly itself is made of. */
#pragma once

#include <glib.h>

typedef struct MtOutput MtOutput;

/* @folder need not exist yet. */
MtOutput *mt_output_new (const char *folder);
void mt_output_free (MtOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtOutput, mt_output_free)

/* Puts @bytes under "meshes", and returns their file's name: ASCII, like @stem, and unique even
 * without its @extension and its letter case. The same bytes get the same name. */
const char *mt_output_add_mesh (MtOutput *output, const char *stem, const char *extension,
                                GBytes *bytes);

/* A file that is left alone if it exists, as the user may have edited it. */
void mt_output_add_text (MtOutput *output, const char *relative, const char *text);

/* Writes them, and last the main file at @relative. On failure, what it has made is taken away. */
gboolean mt_output_commit (MtOutput *output, const char *relative, GBytes *bytes, GError **error);

/* Letters, digits and underscores of ASCII; @fallback if nothing of @name is left. */
char *mt_output_plain_name (const char *name, const char *fallback);
