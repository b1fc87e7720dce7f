#include "share/delta.h"

#include "share/limits.h"

#define NEW G_MAXUINT32

typedef struct {
  guint32 offset; /* Or NEW. */
  guint32 length;
} Run;

/* With its line end. Every text here ends in a NUL. */
static gsize
measure_line (const char *line)
{
  const gsize length = strcspn (line, "\n");

  return length + (line[length] == '\n');
}

static guint
hash_line (gconstpointer line)
{
  guint hash = 5381;

  for (const char *at = line; *at && *at != '\n'; at++)
    hash = 33 * hash + (guchar) *at;
  return hash;
}

static gboolean
is_same_line (gconstpointer a, gconstpointer b)
{
  return measure_line (a) == measure_line (b) && memcmp (a, b, measure_line (a)) == 0;
}

static void
add_run (GArray *runs, Run run)
{
  Run *last = runs->len > 0 ? &g_array_index (runs, Run, runs->len - 1) : NULL;

  if (last && run.offset == (last->offset == NEW ? NEW : last->offset + last->length))
    last->length += run.length;
  else
    g_array_append_val (runs, run);
}

GVariant *
mt_delta_make (GBytes *from, GBytes *to)
{
  const char *old = from ? g_bytes_get_data (from, NULL) : "";
  g_autoptr (GHashTable) lines = g_hash_table_new (hash_line, is_same_line);
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (Run));
  g_autoptr (GString) added = g_string_new (NULL);
  const char *next = old;

  for (const char *line = old; *line; line += measure_line (line))
    g_hash_table_add (lines, (gpointer) line);

  for (const char *line = g_bytes_get_data (to, NULL); *line; line += measure_line (line)) {
    const char *known = is_same_line (next, line) ? next : g_hash_table_lookup (lines, line);
    const gsize length = measure_line (line);

    add_run (runs, (Run){ known ? (guint32) (known - old) : NEW, (guint32) length });
    if (known)
      next = known + length;
    else
      g_string_append_len (added, line, (gssize) length);
  }

  return g_variant_new (
    "(@a(uu)@ay)",
    g_variant_new_fixed_array (G_VARIANT_TYPE ("(uu)"), runs->data, runs->len, sizeof (Run)),
    g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, added->str, added->len, 1));
}

GBytes *
mt_delta_apply (GBytes *from, GVariant *delta)
{
  g_autoptr (GVariant) list = g_variant_get_child_value (delta, 0);
  g_autoptr (GVariant) bytes = g_variant_get_child_value (delta, 1);
  g_autoptr (GString) text = g_string_new (NULL);
  gsize n_runs;
  gsize sizes[2] = { 0 };
  const Run *runs = g_variant_get_fixed_array (list, &n_runs, sizeof *runs);
  const char *sources[] = { from ? g_bytes_get_data (from, &sizes[0]) : NULL,
                            g_variant_get_fixed_array (bytes, &sizes[1], 1) };
  gsize used = 0;

  for (gsize i = 0; i < n_runs; i++) {
    const gboolean is_new = runs[i].offset == NEW;
    const gsize start = is_new ? used : runs[i].offset;

    if (!sources[is_new] || start + runs[i].length > sizes[is_new] ||
        text->len + runs[i].length > MT_MAX_ASSEMBLY_BYTES)
      return NULL;

    g_string_append_len (text, sources[is_new] + start, runs[i].length);
    used += is_new ? runs[i].length : 0;
  }

  return g_string_free_to_bytes (g_steal_pointer (&text));
}
