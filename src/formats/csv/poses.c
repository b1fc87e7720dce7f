#include "formats/csv/poses.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "formats/csv/csv.h"
#include "formats/csv/header.h"

/* The header is looked for in this many rows. */
#define MOST_TITLE_ROWS 100

/* A value this far past a limit, in degrees or millimetres, is that limit rounded. */
#define ROUNDING 1e-3

struct MtPoseTable {
  char *path;
  const MtRig *rig;
  MtCsv *csv;
  MtPoseHeader header;
  MtSpan *ranges; /* Of the settings. */

  char *ahead;      /* A row that has been read, but not yet used. */
  char point;       /* The decimal mark that was met last. */
  gboolean pointed; /* Some number has had one. */
  char *doubtful;   /* The first of those, if its mark may only group thousands. */
  double *time;     /* Where the time of the row goes, if that is wanted. */
};

static gboolean
is_blank (const char *row)
{
  return row[strspn (row, " \t,;\"")] == '\0';
}

/* A spreadsheet's error such as "#N/A" is a cell, and so is a label such as "#1". */
static gboolean
is_comment (const MtPoseTable *table, const char *row)
{
  if (*row != '#')
    return FALSE;
  if (g_ascii_isdigit (row[1]))
    return g_array_index (table->header.columns, MtColumn, 0).kind != MT_COLUMN_IGNORED;

  return !g_regex_match_simple ("^#(N/A|NV|[A-Z/0]+[!?])([,;\t]|$)", row, G_REGEX_RAW, 0);
}

static gboolean
is_skipped (const MtPoseTable *table, const char *row)
{
  return is_blank (row) || is_comment (table, row);
}

/* Whether @row has a number under the first joint of @header. */
static gboolean
is_data (const MtPoseHeader *header, const char *row)
{
  g_autofree char *copy = g_strdup (row);
  char *rest = copy;

  for (guint i = 0; rest && i < header->columns->len; i++) {
    const char *cell = mt_csv_take_cell (&rest, header->delimiter);
    double value;

    if (g_array_index (header->columns, MtColumn, i).kind == MT_COLUMN_JOINT)
      return mt_quantity_parse (MT_QUANTITY_FACTOR, cell, &value, NULL);
  }

  return FALSE;
}

static gboolean
refuse_headless (const MtPoseTable *table, GError **error)
{
  g_autoptr (GString) example = g_string_new (NULL);

  if (table->rig->n_settings == 0)
    return mt_fail_at (error, table->path, 0, _ ("The robot has no joint that can be set."));

  for (guint i = 0; i < MIN (table->rig->n_settings, 8); i++)
    g_string_append_printf (example, "%s%s", i > 0 ? "," : "",
                            mt_rig_get_joint (table->rig, i)->name);
  return mt_fail_at (error, table->path, 0,
                     _ ("No row names a joint of the robot. Start with a header such as “%s”."),
                     example->str);
}

/* The header is the row that names the most joints, of those before the first that names none
 * or holds values. Joints may have numbers for names, and a label may be a joint's name. */
static gboolean
find_header (MtPoseTable *table, MtWarnings *warnings, GError **error)
{
  guint row_number = 0;

  while (mt_csv_get_row_number (table->csv) < MOST_TITLE_ROWS || row_number > 0) {
    if (!mt_csv_read_row (table->csv, &table->ahead, error))
      return FALSE;
    if (!table->ahead || (row_number > 0 && is_data (&table->header, table->ahead)))
      break;

    g_auto (MtPoseHeader) header = mt_pose_header_parse (table->rig, table->ahead);

    if (header.n_joints > 0 && header.n_joints >= table->header.n_joints) {
      mt_pose_header_clear (&table->header);
      table->header = header;
      header.columns = NULL;
      row_number = mt_csv_get_row_number (table->csv);
    } else if (row_number > 0 && !is_skipped (table, table->ahead)) {
      if (mt_pose_header_take_units (&table->header, table->rig, table->ahead))
        table->ahead = NULL;
      break;
    }
  }

  return row_number > 0 ? mt_pose_header_check (&table->header, table->rig, table->path, row_number,
                                                warnings, error)
                        : refuse_headless (table, error);
}

