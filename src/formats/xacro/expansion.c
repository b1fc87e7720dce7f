#include "formats/xacro/expansion.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/urdf/package.h"

/* So many of the innermost calls are named. */
#define MOST_NAMED 8

typedef struct {
  gpointer data;
  GDestroyNotify destroy;
} Owned;

static GHashTable *
table_new (void)
{
  return g_hash_table_new (g_str_hash, g_str_equal);
}

MtExpansion *
mt_expansion_new (const char *path, MtOpenOptions options, MtWarnings *warnings)
{
  MtExpansion *self = g_new (MtExpansion, 1);

  *self = (MtExpansion){ .root_path = path,
                         .path = path,
                         .calls = g_ptr_array_new (),
                         .options = options,
                         .warnings = warnings,
                         .arguments = table_new (),
                         .declared = table_new (),
                         .expressions = table_new (),
                         .files = table_new (),
                         .packages = table_new (),
                         .owned = g_array_new (FALSE, FALSE, sizeof (Owned)),
                         .texts = g_string_chunk_new (4096) };
  return self;
}

void
mt_expansion_free (MtExpansion *self)
{
  for (guint i = self->owned->len; i-- > 0;)
    g_array_index (self->owned, Owned, i).destroy (g_array_index (self->owned, Owned, i).data);

  g_array_unref (self->owned);
  g_ptr_array_unref (self->calls);
  g_hash_table_unref (self->arguments);
  g_hash_table_unref (self->declared);
  g_hash_table_unref (self->expressions);
  g_hash_table_unref (self->files);
  g_hash_table_unref (self->packages);
  g_string_chunk_free (self->texts);
  g_clear_error (&self->error);
  g_free (self);
}

static void
append_calls (const MtExpansion *self, GString *text)
{
  for (guint i = self->calls->len; i-- > 0;) {
    const xmlNode *call = self->calls->pdata[i];

    if (self->calls->len - i > MOST_NAMED) {
      g_string_append (text, "\n  …");
      return;
    }

    g_string_append (text, "\n  ");
    g_string_append_printf (text, _ ("in the macro “%s”, called at %s:%u"), call->name,
                            mt_xml_get_file (call, self->root_path), mt_xml_line (call));
  }
}

gpointer
mt_expansion_fail (MtExpansion *self, const char *format, ...)
{
  g_autoptr (GString) text = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);

  append_calls (self, text);

  g_autofree char *valid = g_utf8_make_valid (text->str, -1);

  if (!self->error)
    mt_fail_at (&self->error, mt_xml_get_file (self->current, self->root_path),
                mt_xml_line (self->current), "%s", valid);
  return NULL;
}

gboolean
mt_expansion_spend (MtExpansion *self, double bytes)
{
  if (!self->error && (double) self->spent + bytes > MT_MAX_EXPANSION_BYTES)
    mt_expansion_fail (self, _ ("Expanding the file takes more than the limit of %u MB."),
                       MT_MAX_EXPANSION_BYTES / 1000000);
  if (!self->error && bytes > 0)
    self->spent += (gsize) bytes;
  return !self->error;
}

gboolean
mt_expansion_enter (MtExpansion *self)
{
  if (self->depth == MT_MAX_EXPANSION_DEPTH)
    mt_expansion_fail (
      self,
      _ ("This is nested deeper than the limit of %u. A macro or a file may be using itself."),
      MT_MAX_EXPANSION_DEPTH);
  if (!mt_expansion_spend (self, 16))
    return FALSE;

  self->depth++;
  return TRUE;
}

void
mt_expansion_leave (MtExpansion *self)
{
  self->depth--;
}

gpointer
mt_expansion_own (MtExpansion *self, gpointer data, GDestroyNotify destroy)
{
  g_array_append_vals (self->owned, &(Owned){ data, destroy }, 1);
  mt_expansion_spend (self, 100);
  return data;
}

const char *
mt_expansion_keep_text (MtExpansion *self, const char *text)
{
  return mt_expansion_spend (self, (double) strlen (text) + 1)
           ? g_string_chunk_insert (self->texts, text)
           : "";
}

GPtrArray *
mt_expansion_new_array (MtExpansion *self)
{
  return mt_expansion_own (self, g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);
}

const char *
mt_expansion_locate (MtExpansion *self, const char *name)
{
  g_autofree char *path = NULL;
  g_autoptr (GError) error = NULL;

  if (mt_urdf_is_in_package (name) &&
      !mt_urdf_locate (self->path, name, self->options, &path, &error))
    return mt_expansion_fail (self, "%s", error->message);

  if (!path)
    path = mt_path_resolve (self->path, name);
  return mt_expansion_keep_text (self, path);
}
