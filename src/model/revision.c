#include "model/revision.h"

/* Of the bodies that have moved, which may be nearly all. */
#define MOST_NAMED 12

const char *const mt_revised_kind_names[] = { "changed", "moved",     "added", "removed",
                                              "joints",  "unmatched", NULL };

MtRevision *
mt_revision_new (void)
{
  MtRevision *revision = g_atomic_rc_box_new (MtRevision);

  for (int kind = 0; kind < MT_REVISED_N_KINDS; kind++)
    revision->names[kind] = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return revision;
}

MtRevision *
mt_revision_ref (const MtRevision *revision)
{
  return g_atomic_rc_box_acquire ((MtRevision *) revision);
}

static void
clear_revision (gpointer data)
{
  for (int kind = 0; kind < MT_REVISED_N_KINDS; kind++)
    g_ptr_array_unref (((MtRevision *) data)->names[kind]);
}

void
mt_revision_unref (MtRevision *revision)
{
  g_atomic_rc_box_release_full (revision, clear_revision);
}

void
mt_revision_add (MtRevision *revision, MtRevisedKind kind, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (revision->names[kind], name, g_str_equal, NULL))
    g_ptr_array_add (revision->names[kind], g_strdup (name));
}

void
mt_revision_describe (const MtRevision *revision, MtWarnings *lines)
{
  static const char *const formats[] = {
    [MT_REVISED_CHANGED] = N_ ("Changed (%u): %s"),
    [MT_REVISED_MOVED] = N_ ("Moved (%u): %s"),
    [MT_REVISED_ADDED] = N_ ("Added (%u): %s"),
    [MT_REVISED_REMOVED] = N_ ("Removed (%u): %s"),
    [MT_REVISED_JOINTS] = N_ ("Joints that followed (%u): %s"),
    [MT_REVISED_UNMATCHED] = N_ ("Not matched, and to be checked (%u): %s"),
  };

  for (int kind = 0; kind < MT_REVISED_N_KINDS; kind++) {
    const GPtrArray *names = revision->names[kind];
    const guint shown = kind == MT_REVISED_MOVED ? MIN (names->len, MOST_NAMED) : names->len;
    g_autoptr (GString) list = g_string_new (NULL);

    for (guint i = 0; i < shown; i++)
      g_string_append_printf (list, i > 0 ? ", %s" : "%s", (const char *) names->pdata[i]);
    if (shown < names->len)
      g_string_append (list, ", …");
    if (shown > 0)
      g_ptr_array_add (lines, g_strdup_printf (_ (formats[kind]), names->len, list->str));
  }
}

char *
mt_revision_summarise (const MtRevision *revision)
{
  static const char *const formats[] = {
    [MT_REVISED_CHANGED] = N_ ("changed: %u"),     [MT_REVISED_MOVED] = N_ ("moved: %u"),
    [MT_REVISED_ADDED] = N_ ("added: %u"),         [MT_REVISED_REMOVED] = N_ ("removed: %u"),
    [MT_REVISED_JOINTS] = N_ ("joints moved: %u"), [MT_REVISED_UNMATCHED] = N_ ("not matched: %u"),
  };
  g_autoptr (GString) counts = g_string_new (NULL);

  for (int kind = 0; kind < MT_REVISED_N_KINDS; kind++)
    if (revision->names[kind]->len > 0) {
      g_string_append (counts, counts->len > 0 ? " · " : "");
      g_string_append_printf (counts, _ (formats[kind]), revision->names[kind]->len);
    }

  return counts->len > 0 ? g_string_free (g_steal_pointer (&counts), FALSE) : NULL;
}

void
mt_revision_warn (const MtRevision *revision, MtWarnings *warnings)
{
  g_autofree char *summary = revision ? mt_revision_summarise (revision) : NULL;

  if (summary && warnings) {
    mt_warn_at (warnings, NULL, 0, _ ("Part files have changed since it was saved (%s)."), summary);
    mt_revision_describe (revision, warnings);
  }
}
