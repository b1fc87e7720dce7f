/* The list of the other files of an export, with a digest of each, in a comment at the end of its
 * main file. By it the next export tells its own files from the user's. */
#pragma once

#include <glib.h>

/* A record is a GTree of digests by relative path. */
GTree *mt_record_new (void);

/* Adds what the file at @path lists, if anything. */
void mt_record_read (GTree *record, const char *path);

/* Whether the file at @relative in @folder is as it was written. */
gboolean mt_record_is_untouched (GTree *record, const char *folder, const char *relative);

char *mt_record_digest (GBytes *bytes);

/* @bytes with the record after them, as a comment of XML or else one with number signs. */
GBytes *mt_record_append (GTree *record, GBytes *bytes, gboolean is_xml);

/* Whether the @text of a main file of XML has a record, and has been edited since. */
gboolean mt_record_shows_edit (const char *text);

/* Of the files of @old that @record lacks and that are untouched, it returns the paths of those
 * that nothing needs. The others go in @record. A file is needed if it is among the absolute
 * @sources, or is named by one that is needed, or by another robot in the folder or in one that is
 * next to it: above, below or beside. */
GPtrArray *mt_record_find_unneeded (GTree *record, GTree *old, const char *folder, const char *main,
                                    const GPtrArray *sources);
