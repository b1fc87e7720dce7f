/* The files of one export, gathered in memory and then written all or not at all.
 *
 * No mesh ever replaces anything. One whose name is taken by another file gets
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

/* Copies the absolute @paths into a folder under "meshes" that is named like @stem, where they lie
 * to each other as they do now. Returns the first one's path within "meshes", or NULL if one cannot
 * be read. */
char *mt_output_add_copies (MtOutput *output, const char *stem, const GPtrArray *paths);

/* Puts @bytes at @relative, unless that leads out of the folder or is taken by other bytes. */
gboolean mt_output_add_at (MtOutput *output, const char *relative, GBytes *bytes);

/* What a file in the folder holds now, or NULL. */
char *mt_output_read_text (const MtOutput *output, const char *relative);

/* Replaces any file that is there, so @text must be made from what that holds. */
void mt_output_put_text (MtOutput *output, const char *relative, const char *text);

/* Reads the record of the export that has its main file at @relative; see record.h. It must come
 * before any file is added. */
void mt_output_recall (MtOutput *output, const char *relative);

/* Writes @text unless the user has made or edited that file. Returns whether it does. */
gboolean mt_output_offer_text (MtOutput *output, const char *relative, const char *text);

/* The relative paths of the user's files for which an offer had something new. */
const GPtrArray *mt_output_get_outdated (const MtOutput *output);

/* The name of each file of mt_output_add_mesh (), by its bytes. */
GHashTable *mt_output_get_meshes (const MtOutput *output);

/* Writes them, and last the main file at @relative. On failure, what it has made is taken away.
 * Otherwise it removes what the last export wrote and nothing needs, but none of @sources. */
gboolean mt_output_commit (MtOutput *output, const char *relative, GBytes *bytes,
                           const GPtrArray *sources, GError **error);

/* Letters, digits and underscores of ASCII; @fallback if nothing of @name is left. */
char *mt_output_plain_name (const char *name, const char *fallback);
