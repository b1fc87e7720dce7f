/* Errors and warnings. Their text is translated, and names the file, the place and the cause. */
#pragma once

#include <glib/gi18n-lib.h>

#define MT_ERROR (mt_error_quark ())

typedef enum {
  MT_ERROR_FILE,    /* A file cannot be read or written. */
  MT_ERROR_CONTENT, /* A file holds something wrong, or something that we do not read. */
  MT_ERROR_REFUSED, /* A request that makes no sense for this assembly. */
  MT_ERROR_CHANGED, /* Someone else has changed a file since it was read. */
} MtErrorCode;

/* Owned strings. Every function that takes a list of warnings also accepts NULL. */
typedef GPtrArray MtWarnings;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtWarnings, g_ptr_array_unref)

GQuark mt_error_quark (void);

/* Sets MT_ERROR_REFUSED and returns FALSE. */
gboolean mt_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Sets MT_ERROR_CONTENT as "path:line: text" and returns FALSE. A @line of 0 is left out. */
gboolean mt_fail_at (GError **error, const char *path, guint line, const char *format, ...)
  G_GNUC_PRINTF (4, 5);

MtWarnings *mt_warnings_new (void);

/* Adds "path:line: text", unless the list has it already. @path may be NULL. */
void mt_warn_at (MtWarnings *warnings, const char *path, guint line, const char *format, ...)
  G_GNUC_PRINTF (4, 5);

/* A line each; "" if there are none. */
char *mt_warnings_join (const MtWarnings *warnings);
