/* Lists of parts, as arrays of MtPartId. */
#pragma once

#include "model/scene.h"

GArray *mt_ids_new (void);

/* @ids may be NULL. */
gboolean mt_ids_contain (const GArray *ids, MtPartId id);

gboolean mt_ids_equal (const GArray *a, const GArray *b);

/* Unless it is there already. */
void mt_ids_add (GArray *ids, MtPartId id);

/* FALSE if it was not there. */
gboolean mt_ids_remove (GArray *ids, MtPartId id);

/* Removes the parts that @scene does not have. */
void mt_ids_keep_present (GArray *ids, const MtScene *scene);

/* Whether the part is among @ids, or hangs on one that is. */
gboolean mt_ids_carry (const GArray *ids, const MtScene *scene, MtPartId id);

/* Those of @ids that hang on none of the others: moving them moves all. */
GArray *mt_ids_topmost (const GArray *ids, const MtScene *scene);

/* The same parts as a set, for many look-ups. Its keys are the ids. */
GHashTable *mt_id_set_new (const GArray *ids);

/* How many of @ids are in @set. */
guint mt_id_set_count (GHashTable *set, const GArray *ids);

/* Rising ids for the parts of a later revision of @scene, which have @names. Each keeps the id that
 * its name had or, if it has been renamed, that of its place. */
MtPartId *mt_ids_pass_on (const MtScene *scene, const GPtrArray *names);
