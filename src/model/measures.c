#include "model/measures.h"

#include "base/formula.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "model/dimensions.h"

/* As in a saved file. */
#define DECIMALS 9

const char *
mt_formulas_get (const GPtrArray *formulas, guint measure)
{
  return formulas && measure < formulas->len ? formulas->pdata[measure] : NULL;
}

gboolean
mt_formulas_mention (const GPtrArray *formulas, const char *dimension)
{
  for (guint i = 0; formulas && i < formulas->len; i++)
    if (formulas->pdata[i] && mt_formula_mentions (formulas->pdata[i], dimension))
      return TRUE;

  return FALSE;
}

/* Replaces @count from @first on, by those of @texts that are not NULL or plain numbers. */
static void
replace (GPtrArray **formulas, guint first, guint count, const char *const *texts)
{
  g_autoptr (GPtrArray) old = *formulas;
  g_autoptr (GPtrArray) new = g_ptr_array_new_with_free_func (g_free);
  const guint end =
    first >= MT_MEASURE_OUTLINE || !old ? first + count : MAX (first + count, old->len);
  gboolean has_any = FALSE;

  for (guint i = 0; i < end; i++) {
    const char *text =
      i >= first && i < first + count ? texts[i - first] : mt_formulas_get (old, i);
    double number;

    g_ptr_array_add (new, text && !mt_number_parse (text, &number) ? mt_formula_tidy (text) : NULL);
    has_any |= new->pdata[i] != NULL;
  }

  *formulas = has_any ? g_steal_pointer (&new) : NULL;
}

void
mt_formulas_turn (GPtrArray **formulas, const MtTransform *change)
{
  char *sums[3];

  for (int i = 0; i < 3; i++) {
    GString *sum = g_string_new (NULL);

    for (int k = 0; k < 3; k++)
      if (mt_formulas_get (*formulas, MT_MEASURE_AT + k))
        mt_formula_add_term (sum, mt_vec3_get (change->axes[k], i),
                             mt_formulas_get (*formulas, MT_MEASURE_AT + k));
    sums[i] = g_string_free (sum, sum->len == 0);
  }

  replace (formulas, MT_MEASURE_AT, 3, (const char *const *) sums);
  for (int i = 0; i < 3; i++)
    g_free (sums[i]);
}

static double
get_of_placement (MtPlacement placement, guint measure)
{
  return measure < MT_MEASURE_ROTATE
           ? mt_vec3_get (placement.at, (int) measure)
           : mt_degrees (mt_vec3_get (placement.rotate, (int) measure - MT_MEASURE_ROTATE));
}

static MtVec3
with_component (MtVec3 v, guint index, double value)
{
  return mt_vec3 (index == 0 ? value : v.x, index == 1 ? value : v.y, index == 2 ? value : v.z);
}

static void
set_of_placement (MtPlacement *placement, guint measure, double value)
{
  if (measure < MT_MEASURE_ROTATE)
    placement->at = with_component (placement->at, measure, value);
  else
    placement->rotate =
      with_component (placement->rotate, measure - MT_MEASURE_ROTATE, value * mt_radians (1));
}

gboolean
mt_formulas_settle (GPtrArray **formulas, MtPlacement placement, const GArray *dimensions)
{
  gboolean are_kept = TRUE;

  for (guint i = 0; *formulas && i < MT_MEASURE_SIZE; i++) {
    const char *formula = mt_formulas_get (*formulas, i);
    double value;
    const gboolean is_known = formula && mt_dimensions_evaluate (dimensions, formula, &value, NULL);
    const double miss = is_known ? get_of_placement (placement, i) - value : INFINITY;

    if (!formula || fabs (miss) < MT_SAVED_EPSILON)
      continue;

    g_autofree char *shifted =
      is_known && i < MT_MEASURE_ROTATE ? mt_formula_shift (formula, miss) : NULL;

    replace (formulas, i, 1, (const char *const[]){ shifted });
    are_kept &= shifted != NULL;
  }

  return are_kept;
}

double
mt_shape_get_measure (const MtShape *shape, guint measure)
{
  if (measure < MT_MEASURE_SIZE)
    return get_of_placement (shape->placement, measure);
  if (measure < MT_MEASURE_ROW)
    return mt_shape_get_size (shape, measure - MT_MEASURE_SIZE);
  if (measure < MT_MEASURE_CIRCLE)
    return shape->row[measure - MT_MEASURE_ROW];
  if (measure < MT_MEASURE_OUTLINE)
    return shape->circle[measure - MT_MEASURE_CIRCLE];

  g_assert (shape->outline);
  return g_array_index (shape->outline, double, measure - MT_MEASURE_OUTLINE);
}

