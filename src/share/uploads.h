/* The files that guests bring, as they come in chunks, within the limits of a lab. */
#pragma once

#include <glib.h>

/* Of all the files of the assembly at @path that guests have brought. */
gsize mt_uploads_measure (const char *path);

/* What a file of that size counts for: even the smallest takes a block of the disk. */
static inline gsize
mt_upload_get_charge (gsize size)
{
  return MAX (size, 4096);
}

/* One that is coming. All zero is none. */
typedef struct {
  GByteArray *bytes;
  gsize size;
} MtUpload;

/* Takes the @body of MT_MESSAGE_PUT, and counts the file in *@total from its first chunk on. After
 * the last, it sets *@whole to such a body with all the file. */
gboolean mt_upload_take (MtUpload *upload, GVariant *body, gsize *total, GVariant **whole,
                         GError **error);

/* Gives up one that has not ended. */
void mt_upload_clear (MtUpload *upload, gsize *total);
