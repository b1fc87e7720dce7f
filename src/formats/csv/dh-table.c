#include "formats/csv/dh-table.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "formats/csv/csv.h"

#define MOST_LINES 1000
#define LONGEST_LINE 2000

/* A joint's own variable, as in "q1", "θ₂" or "d3*". */
#define VARIABLE "(?:q|θ|theta|d)[_ ]?\\{?\\d*\\}?\\*?"

/* A limit that would be next to nothing in degrees. */
#define LIKE_RADIANS "[-−+]?[0-6](?:[.,]\\d+)?"

typedef enum {
  COLUMN_TYPE,
  COLUMN_THETA,
  COLUMN_D,
  COLUMN_A,
  COLUMN_ALPHA,
  COLUMN_LOWER,
  COLUMN_UPPER,
  COLUMN_NUMBER, /* Of the joint. It is not read. */
  N_COLUMNS,
} Column;

static const char *const column_names[] = { "type", "theta", "d", "a", "alpha", "lower", "upper" };

static const char *const column_patterns[N_COLUMNS] = {
  "(joint[ _]?)?type|kind",
  "theta|θ|offset",
  "d",
  "a|r",
  "alpha|α",
  "(q[ _]?)?(lower|min)([ _]limit)?",
  "(q[ _]?)?(upper|max)([ _]limit)?",
  "|i|j|#|n|no\\.?|joint|link|name|axis",
};

typedef struct {
  MtWarnings *warnings;
  char delimiter; /* A space stands for any run of them. Zero until the first line. */

  /* By Column: where its cell is in a row, or -1; and the unit in its heading, or NULL. */
  int places[N_COLUMNS];
  char *units[N_COLUMNS];
  guint n_cells;
  gboolean has_header;
  gboolean is_commented; /* The header's "#" may head no column. */
  gboolean *is_modified;

  GArray *joints;
  guint n_named;          /* The rows that name their variable. */
  gboolean is_last_plain; /* That row names neither its variable nor its type. */
  gboolean has_bare_radians;
} Reader;

