#include "formats/csv/header.h"

#include "base/quantity.h"
#include "base/text.h"
#include "formats/csv/csv.h"

/* Letter case, and spaces for underscores, are all one to people. */
static char *
simplify (const char *name)
{
  g_autofree char *normal = g_utf8_normalize (name, -1, G_NORMALIZE_ALL);

  return g_strstrip (g_strdelimit (g_utf8_casefold (normal, -1), "_-", ' '));
}

/* A name that fits exactly goes before one that is alike, which must be the only such. */
static gboolean
find_setting (const MtKinematicTree *tree, const char *name, guint *variable)
{
  g_autofree char *simple = simplify (name);
  guint alike = 0;

  for (guint i = 0; i < tree->n_variables; i++) {
    g_autofree char *other = simplify (mt_kinematic_tree_get_joint (tree, i)->name);

    if (!g_str_equal (simple, other))
      continue;

    *variable = i;
    alike++;
    if (g_str_equal (name, mt_kinematic_tree_get_joint (tree, i)->name))
      return TRUE;
  }

  return alike == 1 && !mt_scene_find_joint (tree->scene, name, NULL);
}

/* NAN if @unit is not one of @quantity. An empty one is the quantity's own. */
static double
size_in (MtQuantity quantity, const char *unit)
{
  g_autofree char *one = g_strconcat ("1 ", unit + (g_str_has_prefix (unit, "in ") ? 3 : 0), NULL);
  double size;

  /* An abbreviation may have a full stop. */
  if (g_str_has_suffix (one, "."))
    one[strlen (one) - 1] = '\0';

  return mt_quantity_parse (quantity, one, &size, NULL) ? size : NAN;
}

/* Whether @word only remarks on the column, as in "time (sim)", and is no unit at all. */
static gboolean
is_remark (const MtColumn *column, const char *word)
{
  for (MtQuantity quantity = MT_QUANTITY_LENGTH; quantity <= MT_QUANTITY_TIME; quantity++)
    if (!isnan (size_in (quantity, word)))
      return FALSE;

  return column->kind == MT_COLUMN_TIME;
}

/* NAN if @unit does not suit the column. */
static double
size_of_unit (const MtColumn *column, const MtKinematicTree *tree, const char *unit)
{
  if (column->kind == MT_COLUMN_TIME)
    return size_in (MT_QUANTITY_TIME, unit);

  const MtJointType type = mt_kinematic_tree_get_joint (tree, column->variable)->type;

  return mt_joint_type_from_user (
    type, size_in (mt_joint_type_turns (type) ? MT_QUANTITY_ANGLE : MT_QUANTITY_LENGTH, unit));
}

/* Sets the column's kind if @name is known. A joint may be named "time". */
static void
recognise (MtColumn *column, const MtKinematicTree *tree, const char *name, const char *unit)
{
  const gboolean is_time = g_ascii_strcasecmp (name, "time") == 0;

  if (!(is_time && *unit && !isnan (size_in (MT_QUANTITY_TIME, unit))) &&
      find_setting (tree, name, &column->variable))
    column->kind = MT_COLUMN_JOINT;
  else if (is_time)
    column->kind = MT_COLUMN_TIME;

  if (column->kind != MT_COLUMN_IGNORED)
    column->unit = size_of_unit (column, tree, unit);
}

/* "elbow", "elbow (rad)" or "elbow [°]". NumPy starts a header with "#", and an apostrophe keeps
 * a name from being a formula. In "elbow_rad" or "elbow / rad", only a unit that suits counts. */
static MtColumn
parse_column (const MtKinematicTree *tree, const char *cell)
{
  MtColumn column = { .title = mt_text_tidy (cell) };
  g_auto (GStrv) pieces =
    g_regex_split_simple ("^[#']?\\s*(.*?)\\s*(?:[(\\[]([^(\\[]*)[)\\]])?$", column.title, 0, 0);

  recognise (&column, tree, column.title, "");
  if (column.kind == MT_COLUMN_IGNORED && g_strv_length (pieces) > 2) {
    recognise (&column, tree, pieces[1], g_strstrip (pieces[2]));
    if (is_remark (&column, pieces[2]))
      column.unit = 1;
  }
  if (column.kind != MT_COLUMN_IGNORED)
    return column;

  g_auto (GStrv) suffixed =
    g_regex_split_simple ("^[#']?\\s*(.+?)(?: in |[ _/]{1,3})([^ _/]+)$", column.title, 0, 0);
  MtColumn other = column;

  /* A bare "in" is more likely an input than inches. */
  if (g_strv_length (suffixed) > 2 && g_ascii_strcasecmp (suffixed[2], "in") != 0)
    recognise (&other, tree, suffixed[1], suffixed[2]);
  other.is_guessed = TRUE;

  return isnan (other.unit) ? column : other;
}

/* Beside "elbow", the column "elbow_rad" only repeats it. */
static void
drop_repeats (MtPoseHeader *header, const MtKinematicTree *tree)
{
  MtColumn *columns = (MtColumn *) header->columns->data;
  g_autofree gboolean *taken = g_new0 (gboolean, tree->n_variables + 1); /* The last is the time. */

  for (int guessed = FALSE; guessed <= TRUE; guessed++) {
    for (guint i = 0; i < header->columns->len; i++) {
      const guint slot =
        columns[i].kind == MT_COLUMN_JOINT ? columns[i].variable : tree->n_variables;

      if (columns[i].kind == MT_COLUMN_IGNORED || columns[i].is_guessed != guessed)
        continue;
      if (guessed && taken[slot])
        columns[i].kind = MT_COLUMN_IGNORED;

      taken[slot] = TRUE;
      header->n_joints += columns[i].kind == MT_COLUMN_JOINT;
    }
  }
}

