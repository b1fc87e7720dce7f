/* The attributes of MJCF. */
#pragma once

#include "formats/export/export-model.h"

#define MT_MJCF_MOST_NUMBERS 10

/* Reads up to @most numbers over those in @values. */
gboolean mt_mjcf_read_list (const xmlNode *element, const char *name, int most, double *values,
                            GError **error);

/* The number at @index in the attribute, or @usual if there is none. */
double mt_mjcf_get_number (const xmlNode *element, const char *name, int index, double usual);

static inline gboolean
mt_mjcf_says (const xmlNode *element, const char *name, const char *word)
{
  return g_strcmp0 (mt_xml_get (element, name), word) == 0;
}

/* Those of @from that @to lacks. */
void mt_mjcf_fill_attributes (xmlNode *to, const xmlNode *from);

/* @names are parted by spaces. */
void mt_mjcf_unset_all (xmlNode *element, const char *names);

/* Whether it is one of the @tags, which are parted by spaces. */
gboolean mt_mjcf_is_one_of (const xmlNode *element, const char *tags);

/* The element after @element in document order, past all that is within it; or NULL. */
xmlNode *mt_mjcf_skip (xmlNode *element);

/* The children of all of the root's sections of that name. */
GPtrArray *mt_mjcf_list_section (const xmlNode *root, const char *section);

/* @stem, or else the first of "@stem_2" and so on that is not in the set @taken, which it joins. */
const char *mt_mjcf_take_name (GHashTable *taken, const char *stem);

/* The attribute that tells the kept plane that is the floor. */
#define MT_MJCF_FLOOR_MARK "mortise-floor"
