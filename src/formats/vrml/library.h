/* The files that make up one VRML part: each is unpacked and parsed once. */
#pragma once

#include "base/error.h"
#include "formats/vrml/node.h"

typedef struct MtVrmlLibrary MtVrmlLibrary;

MtVrmlLibrary *mt_vrml_library_new (MtWarnings *warnings);
void mt_vrml_library_free (MtVrmlLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtVrmlLibrary, mt_vrml_library_free)

/* @bytes are those of the file at @path, from mt_file_read (). The library owns the result. */
const MtVrmlFile *mt_vrml_library_parse (MtVrmlLibrary *library, const char *path, GBytes *bytes,
                                         GError **error);

/* The file that the strings of @urls name: of these alternatives, the first that exists on this
 * computer. Unless it is NULL, *@fragment is set to what follows a "#" in it, or to NULL. */
const MtVrmlFile *mt_vrml_library_follow (MtVrmlLibrary *library, const MtVrmlField *urls,
                                          const char **fragment, GError **error);

/* The field of @node that names other files, or NULL if it has none with a string in it. */
const MtVrmlField *mt_vrml_node_get_urls (const MtVrmlNode *node);

/* A URL without its fragment, unless a file really has such a name. */
char *mt_vrml_url_strip (const MtVrmlField *urls, guint index);
