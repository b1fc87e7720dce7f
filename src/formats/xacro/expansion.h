/* The state of one expansion. It owns all that is made on the way, and counts that against a limit.
 *
 * The first failure is kept here, with its place. Functions then return NULL or FALSE. */
#pragma once

#include "base/error.h"
#include "base/xml.h"
#include "formats/open-options.h"

typedef struct {
  const char *root_path;
  const char *path;       /* Of the file that is being included. */
  const xmlNode *current; /* The element that a failure is about. */
  GPtrArray *calls;       /* The elements of the macro calls that lead there. */
  MtOpenOptions options;
  MtWarnings *warnings;
  GError *error;

  GHashTable *arguments;   /* Their values, by name. */
  GHashTable *declared;    /* The names of those that the file has, or asks for. */
  GHashTable *expressions; /* Parsed, by their text. */
  GHashTable *files;       /* Parsed, by their path. */
  GHashTable *packages;    /* Their folders, by name. */

  GArray *owned;
  GStringChunk *texts;
  gsize spent;
  guint depth;
} MtExpansion;

MtExpansion *mt_expansion_new (const char *path, MtOpenOptions options, MtWarnings *warnings);
void mt_expansion_free (MtExpansion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtExpansion, mt_expansion_free)

/* Returns NULL. */
gpointer mt_expansion_fail (MtExpansion *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Counts so many bytes, or as much work. FALSE after any failure. */
gboolean mt_expansion_spend (MtExpansion *self, double bytes);

/* Around each step that may recur. If entering fails, it is not to be left. */
gboolean mt_expansion_enter (MtExpansion *self);
void mt_expansion_leave (MtExpansion *self);

/* Both return what lasts as long as the expansion. */
gpointer mt_expansion_own (MtExpansion *self, gpointer data, GDestroyNotify destroy);
const char *mt_expansion_keep_text (MtExpansion *self, const char *text);

GPtrArray *mt_expansion_new_array (MtExpansion *self);

/* The absolute path of a file that the text names. It fails in a package that is missing. */
const char *mt_expansion_locate (MtExpansion *self, const char *name);