MtPoseTable *
mt_pose_table_open (const char *path, const MtRig *rig, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtPoseTable) table = g_new0 (MtPoseTable, 1);

  table->path = g_strdup (path);
  table->rig = rig;
  table->point = '.';
  table->ranges = g_new0 (MtSpan, rig->n_settings + 1);
  for (guint i = 0; i < rig->n_settings; i++)
    table->ranges[i] = mt_joint_range (mt_rig_get_joint (rig, i));

  table->csv = mt_csv_open (path, error);
  return table->csv && find_header (table, warnings, error) ? g_steal_pointer (&table) : NULL;
}

void
mt_pose_table_free (MtPoseTable *table)
{
  g_free (table->path);
  g_clear_pointer (&table->csv, mt_csv_free);
  mt_pose_header_clear (&table->header);
  g_free (table->ranges);
  g_free (table->doubtful);
  g_free (table);
}

/* Takes out what only groups digits, and spells the minus as ASCII does. Of a point and a comma in
 * one number, the last marks the decimals. */
static char *
plain_number (const char *cell)
{
  g_autofree char *tidy = mt_text_tidy (cell);
  const char *point = strrchr (tidy, '.');
  const char *comma = strrchr (tidy, ',');
  const gunichar grouping = point && comma ? (gunichar) *MIN (point, comma) : 0;
  GString *plain = g_string_new (NULL);

  for (const char *at = tidy; *at; at = g_utf8_next_char (at)) {
    const gunichar c = g_utf8_get_char (at);
    const gboolean before_group = strspn (g_utf8_next_char (at), "0123456789") == 3;

    if (c == 0x2212 || c == 0x2013)
      g_string_append_c (plain, '-');
    else if (!(before_group &&
               (c == grouping || c == '\'' || c == 0x2019 || g_unichar_isspace (c))))
      g_string_append_unichar (plain, g_unichar_isspace (c) ? ' ' : c);
  }

  return g_strstrip (g_string_free (plain, FALSE));
}

/* "1,234" among numbers with points may be more than a thousand, or less than two. */
static gboolean
follow_mark (MtPoseTable *table, const char *number, GError **error)
{
  const char *mark = strpbrk (number, ".,");

  if (!mark || (table->pointed && *mark == table->point))
    return TRUE;

  const gboolean is_doubtful =
    g_regex_match_simple ("^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$", number, 0, 0);

  if (table->doubtful || (table->pointed && is_doubtful))
    return mt_refuse (
      error,
      _ (
        "“%s” could be read in two ways, since other cells mark decimals with “%c”. Use one mark, and no separator for thousands."),
      table->doubtful ? table->doubtful : number, table->doubtful ? *mark : table->point);

  table->doubtful = is_doubtful ? g_strdup (number) : NULL;
  table->point = *mark;
  table->pointed = TRUE;
  return TRUE;
}

/* For all but plain numbers within the limits. A cell may have a unit of its own. */
static gboolean
read_cell (MtPoseTable *table, const MtColumn *column, const char *cell, double *value,
           GError **error)
{
  const MtJoint *joint = mt_rig_get_joint (table->rig, column->setting);
  g_autofree char *number = plain_number (cell);
  double given;

  if (!*number)
    return mt_refuse (error, _ ("The cell is empty."));
  if (!mt_quantity_parse (mt_joint_type_turns (joint->type) ? MT_QUANTITY_ANGLE
                                                            : MT_QUANTITY_LENGTH,
                          number, &given, NULL))
    return mt_refuse (error, _ ("“%.40s” is not a number."), cell);

  const double wanted = g_ascii_isdigit (number[strlen (number) - 1])
                          ? given * column->unit
                          : mt_joint_type_from_user (joint->type, given);

  *value = mt_joint_clamp (joint, wanted);
  return follow_mark (table, number, error) &&
         (fabs (*value - wanted) <= mt_joint_type_from_user (joint->type, ROUNDING) ||
          mt_joint_check_value (joint, wanted, error));
}

