#include "formats/csv/poses.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/tolerance.h"
#include "formats/csv/csv.h"
#include "formats/csv/header.h"
#include "formats/csv/marks.h"

/* The header is looked for in this many rows. */
#define MOST_TITLE_ROWS 100

struct MtPoseTable {
  char *path;
  const MtKinematicTree *tree;
  MtWarnings *warnings;
  MtCsv *csv;
  MtPoseHeader header;
  MtSpan *ranges; /* Of the variables. */

  guint first_row; /* Of poses, or 0. */
  guint n_rows;
  char *ahead; /* A row that has been read, but not yet used. */
  MtMarks marks;
  double *time; /* Where the time of the row goes, if that is wanted. */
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

  if (table->tree->n_variables == 0)
    return mt_fail_at (error, table->path, 0, _ ("The robot has no joint that can be set."));

  for (guint i = 0; i < MIN (table->tree->n_variables, 8); i++)
    g_string_append_printf (example, "%s%s", i > 0 ? "," : "",
                            mt_kinematic_tree_get_joint (table->tree, i)->name);
  return mt_fail_at (error, table->path, 0,
                     _ ("No row names a joint of the robot. Start with a header such as “%s”."),
                     example->str);
}

/* Whether the row ahead is a pose, or the units, which it then uses up. */
static gboolean
ends_header (MtPoseTable *table)
{
  const MtUnitsRow units = mt_pose_header_take_units (&table->header, table->tree, table->ahead);

  if (units == MT_UNITS_ROW_NONE)
    return !is_skipped (table, table->ahead);

  table->ahead = NULL;
  return units == MT_UNITS_ROW_TAKEN;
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

    g_auto (MtPoseHeader) header = mt_pose_header_parse (table->tree, table->ahead);

    if (header.n_joints > 0 && header.n_joints >= table->header.n_joints) {
      mt_pose_header_clear (&table->header);
      table->header = header;
      header.columns = NULL;
      row_number = mt_csv_get_row_number (table->csv);
    } else if (row_number > 0 && ends_header (table)) {
      break;
    }
  }

  return row_number > 0 ? mt_pose_header_check (&table->header, table->tree, table->path,
                                                row_number, warnings, error)
                        : refuse_headless (table, error);
}

MtPoseTable *
mt_pose_table_open (const char *path, const MtKinematicTree *tree, MtWarnings *warnings,
                    GError **error)
{
  g_autoptr (MtPoseTable) table = g_new0 (MtPoseTable, 1);

  table->path = g_strdup (path);
  table->tree = tree;
  table->warnings = warnings;
  table->marks.point = '.';
  table->ranges = g_new0 (MtSpan, tree->n_variables + 1);
  for (guint i = 0; i < tree->n_variables; i++)
    table->ranges[i] = mt_joint_range (mt_kinematic_tree_get_joint (tree, i));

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
  mt_marks_clear (&table->marks);
  g_free (table);
}

/* A point is taken to mark decimals, as programs write it, unless semicolons suggest a locale where
 * it groups, and the joint could go that far. */
static gboolean
needs_settling (const MtPoseTable *table, const MtColumn *column, char mark, double value)
{
  if (mark == ',')
    return TRUE;

  return table->header.delimiter == ';' && table->header.columns->len > 1 &&
         column->kind == MT_COLUMN_JOINT && 1000 * value >= table->ranges[column->variable].from &&
         1000 * value <= table->ranges[column->variable].to;
}

static char *
describe_doubt (const MtPoseTable *table, const MtColumn *column, const char *number, char mark)
{
  double small = 0;

  mt_number_scan (number, mark, &small);
  return g_strdup_printf (
    _ (
      "Row %u (“%s”): “%.40s” could be %s or %s, and no other number shows which. Write it in one of those ways."),
    mt_csv_get_row_number (table->csv), column->title, number, mt_number (1000 * small).text,
    mt_number (small).text);
}

/* @value is what @number comes to if its mark is a decimal one. */
static gboolean
follow_mark (MtPoseTable *table, const MtColumn *column, const char *number, double value,
             GError **error)
{
  MtMarks *marks = &table->marks;
  gboolean is_in_doubt;

  if (!mt_marks_follow (marks, number, &is_in_doubt, error))
    return FALSE;

  if (is_in_doubt && needs_settling (table, column, marks->point, value))
    marks->unsettled = describe_doubt (table, column, number, marks->point);
  return TRUE;
}

/* For all but plain numbers within the limits. A cell may have a unit of its own. */
static gboolean
read_cell (MtPoseTable *table, const MtColumn *column, const char *cell, double *value,
           GError **error)
{
  const MtJoint *joint = mt_kinematic_tree_get_joint (table->tree, column->variable);
  g_autofree char *number = mt_marks_make_plain (&table->marks, cell);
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
  return follow_mark (table, column, number, wanted, error) &&
         (fabs (*value - wanted) <= mt_joint_type_from_user (joint->type, MT_LIMIT_ROUNDING) ||
          mt_joint_check_value (joint, wanted, error));
}