/* An outline must be the shape's own. */
static void
set_of_shape (MtShape *shape, guint measure, double value)
{
  if (measure < MT_MEASURE_SIZE)
    set_of_placement (&shape->placement, measure, value);
  else if (measure < MT_MEASURE_ROW && mt_shape_kind_is_primitive (shape->kind))
    shape->size = mt_shape_size_from_numbers (
      shape->kind, with_component (mt_shape_size_to_numbers (shape->kind, shape->size),
                                   measure - MT_MEASURE_SIZE, value));
  else if (measure < MT_MEASURE_ROW)
    shape->sizes[measure - MT_MEASURE_SIZE] = value;
  else if (measure < MT_MEASURE_CIRCLE)
    shape->row[measure - MT_MEASURE_ROW] = value;
  else if (measure < MT_MEASURE_OUTLINE)
    shape->circle[measure - MT_MEASURE_CIRCLE] = value;
  else
    g_array_index (shape->outline, double, measure - MT_MEASURE_OUTLINE) = value;
}

void
mt_shape_put_measure (MtShape *shape, guint measure, double value)
{
  g_assert (measure < MT_MEASURE_OUTLINE);
  set_of_shape (shape, measure, value);
  replace (&shape->formulas, measure, 1, (const char *const[]){ NULL });
}

gboolean
mt_shape_type_measures (MtShape *shape, guint first, const char *const *texts,
                        const GArray *dimensions, GError **error)
{
  const guint count = g_strv_length ((GStrv) texts);

  for (guint i = 0; i < count; i++) {
    double value;

    if (!mt_dimensions_evaluate (dimensions, texts[i], &value, error))
      return FALSE;
    set_of_shape (shape, first + i, value);
  }

  replace (&shape->formulas, first, count, texts);
  return TRUE;
}

gboolean
mt_shape_type_outline (MtShape *shape, const char *text, const GArray *dimensions, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) pieces = mt_formula_split (text, ',');

  for (char **piece = pieces; *piece; piece++) {
    g_auto (GStrv) numbers = mt_formula_split (*piece, ' ');

    g_strv_builder_addv (builder, (const char **) numbers);
  }

  g_auto (GStrv) texts = g_strv_builder_end (builder);

  g_clear_pointer (&shape->outline, g_array_unref);
  shape->outline =
    g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)), g_strv_length (texts));
  return mt_shape_type_measures (shape, MT_MEASURE_OUTLINE, (const char *const *) texts, dimensions,
                                 error);
}

char *
mt_shape_spell_outline (const MtShape *shape)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; shape->outline && i + 1 < shape->outline->len; i += 2) {
    g_autofree char *corner = mt_shape_spell_measures (shape, MT_MEASURE_OUTLINE + i, 2, " ");

    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", corner);
  }

  return g_string_free (text, text->len == 0);
}

gboolean
mt_part_type_origin (MtPart *part, guint first, const char *const *texts, const GArray *dimensions,
                     GError **error)
{
  MtPlacement placement = part->placement;
  guint count = 0;

  for (double value; texts[count]; count++) {
    if (!mt_dimensions_evaluate (dimensions, texts[count], &value, error))
      return FALSE;
    set_of_placement (&placement, first + count, value);
  }

  mt_part_set_placement (part, placement);
  replace (&part->joint.formulas, first, count, texts);
  return TRUE;
}

char *
mt_shape_spell_measures (const MtShape *shape, guint first, guint count, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i < first + count; i++) {
    const char *formula = mt_formulas_get (shape->formulas, i);
    const MtNumberText number = mt_number_rounded (mt_shape_get_measure (shape, i), DECIMALS);

    g_string_append_printf (text, "%s%s", i > first ? separator : "",
                            formula ? formula : number.text);
  }

  return g_string_free (text, FALSE);
}

char *
mt_part_spell_origin (const MtPart *part, guint first, guint count, const char *separator)
{
  return mt_shape_spell_measures (
    &(MtShape){ .placement = part->placement, .formulas = part->joint.formulas }, first, count,
    separator);
}

gboolean
mt_shape_evaluate (MtShape *shape, const GArray *dimensions, GError **error)
{
  const guint count = shape->formulas ? shape->formulas->len : 0;
  g_autoptr (GArray) shared = count > MT_MEASURE_OUTLINE ? shape->outline : NULL;

  if (shared)
    shape->outline = g_array_copy (shared);

  for (guint i = 0; i < count; i++) {
    double value;

    if (!shape->formulas->pdata[i])
      continue;
    if (!mt_dimensions_evaluate (dimensions, shape->formulas->pdata[i], &value, error))
      return FALSE;
    set_of_shape (shape, i, value);
  }

  return TRUE;
}

gboolean
mt_part_evaluate_origin (MtPart *part, const GArray *dimensions, GError **error)
{
  MtShape origin = { .placement = part->placement, .formulas = part->joint.formulas };

  if (!mt_shape_evaluate (&origin, dimensions, error))
    return FALSE;

  mt_part_set_placement (part, origin.placement);
  return TRUE;
}

void
mt_part_drop_formulas (MtPart *part)
{
  g_clear_pointer (&part->joint.formulas, g_ptr_array_unref);
  for (guint i = 0; i < part->shapes->len; i++)
    g_clear_pointer (&g_array_index (part->shapes, MtShape, i).formulas, g_ptr_array_unref);
}
