/* The meshes and textures of a lab. In the assembly that travels, each file is named by the hash of
 * its content, and nothing else is named at all. Thread-safe. */
#pragma once

#include "base/error.h"
#include "base/xml.h"
#include "model/scene.h"

typedef struct MtStock MtStock;

MtStock *mt_stock_new (void);
void mt_stock_free (MtStock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtStock, mt_stock_free)

/* As mt_assembly_read_again (). A mesh is read once, unless its file changes. */
MtScene *mt_stock_read (MtStock *stock, const char *path, xmlDoc *document, const MtScene *earlier,
                        MtWarnings *warnings, GError **error);

/* Readies the assembly at @path to travel, and takes its files in. */
gboolean mt_stock_name_by_content (MtStock *stock, xmlDoc *document, const char *path,
                                   GError **error);

/* The reverse, for one from mt_travelling_parse (). Refuses a file that it lacks. Two files may
 * have one content, so a part's are named as in @known, which is the assembly at @path. */
gboolean mt_stock_name_by_path (MtStock *stock, xmlDoc *document, xmlDoc *known, const char *path,
                                GError **error);

/* Counts a file that a guest brings by the memory that it will take, or refuses it. */
gboolean mt_stock_make_room (MtStock *stock, GBytes *bytes, GError **error);

/* NULL if it has none of that name. */
GBytes *mt_stock_find (MtStock *stock, const char *name);

/* Checks a file that has come, and writes it to @folder. */
gboolean mt_stock_receive (MtStock *stock, const char *name, GBytes *bytes, const char *folder,
                           GError **error);

/* @text, with no path of the assembly at @path or of its files. */
char *mt_stock_hide_paths (MtStock *stock, const char *text, const char *path);
