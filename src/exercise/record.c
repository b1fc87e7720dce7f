#include "exercise/record.h"

#include "base/error.h"
#include "base/file.h"
#include "exercise/judge.h"
#include "formats/csv/csv.h"

char *
mt_group_get_path (const char *path, guint group)
{
  g_autofree char *folder = mt_path_with_extension (path, ".groups");

  return group > 0 ? g_strdup_printf ("%s/group-%u.xml", folder, group) : mt_path_absolute (path);
}

guint
mt_groups_count (const char *path)
{
  for (guint count = 0;; count++) {
    g_autofree char *next = mt_group_get_path (path, count + 1);

    if (!g_file_test (next, G_FILE_TEST_EXISTS))
      return count;
  }
}

static void
clear_record (gpointer data)
{
  MtGroupRecord *record = data;

  mt_scene_unref (record->scene);
  g_free (record->people);
}

GArray *
mt_records_new (void)
{
  GArray *records = g_array_new (FALSE, FALSE, sizeof (MtGroupRecord));

  g_array_set_clear_func (records, clear_record);
  return records;
}

void
mt_records_add (GArray *records, guint group, const MtScene *scene)
{
  const GPtrArray *attempts = mt_scene_get_attempts (scene);

  if (!attempts)
    return;

  g_auto (MtScore) score = mt_exercise_judge (scene);
  g_autoptr (GPtrArray) people = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  MtGroupRecord record = { group, mt_scene_ref (scene), .n_made = score.n_made,
                           .n_joins = score.n_joins };

  for (guint i = 0; i < attempts->len; i++) {
    record.last = attempts->pdata[i];
    record.n_failed += record.last->reason != NULL;
    if (!record.solved && !record.last->reason && g_str_equal (record.last->command, MT_SUBMIT))
      record.solved = record.last;
    if (!g_ptr_array_find_with_equal_func (people, record.last->who, g_str_equal, NULL))
      g_ptr_array_add (people, record.last->who);
  }

  record.people = g_strjoinv (", ", (char **) people->pdata);
  g_array_append_val (records, record);
}

char *
mt_attempt_describe_time (const MtAttempt *attempt)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();
  g_autoptr (GDateTime) when = g_date_time_new_from_iso8601 (attempt->when, zone);
  g_autoptr (GDateTime) local = when ? g_date_time_to_local (when) : NULL;

  return local ? g_date_time_format (local, "%R") : g_strdup (attempt->when);
}

GStrv
mt_record_list_cells (const MtGroupRecord *record)
{
  if (!record)
    return g_strdupv ((char *[]){ _ ("Group"), _ ("People"), _ ("Joined"), _ ("Attempts"),
                                  _ ("Failed"), _ ("Solved"), _ ("Last Attempt"), NULL });

  const MtAttempt *last = record->last;
  char *cells[] = {
    record->group > 0 ? g_strdup_printf ("%u", record->group) : g_strdup ("–"),
    g_strdup (record->people),
    g_strdup_printf (_ ("%u of %u"), record->n_made, record->n_joins),
    g_strdup_printf ("%u", mt_scene_get_attempts (record->scene)->len),
    g_strdup_printf ("%u", record->n_failed),
    record->solved ? mt_attempt_describe_time (record->solved) : g_strdup (""),
    last ? g_strjoin (": ", last->command, last->reason, NULL) : g_strdup (""),
    NULL,
  };

  G_STATIC_ASSERT (G_N_ELEMENTS (cells) == MT_RECORD_COLUMNS + 1);
  return g_memdup2 (cells, sizeof cells);
}

char *
mt_records_to_text (const GArray *records)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  GString *text = g_string_new (NULL);
  glong widths[MT_RECORD_COLUMNS] = { 0 };

  for (guint i = 0; i <= records->len; i++) {
    GStrv cells =
      mt_record_list_cells (i > 0 ? &g_array_index (records, MtGroupRecord, i - 1) : NULL);

    for (int k = 0; k < MT_RECORD_COLUMNS; k++)
      widths[k] = MAX (widths[k], g_utf8_strlen (cells[k], -1));
    g_ptr_array_add (rows, cells);
  }

  for (guint i = 0; i < rows->len; i++) {
    g_autoptr (GString) line = g_string_new (NULL);
    char **cells = rows->pdata[i];

    for (int k = 0; k < MT_RECORD_COLUMNS; k++)
      g_string_append_printf (line, "%s%*s", cells[k],
                              (int) (widths[k] + 2 - g_utf8_strlen (cells[k], -1)), "");
    g_string_append_printf (text, "%s\n", g_strchomp (line->str));
  }

  return g_string_free (text, FALSE);
}

GBytes *
mt_records_to_csv (const GArray *records)
{
  GString *table = g_string_new ("group,attempt,when,who,command,result,reason\n");

  for (guint i = 0; i < records->len; i++) {
    const MtGroupRecord *record = &g_array_index (records, MtGroupRecord, i);
    const GPtrArray *attempts = mt_scene_get_attempts (record->scene);

    for (guint k = 0; k < attempts->len; k++) {
      const MtAttempt *attempt = attempts->pdata[k];

      mt_csv_append_number (table, record->group);
      mt_csv_append_number (table, k + 1);
      mt_csv_append_text (table, attempt->when);
      mt_csv_append_text (table, attempt->who);
      mt_csv_append_text (table, attempt->command);
      mt_csv_append_text (table, attempt->reason ? "failed" : "done");
      mt_csv_append_text (table, attempt->reason ? attempt->reason : "");
      g_string_append_c (table, '\n');
    }
  }

  return g_string_free_to_bytes (table);
}