static void
reader_clear (Reader *self)
{
  for (int i = 0; i < N_COLUMNS; i++)
    g_free (self->units[i]);
  g_clear_pointer (&self->joints, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* The groups of @pattern, from 1, if it matches all of @text; or NULL. */
static GStrv
match (const char *pattern, const char *text)
{
  g_autofree char *whole = g_strdup_printf ("^(?:%s)$()", pattern);
  g_autoptr (GRegex) regex = g_regex_new (whole, 0, 0, NULL);
  g_autoptr (GMatchInfo) info = NULL;

  return g_regex_match (regex, text, 0, &info) ? g_match_info_fetch_all (info) : NULL;
}

static gboolean
matches (const char *pattern, const char *text)
{
  g_auto (GStrv) groups = match (pattern, text);

  return groups != NULL;
}

/* Commas beside spaces may be decimal marks, as in "R 0 0,5 0 0". */
static char
choose_delimiter (const char *line)
{
  for (const char *delimiter = "\t;|"; *delimiter; delimiter++)
    if (strchr (line, *delimiter))
      return *delimiter;

  return matches ("([^,]*,){3}.*", line) && !matches (".*[^ ,] +[^ ,]+ +[^ ,]+ +[^ ,].*", line)
           ? ','
           : ' ';
}

/* In lower case, with no subscripts and the like. Empty cells at the end are left out. */
static GPtrArray *
split (Reader *self, const char *text)
{
  g_autofree char *decoded = mt_text_decode (text);
  g_autofree char *normal = g_utf8_normalize (decoded, -1, G_NORMALIZE_NFKC);
  g_autofree char *line = g_utf8_strdown (normal, -1);
  GPtrArray *cells = g_ptr_array_new_with_free_func (g_free);

  if (!self->delimiter || self->delimiter == ' ' || self->delimiter == ',')
    self->delimiter = choose_delimiter (line);

  for (char *rest = line + (*line == '|'); rest;) {
    const char *cell = mt_csv_take_cell (&rest, self->delimiter);

    /* Between spaces, a unit belongs to the cell before it, and so does the rest of a sum. */
    if (self->delimiter == ' ' && cells->len > 0 &&
        (matches ("[(\\[].*|mm|cm|m|in|deg|rad|°", cell) ||
         (matches ("[-−+]", cell) && matches (VARIABLE, cells->pdata[cells->len - 1])) ||
         matches (VARIABLE " [-−+]", cells->pdata[cells->len - 1]))) {
      g_autofree char *before = g_ptr_array_steal_index (cells, cells->len - 1);

      g_ptr_array_add (cells, g_strjoin (" ", before, cell, NULL));
    } else {
      g_ptr_array_add (cells, g_strdup (cell));
    }
  }

  while (cells->len > 0 && !*(const char *) cells->pdata[cells->len - 1])
    g_ptr_array_remove_index (cells, cells->len - 1);
  return cells;
}

/* "alpha", "α_{i-1}" or "d (m)". Returns -1 if it is no heading. */
static int
read_heading (const char *cell, char **unit)
{
  for (int column = 0; column < N_COLUMNS; column++) {
    g_autofree char *pattern = g_strdup_printf ("#? ?(?:%s)(?:[_ ]?[{(]?[ijn](?: ?[-−] ?1)?[})]?)?"
                                                "(?: ?[(\\[](.*)[)\\]]|[_ /]+(mm|cm|m|deg|rad))?",
                                                column_patterns[column]);
    g_auto (GStrv) groups = match (pattern, cell);

    if (groups) {
      const guint last = g_strv_length (groups) - 1;

      *unit = g_strconcat (groups[last - 2], groups[last - 1], NULL);
      return column;
    }
  }

  return -1;
}

static gboolean
is_header (const GPtrArray *cells)
{
  guint n_named = 0;

  for (guint i = 0; i < cells->len; i++) {
    g_autofree char *unit = NULL;
    const int column = read_heading (cells->pdata[i], &unit);

    n_named += column >= COLUMN_THETA && column <= COLUMN_ALPHA;
  }

  return n_named >= 3;
}

static gboolean
read_header (Reader *self, const GPtrArray *cells, GError **error)
{
  self->has_header = TRUE;
  self->is_commented = self->delimiter == ' ' && g_str_equal (cells->pdata[0], "#");
  self->n_cells = cells->len;

  for (guint i = 0; i < cells->len; i++) {
    g_autofree char *unit = NULL;
    const int column = read_heading (cells->pdata[i], &unit);

    if (column < 0)
      mt_warn_at (self->warnings, NULL, 0,
                  _ ("The column “%s” is not one of a Denavit-Hartenberg table, and is left out."),
                  (const char *) cells->pdata[i]);
    if (column < 0 || column == COLUMN_NUMBER)
      continue;
    if (self->places[column] >= 0)
      return mt_refuse (error, _ ("There are two columns for “%s”."), column_names[column]);

    *self->is_modified |= column == COLUMN_ALPHA && matches (".*[ijn] ?[-−] ?1.*", cells->pdata[i]);
    self->places[column] = (int) i;
    self->units[column] = *unit ? g_steal_pointer (&unit) : NULL;
  }

  for (int column = COLUMN_THETA; column <= COLUMN_ALPHA; column++)
    if (self->places[column] < 0)
      return mt_refuse (error, _ ("There is no column “%s”."), column_names[column]);

  return TRUE;
}

/* Without a header they come in the usual order, with or without the joint's number and type. */
static void
assume_columns (Reader *self, const GPtrArray *cells)
{
  static const char type[] = "[rp]|[a-z]{3,}(?<!theta)";
  const gboolean is_numbered =
    cells->len > 4 && g_str_equal (cells->pdata[0], mt_number (self->joints->len + 1).text) &&
    (cells->len % 2 == 1 || matches (type, cells->pdata[1]));
  const gboolean has_type = matches (type, cells->pdata[is_numbered]);

  for (int column = 0; column < COLUMN_NUMBER; column++)
    self->places[column] =
      column == COLUMN_TYPE && !has_type ? -1 : column + is_numbered - !has_type;
  self->n_cells = (guint) (COLUMN_NUMBER + is_numbered - !has_type);
}

/* At the first row. */
static void
settle_comment (Reader *self, const GPtrArray *cells)
{
  const gboolean is_numbered = cells->len == self->n_cells || (cells->len + 2 == self->n_cells &&
                                                               g_str_equal (cells->pdata[0], "1"));

  for (int column = 0; !is_numbered && column < COLUMN_NUMBER; column++)
    self->places[column] -= self->places[column] > 0;
  self->n_cells -= !is_numbered;
  self->is_commented = FALSE;
}

static const char *
get_cell (const Reader *self, const GPtrArray *cells, Column column)
{
  return self->places[column] >= 0 && self->places[column] < (int) cells->len
           ? cells->pdata[self->places[column]]
           : "";
}

static gboolean
holds_variable (const char *cell)
{
  return matches (VARIABLE "(?: ?[-−+].+)?|.+\\+ ?" VARIABLE, cell);
}

/* What is added to the variable. */
static char *
drop_variable (const char *cell)
{
  g_auto (GStrv) groups =
    match (VARIABLE " ?(?:\\+ ?(.+)|([-−]) ?(.+))?|(.+?) ?\\+ ?" VARIABLE, cell);
  char *rest = groups ? g_strjoinv ("", groups + 1) : g_strdup (cell);

  if (*rest)
    return rest;

  g_free (rest);
  return g_strdup ("0");
}

/* Of a bare number. Limits hold both angles and lengths, so they may borrow another column's. */
static const char *
get_unit (const Reader *self, Column column, gboolean is_angle)
{
  const char *own = self->units[column];
  const char *first = self->units[is_angle ? COLUMN_THETA : COLUMN_D];

  if (column < COLUMN_LOWER || (own && matches ("(deg|rad|°)[a-z]*", own) == is_angle))
    return own;
  return first ? first : self->units[is_angle ? COLUMN_ALPHA : COLUMN_A];
}

/* In radians or millimetres. An angle may also be "pi/2" or "-2π/3". */
static gboolean
read_number (Reader *self, const char *text, Column column, gboolean is_angle, double *value,
             GError **error)
{
  g_auto (GStrv) of_pi =
    is_angle ? match ("([-−+]?)([\\d.]*) ?\\*? ?(?:pi|π)(?: ?/ ?([1-9][\\d.]*))?(?: rad)?", text)
             : NULL;
  const gboolean is_bare = matches ("[-−+\\d.,e]+", text);
  const char *unit = is_bare ? get_unit (self, column, is_angle) : NULL;
  g_autofree char *whole = g_strjoin (" ", text, unit, NULL);

  if (of_pi) {
    *value = (*of_pi[1] && *of_pi[1] != '+' ? -G_PI : G_PI) *
             (*of_pi[2] ? g_ascii_strtod (of_pi[2], NULL) : 1) /
             (*of_pi[3] ? g_ascii_strtod (of_pi[3], NULL) : 1);
  } else if (mt_quantity_parse (is_angle ? MT_QUANTITY_ANGLE : MT_QUANTITY_LENGTH, whole, value,
                                error)) {
    self->has_bare_radians |=
      is_angle && is_bare && !unit && column < COLUMN_LOWER &&
      (fabs (fabs (*value) - G_PI / 2) < 0.005 || fabs (fabs (*value) - G_PI) < 0.005);
    *value = is_angle ? mt_radians (*value) : *value;
  } else {
    return FALSE;
  }

  return fabs (*value) <= MT_MAX_MAGNITUDE || mt_refuse (error, _ ("“%s” is too large."), text);
}

static gboolean
read_type (Reader *self, const GPtrArray *cells, MtJointType *type, GError **error)
{
  const char *word = get_cell (self, cells, COLUMN_TYPE);
  const gboolean has_variable[] = { holds_variable (get_cell (self, cells, COLUMN_THETA)),
                                    holds_variable (get_cell (self, cells, COLUMN_D)) };

  self->n_named += has_variable[0] || has_variable[1];
  self->is_last_plain = !*word && !has_variable[0] && !has_variable[1];

  if (matches ("r|rev|revolute|rot|rotary|rotational", word) || (!*word && !has_variable[1]))
    *type = MT_JOINT_REVOLUTE;
  else if (matches ("|p|pris|prismatic|linear|slide|translational", word))
    *type = MT_JOINT_PRISMATIC;
  else if (g_str_equal (word, "continuous"))
    *type = MT_JOINT_CONTINUOUS;
  else if (g_str_equal (word, "fixed"))
    *type = MT_JOINT_FIXED;
  else
    return mt_refuse (error, _ ("“%s” is not a type of joint. Write revolute or prismatic."), word);

  return !has_variable[*type != MT_JOINT_PRISMATIC] ||
         mt_refuse (error,
                    _ ("Only θ of a revolute joint or d of a prismatic one can be a variable. "
                       "Give a number for the other."));
}

static gboolean
read_limits (Reader *self, const GPtrArray *cells, MtDhJoint *joint, GError **error)
{
  const char *lower = get_cell (self, cells, COLUMN_LOWER);
  const char *upper = get_cell (self, cells, COLUMN_UPPER);
  const gboolean turns = mt_joint_type_turns (joint->type);

  joint->limits = mt_joint_type_default_limits (joint->type);
  if (!*lower && !*upper)
    return TRUE;
  if (!*lower || !*upper || !mt_joint_type_has_limits (joint->type))
    return mt_refuse (
      error,
      _ ("A revolute or prismatic joint takes both limits or neither, and a continuous one none."));

  self->has_bare_radians |= turns && !get_unit (self, COLUMN_UPPER, TRUE) &&
                            matches (LIKE_RADIANS, lower) && matches (LIKE_RADIANS, upper) &&
                            strlen (lower) + strlen (upper) > 5;

  return read_number (self, lower, COLUMN_LOWER, turns, &joint->limits.from, error) &&
         read_number (self, upper, COLUMN_UPPER, turns, &joint->limits.to, error) &&
         (joint->limits.from <= joint->limits.to ||
          mt_refuse (error, _ ("The lower limit is above the upper one.")));
}

static gboolean
read_joint (Reader *self, const GPtrArray *cells, GError **error)
{
  MtDhJoint joint = { 0 };
  double *values[] = { NULL, &joint.row.theta, &joint.row.d, &joint.row.a, &joint.row.alpha };

  if (self->joints->len == MT_MAX_DH_ROWS)
    return mt_refuse (error, _ ("The table has more joints than the limit of %u."), MT_MAX_DH_ROWS);
  if (cells->len > self->n_cells)
    return mt_refuse (error, _ ("There are more cells than columns."));
  if (!read_type (self, cells, &joint.type, error))
    return FALSE;

  for (Column column = COLUMN_THETA; column <= COLUMN_ALPHA; column++) {
    const char *cell = get_cell (self, cells, column);
    g_autofree char *number = column <= COLUMN_D ? drop_variable (cell) : g_strdup (cell);

    if (!*cell)
      return mt_refuse (error, _ ("There is no value for “%s”."), column_names[column]);
    if (!read_number (self, number, column, column == COLUMN_THETA || column == COLUMN_ALPHA,
                      values[column], error))
      return FALSE;
  }

  return read_limits (self, cells, &joint, error) && g_array_append_val (self->joints, joint);
}

static gboolean
read_line (Reader *self, const char *text, guint number, GError **error)
{
  if (number > MOST_LINES || strlen (text) > LONGEST_LINE)
    return mt_refuse (error, _ ("That is too long for a Denavit-Hartenberg table."));

  g_autofree char *decoded = mt_text_decode (text);
  const gboolean is_first = !self->has_header && self->joints->len == 0;

  if (matches ("[-\\s,;|:]*|sep=.", decoded))
    return TRUE;
  if (is_first)
    self->delimiter = '\0';

  g_autoptr (GPtrArray) cells = split (self, text);

  if (is_first && is_header (cells))
    return read_header (self, cells, error);
  if (cells->len == 0 || *(const char *) cells->pdata[0] == '#')
    return TRUE;
  if (!self->has_header)
    assume_columns (self, cells);
  if (self->is_commented)
    settle_comment (self, cells);

  if (read_joint (self, cells, error))
    return TRUE;

  g_prefix_error (error, _ ("Row %u: "), number);
  return FALSE;
}

static Reader
reader_new (gboolean *is_modified, MtWarnings *warnings)
{
  Reader self = { .warnings = warnings, .joints = g_array_new (FALSE, FALSE, sizeof (MtDhJoint)) };

  self.is_modified = is_modified;
  for (int i = 0; i < N_COLUMNS; i++)
    self.places[i] = -1;
  return self;
}

static GArray *
finish (Reader *self, GError **error)
{
  double longest = 0;

  for (guint i = 0; i < self->joints->len; i++) {
    const MtDhRow *row = &g_array_index (self->joints, MtDhJoint, i).row;

    longest = mt_max (longest, mt_max (fabs (row->a), fabs (row->d)));
  }

  /* Makers end their tables with the flange. */
  if (self->is_last_plain && self->n_named > 1 && self->n_named + 1 == self->joints->len)
    g_array_index (self->joints, MtDhJoint, self->n_named).type = MT_JOINT_FIXED;

  if (longest > 0 && longest < 3)
    mt_warn_at (self->warnings, NULL, 0, "%s",
                _ ("The arm is only a few millimetres long. If its lengths are metres, head their "
                   "columns “d (m)” and “a (m)”."));

  if (self->has_bare_radians)
    mt_refuse (error,
               _ ("An angle looks like radians. Head its column “alpha (rad)” or “theta (rad)”, "
                  "or write ° after it if it is degrees."));
  else if (self->joints->len == 0)
    mt_refuse (error,
               _ ("The table has no joint. Give a line for each: type, theta, d, a, alpha."));
  else
    return g_steal_pointer (&self->joints);

  return NULL;
}

GArray *
mt_dh_table_load (const char *path, gboolean *is_modified, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtCsv) csv = mt_csv_open (path, error);
  g_auto (Reader) self = reader_new (is_modified, warnings);
  g_autoptr (GError) reason = NULL;
  char *row = NULL;

  do
    if (!csv || !mt_csv_read_row (csv, &row, error))
      return NULL;
  while (row && read_line (&self, row, mt_csv_get_row_number (csv), &reason));

  GArray *joints = reason ? NULL : finish (&self, &reason);

  if (!joints)
    mt_fail_at (error, path, 0, "%s", reason->message);
  return joints;
}

GArray *
mt_dh_table_parse (const char *text, gboolean *is_modified, MtWarnings *warnings, GError **error)
{
  g_auto (GStrv) lines = g_strsplit_set (text, strchr (text, '\n') ? "\n" : "\r", MOST_LINES + 1);
  g_auto (Reader) self = reader_new (is_modified, warnings);

  for (guint i = 0; lines[i]; i++)
    if (!read_line (&self, g_strchomp (lines[i]), i + 1, error))
      return NULL;

  return finish (&self, error);
}

char *
mt_dh_table_to_text (const GArray *joints)
{
  GString *text = g_string_new (NULL);

  for (int column = 0; column < COLUMN_NUMBER; column++)
    g_string_append_printf (text, column == 0 ? "%-10s" : " %8s", column_names[column]);

  for (guint i = 0; i < joints->len; i++) {
    const MtDhJoint *joint = &g_array_index (joints, MtDhJoint, i);
    const double numbers[] = { mt_degrees (joint->row.theta),
                               joint->row.d,
                               joint->row.a,
                               mt_degrees (joint->row.alpha),
                               mt_joint_type_to_user (joint->type, joint->limits.from),
                               mt_joint_type_to_user (joint->type, joint->limits.to) };

    g_string_append_printf (text, "\n%-10s", mt_joint_type_names[joint->type]);
    for (int k = 0; k < (mt_joint_type_has_limits (joint->type) ? 6 : 4); k++)
      g_string_append_printf (text, " %8s", mt_number_rounded (numbers[k], 9).text);
  }

  return g_string_free (text, FALSE);
}