static void
clear_column (gpointer data)
{
  g_free (((MtColumn *) data)->title);
}

static MtPoseHeader
parse_with (const MtKinematicTree *tree, const char *row, char delimiter)
{
  MtPoseHeader header = { delimiter, g_array_new (FALSE, FALSE, sizeof (MtColumn)), 0 };
  g_autofree char *copy = g_strdup (row);

  g_array_set_clear_func (header.columns, clear_column);
  for (char *rest = copy; rest;) {
    const MtColumn column = parse_column (tree, mt_csv_take_cell (&rest, delimiter));

    g_array_append_val (header.columns, column);
  }

  drop_repeats (&header, tree);
  return header;
}

/* With a single column the semicolon stands, so that a comma there marks decimals. */
MtPoseHeader
mt_pose_header_parse (const MtKinematicTree *tree, const char *row)
{
  MtPoseHeader best = parse_with (tree, row, ';');

  for (const char *delimiter = "\t,"; *delimiter; delimiter++) {
    MtPoseHeader other = parse_with (tree, row, *delimiter);
    const gboolean better =
      other.n_joints > best.n_joints ||
      (other.n_joints == best.n_joints && other.columns->len > best.columns->len);

    mt_pose_header_clear (better ? &best : &other);
    best = better ? other : best;
  }

  return best;
}

MtUnitsRow
mt_pose_header_take_units (MtPoseHeader *header, const MtKinematicTree *tree, const char *row)
{
  MtColumn *columns = (MtColumn *) header->columns->data;
  g_autofree double *units = g_new0 (double, header->columns->len);
  g_autofree char *copy = g_strdup (row);
  char *rest = copy + (*copy == '#');
  gboolean has_unit = FALSE;
  gboolean has_dash = FALSE;

  for (guint i = 0; i < header->columns->len; i++) {
    /* A comment may happen to start with a unit. */
    if (!rest && *row == '#' && *columns[i].title)
      return MT_UNITS_ROW_NONE;

    g_autofree char *cell = mt_text_tidy (rest ? mt_csv_take_cell (&rest, header->delimiter) : "");
    const char *unit = g_strstrip (g_strdelimit (cell, "()[]", ' '));

    if (columns[i].kind == MT_COLUMN_IGNORED || !*unit)
      continue;

    /* A dash leaves the unit as it is, and the first cell may be the row's label. */
    if (g_regex_match_simple (i == 0 ? "^([-–—]+|units?:?)$" : "^[-–—]+$", unit, G_REGEX_CASELESS,
                              0)) {
      has_dash |= columns[i].kind == MT_COLUMN_JOINT;
      continue;
    }

    if (is_remark (&columns[i], unit))
      continue;

    units[i] = size_of_unit (&columns[i], tree, unit);
    if (isnan (units[i]) && columns[i].kind == MT_COLUMN_JOINT)
      return MT_UNITS_ROW_NONE;
    has_unit |= !isnan (units[i]);
  }

  if (!has_unit)
    return has_dash ? MT_UNITS_ROW_RULER : MT_UNITS_ROW_NONE;

  for (guint i = 0; i < header->columns->len; i++)
    if (units[i] != 0)
      columns[i].unit = units[i];
  return MT_UNITS_ROW_TAKEN;
}

void
mt_pose_header_clear (MtPoseHeader *header)
{
  g_clear_pointer (&header->columns, g_array_unref);
}

static void
add_name (GString *list, const char *name)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", name);
}

gboolean
mt_pose_header_check (const MtPoseHeader *header, const MtKinematicTree *tree, const char *path,
                      guint row, MtWarnings *warnings, GError **error)
{
  g_autofree guint *columns = g_new0 (guint, tree->n_variables + 1); /* From 1. */
  g_autoptr (GString) ignored = g_string_new (NULL);
  g_autoptr (GString) unset = g_string_new (NULL);

  for (guint i = 0; i < header->columns->len; i++) {
    const MtColumn *column = &g_array_index (header->columns, MtColumn, i);

    if (column->kind == MT_COLUMN_IGNORED && *column->title)
      add_name (ignored, column->title);
    if (column->kind != MT_COLUMN_JOINT)
      continue;

    if (isnan (column->unit))
      return mt_fail_at (error, path, row,
                         _ ("The unit of the column “%s” does not suit its joint."), column->title);
    if (columns[column->variable] > 0)
      return mt_fail_at (error, path, row, _ ("The columns %u and %u both set the joint “%s”."),
                         columns[column->variable], i + 1,
                         mt_kinematic_tree_get_joint (tree, column->variable)->name);
    columns[column->variable] = i + 1;
  }

  for (guint i = 0; i < tree->n_variables; i++)
    if (columns[i] == 0)
      add_name (unset, mt_kinematic_tree_get_joint (tree, i)->name);

  if (ignored->len > 0)
    mt_warn_at (warnings, path, row,
                _ ("These columns name no joint that can be set, and are ignored: %s"),
                ignored->str);
  if (unset->len > 0)
    mt_warn_at (warnings, path, row,
                _ ("These joints have no column, and stay as they are saved: %s"), unset->str);
  return TRUE;
}