static gboolean
read_time (MtPoseTable *table, const MtColumn *column, const char *cell, GError **error)
{
  g_autofree char *number = mt_marks_make_plain (&table->marks, cell);

  if (isnan (column->unit))
    return mt_refuse (error, _ ("The unit of the column is not one of time."));
  if (!mt_quantity_parse (MT_QUANTITY_TIME, number, table->time, NULL))
    return mt_refuse (error, _ ("“%.40s” is not a time in seconds."), cell);

  if (!g_ascii_isalpha (number[strlen (number) - 1]))
    *table->time *= column->unit;
  if (fabs (*table->time) > MT_MAX_MAGNITUDE)
    return mt_refuse (error, _ ("“%.40s” is not a time in seconds."), cell);

  return follow_mark (table, column, number, *table->time, error);
}

/* The way that nearly every cell takes. */
static inline gboolean
read_plain_cell (MtPoseTable *table, const MtColumn *column, char **rest, double *value)
{
  const char delimiter = table->header.delimiter;
  const char *end =
    table->marks.point != delimiter ? mt_number_scan (*rest, table->marks.point, value) : NULL;

  if (!end || (*end != delimiter && *end != '\0'))
    return FALSE;

  *value *= column->unit;
  if (!(*value >= table->ranges[column->variable].from &&
        *value <= table->ranges[column->variable].to))
    return FALSE;

  /* Decimal marks have to be looked at until one is certain. */
  if (!mt_marks_are_known (&table->marks) &&
      memchr (*rest, table->marks.point, (gsize) (end - *rest)))
    return FALSE;

  *rest = *end ? (char *) end + 1 : NULL;
  return TRUE;
}

static gboolean
fail_in_cell (const MtPoseTable *table, guint row, guint column, const char *cause, GError **error)
{
  return mt_fail_at (error, table->path, 0, _ ("Row %u, column %u (“%s”): %s"), row, column + 1,
                     g_array_index (table->header.columns, MtColumn, column).title, cause);
}

static gboolean
read_row (MtPoseTable *table, char *rest, double *variables, GError **error)
{
  const MtPoseHeader *header = &table->header;
  const guint row = mt_csv_get_row_number (table->csv);

  if (table->n_rows++ == 0)
    table->first_row = row;
  for (guint i = 0; i < table->tree->n_variables; i++)
    variables[i] = table->tree->saved[i];

  for (guint i = 0; i < header->columns->len; i++) {
    MtColumn *column = &g_array_index (header->columns, MtColumn, i);
    g_autoptr (GError) cause = NULL;

    if (rest && column->kind == MT_COLUMN_JOINT && !column->is_empty &&
        read_plain_cell (table, column, &rest, &variables[column->variable]))
      continue;

    const char *cell = rest ? mt_csv_take_cell (&rest, header->delimiter) : "";

    if (column->kind == MT_COLUMN_JOINT && row == table->first_row && !*cell)
      column->is_empty = TRUE;
    if (column->is_empty && *cell)
      return fail_in_cell (table, table->first_row, i, _ ("The cell is empty."), error);

    if (column->kind == MT_COLUMN_JOINT && !column->is_empty)
      read_cell (table, column, cell, &variables[column->variable], &cause);
    else if (column->kind == MT_COLUMN_TIME && table->time)
      read_time (table, column, cell, &cause);
    else if (column->kind == MT_COLUMN_TIME && !mt_marks_are_known (&table->marks))
      mt_marks_learn (&table->marks, cell);

    if (cause)
      return fail_in_cell (table, row, i, cause->message, error);
  }

  return !rest || is_blank (rest) || *rest == '#' || header->delimiter != ',' ||
         mt_fail_at (
           error, table->path, 0,
           _ (
             "Row %u has more cells than the header. Decimal commas need quotes, or semicolons between the cells."),
           row);
}

/* A column that is empty all the way down is as good as none. A single row does not show that. */
static gboolean
check_end (const MtPoseTable *table, GError **error)
{
  guint n_empty = 0;

  for (guint i = 0; i < table->header.columns->len; i++) {
    const MtColumn *column = &g_array_index (table->header.columns, MtColumn, i);

    if (!column->is_empty)
      continue;
    if (table->n_rows == 1 || ++n_empty == table->header.n_joints)
      return fail_in_cell (table, table->first_row, i, _ ("The cell is empty."), error);

    mt_warn_at (table->warnings, table->path, 0,
                _ ("The column “%s” is empty, so its joint stays as it is saved."), column->title);
  }

  return !table->marks.unsettled ||
         mt_fail_at (error, table->path, 0, "%s", table->marks.unsettled);
}

gboolean
mt_pose_table_read (MtPoseTable *table, double *variables, guint *count, GError **error)
{
  const guint room = *count;

  for (*count = 0; *count < room;) {
    char *row = g_steal_pointer (&table->ahead);

    if (!row && !mt_csv_read_row (table->csv, &row, error))
      return FALSE;
    if (!row)
      return check_end (table, error);

    if (!is_skipped (table, row) &&
        !read_row (table, row, variables + (gsize) (*count)++ * table->tree->n_variables, error))
      return FALSE;
  }

  return TRUE;
}

gboolean
mt_pose_table_read_timed (MtPoseTable *table, double *variables, double *time, guint *count,
                          GError **error)
{
  *count = 1;
  table->time = time;

  const gboolean read = mt_pose_table_read (table, variables, count, error);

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
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < table->header.columns->len; i++)
    if (g_array_index (table->header.columns, MtColumn, i).kind == MT_COLUMN_JOINT)
      g_array_append_val (variables, g_array_index (table->header.columns, MtColumn, i).variable);

  return variables;
}
