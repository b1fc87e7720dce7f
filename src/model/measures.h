/* The numbers of a shape, and of a joint's origin, as they are typed: in millimetres and degrees,
 * and each perhaps with a formula of the scene's dimensions.
 *
 * Formulas are kept by MtMeasure, in a GPtrArray that is shared and never changed. It is NULL where
 * there are none. The numbers stay in force: whatever changes one has its formula made to agree. */
#pragma once

#include "model/part.h"

typedef enum {
  MT_MEASURE_AT = 0,
  MT_MEASURE_ROTATE = 3,
  MT_MEASURE_SIZE = 6, /* A joint has none from here on. */
  MT_MEASURE_ROW = MT_MEASURE_SIZE + MT_MOST_SIZES,
  MT_MEASURE_CIRCLE = MT_MEASURE_ROW + 4,
  MT_MEASURE_OUTLINE = MT_MEASURE_CIRCLE + 2,
} MtMeasure;

/* NULL if it is a plain number. */
const char *mt_formulas_get (const GPtrArray *formulas, guint measure);

gboolean mt_formulas_mention (const GPtrArray *formulas, const char *dimension);

/* For a position that is to be seen in another frame. Only the axes of @change count. */
void mt_formulas_turn (GPtrArray **formulas, const MtTransform *change);

/* Makes them agree with a @placement that has moved: a position's gains a constant, and an angle's
 * goes. FALSE if one has gone. */
gboolean mt_formulas_settle (GPtrArray **formulas, MtPlacement placement, const GArray *dimensions);

double mt_shape_get_measure (const MtShape *shape, guint measure);

/* Its formula goes. */
void mt_shape_put_measure (MtShape *shape, guint measure, double value);

/* From a number or a formula each, starting at @first. */
gboolean mt_shape_type_measures (MtShape *shape, guint first, const char *const *texts,
                                 const GArray *dimensions, GError **error);
gboolean mt_part_type_origin (MtPart *part, guint first, const char *const *texts,
                              const GArray *dimensions, GError **error);

/* Its numbers are parted by commas, by space, or by both. One that has none is spelt as NULL. */
gboolean mt_shape_type_outline (MtShape *shape, const char *text, const GArray *dimensions,
                                GError **error);
char *mt_shape_spell_outline (const MtShape *shape);

/* Each its formula or its number, with the @separator between them. */
char *mt_shape_spell_measures (const MtShape *shape, guint first, guint count,
                               const char *separator);
char *mt_part_spell_origin (const MtPart *part, guint first, guint count, const char *separator);

/* Works their formulas out anew. */
gboolean mt_shape_evaluate (MtShape *shape, const GArray *dimensions, GError **error);
gboolean mt_part_evaluate_origin (MtPart *part, const GArray *dimensions, GError **error);

/* Leaves a draft's part with plain numbers. */
void mt_part_drop_formulas (MtPart *part);
