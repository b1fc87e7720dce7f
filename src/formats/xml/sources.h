/* The <source> elements of an assembly: the inventories of its part files. */
#pragma once

#include "formats/xml/attributes.h"
#include "model/scene.h"

typedef struct MtSources MtSources;

/* Paths are absolute. */
MtSources *mt_sources_new (void);
void mt_sources_free (MtSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtSources, mt_sources_free)

gboolean mt_sources_read (MtSources *sources, const xmlNode *element, const char *path,
                          GError **error);

/* Gives the shape of a <mesh> its inventory, if one has its body. */
gboolean mt_sources_assign (const MtSources *sources, const xmlNode *element, MtShape *shape,
                            GError **error);

/* Notes the inventory of the shape of a <mesh>, which is told if that is not the file's first. */
void mt_sources_note (MtSources *sources, xmlNode *element, const MtShape *shape);

/* Writes those that were noted. */
void mt_sources_write (const MtSources *sources, xmlNode *root);