static gboolean
read_time (MtPoseTable *table, const MtColumn *column, const char *cell, GError **error)
{
  g_autofree char *number = plain_number (cell);

  if (!mt_quantity_parse (MT_QUANTITY_FACTOR, number, table->time, NULL) ||
      fabs (*table->time * column->unit) > MT_MAX_MAGNITUDE)
    return mt_refuse (error, _ ("“%.40s” is not a time in seconds."), cell);

  *table->time *= column->unit;
  return follow_mark (table, number, error);
}

/* The way that nearly every cell takes. */
static inline gboolean
read_plain_cell (MtPoseTable *table, const MtColumn *column, char **rest, double *value)
{
  const char delimiter = table->header.delimiter;
  const char *end = table->point != delimiter ? mt_number_scan (*rest, table->point, value) : NULL;

  if (!end || (*end != delimiter && *end != '\0'))
    return FALSE;

  *value *= column->unit;
  if (!(*value >= table->ranges[column->setting].from &&
        *value <= table->ranges[column->setting].to))
    return FALSE;

  /* The first decimal mark has to be looked at. */
  if (!table->pointed && memchr (*rest, table->point, (gsize) (end - *rest)))
    return FALSE;

  *rest = *end ? (char *) end + 1 : NULL;
  return TRUE;
}

static gboolean
read_row (MtPoseTable *table, char *rest, double *settings, GError **error)
{
  const MtPoseHeader *header = &table->header;
  const guint row = mt_csv_get_row_number (table->csv);

  for (guint i = 0; i < table->rig->n_settings; i++)
    settings[i] = table->rig->saved[i];

  for (guint i = 0; i < header->columns->len; i++) {
    const MtColumn *column = &g_array_index (header->columns, MtColumn, i);
    GError *cause = NULL;

    if (rest && column->kind == MT_COLUMN_JOINT &&
        read_plain_cell (table, column, &rest, &settings[column->setting]))
      continue;

    const char *cell = rest ? mt_csv_take_cell (&rest, header->delimiter) : "";

    if (column->kind == MT_COLUMN_JOINT)
      read_cell (table, column, cell, &settings[column->setting], &cause);
    else if (column->kind == MT_COLUMN_TIME && table->time)
      read_time (table, column, cell, &cause);

    if (cause) {
      mt_fail_at (error, table->path, 0, _ ("Row %u, column %u (“%s”): %s"), row, i + 1,
                  column->title, cause->message);
      g_error_free (cause);
      return FALSE;
    }
  }

  return !rest || is_blank (rest) || *rest == '#' || header->delimiter != ',' ||
         mt_fail_at (
           error, table->path, 0,
           _ (
             "Row %u has more cells than the header. Decimal commas need quotes, or semicolons between the cells."),
           row);
}

gboolean
mt_pose_table_read (MtPoseTable *table, double *settings, guint *count, GError **error)
{
  const guint room = *count;

  for (*count = 0; *count < room;) {
    char *row = g_steal_pointer (&table->ahead);

    if (!row && !mt_csv_read_row (table->csv, &row, error))
      return FALSE;
    if (!row)
      break;

    if (!is_skipped (table, row) &&
        !read_row (table, row, settings + (gsize) (*count)++ * table->rig->n_settings, error))
      return FALSE;
  }

  return TRUE;
}

gboolean
mt_pose_table_read_timed (MtPoseTable *table, double *settings, double *time, guint *count,
                          GError **error)
{
  *count = 1;
  table->time = time;

  const gboolean read = mt_pose_table_read (table, settings, count, error);

  table->time = NULL;
  return read;
}

guint
mt_pose_table_get_row_number (const MtPoseTable *table)
{
  return mt_csv_get_row_number (table->csv);
}

GArray *
mt_pose_table_list_settings (const MtPoseTable *table)
{
  GArray *settings = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < table->header.columns->len; i++)
    if (g_array_index (table->header.columns, MtColumn, i).kind == MT_COLUMN_JOINT)
      g_array_append_val (settings, g_array_index (table->header.columns, MtColumn, i).setting);

  return settings;
}
