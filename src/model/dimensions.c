#include "model/dimensions.h"

#include "base/error.h"
#include "base/formula.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

typedef struct {
  GArray *dimensions;
  GPtrArray *waiting; /* The names of those whose formulas are being worked out, outermost first. */
} Solving;

static void
clear_dimension (gpointer data)
{
  const MtDimension *dimension = data;

  g_free (dimension->name);
  g_free (dimension->formula);
}

GArray *
mt_dimensions_copy (const GArray *dimensions)
{
  GArray *copies = g_array_new (FALSE, FALSE, sizeof (MtDimension));

  g_array_set_clear_func (copies, clear_dimension);
  for (guint i = 0; i < mt_dimensions_count (dimensions); i++) {
    const MtDimension *own = &g_array_index (dimensions, MtDimension, i);
    const MtDimension copy = { g_strdup (own->name), g_strdup (own->formula), own->value };

    g_array_append_val (copies, copy);
  }

  return copies;
}

const MtDimension *
mt_dimensions_find (const GArray *dimensions, const char *name, GError **error)
{
  const guint count = mt_dimensions_count (dimensions);

  for (guint i = 0; i < count; i++)
    if (g_str_equal (g_array_index (dimensions, MtDimension, i).name, name))
      return &g_array_index (dimensions, MtDimension, i);

  g_autofree const char **names = g_new0 (const char *, count + 1);

  for (guint i = 0; error && i < count; i++)
    names[i] = g_array_index (dimensions, MtDimension, i).name;

  g_autofree char *hint = mt_text_suggest (name, names);

  mt_refuse (error, _ ("There is no dimension “%s”.%s"), name, hint);
  return NULL;
}

gboolean
mt_dimensions_put (GArray *dimensions, const char *name, const char *formula, GError **error)
{
  MtDimension *old = (MtDimension *) mt_dimensions_find (dimensions, name, NULL);

  if (!mt_formula_is_name (name))
    return mt_refuse (
      error,
      _ (
        "“%s” cannot name a dimension. Use letters, digits and “_”, start with a letter, and avoid the names of functions."),
      name);
  if (!old && dimensions->len >= MT_MAX_DIMENSIONS)
    return mt_refuse (error, _ ("There are more dimensions than the limit of %u."),
                      MT_MAX_DIMENSIONS);

  const MtDimension dimension = { g_strdup (name), g_strstrip (g_strdup (formula)), NAN };

  if (old) {
    clear_dimension (old);
    *old = dimension;
  } else {
    g_array_append_val (dimensions, dimension);
  }

  return TRUE;
}

static gboolean
evaluate (const char *formula, MtLookUpFunc look_up, gpointer data, double *value, GError **error)
{
  return (mt_number_parse (formula, value) ||
          mt_formula_evaluate (formula, look_up, data, value, error)) &&
         (fabs (*value) <= MT_MAX_MAGNITUDE ||
          mt_refuse (error, _ ("A number for “%s” is beyond the limit of %.0f."), formula,
                     MT_MAX_MAGNITUDE));
}

static gboolean
refuse_cycle (const Solving *self, guint start, GError **error)
{
  g_autofree char *names = g_strjoinv (" → ", (char **) self->waiting->pdata + start);

  return mt_refuse (error, _ ("The dimensions follow each other in a cycle: %s → %s."), names,
                    (const char *) self->waiting->pdata[start]);
}

static gboolean
solve_one (const char *name, gpointer data, double *value, GError **error)
{
  const Solving *self = data;
  MtDimension *dimension = (MtDimension *) mt_dimensions_find (self->dimensions, name, error);
  guint start;

  if (!dimension)
    return FALSE;

  *value = dimension->value;
  if (!isnan (*value))
    return TRUE;
  if (g_ptr_array_find (self->waiting, dimension->name, &start))
    return refuse_cycle (self, start, error);
  if (self->waiting->len >= MT_MAX_NESTING)
    return mt_refuse (error, _ ("A chain of dimensions is longer than the limit of %u."),
                      MT_MAX_NESTING);

  g_ptr_array_add (self->waiting, dimension->name);
  if (!evaluate (dimension->formula, solve_one, data, value, error))
    return FALSE;

  g_ptr_array_remove_index (self->waiting, self->waiting->len - 1);
  dimension->value = *value;
  return TRUE;
}

gboolean
mt_dimensions_solve (GArray *dimensions, guint *culprit, GError **error)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  Solving self = { dimensions, waiting };
  double value;

  for (guint i = 0; i < dimensions->len; i++)
    g_array_index (dimensions, MtDimension, i).value = NAN;

  for (guint i = 0; i < dimensions->len; i++) {
    if (!solve_one (g_array_index (dimensions, MtDimension, i).name, &self, &value, error)) {
      const char *name = waiting->pdata[waiting->len - 1];

      *culprit = (guint) (mt_dimensions_find (dimensions, name, NULL) -
                          &g_array_index (dimensions, MtDimension, 0));
      return FALSE;
    }
  }

  return TRUE;
}

static gboolean
look_up (const char *name, gpointer dimensions, double *value, GError **error)
{
  const MtDimension *dimension = mt_dimensions_find (dimensions, name, error);

  *value = dimension ? dimension->value : 0;
  return dimension != NULL;
}

gboolean
mt_dimensions_evaluate (const GArray *dimensions, const char *formula, double *value,
                        GError **error)
{
  return evaluate (formula, look_up, (gpointer) dimensions, value, error);
}
